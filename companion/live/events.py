"""What `watch` reports, as values that never change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from types import MappingProxyType
from typing import Any, Literal, Self

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.record.rounds import Record
from companion.words import Message

# None is a card that could not be named.
Cards = tuple[Card | None, ...]
_NOT_IN_JSON = ("table", "message", "line")


@dataclass(frozen=True, kw_only=True)
class TableState:
    """`turn` is a name, or None if it is not known. A hand size of None is not known either."""

    row: Cards
    turn: str | None
    hand_sizes: Mapping[str, int | None] = field(hash=False)
    totals: Mapping[str, int] = field(hash=False)

    @classmethod
    def of(cls, record: Record) -> Self:
        table, names = record.table, record.sheet.names
        return cls(
            row=tuple(pile.card for pile in table.row.values()),
            turn=None if table.on_turn is None or record.round.ended else names[table.on_turn],
            hand_sizes=MappingProxyType({names[player]: table.hands.get(player) for player in table.players}),
            totals=MappingProxyType({names[player]: total for player, total in record.sheet.totals.items()}),
        )


@dataclass(frozen=True, kw_only=True)
class Event:
    """`table` is the table at `time`, in seconds from the start of the source. `line` is what the command prints."""

    event: str
    time: float
    table: TableState
    line: str
    message: Message = field(repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """What `watch --json` prints."""
        return _as_dict(self)

    def __str__(self) -> str:
        return self.line


@dataclass(frozen=True, kw_only=True)
class RoundEvent(Event):
    event: Literal["round"] = "round"
    number: int
    dealer: str | None


@dataclass(frozen=True, kw_only=True)
class RowEvent(Event):
    event: Literal["row"] = "row"
    cards: Cards


@dataclass(frozen=True, kw_only=True)
class PlayEvent(Event):
    event: Literal["play"] = "play"
    target: Card
    cards: tuple[Card, ...]
    legal: bool
    bonus: Bonus
    reason: str
    player: str | None


@dataclass(frozen=True, kw_only=True)
class DrawEvent(Event):
    event: Literal["draw"] = "draw"
    player: str | None


@dataclass(frozen=True, kw_only=True)
class PlaceEvent(Event):
    event: Literal["place"] = "place"
    player: str | None
    cards: Cards


@dataclass(frozen=True)
class ShownHand:
    """A `player` of None is one heap of several losers' cards."""

    player: str | None
    points: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class ScoreEvent(Event):
    event: Literal["score"] = "score"
    winner: str
    points: int
    hands: tuple[ShownHand, ...]


@dataclass(frozen=True, kw_only=True)
class NoticeEvent(Event):
    event: Literal["foul", "question", "reminder", "trouble"]
    text: str


def _as_dict(value: Event | ShownHand) -> dict[str, Any]:
    return {one.name: _plain(getattr(value, one.name)) for one in fields(value) if one.name not in _NOT_IN_JSON}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return ["unknown" if one is None else _plain(one) for one in value]
    if isinstance(value, Card | Bonus):
        return str(value)
    return _as_dict(value) if isinstance(value, ShownHand) else value
