"""Say where each card that has come to rest belongs: on a row pile, on the discard pile, or loose."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.table.belief import Belief, Pile
from companion.table.happenings import Fit
from companion.table.lying import LyingCard, as_seen, grouped
from companion.table.moment import Moment
from companion.vision.geometry import overlap
from companion.vision.piles import SAME_PILE
from companion.vision.roles import HAND_GAP_WIDTHS, MOST_IN_ROW_PILE

# In card widths from a row card's centre, along the row and across it: where a card still counts as laid on it.
_BESIDE_WIDTHS = (0.85, 2.25)
_FITTING_BESIDE_WIDTHS = (0.85, 2.6)
_SIDEWAYS_WIDTHS = 1.0  # cards that reach further along the row than this are a hand that is laid out
# Cards that have been loose for so long stay so, even if a pile comes to touch them.
_LOOSE_S = 2.0
# A card that is turned up lingers over the stock for up to this long.
_ON_STOCK_S = 1.5
_LAID_S = 0.3  # a card that has rested for so long is not just passing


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
        shown = [card for card in group if card.is_there or (card.misses == 1 and card.rested_s > _LAID_S)]
        pile = _pile_under(group, belief)
        if sum(card in old and moment.time - card.arrived > _LOOSE_S for card in group) > len(group) / 2:
            arrivals.loose.append(group)
        elif pile is not None and pile is belief.discards:
            arrivals.on_discards += shown
        elif (pile is not None and len(group) < MOST_IN_ROW_PILE + len(pile.cards)) or (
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
    first, line, expectations = group[0], belief.line, moment.expectations
    if not line or len(group) >= MOST_IN_ROW_PILE or as_seen(group).is_fan or belief.hole_share(first.corners):
        return None
    in_a_hand = any(
        math.hypot(*line.between(card.corners, first.corners)) < HAND_GAP_WIDTHS
        for other in groups
        if other is not group
        for card in other
    )
    if in_a_hand or (expectations.refill_due and len(group) == 1 and moment.came_from_stock(first, belief.row_cards)):
        return None
    for pile in sorted(belief.row, key=lambda pile: math.dist(pile.cards[0].centre, first.centre))[:2]:
        row_card, faces = pile.cards[0], [card.card for card in pile.cards]
        fit = expectations.fit(pile.number, [*faces, *(card.card for card in group)])
        reach = _BESIDE_WIDTHS if fit is Fit.WRONG else _FITTING_BESIDE_WIDTHS
        laid = [card for card in pile.cards if card is row_card or overlap(card.corners, row_card.corners) < SAME_PILE]
        if not any((line.between(card.corners, near.corners) < reach).all() for card in group for near in laid):
            continue
        sideways = any(line.between(card.corners, row_card.corners)[0] > _SIDEWAYS_WIDTHS for card in group)
        senseless = fit is not Fit.MATCH and (expectations.fit(pile.number, faces) is Fit.MATCH or sideways)
        placed = len(group) == 1 and fit is Fit.WRONG and (expectations.placement_due or belief.is_line_full)
        carried_off = not pile.in_view and group[-1].card == pile.cards[-1].card
        unheard_of = fit is not Fit.MATCH and not moment.customs.may_lay_beside(row_card.corners, first.corners)
        if not (senseless or placed or carried_off or unheard_of):
            return pile
    return None
