"""Know the discard pile as the place where cleared cards go, and learn from its top card what was cleared."""

from collections.abc import Sequence

from companion.table import happenings as saw
from companion.table.belief import Belief, Pile
from companion.table.happenings import Fit, Happening
from companion.table.lying import LyingCard, stacked
from companion.table.moment import Moment
from companion.vision.geometry import overlap
from companion.vision.roles import DISCARDS_GAP_WIDTHS

# Cleared cards reach the discard pile within this.
CARRIED_S = 3.0
_CARDS_KEPT = 6


def land(belief: Belief, cards: Sequence[LyingCard], moment: Moment) -> None:
    """Cards have come to lie on the discard pile."""
    assert belief.discards
    cards = stacked(cards)
    older = belief.discards.cards
    # An index further down the heap that is read for the first time is no new card.
    if not any(cards[-1] in card.beneath and card.in_view for card in older):
        _account_for(cards, belief, moment)
        belief.discards_proven = True
    for card in older:
        card.buried = not (card.in_view and card.open)
    moment.lying.forget(older[: max(0, len(older) + len(cards) - _CARDS_KEPT)])
    belief.discards.cards = [*older, *cards][-max(_CARDS_KEPT, len(cards)) :]


def were_cleared(cards: Sequence[LyingCard], belief: Belief, moment: Moment) -> bool:
    """Whether these are cards just cleared, rather than a refill or a play that happens to share a face."""
    top = cards[-1]
    in_row = any(overlap(cards[0].corners, corners) > 0.5 for pile in belief.row for corners in pile.outlines)
    known = _is_known(belief, moment, CARRIED_S)
    if known or in_row or belief.hole_share(cards[0].corners) > 0.5:
        return False
    leaving = [pile for pile in belief.row if not pile.in_view and pile.last_seen < top.arrived]
    gone = [clearing for clearing in belief.clearings(moment.time, CARRIED_S) if not clearing.accounted]
    by_stock = belief.widths_from_stock(cards[0].corners) < DISCARDS_GAP_WIDTHS
    from_stock = moment.arms.came_from_stock(top.arrived)
    matched = [pile for pile in leaving if pile.cards[1:] or cards[1:] or pile.handling.grown]
    played = [[card.card for card in pile.cards] for pile in matched]
    played += [list(clearing.faces) for clearing in gone if len(clearing.faces) > 1 or by_stock]
    # To move a discard pile that is in view, it takes the very card that lay on top.
    if any(top.card in (faces[-1:] if belief.discards and belief.discards.in_view else faces) for faces in played):
        # A card in somebody's hand may have that face too.
        return (top.open and not from_stock) or (by_stock and belief.discards is None)
    if by_stock and belief.discards is None and any(pile.cards[-1].card == top.card for pile in leaving):
        return True
    # After a match that was never seen whole, its top card has a face that nothing explains.
    if by_stock and belief.discards is None and any(_completes(top, pile, moment) for pile in leaving):
        return True
    unseen = any(moment.fit_of(pile) is not Fit.MATCH for pile in leaving) or any(not c.finished for c in gone)
    return unseen and by_stock and belief.discards is None and not from_stock


def begin(belief: Belief, pile: Pile, moment: Moment) -> None:
    belief.discards, belief.discards_proven = pile, False
    _account_for(pile.cards, belief, moment)


def mistaken_for_row(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> list[Happening]:
    """A row card on which a cleared match lands was the discard pile all along."""
    cards = stacked(new)
    if not cards or moment.fit_of(pile) in (Fit.MATCH, Fit.HALF) or cards[-1].card == pile.cards[-1].card:
        return []
    if _is_known(belief, moment, 2 * CARRIED_S) or not _lies_as_discards_do(pile, belief):
        return []
    others = [other for other in belief.row if other is not pile and not other.in_view]
    tops = [other.cards[-1].card for other in others if moment.fit_of(other) is Fit.MATCH]
    tops += [
        c.faces[-1]
        for c in belief.clearings(moment.time, CARRIED_S / 3)
        if c.finished and not c.accounted and not c.refilled
    ]
    if cards[-1].card not in tops or moment.arms.came_from_stock(cards[0].arrived):
        return []
    belief.row.remove(pile)
    pile.cards += cards
    begin(belief, pile, moment)
    return [saw.PileIsDiscards(pile.number, time=cards[0].arrived)]


def _lies_as_discards_do(pile: Pile, belief: Belief) -> bool:
    """At the stock's end of the row or, where the stock lies in its midst or out of view, at either end."""
    ends = belief.row[0], belief.row[-1]
    near, far = sorted(ends, key=lambda end: belief.widths_from_stock(end.cards[0].corners))
    if pile is near or belief.stock is None:
        return pile in ends
    stock = belief.stock.mean(axis=0)
    return pile is far and bool((near.cards[0].centre - stock) @ (far.cards[0].centre - stock) < 0)


def _completes(card: LyingCard, pile: Pile, moment: Moment) -> bool:
    faces = [lower.card for lower in (*pile.cards, card)]
    return moment.fit_of(pile) is Fit.HALF and moment.expectations.fit(pile.number, faces) is Fit.MATCH


def _is_known(belief: Belief, moment: Moment, seen_within_s: float) -> bool:
    heap = belief.discards
    return heap is not None and belief.discards_proven and moment.time - heap.last_seen < seen_within_s


def _account_for(cards: Sequence[LyingCard], belief: Belief, moment: Moment) -> None:
    top = cards[-1]
    for clearing in reversed(belief.clearings(moment.time, CARRIED_S)):
        if not clearing.accounted and top.card in clearing.faces:
            clearing.accounted = True
            return
    leaving = [pile for pile in belief.row if not pile.in_view and not pile.discarded]
    holding = [pile for pile in leaving if any(card.card == top.card for card in pile.cards)]
    if holding:
        max(holding, key=lambda pile: (moment.fit_of(pile) is Fit.MATCH, len(pile.cards))).discarded = top.card
    elif len(unfinished := [pile for pile in leaving if moment.fit_of(pile) is not Fit.MATCH]) == 1:
        # An arm may hide a pile while another's cards are put away, so only an unexplained card counts.
        recent = belief.clearings(moment.time, CARRIED_S)
        if not any(top.card in clearing.faces for clearing in recent) and len(leaving) == 1:
            unfinished[0].discarded = top.card
