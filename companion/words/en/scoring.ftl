# Counting a round.

count-start = Score the round
count-who-went-out = Who went out in round { $round }?
count-went-out = { $name } wins round { $round }
count-other-winner = Change
count-lines = Each loser's points
count-heap = All in one heap
count-heap-cards = Everybody's cards
count-cards-of = { $name }'s cards
count-your-cards = Tap the cards left in your hand
count-to-check = Something to check
count-next = Next: { $name } →
count-you-won = You went out!
count-you-are-out = You have no cards to count in this round.
count-host-saves = Everything here shows on the main screen.
count-invitation = The round is being scored.
count-invitation-go = Add my cards
count-invitation-again = See my cards

count-keys = Tap each card's number
count-take-back = Take back the last card
count-from-camera = Count from the camera
count-type-total = Or type the total
count-typed = typed
count-replaced = { $cards ->
    [one] The typed total stands for 1 card. Empty the box to count it instead.
   *[other] The typed total stands for { $cards } cards. Empty the box to count them instead.
}
count-left-out = Left out
count-all-left-out = { $cards ->
    [one] Count it too
   *[other] Count all { $cards }
}
count-repeats = Counted in an earlier picture ({ $cards })
count-aside = { $why ->
    [row] row
    [discards] discards
    [table] on the table
    [counted] counted before
    [unlikely] not counted
   *[told] left out
}
count-doubt = { $about ->
   *[which] Which card is this?
    [there] Is there really { A($card) } here?
    [face] Is this { A($card) }?
    [row-or-hand] Was this on the table, or is it from a hand?
    [played] Was this played on the row?
    [rows-place] Is this from a hand? It lies where the row was.
    [repeat] Was this counted before? The same card lay here.
}
count-it = Count it
count-another = Another card
count-name-it = Name it
count-leave-out = Leave it out
count-which-card = Which card is it?
count-crop = The card as it was photographed
count-hand-over = Move it to
count-forget-picture = Remove this picture
count-forget-cards = { $cards ->
    [one] Remove the card read from a picture
   *[other] Remove the { $cards } cards read from a picture
}

count-draw-first = Cards owed for a double bonus are drawn first, and count.
count-check-guessed-row = Some cards were taken for the row or the discards, and left out. Is that right?
count-check-hand-size = Cards counted: { $counted }. Cards that seemed to be left: { $expected }.
count-check-owed = { $name } must first draw { $cards ->
    [one] 1 card, which counts.
   *[other] { $cards } cards, which count.
}
count-check-winner = { $name } went out, so the { $points } on that line is not counted.
count-check-heap = The heap is added to the players' own lines. Count each card only once.
count-check-copies = The { $card } is counted { $times } times, which is more than the deck holds.

count-unfinished-short = Add the losers' cards
count-give = Give { $name } { $points ->
    [one] 1 point
   *[other] { $points } points
}
count-sure = { count-give }?
count-missing = Nothing is counted for { $names }.
count-doubts-left = { $cards ->
    [one] 1 card is still in doubt.
   *[other] { $cards } cards are still in doubt.
}
count-unnamed-left = { $cards ->
    [one] 1 card could not be read, and counts 0.
   *[other] { $cards } cards could not be read, and count 0.
}
count-go-on = Keep counting
count-is-heap = These are everybody's cards
count-save-anyway = Save anyway
count-back = Back to the game
count-keep-question = Keep this count of { $points }?
count-keep-about = Keep it to finish later. Throw it away if the round is not over.
count-keep = Keep it
count-drop = Throw it away

count-unfinished = Choose who went out, and add the losers' cards.
count-no-cards = No face-up cards can be seen. Spread them out so that each one's corner shows.
count-picture-again = That picture has been counted already.
count-not-a-number = Type the points as a whole number from 0 to { $most }.
count-which-round = This count is for
count-you-owe = { $cards ->
    [one] Draw 1 card first. You owe it, and it counts.
   *[other] Draw { $cards } cards first. You owe them, and they count.
}
count-new-round = A new round { $round }

# The score sheet's page.

scores-go-on = Go on scoring
scores-chart = Totals by round
scores-chart-round = Round
scores-rounds = Rounds
scores-round = Round { $round }
scores-no-rounds = No round has been scored yet.
scores-edit = Edit
scores-edit-round = Edit round { $round }
scores-won-by = Won by
scores-points = Points
scores-save = Save
scores-remove = Remove the round
scores-removed = Removed rounds ({ $rounds })
scores-taken-off = Removed
scores-put-back = Put back
scores-this-game = This game
scores-change-table = Change players or rules
scores-abandon = Abandon the round
scores-abandon-question = { $counting ->
    [yes] Abandon this round and throw its count away? Nobody scores.
   *[no] Abandon this round? Nobody scores.
}
scores-abandon-yes = Abandon it
scores-end = End the game
scores-reopen = Play on after all
scores-tonight = Tonight's game

# A change that decides the game differently.

change-question = This changes how the game ends
change-yes = Change it
change-end-question = End the game now?
change-end-yes = End it
change-remove-question = Take round { $round } ({ $name } +{ $points }) off the score sheet?
change-remove-yes = Take it off
change-outcome = { COUNT($names) ->
    [0] nobody wins
    [one] { $names } wins
   *[other] { $names } share the win
}
change-ends = The game ends, and { $outcome }.
change-other-winner = Now { $outcome }, instead of { $before }.
change-reopens = The game is no longer won, and play goes on.
change-ends-earlier = { $names } would have reached { $target } in round { $round }. Ending the game there removes { $later ->
    [one] the round after it.
   *[other] the { $later } rounds after it.
}
change-end-there = End at round { $round }: { $outcome }
change-keep-all = Keep every round: { $outcome }
change-winner-left = { $name } has left the table, but has the most points.
change-count-open = The round that is being counted ({ $points } so far) will not count.
