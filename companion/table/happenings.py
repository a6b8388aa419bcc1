"""What the tracker saw happen, before any rule is applied; and the little that it is told of the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.game.cards import Card


@dataclass(frozen=True)
class Face:
    """A card as it was read. None could not be named."""

    card: Card | None
    sure: bool = True


@dataclass(frozen=True, kw_only=True)
class Happening:
    """`sides` are where its arm may have come from, the likeliest first, in degrees clockwise from the right.

    What is found `after_gap` was done while the table could not be seen.
    """

    time: float = 0.0
    sides: tuple[float, ...] = ()
    after_gap: bool = False

    @property
    def side(self) -> float | None:
        return self.sides[0] if self.sides else None


@dataclass(frozen=True)
class RowSeen(Happening):
    """The row at first sight, in its order, by pile number. It is `dealt` if it begins a round."""

    piles: dict[int, Face]
    dealt: bool
    stock_in_view: bool = True


@dataclass(frozen=True)
class RowOrdered(Happening):
    """The piles have changed places."""

    piles: tuple[int, ...]


@dataclass(frozen=True)
class PileAdded(Happening):
    """`place` counts the piles before it in the row."""

    pile: int
    face: Face
    place: int | None = None


@dataclass(frozen=True)
class PileChanged(Happening):
    """`faces` run from the row card up. They are `revised` if the same cards lie there, and are now read otherwise.

    It is `unclear` if a card may be hidden in the pile, or if the cards may not belong together.
    Cards `at_edge` cover little of the row card, or none.
    """

    pile: int
    faces: tuple[Face, ...]
    unclear: bool = False
    revised: bool = False
    picture_jpeg: bytes | None = field(default=None, repr=False)
    at_edge: bool = False


@dataclass(frozen=True)
class PileGone(Happening):
    """`glimpsed` are cards that may have gone with it without ever lying open, the likeliest first.

    It left `as_seen` if the card that was known to be on top was still on top when it was carried off.
    """

    pile: int
    glimpsed: tuple[Card, ...] = ()
    as_seen: bool = False


@dataclass(frozen=True)
class PileBack(Happening):
    """A pile that was taken for gone had only been hidden."""

    pile: int
    place: int | None = None


@dataclass(frozen=True)
class PileIsDiscards(Happening):
    pile: int


@dataclass(frozen=True)
class StockVisited(Happening):
    pass


@dataclass(frozen=True)
class CardsShown(Happening):
    """Face-up cards have been laid down that are no part of the row."""


@dataclass(frozen=True)
class Swept(Happening):
    """The round's cards have been gathered up."""


class Fit(Enum):
    """How the cards on a row card stand by the rules, which serves only to break ties between explanations."""

    NOTHING = auto()
    HALF = auto()
    MATCH = auto()
    WRONG = auto()


@dataclass(frozen=True)
class Expectations:
    """`fit` takes a pile's number, or None for a new pile, and its cards as read from the bottom up."""

    fit: Callable[[int | None, Sequence[Card | None]], Fit]
    placement_due: bool = False
    may_place: bool = True
    refill_due: bool = False
