# The table on screen, which the lesson uses too.

felt-name = { $seat ->
   *[0] You
    [1] Bip
    [2] Nano
    [3] Kiko
}
felt-your-hand = Your hand
felt-row = The row
felt-stock = Stock
felt-draw = Draw from the stock
felt-put-on = Put on the { $card }
felt-place = Add to the row
felt-holds = { $name } holds { $count ->
    [one] 1 card
   *[other] { $count } cards
}
felt-end-turn = End my turn
felt-done-matching = Done matching
felt-call = DOS!
felt-pick-first = First tap a card in your hand.
felt-call-first = You hold two cards. Call “DOS!” first.
felt-no-call-due = There is no “DOS!” to call now.

# What happened in one step.

step-some = { A($cards) }
step-twins = two { PLURAL($card) }
step-match = { $you ->
    [yes] You put
   *[no] { $name } puts
} { $cards } on the { $target }.
step-place = { $you ->
    [yes] You add
   *[no] { $name } adds
} { $cards } to the row{ $why ->
    [bonus] , for the bonus.
    [two-left] , as one of the last two cards.
   *[drawn] , instead of a match.
}
step-draw = { $name } draws a card.
step-you-draw = You draw { A($cards) }.
step-nothing-to-draw = There are no cards left to draw.
step-pass = { $matched ->
    [yes] { $you ->
        [yes] You are
       *[no] { $name } is
    } done matching.
   *[no] { $you ->
        [yes] You end your turn.
       *[no] { $name }'s turn ends.
    }
}
step-bonus = { $kind ->
    [double] Double bonus!
   *[single] Colour bonus!
}
step-new-row = Nobody has matched for a while, so the row is dealt again.
step-turned-up = { CAP(A($cards)) } { COUNT($cards) ->
    [one] comes
   *[other] come
} up.
step-you-must-draw = For the double bonus, you draw { A($cards) }.
step-others-draw = Everyone else draws, for the double bonus.
step-call = { $name } calls “DOS!”

# Practice.

practice-title = Practice
practice-welcome = Play on this screen against the computer. Nothing here counts for tonight's game.
practice-how-many = How many computer players?
practice-how-good = How well do they play?
practice-level = { $level ->
    [easy] Easy
   *[coach] Like the coach
}
practice-table-size = Choose 1 to { $most } computer players.
practice-deal = Deal
practice-not-saved = This round could not be saved, so it lasts only until the companion stops.
practice-resume = Back to my round
practice-change = New practice
practice-hint = Hint
practice-skip = Skip ahead
practice-moves = What has happened
practice-how = Tap one or two of your cards, then the row card to put them on.

practice-your-turn = Your turn. Make a match, or draw from the stock.
practice-match-again = Match again if you can, or stop.
practice-match-or-end = Make a match if you can, or end your turn.
practice-match-or-place = Make a match, or put one card in the empty space.
practice-two-left = Two cards left! Put one in the empty space{ $pair_goes_out ->
    [yes] , or go out with both.
   *[no] .
}
practice-place-bonus = Bonus! Put { $count ->
    [one] one card
   *[other] { $count } cards
} in the empty space.
practice-call = Two cards left. Call “DOS!”

practice-won = { $you ->
    [yes] You win
   *[no] { $name } wins
} { $points ->
    [one] 1 point
   *[other] { $points } points
}!
practice-rounds-won = Rounds won:
practice-next-round = Next round

look-back-title = Looking back
look-back-none = Well played! The coach would not have done clearly better in any turn.
look-back-some = In { $count ->
    [one] one turn
   *[other] { $count } turns
} the coach would have done clearly better.
look-back-turn = Turn { $number }
look-back-you = You played
look-back-coach = The coach would play
look-back-retry = Try that turn again
