"""One reading of the table, with which parts of it can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from companion.table.motion import Mask, Motion
from companion.table.piles import SeenPile
from companion.vision.geometry import Points
from companion.vision.reading import SeenCard
from companion.vision.sources import Frame


@dataclass(kw_only=True)
class View:
    """`in_use` is where something moves or an arm lies. `postponed` collects outlines to look at again soon."""

    frame: Frame
    piles: list[SeenPile]
    backs: tuple[Points, ...]
    card_px: float
    motion: Motion
    in_use: Mask
    beside_furniture: Mask
    postponed: list[Points] = field(default_factory=list)

    @property
    def cards(self) -> list[SeenCard]:
        return [card for pile in self.piles for card in pile.cards]

    def at_rest(self, outlines: Iterable[Points]) -> bool:
        """Whether no hand is at these cards. If one is, they will be looked at again."""
        outlines = list(outlines)
        if (self.motion.mask_of(outlines) & self.in_use).any():
            self.postponed += outlines
            return False
        return True

    def may_be_covered(self, outlines: Iterable[Points]) -> bool:
        """Whether something that has been put down, such as a resting hand, touches these cards."""
        return bool((self.motion.mask_of(outlines) & self.beside_furniture).any())

    def changed_share(self, outlines: Iterable[Points]) -> float:
        area = self.motion.mask_of(outlines)
        return float(np.count_nonzero(area & self.motion.changed) / max(1, np.count_nonzero(area)))

    def touched_since(self, outlines: Iterable[Points], time: float) -> bool:
        return bool((self.motion.moved_at[self.motion.mask_of(outlines)] > time).any())
