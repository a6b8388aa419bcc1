"""Games to save, and a process that books rounds until it is killed."""

from companion.game import HOUSE
from companion.game.entries import RoundScored, Seat, Seated
from companion.scoring.tally import HEAP, Tally


def seated(*names, rules=HOUSE, dealer=None):
    return Seated(rules=rules, seats=tuple(Seat(player=n, name=name) for n, name in enumerate(names)), dealer=dealer)


def scored(round_id, winner, points):
    return RoundScored(round_id=round_id, winner=winner, points=points)


def save_game(games, names, *rounds):
    game = games.start(seated(*names))
    games.append(game.id, [scored(f"r{number}", *result) for number, result in enumerate(rounds, 1)])
    return game.id


def count(night, winner, points):
    """Open the count, with a typed total for the heap."""
    night.start_scoring()
    night.recount(night.tally.round_id, Tally.choose_winner, winner)
    night.recount(night.tally.round_id, Tally.type_total, HEAP, str(points))
    return night.tally


def book(night, winner, points):
    tally = count(night, winner, points)
    night.save_round(tally)
    return tally.round_id


def book_for_ever(path, confirmations):
    from companion.live.night import GameNight
    from companion.storage.games import SavedGames

    night = GameNight(None, SavedGames(path))  # nothing is read from a picture
    while True:
        confirmations.send(book(night, len(night.sheet.rounds) % 2, 1))
