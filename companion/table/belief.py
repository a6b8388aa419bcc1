"""What is believed to lie on the table: the row, the discard pile, loose cards and the stock."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.game.cards import Card
from companion.table.happenings import Face
from companion.table.lying import LyingCard
from companion.table.row_line import RowLine
from companion.table.steady import Look
from companion.table.weighing import Explanation
from companion.vision.geometry import Points, flattening, overlap
from companion.vision.roles import FULL_LINE, row_order

# A pile that was taken for gone can come back for this long.
_REMEMBERED_S = 20.0
_HOLES_KEPT = 4
# A refill lands on at least this share of the place where the last card lay.
_IN_HOLE = 0.3


@dataclass(frozen=True, eq=False)
class Calm:
    """A look with no hand at a pile, and its top card's outline then."""

    look: Look
    outline: Points


@dataclass
class Handling:
    """What hands have done to a pile that shows no new face.

    `calm` is how it looked when it was last left alone: at first and, if that lasted, at the end.
    """

    calm: list[Calm] = field(default_factory=list)
    began_at: float | None = None  # when a hand came, since then
    jolted: bool = False  # a hand has left the top card a hair from where it was
    grown: bool = False  # and has left more paper there
    grown_looks: int = 0  # in a row


@dataclass(eq=False)
class Pile:
    """`cards` run from the bottom up, as they were read; the referee has any corrections.

    A card that was dealt over a match has the old ones `buried` under it.
    """

    number: int
    cards: list[LyingCard]
    buried: list[LyingCard] = field(default_factory=list)
    # The explanation that leads, and since when.
    leading: Explanation | None = None
    leading_since: float = 0.0
    weighed_at: float = 0.0
    missed_at: float = -math.inf  # when its top card's place was first seen empty
    # What the referee was last told, and how much to make of it.
    told: tuple[tuple[Face, ...], bool] = ((), False)
    changed_at: float = 0.0
    unclear: bool = False
    may_hide: bool = False  # half a pair, under which its other half has not been ruled out
    after_gap: bool = False
    handling: Handling = field(default_factory=Handling)
    guessed: bool = False  # that its first card is a refill at all
    let_go: bool = True  # its top card
    discarded: Card | None = None  # what has landed on the discard pile since it went out of sight

    @property
    def outlines(self) -> list[Points]:
        return [card.corners for card in self.cards]

    @property
    def in_view(self) -> bool:
        return any(card.in_view for card in self.cards)

    @property
    def last_seen(self) -> float:
        return max(card.last_seen for card in self.cards)


@dataclass(eq=False)
class Clearing:
    """A pile that left the row. It is `accounted` for once its cards have been seen on the discard pile."""

    number: int
    faces: tuple[Card | None, ...]
    outlines: Sequence[Points]
    time: float
    finished: bool
    accounted: bool = False
    refilled: bool = False


class Belief:
    """`holes` are the places that piles have left. `loose` piles are hands, or have only just been put down."""

    def __init__(self, next_number: int) -> None:
        self.next_number = next_number
        self.row: list[Pile] = []
        self.discards: Pile | None = None
        self.loose: list[Pile] = []
        self.stock: Points | None = None
        self.holes: list[Points] = []
        self.discards_proven = False  # cleared cards have been seen to land on that pile
        self._clearings: list[Clearing] = []
        self.laid_along: RowLine | None = None

    @property
    def line(self) -> RowLine | None:
        """It stays where the row was laid, through clearings and refills, until most of the row lies elsewhere."""
        bottoms = [pile.cards[0].corners for pile in sorted(self.row, key=lambda pile: pile.number)]
        line = self.laid_along
        if len(bottoms) > 1 and (line is None or 2 * sum(map(line.holds, bottoms)) < len(bottoms)):
            self.laid_along = RowLine.through(bottoms)
        return self.laid_along or (RowLine.through(bottoms) if bottoms else None)

    def in_line(self, corners: Points) -> bool:
        return (line := self.line) is None or line.holds(corners)

    @property
    def is_line_full(self) -> bool:
        return sum(self.in_line(pile.cards[0].corners) for pile in self.row) >= FULL_LINE

    @property
    def cards(self) -> set[LyingCard]:
        """Those of the row and the discard pile."""
        piles = [*self.row, self.discards] if self.discards else self.row
        return {card for pile in piles for card in (*pile.cards, *pile.buried)}

    @property
    def row_cards(self) -> list[LyingCard]:
        return [pile.cards[0] for pile in self.row]

    def new_pile(self, cards: Iterable[LyingCard]) -> Pile:
        self.next_number += 1
        return Pile(self.next_number - 1, list(cards))

    def add_to_row(self, pile: Pile) -> int:
        """Gives its place in the row."""
        self.holes = [hole for hole in self.holes if overlap(hole, pile.cards[0].corners) < _IN_HOLE]
        self.row = self.in_order([*self.row, pile])
        return self.row.index(pile)

    def in_order(self, piles: Sequence[Pile]) -> list[Pile]:
        if len(piles) < 2:
            return list(piles)
        flatten = flattening([pile.cards[0].corners for pile in piles])
        return [piles[place] for place in row_order([flatten @ pile.cards[0].centre for pile in piles])]

    def note(self, clearing: Clearing) -> None:
        self._clearings = [*self.clearings(clearing.time, _REMEMBERED_S), clearing]
        self.holes = [*self.holes, *filter(self.in_line, clearing.outlines[:1])][-_HOLES_KEPT:]

    def forget(self, clearing: Clearing) -> None:
        self._clearings.remove(clearing)

    def clearings(self, now: float, within_s: float = _REMEMBERED_S) -> list[Clearing]:
        return [clearing for clearing in self._clearings if now - clearing.time < within_s]

    def row_card_first(self, cards: Sequence[LyingCard]) -> list[LyingCard]:
        """Of cards that lie beside each other, the row card is the one on the line."""
        lowest = (card for card in cards if self.in_line(card.corners) and not card.beneath.intersection(cards))
        first = next(lowest, None)
        return sorted(cards, key=lambda card: card is not first)

    def hole_share(self, corners: Points) -> float:
        """How much of an outline lies in a place that a pile has left; 0 if it is too little to count."""
        share = max((overlap(corners, hole) for hole in self.holes), default=0.0)
        return share if share > _IN_HOLE else 0.0

    def widths_from_stock(self, corners: Points) -> float:
        if self.stock is None:
            return math.inf
        return math.hypot(*flattening([corners]) @ (corners.mean(axis=0) - self.stock.mean(axis=0)))
