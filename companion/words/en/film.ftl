# Scoring a film, what needs checking, Share, and "That was wrong".

film-title = Score a film
film-lead = Prop up a phone and film the evening. The companion watches the film by itself, and saves the game with its rounds, moves and scores.
film-choose = Choose the film
film-copied = The computer keeps a copy until the companion is closed. It goes nowhere else.
film-path = Or give its path, and nothing is copied
film-open = Open
film-no-file = There is no file at "{ $path }". Give the film's whole path.
film-not-read = { $name } could not be scored: { $cause }.
film-length = { $minutes ->
    [one] About a minute
   *[other] { $minutes } minutes
}
film-other = Choose another
film-first-plays = The first name plays first
film-start = Score the film
film-scoring = Scoring { $name }
film-reached = { $minutes ->
    [0] Starting…
    [one] 1 minute watched
   *[other] { $minutes } minutes watched
}
film-left = { $minutes ->
    [one] About a minute left
   *[other] About { $minutes } minutes left
}
film-left-seconds = About { $seconds } seconds left
film-unattended = You can leave this page, or play meanwhile. Keep the companion running.
film-cancelled = Cancelled. Nothing was saved.
film-done = { $count ->
    [one] { $name } is saved as a game.
   *[other] { $name } is saved as { $count } games.
}
film-known = This film has been scored already. To score it with other names or rules, first delete { $count ->
    [one] its game
   *[other] its games
} in History.
film-another = Score another film
film-no-game = No game was found in { $name }, so nothing was saved. { $why }
film-no-moves = Nobody was seen to play a card.
film-damaged = The film is damaged, so moves may be missing.
film-trouble = At { JOIN($times, by: ", ") }{ $more ->
    [0] {""}
   *[other] {" "}and { $more } more
}: { $text }
film-gone = { $name } is no longer where it was. To see its pictures, choose it again in Score a film.
film-saved = Saved as game { $id }
film-saved-before = Saved already, as game { $id }
film-needs-players = A saved game needs its players. Name them like --players Ann,Bo
film-needs-a-file = --save-game takes a video file. To keep the score of a live game, use the dashboard.

checks-title = To be checked{ $count ->
    [one] {""}
   *[other] : { $place } of { $count }
}
checks-skip = Skip →
checks-put-right = Put it right
checks-foul-stands = Yes, a foul
checks-allow = Allow it

share = Share
share-totals = Totals, round by round
share-moments = Moments of the game

mistake-button = That was wrong
mistake-what = What was wrong?
mistake-missed = A play was missed
mistake-row = The row
mistake-score = The score of round { $round }
mistake-other = Something else
mistake-happened = What really happened?
mistake-who = { $kind ->
    [score] Who went out?
    [draw] Who drew?
   *[other] Who played?
}
mistake-cards = Tap a card to change it
mistake-was-legal = It was legal
mistake-was-illegal = It was not legal
mistake-next = Next
mistake-name-the-cards = Tap each card that shows a question mark, and name it.
mistake-unchanged = That is just what the companion saw. Change what was wrong.
mistake-more = Anything to add, in your own words?
mistake-say-what = Say in a few words what was wrong.
mistake-picture = Put this picture in the file
mistake-ready = This is what the file says
mistake-seat = Seat { $seat }
mistake-wrong = The companion saw: { $fact }
mistake-right = What happened: { $fact }
mistake-denied = That did not happen.
mistake-note = In words: { $note }
mistake-fact-play = { $name } played { THE($cards) } on { THE($target) }{ $status ->
    [legal] , which is legal
    [illegal] , which is not legal
   *[other] , with no verdict
}.
mistake-fact-place = { $name } put { THE($cards) } in the row.
mistake-fact-draw = { $name } drew a card.
mistake-fact-row = { COUNT($cards) ->
    [0] The row was empty.
   *[other] The row was { THE($cards) }.
}
mistake-fact-score = { $name } won the round: +{ $points }.
mistake-holds = It also holds where cards and arms were in this round, the game's moves, the rules, the version and the kind of computer. It holds no name{ $picture ->
    [yes] , and only this picture.
   *[no] {" "}and no picture.
}
mistake-no-looks = What the camera saw of this round is not kept, so this file cannot be replayed.
mistake-save = Save the file
mistake-pass-on = Nothing is sent. To help, give the file to whoever gave you the companion. Your game stays as it is.
mistake-unreadable = { $name } is damaged, or is not a file that "That was wrong" saved.
mistake-misses = Still missed: { $fact }
mistake-sees = Still seen: { $fact }
mistake-mended = This replay gets it right.

watch-bad-frame = Give each frame as (seconds, picture): seconds that never fall, and an 8-bit BGR array.
