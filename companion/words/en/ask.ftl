# The page on which cards are asked about.

cards-lead = Is this legal? Tap the cards, or show them in a photo.
cards-tap-row = First tap the row card
cards-tap-played = Now tap what was played on it
cards-row-card = Row card
cards-played = Played on it
cards-again = Start again
cards-too-many = That is more cards than any match. Start again.
cards-not-as-it-stands = Not a match as it stands
cards-rules = Rules to judge by
cards-game-rules = Judged by your game's rules: { $rules }

## A photo

cards-or-photo = Or show a photo
cards-photo-how = It rules on each match, finds a hand's moves and adds up the points. Let each card's corner show. The photo is never saved.
cards-from-camera = Use the camera's picture
cards-example = Try an example
cards-other-cards = Ask about other cards
cards-none-seen = No face-up cards can be seen. Move closer, or find more light.
cards-correct = Tap a card to correct it.
cards-row = The row
cards-discards = The discard pile
cards-hand = The hand: { $points ->
    [one] 1 point
   *[other] { $points } points
}{ cards-and-unknown }
cards-total = All the face-up cards: { $points ->
    [one] 1 point
   *[other] { $points } points
}{ cards-and-unknown }.
cards-and-unknown = { $unknown ->
    [0] {""}
    [one] , plus 1 unread card
   *[other] , plus { $unknown } unread cards
}
cards-unread = { $cards ->
    [one] 1 card could not be read, so it is not counted. Tap it to name it.
   *[other] { $cards } cards could not be read, so they are not counted. Tap each to name it.
}
cards-can-play = It can play
cards-cannot-play = It has no match to play here
cards-where = Where is it?
cards-place = { $role ->
    [row] In the row
    [hand] In the hand
   *[discards] In the discard pile
}
cards-on = On { THE($card) }
cards-lowest = The rest of its pile was played on it
cards-drop = It is not a card
cards-dropped = This was said to be no card
cards-restore = It is a card after all
cards-add = Add a missed card
cards-add-question = Which card was missed, and where?
