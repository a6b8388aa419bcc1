"""What is written on a game's score sheet. The referee's events share the log but never decide a score.

Class and field names are the saved format: see docs/saved-games.md before changing one.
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
class HandScored:
    """The points that one loser gave away. A `player` of None is one heap of several losers' cards.

    `ranks` are the numerals of the cards that were counted. Points that were typed have none.
    """

    player: int | None
    points: int
    ranks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RoundScored(Entry):
    """`cards` and `hands` each add up to `points`, or are empty. Scoring a removed round again puts it back."""

    round_id: str
    winner: int
    points: int
    cards: tuple[Card, ...] = ()
    hands: tuple[HandScored, ...] = ()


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
