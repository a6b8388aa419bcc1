# The score sheet, the game night and saved games: what they refuse, and why.

sheet-no-players = A game starts with its players.
sheet-unknown-player = A round is won and lost by one of the players.
sheet-points-range = A round is worth from 0 to { $most } points.
sheet-round-gone = That round is no longer on the score sheet.
sheet-round-again = That round is on the score sheet already.
sheet-table-size = DOS takes { $fewest } to { $most } players.
sheet-two-seats = A player cannot have two seats.
sheet-dealer-out = The dealer must be one of those who are playing.
sheet-name-missing = Seat { $seat } has no name. Type one, or remove the seat.
sheet-name-long = The name in seat { $seat } is too long. Use at most { $most } letters.
sheet-name-unshowable = The name in seat { $seat } holds a character that cannot be shown.
sheet-name-twice = Two players are called { $name }. Add an initial to tell them apart.
sheet-name-of-leaver = { $name } has played in this game and left. Choose another name, or add { $name } as a player to bring them back.

night-needs-game = Start a game first.
night-game-over = This game is over. Start a rematch, or raise the target to play on.
night-camera-busy = The camera is reading somebody's hand. Try again in a moment.
night-no-picture = The camera gives no picture just now. Use a photo, or tap the cards in.
night-count-closed = That round is no longer being scored.
night-count-changed = Somebody has just changed the count. Check it, then save it.
night-plays-unsaved = The latest plays are not saved yet. { $cause }

saved-game-gone = That game is no longer among the saved games.
saved-game-unreadable = The game of { $started } cannot be read, and is left as it is. { $cause }
