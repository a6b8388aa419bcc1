"""One look at the table, with everything that is needed to make sense of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.table.arms import Arms
from companion.table.belief import Pile
from companion.table.customs import Customs
from companion.table.happenings import Expectations, Fit
from companion.table.looking import Readings
from companion.table.lying import Glimpse, LyingCard, LyingCards
from companion.table.motion import Motion
from companion.table.steady import Look
from companion.vision.geometry import Points

# An arm cannot reach a card without crossing a band this wide round it, in card widths.
_BAND_WIDTHS = (0.12, 0.4)
_ARM_IN_BAND = 0.05
_ON_ITS_WAY_WIDTHS = 0.3  # further from its place than a slip of the camera would put a card
# In seconds before and after a card is first seen at rest: when the hand that brought it is at its pile.
_REACH_S = (0.5, 0.15)
_AFTER_GAP_S = 0.3  # two looks


@dataclass(frozen=True, kw_only=True)
class Moment:
    """`gap_at` is when the table last came back into view."""

    readings: Readings
    lying: LyingCards
    motion: Motion
    arms: Arms
    expectations: Expectations
    customs: Customs
    card_px: float
    gap_at: float

    @property
    def look(self) -> Look:
        return self.readings.look

    @property
    def time(self) -> float:
        return self.readings.look.time

    def fit_of(self, pile: Pile) -> Fit:
        return self.expectations.fit(pile.number, [card.card for card in pile.cards])

    def arm_at(self, outlines: Sequence[Points]) -> bool:
        motion = self.motion
        if not motion.arms.any():
            return False
        inner, outer = (motion.mask_of(outlines, widths * self.card_px) for widths in _BAND_WIDTHS)
        band = outer & ~inner
        return bool(band.any() and motion.arms[band].mean() > _ARM_IN_BAND)

    def stirs(self, outlines: Sequence[Points]) -> bool:
        """Whether something moves over these cards."""
        area = self.motion.mask_of(outlines)
        return bool(area.any() and self.motion.moving[area].mean() > 0.1)

    def is_calm(self, outlines: Sequence[Points], widths: float = _BAND_WIDTHS[0], still_s: float = 0.1) -> bool:
        """Whether nothing has moved within so many card widths of these cards for so long, and no arm lies there."""
        area = self.motion.mask_of(outlines, widths * self.card_px)
        stirred = (self.motion.moved_at[area] > self.time - still_s) | self.motion.arms[area]
        return not (stirred.size and stirred.mean() > 0.03)

    def saw_it_come(self, card: LyingCard) -> bool:
        """Whether an arm brought a card, or it was seen on its way. If not, frames are missing."""
        if self.was_there_already(card):
            return False
        return self.saw_on_its_way(card) or self.arms.came_to(card.centre, card.arrived - 1, card.arrived + 0.3)

    def saw_on_its_way(self, card: LyingCard) -> bool:
        return self._came_from(card) is not None

    def sides_of(self, card: LyingCard) -> tuple[float, ...]:
        """Where the arms came from that may have laid a card, the likeliest first."""
        if self.was_there_already(card):
            return ()
        came_from = self._came_from(card)
        for wider in (1, 2):
            since, until = card.arrived - wider * _REACH_S[0], card.arrived + wider**2 * _REACH_S[1]
            if sides := self.arms.sides_at(card.centre, since, until, came_from):
                return tuple(sides)
        return ()

    def came_from_stock(self, card: LyingCard, row: Iterable[LyingCard], since: float = -math.inf) -> bool:
        """A visit to the stock brings one card, so it must have come after the last of the `row` cards did."""
        since = max([since, *(other.arrived for other in row if other.arrived < card.arrived)])
        came = partial(self.arms.came_from_stock, card.arrived, since)
        return came() and came(self.sides_of(card))

    def _came_from(self, card: LyingCard) -> Points | None:
        way = (
            glimpse.corners.mean(axis=0)
            for glimpse in self.lying.glimpses
            if 0 < card.arrived - glimpse.time < _REACH_S[0] and self.is_on_its_way(glimpse, card)
        )
        return next(way, None)

    def is_on_its_way(self, glimpse: Glimpse, card: LyingCard) -> bool:
        far = math.dist(glimpse.corners.mean(axis=0), card.centre) > _ON_ITS_WAY_WIDTHS * self.card_px
        return far and glimpse.card == card.card

    def was_there_already(self, card: LyingCard) -> bool:
        """Whether it lay open, with no hand on it, in the first look after a gap."""
        return card.came_clear and abs(card.arrived - self.gap_at) < _AFTER_GAP_S

    def is_after_gap(self, card: LyingCard) -> bool:
        """Whether it lay there already when the table came back into view."""
        return card.arrived - self.gap_at < _AFTER_GAP_S
