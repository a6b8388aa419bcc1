# The Photo page.

photo-title = Read a photo
photo-lead = See whether a match is legal, what a hand can play, and what the cards are worth.
photo-how = Take it from above, with each card's corner showing. It is read on this computer and is never saved.
photo-from-camera = Use the camera's picture
photo-example = Try an example
photo-put-away = Put it away
photo-rules = Judge by
photo-no-cards = No face-up cards can be seen. Move closer, or find more light.
photo-tap-to-correct = Tap a card to correct it.
photo-row = The row
photo-discards = The discard pile
photo-hand = The hand: { $points ->
    [one] 1 point
   *[other] { $points } points
}{ photo-and-unknown }
photo-total = All the face-up cards: { $points ->
    [one] 1 point
   *[other] { $points } points
}{ photo-and-unknown }.
photo-and-unknown = { $unknown ->
    [0] {""}
    [one] , plus 1 unread card
   *[other] , plus { $unknown } unread cards
}
photo-unknown = { $cards ->
    [one] 1 card could not be read, so it is not counted. Tap it to name it.
   *[other] { $cards } cards could not be read, so they are not counted. Tap each to name it.
}
photo-moves = Legal moves
photo-no-free-row = No free row card is in the picture, so there are no moves to list.
photo-is-row = It is a row card
photo-is-hand = It is in a hand
photo-is-discard = It is in the discard pile
photo-drop = It is not a card
photo-remove = Remove it
photo-dropped = Not cards
photo-restore = It is a card after all
photo-add = Add a missed card
photo-add-question = Which card was missed, and where?
photo-add-hand = In the hand
photo-add-row = In the row
photo-add-on = On { THE($card) }
