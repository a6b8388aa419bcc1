"""Games to save, rounds to book, and a process that books them until it is killed."""

from datetime import UTC, datetime

from companion.game import HOUSE
from companion.game.seating import Chair
from companion.record.count import HEAP, Count
from companion.record.rounds import fold
from companion.referee import commands
from companion.referee.referee import see, tap


def seating(*names, rules=HOUSE, dealer=0):
    return commands.SeatPlayers(tuple(Chair(name, deals=seat == dealer) for seat, name in enumerate(names)), rules)


def counting(round_id, winner, points):
    """Open the count, with a typed total for the heap."""
    return (
        commands.StartCount(round_id),
        commands.Recount(round_id, Count.choose_winner, (winner,)),
        commands.Recount(round_id, Count.type_total, (HEAP, str(points))),
    )


def save_game(games, names, *rounds):
    """Each round is a winner and their points."""
    record = tap(fold(), seating(*names))
    for result in rounds:
        record = tap(record, *counting(record.round.id, *result))
        record = tap(record, commands.SaveCount(record.round.id, record.round.count))
    return games.start(record.steps)


def count(night, winner, points):
    night.tell(*counting(night.now.record.round.id, winner, points))
    return night.now.record.round


def book(night, winner, points):
    played = count(night, winner, points)
    night.tell(commands.SaveCount(played.id, played.count))
    return played.id


def camera_sees(night, *seen):
    """The open game goes on as if a camera had said these commands."""
    now = night.now
    steps = see(now.record, seen, datetime.now(UTC), 0).steps[len(now.record.steps) :]
    night.with_games(lambda games: games.append(now.game_id, steps))


def book_for_ever(path, confirmations):
    from companion.live.night import GameNight
    from companion.storage.games import SavedGames

    night = GameNight(None, SavedGames(path))  # nothing is read from a picture
    while True:
        confirmations.send(book(night, len(night.now.sheet.lines) % 2, 1))
