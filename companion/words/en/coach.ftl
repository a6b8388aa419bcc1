# What the coach says. Each reason must be true of the position: tests/coach/claims.py checks every one.

## What to do

coach-put = Put your { $cards } on the { $target }.
coach-sum = { $first } + { $second } makes { $total }.
coach-counts-as = Your { $card } counts as { A($number) }.
coach-row-counts-as = The { $card } counts as { A($number) }.
coach-single-bonus = Same colour, so you also lay down a card.
coach-double-bonus = { $lay_down ->
    [yes] All one colour, so you also lay down a card and everyone else draws.
   *[no] All one colour, so everyone else draws.
}
coach-place = Lay down your { $cards } in the row.
coach-place-after-refill = Refill the row, then lay down your { $cards } in it.
coach-place-beside = You hold two cards, so put your { $cards } beside the row and end your turn.
coach-place-any = Lay down any { $count } cards in the row.
coach-draw = Draw a card.
coach-stop-matching = Stop matching, and refill the row.
coach-pass = End your turn.

## What comes next

coach-call = Call "DOS" when you hold two cards!
coach-then-match-or-place = Then make a match, or lay down one card.
coach-then-over = That ends your turn.
coach-then-may-match = If you have a match then, you may play it.
coach-then-look-again = Clear the pile, then look for another match.
coach-then-two-left = { $pair_goes_out ->
    [yes] Clear the pile, then go out with your last pair, or put one of them beside the row.
   *[no] Clear the pile, then put one of your last two cards beside the row.
}

## Why this move

coach-wins = That empties your hand: you win the round!
coach-sure-win = You can go out in this turn, whatever turns up!
coach-waste = Two Wild DOS on the { $target } are a waste. Each could make its own pair.
coach-sheds-wilds = Someone is nearly out, and your { $cards } would give them { $points } points.
coach-last-card = Your { $card } can win next turn, if the { $target } is still there.
coach-match-after-draw = You can still match after drawing, and the new card may help.
coach-keeps-wild = It saves your { $card }, which { $dos ->
    [yes] pairs with any colour
   *[no] can be any number
}.
coach-still-possible = You can still play your { $cards } on the { $target } afterwards.
coach-next-match = Then your { $cards } can go on the { $target } too.
coach-fewer-left = It leaves you { $count ->
    [one] 1 card
   *[other] { $count } cards
}, instead of { $other }.
coach-others-draw = Everyone else has to draw { $count ->
    [one] a card
   *[other] { $count } cards
}.
coach-hash-away = It does not leave the easy { $card } for the next player.
coach-leaves-missed = It leaves the { $card }, which the next player did not match before.
coach-places-one = A 1 is hard for the next player: no pair makes 1.
coach-more-reach = { $count ->
    [one] The card that you keep has more ways to match.
   *[other] The cards that you keep have more ways to match.
}
coach-keeps-small = It saves your { $cards }. Small cards help you make pairs later.
coach-sheds-big = It gets rid of your { $card }. Big cards are hard to pair.
coach-harder-row = It leaves cards that are harder for the next player to match.
coach-more-points = It gets rid of { $points } points, instead of { $other }.
coach-sheds-more = It gets rid of more cards.
coach-keeps-match = It keeps your { $cards } ready for the { $target } next turn.
coach-fewer-fresh = It turns up fewer new cards for the next player.
coach-passes-over = The coach prefers that to getting rid of more cards now, with your { $cards }.
coach-close-call = It is a close call: the next best move is about as good.
coach-rated-higher = The coach expects this move to work out better.
coach-only-match = It is your only match.
coach-cards-alike = There is no other card to choose.
coach-drew-to-last = After drawing to your last card, you wait for your next turn.

## Why not that move

coach-risks-wilds = Someone is nearly out, and keeping your { $cards } risks { $points } points.
coach-spends-wild = It uses up your { $card }.
coach-more-left = It leaves you { $count } cards, instead of { $other }.
coach-hash-left = It leaves the { $card } in the row, which is easy to match.
coach-less-reach = { $count ->
    [one] The card that you keep has fewer ways to match.
   *[other] The cards that you keep have fewer ways to match.
}
coach-spends-small = It uses up your { $cards }. Small cards help you make pairs later.
coach-keeps-big = It keeps your { $card }. Big cards are hard to pair.
coach-easier-row = It leaves cards that are easier for the next player to match.
coach-sheds-fewer = It gets rid of fewer cards.
coach-adds-card = It adds a card to your hand first.
coach-more-fresh = It turns up more new cards for the next player.
coach-as-good = This is about as good.
coach-rated-lower = The coach likes this one less.

## Why nothing matches

coach-no-match = Nothing in your hand matches the row.
coach-needs-any = The { $target } takes any number card.
coach-needs-single = The { $target } needs { A($number) }.
coach-needs = The { $target } needs { A($number) }, or two cards { $one_colour ->
    [yes] of one colour that
   *[no] that
} add up to { $number }.
coach-miss-hash = Your { $card } can go alone only on a { COLOUR($card) } card.
coach-miss-colour = Your { $cards } add up to { $total }, but they are not the same colour.

## Nudges

coach-nudge-match = There is a match on the { $target }.
coach-nudge-pair = Look for a pair.
coach-nudge-win = You can even go out in this turn!
coach-nudge-two-left = You hold two cards, so one goes beside the row. Which is easier to match later?
coach-nudge-place = It is time to lay down from your hand. What would you miss least?
coach-nudge-wait = You have a match, but you do not have to play it now.
coach-nudge-draw = You have no match, so draw a card.
coach-nudge-pass = There is nothing more to play in this turn.

## Bad input

coach-needs-cards = The hand needs at least one card.
coach-short-row = The row always has at least two cards. Name them all, or first turn up { $count ->
    [one] one
   *[other] two
} from the stock.
coach-round-over = Every other player holds at least one card, or the round is over.
coach-no-weights = { $path } holds no weights for the coach. Make them with: dos-companion train-coach

## The command line

hint-cli-or = Or: { $do } { $line }
hint-cli-usage = Give the row and your hand, as in: hint --row R7,B4 --hand R3,R4,W2
hint-cli-flags = "drawn" and "matched" are true or false.
hint-cli-ask-first = Under the mattel rules a hint covers all of a turn's matches, so ask before the first.
hint-cli-opponents = Opponents are up to { $most } hand sizes, each 1 or more, such as 5,7.
hint-cli-missed = "missed" is a list of objects, each with "cards" and a "drawn_since" of 0 or more.
coach-cli-folder = { $path } is a folder. Name a file, such as { $example }.
coach-cli-keep = --keep needs --start.
coach-cli-trained = The coach is trained. Measure it with: dos-companion benchmark coach --weights { $path }
coach-cli-strength = { $rules }, { $players } players, { $rounds } rounds against { $against }: rounds { $rounds_won }, points { $points_won } (fair share { $fair }%, { $unfinished } unfinished)
coach-cli-restraint = In { $declined } of { $choices } choices it did not shed the most: rounds won { $won_by_advice }, against { $won_by_shedding } by shedding (gain { $gain })
coach-cli-speed = { $rules }, { $hints } hints: median { $median_ms } ms, slowest { $slowest_ms } ms; { $big_hints } with { $hand } cards against a row of { $row }: median { $big_median_ms } ms, slowest { $big_slowest_ms } ms
