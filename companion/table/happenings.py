"""What the tracker saw happen, before any rule is applied."""

from dataclasses import dataclass

from companion.vision.reading import SeenCard


@dataclass(frozen=True)
class Reach:
    """A hand's visit. `side` is where its arm came from, in degrees clockwise from the picture's right."""

    began: float
    time: float
    side: float | None


@dataclass(frozen=True)
class Happening:
    reach: Reach


@dataclass(frozen=True)
class RowSeen(Happening):
    """The row at first sight, by pile number. It is `dealt` if it was seen to arrive on a bare table."""

    piles: dict[int, SeenCard]
    dealt: bool


@dataclass(frozen=True)
class PileAdded(Happening):
    pile: int
    card: SeenCard


@dataclass(frozen=True)
class PileChanged(Happening):
    """`cards` run from the row card up. The pile is `unclear` if a card may be hidden in it, or gone from it."""

    pile: int
    cards: tuple[SeenCard, ...]
    unclear: bool


@dataclass(frozen=True)
class PileGone(Happening):
    """`twin` is a card that probably lay unseen on a top card of the same face."""

    pile: int
    twin: SeenCard | None = None


@dataclass(frozen=True)
class PileIsDiscards(Happening):
    pile: int


@dataclass(frozen=True)
class StockVisited(Happening):
    pass


@dataclass(frozen=True)
class CardsShown(Happening):
    """Face-up cards that are no part of the row: a hand held low, or laid out for scoring."""

    count: int


@dataclass(frozen=True)
class Swept(Happening):
    """The round's cards have been gathered up."""
