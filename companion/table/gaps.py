"""Notice that the table has been lost from sight although frames still come."""

from collections.abc import Iterable

from companion.table.belief import Belief
from companion.table.lying import LyingCard
from companion.table.moment import Moment

# Out of 255: a picture with nothing brighter in it is as good as black.
_BLACK_LEVELS = 40
_SECOND_LOOK = 2  # one reading may fail by chance
# A hand that takes cards is on its way for this long, up to the last look that showed them.
_REACH_S, _LOOK_S = 0.6, 0.15
_NOTICED_S = 1.5  # after this, the piles have been weighed one by one


def cut_at(cards: Iterable[LyingCard], time: float) -> float | None:
    """When frames went missing although the clock ran on: a card has just proved to lie where nothing brought it."""
    found = (card for card in cards if card.readings == _SECOND_LOOK and card.last_seen == time and card.is_resting)
    return next((card.arrived for card in found if card.came_from_nowhere and card.clear), None)


def has_lost_sight(belief: Belief, moment: Moment) -> bool:
    if len(belief.row) > 1 and not moment.readings.cards and is_black(moment):
        return True
    return not any(card.in_view for card in belief.cards) and (_vanished(belief, moment) or _jumped(belief, moment))


def is_black(moment: Moment) -> bool:
    return bool(moment.look.picture[::16, ::16].max() <= _BLACK_LEVELS)


def _vanished(belief: Belief, moment: Moment) -> bool:
    """Everything has gone in one instant, with no hand at it: the lens is covered, misted or turned away."""
    piles = [*belief.row, belief.discards] if belief.discards else belief.row
    if len(piles) < 2 or not all(pile.cards[-1].look and pile.cards[-1].misses >= _SECOND_LOOK for pile in piles):
        return False
    seen_at = [pile.last_seen for pile in piles]
    if max(seen_at) - min(seen_at) > _LOOK_S or moment.time - min(seen_at) > _NOTICED_S:
        return False
    return not any(
        moment.arms.came_to(pile.cards[0].centre, seen - _REACH_S, seen + _LOOK_S)
        for pile, seen in zip(piles, seen_at, strict=True)
    )


def _jumped(belief: Belief, moment: Moment) -> bool:
    """The camera or the cloth has jumped: the row's cards show, and none of them where it lay."""
    believed = belief.cards
    elsewhere = {card.card for card in moment.lying.all if card not in believed and card.is_resting}
    return sum(pile.cards[-1].card in elsewhere for pile in belief.row) >= 2 and not moment.motion.arms.any()
