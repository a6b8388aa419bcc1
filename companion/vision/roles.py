"""Decide which piles are the row, the discard pile and somebody's hand: live, in a photo and in a count alike.

Lengths are in card widths on the table, so the camera's slant does not matter.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

import numpy as np

from companion.vision.geometry import Points, axes_of, flattening, overlap
from companion.vision.piles import SeenPile

# A row has a hole where a pile was cleared, so neighbours may be two places apart.
ROW_GAP_WIDTHS = 3.7
# People leave room for the discard pile between the stock and the row.
_STOCK_GAP_WIDTHS = 5.6
DISCARDS_GAP_WIDTHS = 2.3
# More than half a card's length off the line, and a card no longer looks part of it.
OFF_LINE_WIDTHS = 0.9
# Cards of a hand that is laid out nearly touch; a card placed for the row keeps its distance.
HAND_GAP_WIDTHS = 1.35
# The discard pile is further from the row than from the stock, by at least this factor.
_SET_APART = 1.15
# Played cards are spread so that each can be read; discards are squared to within this.
_SQUARED_WIDTHS = 0.25
_PARALLEL_DEGREES = 28
# A row card with three cards on it is the worst foul there is; anything larger is a heap or a hand.
MOST_IN_ROW_PILE = 4
FULL_LINE = 5


class Role(StrEnum):
    ROW = "row"
    HAND = "hand"
    DISCARDS = "discards"


@dataclass(frozen=True)
class Arrangement:
    """`roles` lists the row in its order. `maybe_discards` is a row pile that lies where discards usually do.

    It is `tidy` if the stock and the row lie parallel and in line, as at a game and unlike scattered cards.
    """

    roles: dict[SeenPile, Role]
    stock: Points | None = None
    maybe_discards: SeenPile | None = None
    tidy: bool = False

    @property
    def row(self) -> list[SeenPile]:
        return [pile for pile, role in self.roles.items() if role is Role.ROW]


def arrange(
    piles: Sequence[SeenPile],
    backs: Sequence[Points] = (),
    known: Mapping[SeenPile, Role] | None = None,
    placed: Collection[SeenPile] = (),
    full_line: int = FULL_LINE,
) -> Arrangement:
    """`known` roles are kept. A card that was seen to be `placed` may join the row although it is off its line.

    So may any lone card beside a line of `full_line` cards: a long row goes on in a second line.
    """
    known = known or {}
    if not piles:
        return Arrangement({}, backs[0] if backs else None)
    faces = [card.corners for pile in piles for card in pile.cards if card.sure]
    stocks = [back for back in backs if all(overlap(back, face) < 0.6 for face in faces)]
    plan = _Plan(piles, stocks, known)
    line = max([_Line([], None), *plan.lines()], key=plan.merit)
    row = [*line.piles, *(pile for pile in plan.known_row if pile not in line.piles)]
    stock = line.stock if line.stock is not None else plan.nearest_stock(row)
    discards = maybe = None
    if stock is not None and Role.DISCARDS not in known.values():
        discards, maybe = plan.find_discards(row, stock)
    row = [pile for pile in row if pile is not discards and plan.may_be_row(pile)]
    placed = piles if len(row) >= full_line and not known else placed
    beside = [pile for pile in placed if pile not in (*row, *known, discards) and plan.is_placement(pile, row)]
    row = plan.in_order(row) + plan.in_order(beside)
    roles = dict.fromkeys(row, Role.ROW)
    roles |= {
        pile: known.get(pile, Role.DISCARDS if pile is discards else Role.HAND) for pile in piles if pile not in row
    }
    return Arrangement(roles, None if stock is None else stocks[stock], maybe, plan.is_tidy(line))


def row_order(places: Sequence[Points]) -> list[int]:
    """The positions of places seen from overhead: from left to right or, for a row that runs down, from the top."""
    wide, tall = np.ptp(places, axis=0) if places else (0, 0)
    axis = int(tall > 2 * wide and wide < 1.5)
    return sorted(range(len(places)), key=lambda place: places[place][axis])


@dataclass(frozen=True)
class _Line:
    """Piles in a straight line, and the stock, by its place among the backs, if it lies in that line too."""

    piles: list[SeenPile]
    stock: int | None


class _Plan:
    """The piles and backs as from overhead."""

    def __init__(self, piles: Sequence[SeenPile], stocks: Sequence[Points], known: Mapping[SeenPile, Role]) -> None:
        self._piles, self._stocks, self._known = piles, range(len(stocks)), known
        self.known_row = [pile for pile in piles if known.get(pile) is Role.ROW]
        self._flatten = flattening([pile.cards[0].corners for pile in self.known_row or piles])
        outlines: dict[SeenPile | int, Points] = {pile: pile.cards[0].corners for pile in piles}
        outlines |= dict(enumerate(stocks))
        self._at = {thing: self._flatten @ corners.mean(axis=0) for thing, corners in outlines.items()}
        self._across = {thing: self._flatten @ axes_of(corners)[:, 0] for thing, corners in outlines.items()}

    def may_be_row(self, pile: SeenPile) -> bool:
        if pile in self._known:
            return self._known[pile] is Role.ROW
        # A match can fall into the shape of a fan, but four cards seldom do.
        small = len(pile.cards) < MOST_IN_ROW_PILE or (len(pile.cards) == MOST_IN_ROW_PILE and not pile.is_fan)
        return small and 0.65 < math.hypot(*self._across[pile]) < 1.45  # not held up to the camera

    def lines(self) -> Iterator[_Line]:
        candidates = [pile for pile in self._piles if self.may_be_row(pile)]
        for pile in self.known_row or candidates:
            yield self._line(pile, self._across[pile])
        for first, second in combinations(candidates, 2):
            if 0.5 < self._gap(first, second) < ROW_GAP_WIDTHS and (
                first in self._known or second in self._known or not self.known_row
            ):
                yield self._line(first, self._at[second] - self._at[first])

    def merit(self, line: _Line) -> float:
        """A line through the stock beats any other; then a row of two or more; then the one nearest to the stock."""
        row = [pile for pile in line.piles if self.may_be_row(pile)]
        sound = [pile for pile in row if not pile.is_fan or pile in self._known]
        if not sound:
            return -math.inf
        stock = self.nearest_stock(row)
        gap = 0.0 if stock is None else min(self._gap(stock, pile) for pile in row)
        # A hand that is laid out is longer and tighter than the row.
        crowding = sum(self._gap(*pair) < HAND_GAP_WIDTHS for pair in combinations(row, 2))
        side_by_side = len(row) > 1 and _degrees(self._at[row[-1]] - self._at[row[0]], self._across[row[0]]) < 45
        return (
            10 * sum(pile in self._known for pile in row)
            + 3 * (line.stock is not None)
            + 3.5 * (len(sound) > 1)
            + side_by_side
            + 0.1 * len(row)
            - 0.3 * min(crowding, 3)
            - 0.2 * gap
        )

    def nearest_stock(self, row: Sequence[SeenPile]) -> int | None:
        piles = row or self._piles
        return min(self._stocks, key=lambda stock: min(self._gap(stock, pile) for pile in piles), default=None)

    def find_discards(self, row: Sequence[SeenPile], stock: int) -> tuple[SeenPile | None, SeenPile | None]:
        """The pile that is the discards, or else the one that may be. Two piles are always the row."""
        near = [
            pile for pile in self._piles if self._gap(stock, pile) < DISCARDS_GAP_WIDTHS and pile not in self._known
        ]
        near.sort(key=lambda pile: (pile in row and not self._is_heap(pile), self._gap(stock, pile)))
        for pile in near[:1]:
            others = [other for other in row if other is not pile and self.may_be_row(other)]
            if len(pile.cards) > MOST_IN_ROW_PILE or (pile not in row and not pile.is_fan and others):
                return pile, None
            if len(others) >= 2 and pile in row:
                apart = min(self._gap(pile, other) for other in others) > _SET_APART * self._gap(stock, pile)
                # With the stock in the middle of the row, its neighbours on both sides are equally near.
                alone = sum(self._gap(stock, other) < DISCARDS_GAP_WIDTHS for other in row) == 1
                return (pile, None) if (apart and alone) or self._is_heap(pile) else (None, pile)
        return None, None

    def is_placement(self, pile: SeenPile, row: Sequence[SeenPile]) -> bool:
        loose = [other for other in self._piles if other is not pile and other not in row and other not in self._known]
        return (
            len(pile.cards) == 1
            and self.may_be_row(pile)
            and any(self._gap(pile, other) < ROW_GAP_WIDTHS for other in row)
            and all(self._gap(pile, other) > HAND_GAP_WIDTHS for other in loose)
        )

    def is_tidy(self, line: _Line) -> bool:
        if line.stock is None:
            return False
        across, piles = self._across[line.stock], [pile for pile in line.piles if len(pile.cards) == 1]
        beside = all(_degrees(self._at[pile] - self._at[line.stock], across) < 45 for pile in line.piles)
        return beside and all(_degrees(self._across[pile], across) < _PARALLEL_DEGREES for pile in piles)

    def in_order(self, row: Sequence[SeenPile]) -> list[SeenPile]:
        return [row[place] for place in row_order([self._at[pile] for pile in row])]

    def _line(self, start: SeenPile, direction: Points) -> _Line:
        along = direction / math.hypot(*direction)
        aside = np.array([-along[1], along[0]])
        found: dict[SeenPile | int, float] = {start: 0.0}
        for side in (1, -1):
            ahead = [(side * float((at - self._at[start]) @ along), thing) for thing, at in self._at.items()]
            last: SeenPile | int = start
            for distance, thing in sorted(ahead, key=lambda entry: entry[0]):
                # Each is compared with its neighbour, since a row that is laid by eye curves.
                step = self._at[thing] - self._at[last]
                by_stock = isinstance(thing, int) or self._known.get(thing) is Role.DISCARDS
                reach = _STOCK_GAP_WIDTHS if by_stock else ROW_GAP_WIDTHS
                if distance > 0.5 and side * (step @ along) < reach and abs(step @ aside) < OFF_LINE_WIDTHS:
                    found[thing], last = side * distance, thing
        ordered = sorted(found, key=found.__getitem__)
        stocks = [thing for thing in found if isinstance(thing, int)]
        stock = min(stocks, key=lambda thing: abs(found[thing]), default=None)
        return _Line([thing for thing in ordered if not isinstance(thing, int)], stock)

    def _is_heap(self, pile: SeenPile) -> bool:
        middles = [self._flatten @ card.corners.mean(axis=0) for card in pile.cards]
        squared = len(middles) > 1 and math.dist(middles[0], middles[-1]) < _SQUARED_WIDTHS
        return squared or len(middles) >= MOST_IN_ROW_PILE

    def _gap(self, first: SeenPile | int, second: SeenPile | int) -> float:
        return math.dist(self._at[first], self._at[second])


def _degrees(first: Points, second: Points) -> float:
    """The angle between two lines, from 0 to 90."""
    turn = math.degrees(math.atan2(first[1], first[0]) - math.atan2(second[1], second[0]))
    return abs((turn + 90) % 180 - 90)
