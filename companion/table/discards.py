"""Know the discard pile as the place where cleared cards go."""

from collections.abc import Sequence

from companion.table.happenings import Reach
from companion.table.memory import Pile
from companion.vision.geometry import Points, overlap
from companion.vision.reading import SeenCard

_REMEMBERED_S = 6.0
_GAPS_KEPT = 6


class Clearings:
    """The piles that left the row a moment ago, and the `gaps` that piles have left."""

    def __init__(self) -> None:
        self.gaps: list[Points] = []
        self.last_discarded: tuple[list[SeenCard], float] = [], 0.0
        self._cleared: list[tuple[Pile, float]] = []

    def add(self, pile: Pile, time: float) -> None:
        self._cleared = [*self._recent(time, _REMEMBERED_S), (pile, time)]
        self.gaps = [*self.gaps[1 - _GAPS_KEPT :], pile.cards[0].corners]

    def latest(self, reach: Reach) -> tuple[Pile, float] | None:
        return next(reversed(self._recent(reach.time, _REMEMBERED_S)), None)

    def held(self, cards: Sequence[SeenCard], reach: Reach, within_s: float = _REMEMBERED_S) -> bool:
        """Whether all these faces were in piles cleared that shortly before."""
        faces = {old.card for pile, _ in self._recent(reach.time, within_s) for old in pile.cards}
        return {card.card for card in cards} <= faces

    def discarded(self, card: SeenCard, since: float) -> bool:
        """Whether this face has come to lie on the discard pile since then."""
        cards, time = self.last_discarded
        return time > since and any(other.card == card.card for other in cards)

    def is_in_gap(self, card: SeenCard) -> bool:
        return any(overlap(card.corners, gap) > 0.3 for gap in self.gaps)

    def _recent(self, now: float, within_s: float) -> list[tuple[Pile, float]]:
        return [(pile, time) for pile, time in self._cleared if abs(now - time) < within_s]
