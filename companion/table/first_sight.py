"""Make sense of a table about which nothing is remembered."""

import math
from collections.abc import Sequence

from companion.table import happenings as saw
from companion.table.arms import Arms
from companion.table.layout import Layout
from companion.table.memory import Kind
from companion.table.piles import SeenPile
from companion.table.view import View
from companion.vision.geometry import Points

# Card widths from one pile of the row to the next, at most.
ROW_REACH = 3.6
# And from the stock to the discard pile.
DISCARDS_REACH = 2.2


def find_row(layout: Layout, arms: Arms, view: View) -> list[saw.Happening]:
    """Start following the table if a row lies on it."""
    piles = [pile for pile in view.piles if any(card.confidence > 0.6 for card in pile.cards)]
    kinds = _sort_piles(piles, layout.stock, view.card_px)
    row = [pile for pile, kind in kinds.items() if kind is Kind.ROW]
    fresh = [len(pile.cards) for pile in row] == [1, 1] and Kind.DISCARDS not in kinds.values()
    # A camera that is warming up shows no cards either.
    lit = view.frame.picture[::16, ::16].max() > 40
    layout.seen_bare |= bool(lit and len(piles) < 2 and not view.in_use.any())
    if layout.old_row is not None:
        if layout.seen_bare:
            layout.old_row = []
        # Until the last round's cards have gone, two of them lying side by side are no new row.
        if not fresh or {pile.cards[0].card for pile in row} <= set(layout.old_row):
            return []
        if not layout.seen_bare and len(piles) > 2:
            return []
    if len(row) < 2 or not view.at_rest(card.corners for pile in row for card in pile.cards):
        return []
    for pile, kind in kinds.items():
        layout.add(kind, list(pile.cards), view)
    reach = arms.reach_at(row[-1].centre, view.card_px, view.frame.time - 5, view.frame.time)
    dealt = fresh and (layout.seen_bare or layout.old_row is not None)
    layout.following, layout.old_row = True, None
    arms.take_stock_visits(math.inf)
    plays = [saw.PileChanged(reach, pile.number, tuple(pile.cards), True) for pile in layout.row if pile.unclear]
    return [saw.RowSeen(reach, {pile.number: pile.cards[0] for pile in layout.row}, dealt), *plays]


def _sort_piles(piles: Sequence[SeenPile], stock: Points | None, card_px: float) -> dict[SeenPile, Kind]:
    """Which piles make the row, which is the discard pile, and which are somebody's hand."""
    kinds = dict.fromkeys(piles, Kind.LOOSE)
    flat = [pile for pile in piles if not pile.is_fan and 0.65 < pile.card_width_px / card_px < 1.45]
    if stock is not None and len(flat) >= 3:
        middle = stock.mean(axis=0)
        nearest = min(flat, key=lambda pile: math.dist(pile.centre, middle))
        gap = math.dist(nearest.centre, middle)
        apart = min(math.dist(nearest.centre, pile.centre) for pile in flat if pile is not nearest)
        if gap < DISCARDS_REACH * card_px and (len(nearest.cards) > 1 or apart > 1.15 * gap):
            kinds[nearest] = Kind.DISCARDS
            flat.remove(nearest)
    flat = [pile for pile in flat if len(pile.cards) <= 3 and pile.cards[0].card]
    for pile in max((_chain(pile, flat, card_px) for pile in flat), key=len, default=[]):
        kinds[pile] = Kind.ROW
    return kinds


def _chain(start: SeenPile, piles: Sequence[SeenPile], card_px: float) -> list[SeenPile]:
    chain = [start]
    for link in chain:
        near = [pile for pile in piles if math.dist(pile.centre, link.centre) < ROW_REACH * card_px]
        chain += [pile for pile in near if pile not in chain]
    return chain
