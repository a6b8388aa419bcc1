rules-title-house = Pairs are one colour
rules-title-house-any-pair = House rules, any pair
rules-title-mattel = The sheet in the box
rules-summary-house = A pair must share a colour. Keep matching for as long as you can.
rules-summary-mattel = Any colours match. Matching the colour too earns a bonus.
rules-source-house = These are house rules, which differ from the sheet in the box.
rules-source-mattel = These rules start from the sheet in the box of the first edition (2018), which is for 2 to 4 players.
rules-unknown = There are no rules called { $name }. Choose house or mattel.
rules-bad-target = The target must be at least 1 point.
rules-bad-hash = A # needs the row card's colour never, alone or always.
rules-bad-stall = Wait at least one time round the table before dealing a new row.
rules-bad-deck = The deck has 108 or 112 cards.
# A verdict's one line.
verdict-no-cards = Name at least one card to put on the row card.
verdict-sum = { JOIN($terms, by: " + ") } makes { $total }
verdict-sum-at-least = { JOIN($terms, by: " + ") } makes at least { $total }
verdict-hash-as = # (as { $number })
verdict-wild-as-two = Wild DOS (2)
verdict-pair = { $sum }.
verdict-single = The { $card } matches the { $target }.
verdict-counts-as = The { $card } counts as { A($number) }.
verdict-bonus-single = Bonus: add a card to the row.
verdict-bonus-double = Double bonus: add a card; the others draw one.
verdict-too-many = A match is one card or two, never { $count }.
verdict-mixed = A pair must be one colour.
verdict-two-colours = The Wild DOS cannot be two colours at once.
verdict-hash-colour = A { $card } must lie on a { COLOUR($card) } card.
verdict-other-number = The { $card } does not match the { $target }.
verdict-over-ten = { $sum }, and a # stops at 10.
verdict-wrong-sum = { $sum }, not { $number }.
verdict-needs = The { $card } on the { $target } needs { $wanted }.
verdict-second = a second card
verdict-second-of-colour = a second { COLOUR($colour) } card
# In full. The English is `Verdict.reason`, which is public and must not change.
verdict-long-pair = { $sum }, which matches the { $target }.
verdict-long-hash = The { $card } counts as { A($number) }, which matches the { $target }.
verdict-long-on-hash = The { $target } counts as { A($number) }, so the { $card } matches it.
verdict-long-bonus-single = Same colour: put one card from your hand in the row.
verdict-long-bonus-double = Both are its colour: put one card from your hand in the row, and everyone else draws one.
verdict-long-mixed = { $sum }, but a pair must be one colour, and these are { COLOUR($first) } and { COLOUR($second) }.
verdict-long-two-colours = A # must lie on its own colour, and the Wild DOS cannot be two colours at once.
verdict-long-hash-colour = { $alone ->
    [yes] A { $card } played alone
   *[no] A { $card }
} must lie on a { COLOUR($card) } card, and the row card is { COLOUR($target) }.
verdict-long-other-number = The { $card } does not match the { $target }: one card must be the same number.
verdict-never-zero = { $sum } (a # is never 0)
verdict-long-over-ten = { $sum }, but a # in the row stands for 10 at most.
verdict-long-wrong-sum = { $sum }, but the { $target } needs { $number }.
verdict-allowed-by-mattel = The sheet in the box would allow it.
verdict-allowed-by-house = The house rules would allow it.
verdict-ruling = (A ruling: { $ruling }.)
ruling-wild-earns-bonus = a Wild DOS takes the colour that earns the bonus
ruling-hash-stops = a # stops at 10
ruling-wild-takes-hash = a Wild DOS in the row counts as the colour of the #
ruling-hash-in-pair = a # in a pair need not be the row card's colour
ruling-hash-any-colour = a # in the row takes number cards of any colour
ruling-hash-number = whoever matches a # in the row chooses its number
# Why something may not be done at this moment of a turn.
turn-no-cards = Choose at least one card.
turn-not-held = You do not hold a { $card }.
turn-not-another = You do not hold another { $card }.
turn-not-in-row = There is no such card in the row.
turn-two-left = With two cards left, put one beside the row.
turn-two-left-though-match = With two cards left, put one beside the row. (A ruling: this holds even for two that would match.)
turn-not-two-left = A card goes beside the row only when a turn starts with two cards, or a match leaves two.
turn-drew-to-last = After drawing to your last card the turn ends, without playing.
turn-must-match = You have a match, so make one.
turn-must-draw = You have no match, so draw a card.
turn-fresh-card = A fresh card waits for the next player.
turn-bonus-due = { $count ->
    [one] Put one card
   *[other] Put { $count } cards
} in the row for your bonus. (A ruling: placing is compulsory.)
turn-matched-already = The { $card } has been matched already in this turn.
turn-no-bonus = After a match, cards go in the row only for a bonus, once it is refilled.
turn-not-begun = Start your turn with a match or a draw.
turn-add-one = After a draw, add exactly one card to the row.
turn-match-or-add = Make a match or add a card to the row.
turn-no-draw-after-match = There is no draw after a match.
turn-drawn-already = You have drawn already: it is one card a turn.
turn-match-not-draw = You have a match, so make one instead of drawing.
turn-match-not-draw-ruling = { turn-match-not-draw } (A ruling: no drawing while you hold a match.)
round-table-size = DOS takes { $fewest } to { $most } players, not { $players }.
round-too-few-cards = { $cards } cards are too few to deal to { $players } players.
round-is-over = The round is over.
