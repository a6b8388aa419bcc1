"""What is known of the row while it is being looked for, and whether its old places still hold."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.game.cards import Card
from companion.table.belief import Belief
from companion.table.lying import LyingCard
from companion.table.row_line import RowLine
from companion.vision.geometry import Points, overlap, width_of
from companion.vision.roles import Role

Faces = Sequence[Card | None]
# Each group of cards, its role, and whether it may be the discard pile for all that.
Sorted = Sequence[tuple[list[LyingCard], Role, bool]]

RESTED_S = 0.25  # before cards that are found are taken for the row
# Shares of a card's area: for a pile to be in a place, and for the camera not to have moved.
SAME_PLACE, _UNMOVED = 0.5, 0.7
_KNOCKED_WIDTHS = 2.0  # after a greater move, the camera has been set up anew


@dataclass
class Search:
    """What is looked for. `piles` were the row, with `places` where those are known.

    `discarded` are faces that may top the discard pile. With `old_row`, the round is over and a new row is awaited.
    """

    piles: Mapping[int, Faces] = field(default_factory=dict)
    places: Mapping[int, Sequence[Points]] = field(default_factory=dict)
    discarded: Faces = ()
    discards_place: Points | None = None
    stock_place: Points | None = None
    line: RowLine | None = None
    old_row: Faces | None = None
    # Only cards that came after this time can be a new deal.
    bare_at: float | None = None
    found_at: float | None = None


def follow_stock(search: Search, belief: Belief, groups: Sequence[Sequence[LyingCard]]) -> None:
    """If the stock is elsewhere and no card is where it was, the camera has moved, and all places with it."""
    if groups and search.stock_place is not None and belief.stock is not None and not _is_any_in_place(search, groups):
        shift = belief.stock.mean(axis=0) - search.stock_place.mean(axis=0)
        if math.hypot(*shift) < _KNOCKED_WIDTHS * width_of(belief.stock):
            search.places = {number: [at + shift for at in places] for number, places in search.places.items()}
            search.discards_place = None if search.discards_place is None else search.discards_place + shift
            search.stock_place = search.stock_place + shift


def is_unmoved(search: Search, belief: Belief, groups: Sequence[Sequence[LyingCard]]) -> bool:
    """Whether the stock or some card lies where it did, so that the old places still hold."""
    old, now = search.stock_place, belief.stock
    return (old is not None and now is not None and overlap(old, now) > _UNMOVED) or _is_any_in_place(search, groups)


def _is_any_in_place(search: Search, groups: Sequence[Sequence[LyingCard]]) -> bool:
    return any(
        card.card == face and overlap(card.corners, corners) > _UNMOVED
        for number, outlines in search.places.items()
        for face, corners in zip(search.piles[number], outlines, strict=True)
        for group in groups
        for card in group
    )
