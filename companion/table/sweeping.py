"""Tell the gathering-up of a round's cards from the clearing of its piles."""

import math
from collections.abc import Sequence

from companion.table import happenings as saw
from companion.table.belief import Belief
from companion.table.moment import Moment

# The cards of a round are gathered up within this.
_SWEEP_S = 12.0


class Sweeping:
    def __init__(self) -> None:
        self._shown_at = self._played_at = -math.inf

    def is_over(self, belief: Belief, happenings: Sequence[saw.Happening], moment: Moment) -> bool:
        for happening in happenings:
            if isinstance(happening, saw.CardsShown):
                self._shown_at = moment.time
            elif isinstance(happening, saw.PileChanged) and not happening.revised:
                self._played_at = moment.time
        heap = belief.discards
        if belief.row or (heap and (heap.in_view or moment.arm_at(heap.outlines))):
            return False
        # In play, only matches leave the row, and they go to the discard pile.
        gone = belief.clearings(moment.time, _SWEEP_S)
        unmatched = sum(not (clearing.finished or clearing.accounted or clearing.refilled) for clearing in gone)
        signs = unmatched + (heap is not None) + (self._shown_at > self._played_at and bool(unmatched or heap))
        return signs >= 2
