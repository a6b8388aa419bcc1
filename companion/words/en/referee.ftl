# What the referee says at the table.

call-foul = { $line } { $count ->
    [one] Take the card back.
   *[other] Take the cards back.
}
call-matched-already = The { $target } was matched already, and a row card takes only one match.

ask-unread = One of these cards could not be read. Which is it?
ask-is-it = Is that { A($card) }? If so, this is no match.
ask-hidden = Is a card hidden under the { $card } on the { $target }? Please spread them a little.
ask-not-played = { COUNT($cards) ->
    [one] Was { THE($cards) }
   *[other] Were { THE($cards) }
} played on the { $target }? If so, this is no match.
ask-round-over = Is the round over? If not, { THE($cards) } { COUNT($cards) ->
    [one] does
   *[other] do
} not match.
ask-finished-unseen = The { $target } was cleared, but only the { $card } was seen on it. Was there a second card?
ask-cleared-unseen = The { $target } was cleared before its match could be seen. Was it matched?
ask-same-turn = Is it still the same turn? The { $target } is new in the row, and waits for the next player.
ask-due = Was the { $card } due in the row? A card goes there only { $bonuses ->
    [yes] for a colour bonus or after a draw.
   *[no] when a player holds exactly two.
}
ask-photo-discards = Is this the discard pile? If it is a row card, these cards do not match it.
ask-photo-hand = Is this a hand or the discard pile? A match is never three cards.
ask-photo-lowest = Which of these is the row card? Tap it, or spread the cards a little.

snag-winner = Who went out? Everybody else, lay your cards on the table in front of you.
snag-hand = { $name }, lay your cards on the table.
snag-cards = { $name }, is that all of your cards? Lay them all on the table, a little apart.
snag-draws = { $name }, draw the cards that you owe, and lay them on the table too.
snag-face = { $name }, spread your cards so that each corner number shows.
snag-everybody = Everybody

answer-yes = Yes
answer-no = No
answer-fine = All is well
answer-other-card = No, it is another
answer-name-it = Yes, name it
answer-new-row-card = No, it is a new row card
answer-discards = It is the discard pile

owed-round-over = The round is over. Show your cards for scoring, then deal again.
owed-row = Lay two cards face up, as the row.
owed-clear = { $now ->
    [yes] Clear the pile on the { $target }.
   *[no] Clear the pile on the { $target } when you have finished matching.
}
owed-take-back = Take back what lies on the { $target }, or allow the play.
owed-refill = The row is short: refill it to two cards from the stock.
owed-whoever = Whoever's turn it is
owed-place = { $why ->
    [two-left] { $name }: with two cards left, put one beside the row.
    [bonus] { $name }: put { $count ->
        [one] one card
       *[other] { $count } cards
    } from your hand in the row for the colour bonus.
   *[after-draw] { $name }: make a match, or add a card to the row.
}
owed-placed-late = { $why ->
    [two-left] If { $name } holds two cards, one of them goes beside the row.
    [bonus] { $name } should put a card in the row for the colour bonus.
   *[after-draw] { $name } should put a card in the row after drawing without a match.
}
owed-call = { $name } holds two cards: call "DOS".
owed-draws = Cards are owed: { $draws }.
owed-draws-some = { $names } { COUNT($names) ->
    [one] draws
   *[other] each draw
} { $count }
owed-draws-all-but = everyone but { $name } draws { $count }
owed-out = { $name } seems to be out. Everyone else: show your cards for scoring.
owed-stall = Nobody has matched for a long time. You may swap the two main piles for new ones.
owed-any-move = Match a row card, or draw.
owed-move = { $name }: match a row card, or draw.
owed-may-match = { $again ->
    [yes] { $name } may match again; then { $following } is next.
   *[no] { $name } may match; then { $following } is next.
}

undo-play = Undo { JOIN($cards, by: " + ") }
undo-take-back = Undo taking back
undo-correction = Undo the correction
undo-allowing = Undo "Allow it"
undo-discards = Undo the discard pile
undo-clearing = Undo clearing the pile
undo-row-card = Undo the { $card } in the row
undo-row = Undo the new row
undo-hand-size = Undo { $name }'s count
undo-missed-call = Undo { $name }'s missed "DOS"
undo-draw = Undo { $name }'s draw
undo-any-draw = Undo the draw
undo-struck = Undo "That did not happen"
undo-removal = Undo removing round { $round }
undo-round-end = Undo ending the round
undo-playing-on = Undo going back to the game
undo-game-end = Undo ending the game
undo-turn = Undo the change of turn
undo-score = Undo round { $round }'s score

word-no-such-player = That player is not at the table.
word-pile-gone = That pile is no longer on the table.
word-play-gone = Nothing lies on that row card any more.
word-card-gone = That card is no longer on the pile.
word-hand-size = A hand holds from 0 to { $most } cards.
word-no-call = There is no call of "DOS" under these rules.
word-no-undo = That has been undone already.
word-move-gone = That move is no longer in the game.

trouble-no-row = No row can be seen. Lay two cards face up, side by side, in the middle of the picture.
trouble-hidden = The row cannot be made out. Move whatever covers it, or give it more light.
trouble-damaged = The video is damaged here. A moment of it is skipped.
trouble-moved = The camera has moved, so the players may get mixed up. Check whose turn it is.
trouble-failed = Something went wrong while following the table. Reading it again.
trouble-source-failed = { $name } stopped working. Check its cable or its connection.
trouble-source-silent = { $name } has stopped sending pictures. Check its cable or its connection.

watch-row = { COUNT($cards) ->
    [0] Row: empty
   *[other] Row: { JOIN($cards) }
}
watch-play = { JOIN($cards) } on { $target }. { $legal ->
    [yes] Legal.
   *[no] Not legal.
} { $reason }
watch-round = Round { $number }.{ $named ->
    [yes] {" "}{ $dealer } deals.
   *[no] {""}
}
watch-player = { $name }: { $play }
watch-notice = { $tone ->
    [foul] Foul
    [question] Question
   *[reminder] Reminder
}: { $text }
watch-trouble = Trouble: { $text }
watch-picture-back = The picture is back.
watch-record-over = { $path } is in use here. Record to another file.
watch-no-pictures = A recording holds no pictures, so no video can be saved from it.
watch-blank-name = A player's name is blank. Write them like --players Ann,Bo
