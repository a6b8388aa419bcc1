"""Notice that the table has been lost from sight although frames still come."""

from companion.table.belief import Belief
from companion.table.moment import Moment

# Out of 255: a picture with nothing brighter in it is as good as black.
_BLACK_LEVELS = 40
# In the first look after a sudden change, whatever changed passes for an arm.
_SECOND_LOOK = 2


def has_lost_sight(belief: Belief, moment: Moment) -> bool:
    if len(belief.row) > 1 and not moment.readings.cards and is_black(moment):
        return True
    return not any(card.in_view for card in belief.cards) and (_vanished(belief, moment) or _jumped(belief, moment))


def is_black(moment: Moment) -> bool:
    return bool(moment.look.picture[::16, ::16].max() <= _BLACK_LEVELS)


def _vanished(belief: Belief, moment: Moment) -> bool:
    """Everything has gone in one instant, with no hand at it: the lens is covered, misted or turned away."""
    piles = [*belief.row, belief.discards] if belief.discards else belief.row
    outlines = [corners for pile in piles for corners in pile.outlines]
    at_once = sum(min(card.misses for card in pile.cards) == _SECOND_LOOK for pile in piles if pile.cards[-1].look)
    return at_once > 1 and not any(moment.arm_at([at]) or moment.stirs([at]) for at in outlines)


def _jumped(belief: Belief, moment: Moment) -> bool:
    """The camera or the cloth has jumped: the row's cards show, and none of them where it lay."""
    believed = belief.cards
    elsewhere = {card.card for card in moment.lying.all if card not in believed and card.is_resting}
    return sum(pile.cards[-1].card in elsewhere for pile in belief.row) >= 2 and not moment.motion.arms.any()
