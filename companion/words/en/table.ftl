# The Table page.

headline-legal = Good match
headline-waiting = One more card
headline-doubtful = Please check
headline-illegal = Not a match
on-card = on
other-way = We play it that way
other-way-taken = From now on that is a match at this table.
allow-it = Allow it
take-back = Take back
look-again = Look at the table again

table-round = Round { $round }
table-watching = Just watching
table-no-game = No game yet
table-no-score = No score is kept until you start a game.
table-scoring = The cards are being counted.
table-turn = { $name }'s turn
table-your-turn = Your turn
table-cleared = Cleared away
table-by = { $name }: { $line }
table-dealer = dealer
table-sits-out = sits out
table-has-left = has left
table-hand-unknown = ? cards
table-correct = Put it right
table-deals = { $name } deals

picture-paused = Paused
picture-camera-off = The camera is off.
picture-carry-on = Carry on
picture-none = No picture
picture-another = Choose another camera
picture-without = Play without the camera
picture-lost = The table cannot be followed.
picture-ended = The video has ended.
picture-discards = discards

row-title = The row
row-invitation = Want the plays checked?
row-optional = Enter the row, then each play. Or just keep score.
row-choose = Choose the row's cards
row-change = Change
row-play = Play
row-clear = Clear
row-refill = Refill
row-add = Add
row-question = Which cards are in the row?
row-left-to-right = Choose them from left to right.
row-tap-to-remove = Tap a card here to remove it.
row-remove = Remove the { $card }
row-not-in-photo = No row was found in that photo. Take it from above, or choose the cards.
row-photo-check = This is the row in the photo. Is it right?
row-photo-unread = { $count ->
    [one] One row card could not be read. Add it below.
   *[other] { $count } row cards could not be read. Add them below.
}

play-title = Play on { THE($card) }
play-which = Choose one card, or a pair.
play-maybe-pair = That matches. Is there a second card?
play-just-this = Just this card
play-start-again = Start again
play-wrong-row-card = The row card is wrong
clear-question = Which card replaces { THE($card) }?
refill-question = Which card was turned up?
place-question = Which card goes from the hand to the row?

turn-drew = { $name } drew
turn-next = Next player
turn-i-drew = I drew a card
turn-mine-ends = End my turn
turn-not-yours = It is { $name }'s turn. Play all the same?
turn-wait = I will wait
turn-mine = It is my turn

more = More
more-camera = Camera
more-pause = Pause
more-game = This game
more-players = Change players or rules
more-sound = Sound on this device
more-chime = Chime for a foul, or when the table cannot be followed

correct-card = Not { THE($card) }? Choose the right card.
correct-discards = This is the discard pile
correct-loose = These cards are not in the row
correct-turn = It is their turn
correct-drew = They drew a card
correct-call = They did not call "DOS"
correct-hand = Cards in their hand
correct-who = Who was it?

moves-title = The latest moves
moves-all = All the moves
moves-draw = drew
moves-place = to the row
moves-missed-call = did not call "DOS"
moves-spoken = Turn { $turn }: { $move }
moves-picture = The pile as it lay
moves-tap-a-card = Tap a card to correct it
moves-add-card = Add a second card
moves-second-card = Which was the second card?
moves-no-card = That card was not played
moves-open = Moves
moves-strike = That did not happen
