"""Say where each card that has come to rest belongs: on a row pile, on the discard pile, or loose."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.table.belief import Belief, Pile
from companion.table.happenings import Fit
from companion.table.lying import LyingCard, as_seen, grouped
from companion.table.moment import Moment
from companion.table.piles import SAME_PILE
from companion.vision.geometry import axes_of, flattening, overlap

# In card widths from a row card's centre, along the row and across it: where a card still counts as laid on it.
_BESIDE_WIDTHS = (0.85, 2.25)
# Cards of a hand that is laid out lie within this of each other.
_NEIGHBOUR_WIDTHS = 1.35
# A card that is turned up lingers over the stock for up to this long.
_ON_STOCK_S = 1.5
_LAID_S = 0.3  # a card that has rested for so long is not just passing
_MOST_PLAYED = 3


@dataclass
class Arrivals:
    """`loose` holds groups of cards that lie on one another, each from the bottom up."""

    on_row: dict[Pile, list[LyingCard]] = field(default_factory=lambda: defaultdict(list))
    on_discards: list[LyingCard] = field(default_factory=list)
    loose: list[list[LyingCard]] = field(default_factory=list)


def sort_arrivals(belief: Belief, moment: Moment) -> Arrivals:
    believed, arrivals = belief.cards, Arrivals()
    old = {card for pile in belief.loose for card in pile.cards}
    cards = [
        card
        for card in moment.lying.all
        if card not in believed and (card in old or (card.is_resting and not _is_being_turned_up(card, belief)))
    ]
    groups = grouped(cards)
    for group in groups:
        # A half-covered index is not found in every reading.
        shown = [card for card in group if card.in_view or (card.misses == 1 and card.rested_s > _LAID_S)]
        # Cards that were loose before stay so, even if a pile has since come to touch them.
        pile = None if old.issuperset(group) and group[0].rested_s > 2 else _pile_under(group, belief)
        if pile is not None and pile is belief.discards:
            arrivals.on_discards += shown
        elif (pile is not None and len(group) <= _MOST_PLAYED + len(pile.cards)) or (
            pile := _pile_beside(group, groups, belief, moment)
        ) is not None:
            arrivals.on_row[pile] += shown
        else:
            arrivals.loose.append(group)
    return arrivals


def _is_being_turned_up(card: LyingCard, belief: Belief) -> bool:
    return belief.stock is not None and card.rested_s < _ON_STOCK_S and overlap(card.corners, belief.stock) > 0.35


def _pile_under(group: Sequence[LyingCard], belief: Belief) -> Pile | None:
    def share(pile: Pile) -> float:
        return max(overlap(card.corners, corners) for card in group for corners in pile.outlines)

    pile = max([*belief.row, belief.discards] if belief.discards else belief.row, key=share, default=None)
    if pile is None or share(pile) < max(SAME_PILE, belief.hole_share(group[0].corners)):
        return None
    # A hand that is laid out may touch the row with its edge.
    touching = sum(any(overlap(card.corners, corners) > SAME_PILE for corners in pile.outlines) for card in group)
    return None if len(group) > 2 and touching == 1 and share(pile) < 0.4 else pile


def _pile_beside(
    group: Sequence[LyingCard], groups: Sequence[Sequence[LyingCard]], belief: Belief, moment: Moment
) -> Pile | None:
    """The row card that these cards were laid next to, off the row's line."""
    first = group[0]
    if len(group) > _MOST_PLAYED or as_seen(group).is_fan or belief.hole_share(first.corners) or not belief.row:
        return None
    places = [corners.mean(axis=0) for corners in (*(pile.cards[0].corners for pile in belief.row), *belief.holes)]
    for pile in sorted(belief.row, key=lambda pile: math.dist(pile.cards[0].centre, first.centre))[:2]:
        flatten = flattening([pile.cards[0].corners, first.corners])
        others = [step for place in places if math.hypot(*(step := flatten @ (place - pile.cards[0].centre))) > 0.8]
        across = flatten @ axes_of(pile.cards[0].corners)[:, 0]
        if len(belief.row) > 2:  # a neighbour may be in a second line
            others = [step for step in others if abs(step @ across) > 0.7 * math.hypot(*step)]
        along = min(others, key=lambda step: math.hypot(*step), default=across)
        along = along / math.hypot(*along)
        to_row = np.array([along, (-along[1], along[0])]) @ flatten
        off_line = [card for card in pile.cards if overlap(card.corners, pile.cards[0].corners) < SAME_PILE]
        steps = [np.abs(to_row @ (card.centre - near.centre)) for card in group for near in (pile.cards[0], *off_line)]
        if not any((step < _BESIDE_WIDTHS).all() for step in steps):
            continue
        in_a_hand = any(
            math.hypot(*flatten @ (card.centre - first.centre)) < _NEIGHBOUR_WIDTHS
            for other in groups
            if other is not group
            for card in other
        )
        fit = moment.expectations.fit(pile.number, [card.card for card in (*pile.cards, *group)])
        placed = moment.expectations.placement_due and len(group) == 1 and fit is Fit.WRONG
        carried_off = not pile.in_view and group[-1].card == pile.cards[-1].card
        finished = moment.expectations.fit(pile.number, [card.card for card in pile.cards]) is Fit.MATCH
        sideways = any(
            abs(to_row @ (card.centre - pile.cards[0].centre))[0] > 1.2 * _BESIDE_WIDTHS[0] for card in group
        )
        in_a_hand |= fit is not Fit.MATCH and (finished or sideways)
        refill = moment.expectations.refill_due and len(group) == 1 and moment.arms.came_from_stock(first.arrived)
        if not (in_a_hand or placed or carried_off or refill):
            return pile
    return None
