"""How the people at this table do things, learnt from their matches. What they never do needs more proof."""

import math
from collections import deque
from collections.abc import Sequence

from companion.vision.geometry import Points, overlap
from companion.vision.piles import SAME_PILE

_REMEMBERED = 24  # matches
# So many matches show that nobody lays cards beside the row; that nobody does on some side; and that they clear.
_NEVER_BESIDE, _NEVER_THAT_SIDE, _ALWAYS_CLEAR = 2, 6, 3
_SAME_WAY = 0.5  # a cosine
# A table that clears may seem to deal over this share of its matches.
_DEALT_OVER_BY_MISTAKE = 0.12


class Customs:
    def __init__(self) -> None:
        self._ways: deque[Points | None] = deque(maxlen=_REMEMBERED)
        self._dealt_over: deque[bool] = deque(maxlen=_REMEMBERED)

    def note_match(self, outlines: Sequence[Points]) -> None:
        """A row card and the match on it, from the bottom up."""
        beside = overlap(outlines[0], outlines[1]) < SAME_PILE
        self._ways.append(_way(outlines[0], outlines[1]) if beside else None)

    def note_end(self, dealt_over: bool) -> None:
        self._dealt_over.append(dealt_over)

    def may_lay_beside(self, row_card: Points, card: Points) -> bool:
        ways = [way for way in self._ways if way is not None]
        too_early = len(self._ways) < (_NEVER_THAT_SIDE if ways else _NEVER_BESIDE)
        return too_early or any(way @ _way(row_card, card) > _SAME_WAY for way in ways)

    @property
    def always_clears(self) -> bool:
        ends = self._dealt_over
        return len(ends) >= _ALWAYS_CLEAR and sum(ends) < _DEALT_OVER_BY_MISTAKE * len(ends)


def _way(start: Points, end: Points) -> Points:
    step: Points = end.mean(axis=0) - start.mean(axis=0)
    return step / math.hypot(*step)
