"""Make sense of a table about which nothing is remembered."""

import math
from collections.abc import Sequence

from companion.table.memory import Kind
from companion.table.piles import SeenPile
from companion.vision.geometry import Points

# Card widths from one pile of the row to the next, or from the stock to the row, at most.
ROW_REACH = 3.6


def sort_piles(piles: Sequence[SeenPile], stock: Points | None, card_px: float) -> dict[SeenPile, Kind]:
    """Which piles make the row, which is the discard pile, and which are somebody's hand."""
    kinds = dict.fromkeys(piles, Kind.LOOSE)
    flat = [pile for pile in piles if not pile.is_fan and 0.65 < pile.card_width_px / card_px < 1.45]
    if stock is not None and len(flat) >= 3:
        middle = stock.mean(axis=0)
        nearest = min(flat, key=lambda pile: math.dist(pile.centre, middle))
        gap = math.dist(nearest.centre, middle)
        apart = min(math.dist(nearest.centre, pile.centre) for pile in flat if pile is not nearest)
        if gap < 2.2 * card_px and (len(nearest.cards) > 1 or apart > 1.15 * gap):
            kinds[nearest] = Kind.DISCARDS
            flat.remove(nearest)
    flat = [pile for pile in flat if len(pile.cards) <= 3 and pile.cards[0].card]
    chains = [_chain(pile, flat, card_px) for pile in flat]
    for pile in max(chains, key=len, default=[]):
        kinds[pile] = Kind.ROW
    return kinds


def _chain(start: SeenPile, piles: Sequence[SeenPile], card_px: float) -> list[SeenPile]:
    chain = [start]
    for link in chain:
        chain += [
            pile for pile in piles if pile not in chain and math.dist(pile.centre, link.centre) < ROW_REACH * card_px
        ]
    return chain
