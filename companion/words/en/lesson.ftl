# "Learn in five minutes". A puzzle has a title, one line for each of its tasks, and a moral.

lesson-menu = Lesson
lesson-title = Learn in five minutes
lesson-welcome = Be the first to get rid of your cards. All you need is a little adding up.
lesson-how = { $count } little puzzles show you how. If you slip, just try again.
lesson-which-rules = Which rules?
lesson-start = Let's go
lesson-puzzle = Puzzle { $number }: { $title }{ $solved ->
    [yes] , solved
   *[no] {""}
}
lesson-puzzles = Puzzles
lesson-show-me = Show me
lesson-next = Next
lesson-leave = Back to the start
lesson-well-done = { $number ->
    [0] Yes!
    [1] Well done!
    [2] That's it!
   *[3] Great!
}
lesson-beside-the-point = That is allowed too, but this puzzle asks for something else.
lesson-finished = You can play DOS!
lesson-nearly = Nearly there!
lesson-stars = You solved { $solved } of { $count } puzzles.
lesson-practise = Play a practice round
lesson-again = Start again

lesson-same-title = The same number
lesson-same-task = Tap your 5. Then tap the 5 in the row.
lesson-same-moral = That is a match: the same number, in any colour.

lesson-pair-title = Two cards that add up
lesson-pair-task = Tap two cards that add up to 5. Then tap the 5.
lesson-pair-moral = 2 + 3 makes 5. The black card is a Wild DOS: a 2 of any colour.

lesson-one-colour-title = A pair is one colour
lesson-one-colour-task = Make 7 with two cards of one colour.
lesson-one-colour-moral = Both are green, and 3 + 4 makes 7. The row card can be any colour.

lesson-any-colours-title = A pair of any colours
lesson-any-colours-task = Make 7 with two cards.
lesson-any-colours-moral = 3 + 4 makes 7, whatever the colours. One card or two, but never three.

lesson-wild-dos-title = Wild DOS
lesson-wild-dos-task = A Wild DOS is a 2 of any colour. Use just one of them to make a pair.
lesson-wild-dos-moral = 7 + 2 makes 9. Two Wild DOS on the blue 4 would be a waste: each can help another card out.
lesson-waste = That is allowed, but a waste! Each Wild DOS can help another card out. Try one on the 9.

lesson-hash-title = The # card
lesson-hash-task = A # can be any number. Where can your blue # go, all by itself?
lesson-hash-moral = Blue on blue: the # counts as a 5. It could not go on the green 9.

lesson-any-hash-title = The # card
lesson-any-hash-task = A # can be any number from 1 to 10. Put yours on a row card.
lesson-any-hash-moral = Your # became the number that you needed. It fits on any colour.

lesson-going-on-title = Keep going
lesson-going-on-task = Find a match, and watch what happens to the row.
lesson-go-again-task = A new card has come up, and it is still your turn. Match it!
lesson-going-on-moral = Each match brings a new card. Keep going for as long as you can.

lesson-whole-row-title = Match the whole row
lesson-whole-row-task = You may match each row card once in a turn. Match one.
lesson-other-card-task = It is still your turn. Match the other one!
lesson-finish-task = Nothing is left to match. Tap “Done matching”.
lesson-whole-row-moral = The matched cards go, and new ones come up for the next player.

lesson-draw-title = No match? Draw
lesson-draw-task = Nothing matches. Tap the stock to draw one card.
lesson-drawn-task = Lucky you: a 3! You may play it at once.
lesson-draw-moral = You draw just one card. If it does not help, keep it, and your turn ends.

lesson-draw-place-title = No match? Draw
lesson-place-task = Still no match, so add a card to the row. Tap any card, then the empty space.
lesson-draw-place-moral = After a draw you match, or add one card to the row. The row can grow.

lesson-single-title = The colour bonus
lesson-single-task = Match the green 8 with a card of its own colour.
lesson-no-bonus = That is allowed, but it earns no bonus. Use only the row card's colour.
lesson-finish-for-bonus-task = Bonus! Tap “Done matching” to take it.
lesson-place-bonus-task = Now get rid of one more card: tap any card, then the empty space.
lesson-single-moral = Match the colour too, and you put an extra card in the row.

lesson-double-title = The double bonus
lesson-double-task = Match the blue 9 with two blue cards.
lesson-double-moral = A pair in the row card's colour: you add a card, and everyone else draws one.

lesson-call-title = Call DOS!
lesson-call-task = Match the 7, and count your cards.
lesson-call-now-task = Two cards left. Quick, tap “DOS!”
lesson-call-moral = Call “DOS!” whenever you hold two cards. If you are caught forgetting, you draw two.

lesson-third-pile-title = Your last cards
lesson-third-pile-task = You are nearly out. Match the 6.
lesson-two-left-task = Two cards left! One goes beside the row, as a third pile. Tap a card, then the empty space.
lesson-last-card-task = Bip has had a turn, and now it is yours. Match your last card to win!
lesson-third-pile-moral = You win the round! Had your last card not matched, you would have drawn one and waited.

lesson-shed-title = Wilds are costly
lesson-shed-task = Bip has one card left! What you still hold will be Bip's points. Play your costliest card.
lesson-keeps-hash = That is allowed, but your # is worth 40 points to Bip. Play it first.
lesson-shed-moral = A # is worth 40 points, and a Wild DOS 20. Get rid of them before somebody goes out.

lesson-adding-title = Adding up
lesson-adding = You went out, so you score Bip's cards. A Wild DOS is 20, and a # is 40. How many points?
lesson-slip-hash = Not quite. The # is worth 40 points.
lesson-slip-wild-dos = Not quite. A Wild DOS plays as a 2, but it is worth 20 points.
lesson-adding-moral = 20 + 3 + 7 + 40 makes 70. The first to reach { $target } points wins the game.
lesson-by-rules = Rules: { $rules }
