# The end of a round and of a game, and what the voice says.

voice-offer = Say fouls and scores aloud
voice-out = { $name } is out.
voice-points = { $name } gets { $points ->
    [one] 1 point
   *[other] { $points } points
} for round { $round }.
voice-totals = The totals: { $totals }.
voice-total = { $name } { $total }
voice-deals = { $name } deals.

result-round-over = The round is over.
result-lay-cards = Everybody else: lay your cards on the table.
result-lay-yours = Lay your cards on the table, a little apart.
result-play-on = The round is not over
result-for = Round { $round } to { $name }
result-to-go = { $points } to go
result-deals = { $name } deals round { $round }.
result-next = Next round
result-deal-again = Deal again for a rematch.

check-title = Round { $round } is to be checked
check-on-sheet = To be checked
check-waiting = { COUNT($rounds) ->
    [one] Round { $rounds } is to be checked.
   *[other] Rounds { $rounds } are to be checked.
}
check-open = Check it
check-went-out = { $name } went out.
check-about = These are the cards so far. They count once you say so.
check-nothing-read = No hands were seen before the next deal.
check-somebody = somebody
check-missing-winner = It was not clear who went out.
check-missing-hand = No cards were seen from { $name }.
check-missing-cards = Fewer cards were seen from { $name } than seemed to be left.
check-missing-draws = It seems that { $name } still had to draw.
check-missing-face = A card from { $name } could not be read.
check-picture = The table when the hands were shown
check-finish = Finish the count
check-correct = Correct it
check-nobody = Nobody scores
