# The Rules page.

rulebook-title = How we play
rulebook-aim = Be the first to get rid of all your cards.
rulebook-change = Change the rules

rulebook-setting-up = Setting up
rulebook-players = { $fewest } to { $most } can play.
rulebook-dealer = { $cut ->
    [yes] Everyone draws a card. The highest deals, and wilds count 0.
   *[no] Pick anybody to deal.
}
rulebook-deal = Deal { $count } cards each. Turn two more face up in the middle: they are the row.
rulebook-stock = The rest lie face down, as the stock that you draw from. Matched cards go on a discard pile.
rulebook-who-starts = The player on the dealer's left starts. Play goes clockwise, all round long.

rulebook-cards = The cards
rulebook-numbers = Numbers: 1, and 3 to 10, in four colours.
rulebook-wild-dos = Wild DOS is a 2 of any colour.
rulebook-hash = A # is any number from 1 to 10{ $colour ->
    [alone] . Played alone, it must go on a card of its own colour.
    [always] . It must go on a card of its own colour, in a pair too.
   *[never] . It goes on any colour.
}

rulebook-matching = Making a match
rulebook-single = Put one card on a row card of the same number. A number card can be any colour.
rulebook-pair = Or put down a pair: two cards that add up to it, never three. { $one_colour ->
    [yes] The two must be one colour, but it need not be the row card's.
   *[no] They can be any colours.
}
rulebook-allowed = Allowed
rulebook-not-allowed = Not allowed

rulebook-your-turn = Your turn
rulebook-match-or-draw = { $may_draw ->
    [yes] Make a match, or draw one card. You may draw even if you could match.
   *[no] If you have a match, make it. If you have none, draw one card.
}
rulebook-go-on = After a match, discard that pile and turn up a new card from the stock. Match again, or stop.
rulebook-after-draw = After a draw, you may match if you can. If not, keep the card, and your turn ends.
rulebook-each-once = You may match as many row cards as you like, each once.
rulebook-place-after-draw = After a draw, either match or add one card from your hand to the row.
rulebook-refill = To end your turn, discard the matched piles. If the row has fewer than two cards, fill it from the stock.

rulebook-bonuses = Colour bonuses
rulebook-single-bonus = One card of the row card's colour: add a card from your hand to the row.
rulebook-double-bonus = A pair, both of the row card's colour: add a card, and everyone else draws one.
rulebook-bonus-when = Each match earns its own bonus. Take them last, once the row is filled.

rulebook-last-cards = Your last cards
rulebook-two-cards = When a match leaves you two cards, or your turn starts with two, put one beside the row and end your turn. Anybody may match that third pile, and it is not replaced.{ $pair_goes_out ->
    [yes] {" "}If your two cards match as a pair, you may go out with them instead.
   *[no] {""}
}
rulebook-last-card = When your turn starts with one card, match it to win. If you cannot, draw one and end your turn.
rulebook-call = Whenever you hold exactly two cards, call “DOS!” If you are caught forgetting, draw two at the end of the turn.
rulebook-going-out = You go out by matching your last cards, or by adding them to the row.

rulebook-winning = Winning
rulebook-scoring = Whoever goes out scores the cards in all other hands: each number as it is, 20 for a Wild DOS and 40 for a #.
rulebook-target = The winner deals the next round. The first to reach { $target ->
    [one] 1 point
   *[other] { $target } points
} wins the game.

rulebook-tips = Two tips
rulebook-tip-wild-dos = { $bonuses ->
    [yes] Think twice before you pair two Wild DOS. They earn one double bonus together, but apart they may earn two.
   *[no] Do not waste two Wild DOS on each other. Each can help another card out of your hand.
}
rulebook-tip-shed = When somebody is nearly out, get rid of your # and Wild DOS cards. They are worth the most points.

rulebook-questions = Questions
rulebook-must-play = Must I play if I can?
rulebook-must-play-answer = { $may_draw ->
    [yes] No. You may draw a card instead. After a match, you may stop although you have another.
   *[no] Yes, at the start of your turn. After one match, you may stop although you have another.
}
rulebook-out-on-pair = Can I go out on a pair?
rulebook-out-on-pair-answer = { $allowed ->
    [yes] Yes. If your last two cards add up to a row card and make a match, you win.
   *[no] No. With two cards left, one goes beside the row, even if they would match. But a pair played from three cards leaves you one, and you may match that at once.
}
rulebook-pair-on-hash = Can a pair go on a # in the row?
rulebook-pair-on-hash-answer = Yes, if it adds up to 10 or less. Whoever matches a # chooses its number, so any one number card fits too.
rulebook-row-wild-dos = What goes on a Wild DOS in the row?
rulebook-row-wild-dos-answer = It is a 2, of the colour that you choose. Match it with another Wild DOS, a #, or a pair of 1s.
rulebook-say-dos = Do I have to shout “DOS”?
rulebook-say-dos-answer = { $call ->
    [yes] Yes, whenever you hold exactly two cards, even in the middle of your turn.
   *[no] Not with these rules. Shout it for fun, if you like.
}
rulebook-stock-empty = What if the stock runs out?
rulebook-stock-empty-answer = Shuffle the discard pile, and turn it over as the new stock. If there is none, play on without drawing.
rulebook-stall = What if nobody can match?
rulebook-stall-answer = { $times ->
    [0] Keep taking turns. Every draw brings new chances.
    [one] If play goes once round the table with no match, you may swap the row's two main cards for new ones.
   *[other] If play goes { $times } times round the table with no match, you may swap the row's two main cards for new ones.
}
rulebook-deck = Should we have 108 cards or 112?
rulebook-deck-answer = Mattel lists 108, and some shops say 112. The rules are the same with either. This table is set to { $size }.
rulebook-uno = How is DOS different from UNO?
rulebook-uno-answer = You match numbers: colour alone is never a match. You play on a row of cards instead of one pile, two cards can add up, and you can match several times in a turn.
rulebook-reverse = Is there a reverse card?
rulebook-reverse-answer = No. There is no skip or draw-two card either, and play always goes the same way round.
rulebook-which = Which rules should we choose?
rulebook-advice = New to DOS? Start with “{ $easiest }”: there are no bonuses to remember.

rulebook-second-edition = DOS Second Edition, with action cards and no #, is another game.
