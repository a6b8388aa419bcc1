"""Wins per player, over all finished games."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.game.names import name_key
from companion.storage.games import SavedGame


@dataclass
class Record:
    name: str
    wins: int = 0
    games: int = 0


def records(games: Iterable[SavedGame]) -> list[Record]:
    """The most wins first. One name, however it is capitalised, is one person."""
    by_name: dict[str, Record] = {}
    for sheet in (game.sheet for game in games if game.sheet.over):
        for player in sheet.totals:
            record = by_name.setdefault(name_key(sheet.names[player]), Record(sheet.names[player]))
            record.games += 1
            record.wins += player in sheet.winners
    return sorted(by_name.values(), key=lambda record: (-record.wins, record.games))
