# Cards, lists, and words that many pages use.

language-name = English

card = { $colour ->
    [wild] Wild DOS
   *[other] { COLOUR($colour) } { $rank }
}
card-plural = { $colour ->
    [wild] Wild DOS cards
   *[other] { COLOUR($colour) } { $rank }s
}
card-the = the { $thing }
card-a = { STARTS($thing, like: "8|11$|18$|unknown") ->
    [yes] an { $thing }
   *[no] a { $thing }
}
# $form is m, f, mp or fp: gender and number, for the languages that need them.
colour = { $colour ->
    [red] red
    [green] green
    [blue] blue
    [yellow] yellow
   *[wild] wild
}
unknown-card = unknown card
choose-a-card = Choose a card

list-commas = { JOIN($items, by: ", ") }
list-and = { $rest } and { $last }
list-or = { $rest } or { $last }
# Whole sentences, one after another.
sentences = { JOIN($parts) }

cards = { $count ->
    [one] 1 card
   *[other] { $count } cards
}
points = { $count ->
    [one] 1 point
   *[other] { $count } points
}

cancel = Cancel
close = Close
done = Done
undo = Undo
why = Why?
new-game = New game
no-game-yet = No game yet
no-game-why = Start a game to keep score.
tap-failed = That did not work. The scores are safe; the terminal has the details.
