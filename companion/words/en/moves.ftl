# Moves, the recap, and `dos-companion games`.

move-somebody = Somebody
move-turn = Turn { $turn }
move-sentence = { $name } { $deed }.
move-play = played { THE($cards) } on { THE($target) }
move-draw = drew a card
move-place = put { THE($cards) } in the row
move-missed-call = did not call "DOS"

move-legal = Match
move-waiting = Half a pair
move-doubtful = Unclear
move-illegal = Foul
move-allowed = Allowed
move-taken-back = Taken back
move-foul-taken-back = Foul, taken back

moment-biggest-round = { $name } took the biggest round: { $points ->
    [one] 1 point
   *[other] { $points } points
} in round { $round }.
moment-comeback = { $name } was { $points ->
    [one] 1 point
   *[other] { $points } points
} behind after round { $round }, and came back.
moment-run = { $name } won { $rounds } rounds in a row.
moment-narrow = { $name } beat { $other } by only { $points ->
    [one] 1 point
   *[other] { $points } points
}.
moment-margin = { $name } finished { $points ->
    [one] 1 point
   *[other] { $points } points
} ahead of { $other }.
moment-level = { $name } and { $other } finished level.
moment-rounds-won = { $rounds ->
    [one] { $name } needed just one round.
   *[other] { $name } won { $won } of the { $rounds } rounds.
}
moment-best-turn = { $name } played { $cards } cards in one turn of round { $round }.
moment-went-out = { $name } went out with { THE($cards) }.
moment-pairs = { $name } made the most pairs: { $count }.
moment-draws = { $name } drew the most cards: { $count }.

show-round = Round { $round }
show-unscored = A round that is not on the score sheet
show-row = Row: { $cards }
show-play = Turn { $turn }. { $name }: { $cards } on { $target }. { $standing }. { $reason }
show-draw = Turn { $turn }. { $name } drew a card.
show-place = Turn { $turn }. { $name } put { $cards } in the row.
show-missed-call = Turn { $turn }. { $name } did not call "DOS".
show-score = { $name } wins round { $round }: +{ $points }.
show-nothing = Nothing has been played in this game.

games-line = { $started }  { $rules } to { $target }  { $totals }  ({ $state ->
    [won] won by { $winners }
    [ended] no winner
   *[open] unfinished
})  { $id }
games-none = No games have been saved yet.
games-no-such-id = No saved game has the ID "{ $id }". `dos-companion games list` shows the IDs.
games-short-id = { $count } games have an ID that starts with "{ $id }". Type more of it.
games-file-exists = { $file } exists already. Choose another name, or delete it first.
