"""One reading of the table, with which parts of it can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from companion.table.motion import Mask, Motion
from companion.table.piles import SeenPile
from companion.vision.geometry import Points, width_of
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
    def plausible_piles(self) -> list[SeenPile]:
        """Without what is the wrong size to be lying on this table, or too doubtful to be a card."""

        def plausible(card: SeenCard) -> bool:
            return card.confidence > 0.3 and 0.6 < width_of(card.corners) / self.card_px < 1.6

        return [replace(pile, cards=tuple(filter(plausible, pile.cards))) for pile in self.piles]

    def is_free(self, outlines: Iterable[Points]) -> bool:
        return not (self.motion.mask_of(outlines) & self.in_use).any()

    def at_rest(self, outlines: Iterable[Points]) -> bool:
        """Whether no hand is at these cards. If one is, they will be looked at again."""
        outlines = list(outlines)
        if not self.is_free(outlines):
            self.postponed += outlines
            return False
        return True

    def may_be_covered(self, outlines: Iterable[Points]) -> bool:
        """Whether something that has been put down, such as a resting hand, touches these cards."""
        return bool((self.motion.mask_of(outlines) & self.beside_furniture).any())

    def changed_share(self, outlines: Iterable[Points]) -> float:
        area = self.motion.mask_of(outlines)
        return float(self.motion.changed[area].mean()) if area.any() else 0.0

    def touched_since(self, outlines: Iterable[Points], time: float) -> bool:
        return bool((self.motion.moved_at[self.motion.mask_of(outlines)] > time).any())
