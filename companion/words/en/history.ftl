# Standings, the winner, History and Review.

standings-rules = { $rules }, to { $target }
standings-won = { COUNT($winners) ->
    [one] { $winners } wins the game!
   *[other] { $winners } share the game!
}
standings-no-winner = Ended with no winner
standings-unfinished = Not finished
standings-date = { $day } { $month } { $year }, { $time }
standings-month = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}
standings-about = { $date } · { $rules } · { $rounds ->
    [one] 1 round
   *[other] { $rounds } rounds
}
rematch = Rematch
winner-review = Review the game

history-in-demo = Leave the demo to see your saved games.
history-find = Find a player
history-found = { $count ->
    [one] 1 game
   *[other] { $count } games
}
history-older = Show older games
history-being-played = Being played
history-review = Review
history-resume = Resume
history-edit = Edit scores
history-delete = Delete
history-put-aside = Put the current game aside?
history-put-aside-why = It stays saved. You can resume it from History.
history-put-aside-yes = Put it aside
history-delete-question = Delete the game of { $date }?
history-delete-why = Its scores and moves will be gone for good.
history-delete-yes = Delete it
history-wins = Wins
history-files = Take your games with you
history-csv = Export for a spreadsheet
history-json = Export a backup
history-import = Import a backup
history-to-be-checked = { $rounds ->
    [one] 1 round is to be checked.
   *[other] { $rounds } rounds are to be checked.
}

column-player = Player
column-games = Games
column-round = Round
column-points = Points
column-move = Move
column-turn = Turn
column-deed = What happened
column-verdict = Verdict

review-moves = Move by move
review-round = Round { $round }: { $name } +{ $points }
review-round-open = Round { $round }: not scored yet
review-round-unscored = A round that was not scored
review-no-moves = Only the score of this round was kept. Moves come from a camera, or from tapping them in.
review-counted = The cards that were counted
review-previous = ← Previous
review-next = Next →
review-move-of = Move (of { $count })
review-all-moves = All the moves of this round
review-hand-sizes = Cards in hand
review-totals = Totals
review-players = Players
review-all-games = Over all games
review-figures-note = Moves count where they were seen or tapped in. One heap counted for several players is given away by nobody.
review-no-game = No game is open. Choose one in History.

figure-rounds-won = Rounds won
figure-matches = Matches
figure-pairs = Pairs
figure-wilds = Wilds
figure-draws = Draws
figure-fouls = Fouls
figure-given-away = Points given away
