"""Work out what lay on a pile that was carried off before a whole match had been seen on it."""

from collections.abc import Sequence

from companion.game.cards import Card
from companion.table.belief import Belief, Pile
from companion.table.lying import Glimpse, LyingCard
from companion.table.moment import Moment
from companion.vision.geometry import overlap

# A hand brings the last card of a play within this of carrying the pile off.
_ONE_MOVEMENT_S = 1.5
_LEAVING_S = 0.6  # the first card to be glimpsed this soon after a pile has gone is its top card
_REFILL_S = 0.5  # a refill is on its way for this long
_SNATCHED_S = 0.6  # too short to lay a card and pick up the pile
_SWEEPING_S = 3.0  # unmatched piles that go within this of each other are the round being swept up


def went_with(
    belief: Belief, pile: Pile, left_at: float, refill: Sequence[LyingCard], moment: Moment
) -> tuple[tuple[Card, ...], bool]:
    """Cards that may have been laid on the pile as it went, the likeliest first; and whether its top stayed on top."""
    top, faces = pile.cards[-1], [card.card for card in pile.cards]
    alone = len(faces) == 1
    if alone and not refill and _is_swept_up(belief, pile, moment):
        return (), False
    until = min([moment.time, *(card.arrived - _REFILL_S for card in refill)])
    lately = [
        glimpse
        for glimpse in moment.lying.glimpses
        if left_at - _ONE_MOVEMENT_S < glimpse.time <= until and not _landed_elsewhere(glimpse, belief)
    ]
    leaving = [pile.discarded] if pile.discarded else []
    leaving += [glimpse.card for glimpse in lately if left_at < glimpse.time < left_at + _LEAVING_S][:1]
    at_pile = [
        glimpse.card
        for glimpse in reversed(lately)
        if (glimpse.card not in faces or pile.changed_at < glimpse.time <= left_at)
        and any(overlap(glimpse.corners, corners) for corners in pile.outlines)
    ]
    # Only a twin explains why a row card with nothing on it was put away.
    glimpsed = [*(card for card in leaving if card not in faces or (alone and pile.discarded)), *at_pile]
    if alone and top.card and pile.handling.jolted:
        glimpsed.append(top.card)
    # A card that lay open until the pile was snatched up cannot have had another laid on it.
    snatched = top.open and 0 < pile.missed_at - top.last_seen < _SNATCHED_S
    # Nor can one that showed until a card from the stock came down on it.
    if refill and top.was_clear and refill[0].arrived - top.last_seen < _SNATCHED_S:
        snatched = moment.came_from_stock(refill[0], belief.row_cards)
    stayed = leaving[0] == top.card if leaving else snatched
    return tuple(dict.fromkeys(glimpsed)), stayed and not at_pile and not pile.unclear and not pile.may_hide


def _landed_elsewhere(glimpse: Glimpse, belief: Belief) -> bool:
    cards = (card for pile in belief.row for card in pile.cards if card.card == glimpse.card)
    return any(0 <= card.arrived - glimpse.time < _ONE_MOVEMENT_S for card in cards)


def _is_swept_up(belief: Belief, pile: Pile, moment: Moment) -> bool:
    going = any(other.cards[0].found_absent and len(other.cards) == 1 for other in belief.row)
    gone = [one for one in belief.clearings(moment.time, _SWEEPING_S) if len(one.faces) == 1 and not one.accounted]
    # Unless it reached the discard pile, this pile is itself among those that have gone.
    return going or len(gone) > (0 if pile.discarded else 1)
