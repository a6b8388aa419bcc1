"""What is written on a game's score sheet. The referee's events share the log but never decide a score.

Class and field names are the saved format (docs/saved-games.md): add new ones, with defaults, but rename none.
A `player` is a number that a person keeps for the whole game, whatever happens to their name or seat.
"""

from dataclasses import dataclass

from companion.game.cards import Card
from companion.game.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Seat:
    player: int
    name: str
    playing: bool = True


@dataclass(frozen=True, kw_only=True)
class Entry:
    pass


@dataclass(frozen=True, kw_only=True)
class Seated(Entry):
    """Everyone now at the table, clockwise, and the rules. A `dealer` of None leaves the deal where it is."""

    rules: Rules
    seats: tuple[Seat, ...]
    dealer: int | None = None


@dataclass(frozen=True, kw_only=True)
class RoundScored(Entry):
    """`cards` are those counted; there are none if the total was typed."""

    round_id: str
    winner: int
    points: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RoundEdited(Entry):
    round_id: str
    winner: int
    points: int


@dataclass(frozen=True, kw_only=True)
class RoundRemoved(Entry):
    round_id: str


@dataclass(frozen=True, kw_only=True)
class RoundAbandoned(Entry):
    """Nobody scores, and the same dealer deals again."""


@dataclass(frozen=True, kw_only=True)
class GameEnded(Entry):
    """The table stopped before anybody reached the target."""


@dataclass(frozen=True, kw_only=True)
class GameReopened(Entry):
    pass
