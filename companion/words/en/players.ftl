# Who plays, and by which rules.

players-title = Players and rules
players-who = Who is playing?
players-order = In the order that you sit, clockwise.
players-placeholder = Player { $seat }
players-name-in = Name in seat { $seat }
players-deals = deals
players-seat-deals = seat { $seat } deals
players-sits-out = sits out
players-seat-sits-out = seat { $seat } sits out
players-move-up = Move seat { $seat } up
players-remove = Remove seat { $seat }
players-add = Add a player
players-random-dealer = Pick the dealer at random
players-due-dealer = Whoever is due deals
players-leaving = Leaving when you save: { $names }.
players-how = How do you play?
players-rule-set = { $title }, to { $target }
players-start = Start the game
players-save = Save the changes
players-check-deck = Have a minute first? See how well your cards are read.
players-first-edition = This is for the first edition of DOS, with # cards. DOS Second Edition is another game.
players-scores-kept = The scores are kept. Whoever leaves and comes back under the same name gets their points back.
players-game-waits = Your unfinished game stays in History, where you can resume it.
players-camera = A camera, if you like

options-target = Play to
options-target-unit = points
options-more = More options
options-pairs = A pair must be one colour
options-draw = You may draw although you could match
options-last-pair = Your last two cards may go out as a pair
options-hash = A # needs the row card's colour
options-hash-when = { $when ->
   *[never] never
    [alone] when played alone
    [always] always
}
options-stall = Offer a new row when nobody has matched for
options-stall-unit = turns each (0: never)
options-deck = Our deck has
options-bad-target = Type the target as a whole number of up to five digits.
options-bad-stall = Type the turns before a new row as a whole number, or 0 for never.
