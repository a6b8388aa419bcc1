# The hint as it is drawn, and the Hint page.

hint-read-aloud = Read it aloud
hint-call = Call "DOS"!
hint-others-draw = Everyone else draws
hint-beside-row = beside the row
hint-in-row = in the row
hint-draw = Draw a card
hint-pass = End your turn
hint-stop-matching = Stop matching
hint-goes-on = goes on

## Who is asking

hint-for = A hint for
hint-no-seat = You have no seat in this game
hint-no-seat-why = Ask to be dealt in, or scan your new code.
hint-look-away = Everyone else, look away
hint-reveal = Show my hint
hint-my-turn-reveal = My turn: show my hint
hint-unhide = Show my hand
hint-hide = Hide my hand

## The hand

hint-hand = Your hand
hint-hand-of = { $name }'s hand
hint-show-hand = Show the coach your cards once. It then helps you through the round.
hint-tap-cards = Tap my cards
hint-to-camera = Hold them up to the camera
hint-hold-up = Hold your cards up to the camera, as a fan.
hint-take-down = Got them. Take them down.
hint-stop-looking = Stop looking
hint-tap-each-held = Tap each card that you hold
hint-tapped = { $count ->
    [one] 1 card.
   *[other] { $count } cards.
} Tap one here to take it away.
hint-add-to-hand = Add a card to your hand
hint-change-card = Change the { $card } to
hint-take-away = Take it away
hint-check-dashed = Check the cards with a dashed edge. Tap one to correct it.
hint-left-out = { $count ->
    [one] 1 card seems to lie on the table, so it was left out.
   *[other] { $count } cards seem to lie on the table, so they were left out.
}
hint-all-mine = They are all mine
hint-which-drawn = Which card did you draw?
hint-none-drawn = I did not draw one
hint-which-unread = Which card is the "?"
hint-not-a-card = It is not a card of mine
hint-show-again = { $why } Check your hand, or show it again.
hint-stale-dealt = New cards have been dealt.
hint-stale-undone = One of your plays was undone.
hint-stale-lost = The camera did not follow every play.
hint-stale-other-card = You seem to have played a card that you had not shown.

## The row

hint-row = The row
hint-add-to-row = Add a card to the row
hint-camera-row = Use the camera's row
hint-on-your-turn = When it is your turn
hint-tap-row = { $changed ->
    [yes] If the row has changed, tap all of its cards.
   *[no] Tap the cards of the row.
}{ $extras ->
    [yes] {" "}Extra piles come last.
   *[no] {""}
}
hint-my-turn = It's my turn
hint-which-refill = Which card was turned up for the row?
hint-refill-row = Clear any match, and refill the row

## The advice

hint-coach = The coach
hint-played = I played this
hint-camera-follows = The camera will see it.
hint-not-your-turn = This is for your next turn, if the row stays as it is.
hint-level-nudge = A nudge
hint-level-best = Best move
hint-level-moves = All moves
hint-tap-move = Tap the move that you made.
hint-more = Tell the coach more
hint-turn-over = Your turn is over.
hint-so-far = { $done ->
    [matched] You have matched in this turn.
    [drawn] You have drawn in this turn.
   *[nothing] Your turn is just starting.
}
hint-drew-already = I have drawn already
hint-new-turn = My turn is over
hint-fewest = Fewest cards in another hand:
hint-fewest-choice = { $count ->
    [0] More
   *[other] { $count }
}
hint-out = You are out of cards. You win the round!

## Refusals

hint-moved-on = The table has changed. Look at the hint again.
hint-row-in-play = Finish the match first, or undo it.
hint-row-too-short = A row has at least two cards. Change a card rather than taking it away.
hint-row-too-long = The coach takes a row of up to { $most } cards.
hint-hand-too-big = The coach takes a hand of up to { $most } cards.
hint-no-cards-seen = No cards can be seen. Fan them out so that each one's corner shows, and try again.
hint-no-picture = The camera gives no picture just now. Use a photo, or tap your cards.
hint-camera-busy = The camera is reading a hand already. Try again in a moment.
