"""Decide when and where the table has come to rest, and read it then."""

import math

import numpy as np

from companion.table.arms import Arms
from companion.table.happenings import Happening, StockVisited
from companion.table.layout import Layout
from companion.table.motion import Mask, Motion
from companion.table.piles import find_piles
from companion.table.view import View
from companion.vision import Reading, Recogniser
from companion.vision.geometry import width_of
from companion.vision.sources import Frame

_FRAME_GAP_S = 0.06
_READ_GAP_S = 0.12
_REST_S = 0.19
# Something that lies still for this long, such as an elbow or a mug, has become part of the table.
_FURNITURE_S = 1.5
_SEARCH_EVERY_S = 3.0


class Tracker:
    """Frames in, happenings out. The clock is the frames' own."""

    def __init__(self, recogniser: Recogniser, first_pile_number: int = 1) -> None:
        self._recogniser = recogniser
        self._arms = Arms()
        self.layout = Layout(self._arms, first_pile_number)
        self._motion: Motion | None = None
        self._unread: Mask = np.zeros((0, 0), bool)
        self._card_px: float | None = None
        self._seen_at = self._read_at = self._searched_at = -math.inf
        self._retry_at = 0.0

    def see(self, frame: Frame) -> list[Happening]:
        if frame.time - self._seen_at < _FRAME_GAP_S:
            return []
        self._seen_at = frame.time
        if self._motion is None or self._motion.frame_shape != frame.picture.shape:
            if self._motion is not None:
                self.layout.forget()
            self._motion, self._card_px = Motion(frame.picture, frame.time - 1), None
            self._unread = ~self._motion.moving
        motion = self._motion
        motion.update(frame.picture, frame.time)
        card_px = self._card_px or frame.picture.shape[1] / 12
        self._arms.update(motion, frame.time, card_px, self.layout.stock)
        self._unread |= motion.moving
        happenings: list[Happening] = []
        if frame.time - self._read_at >= _READ_GAP_S and (self._unread.any() or self._is_due(frame.time)):
            busy = motion.grow(frame.time - motion.moved_at < _REST_S, 0.2 * card_px)
            if self._is_due(frame.time) or self._has_settled(motion, busy, card_px):
                happenings = self._read(frame, motion, busy)
        return self._with_stock_visits(happenings, frame.time)

    def look_again(self) -> None:
        self._retry_at = 0.0

    def _is_due(self, time: float) -> bool:
        return time >= self._retry_at

    def _has_settled(self, motion: Motion, busy: Mask, card_px: float) -> bool:
        """Whether a pile that was touched, or something new of a card's size, now lies wholly still."""
        piles = [motion.mask_of(pile.outlines) for pile in self.layout.piles]
        if any((area & self._unread).any() and not (area & busy).any() for area in piles):
            return True
        blobs = motion.blobs(motion.changed & self._unread, 0.25 * card_px**2)
        self._unread &= busy | motion.changed | np.any(piles, axis=0)
        return any(not (blob & busy).any() for blob in blobs)

    def _read(self, frame: Frame, motion: Motion, busy: Mask) -> list[Happening]:
        self._read_at = frame.time
        reading = self._recognise(frame)
        card_px = self._card_px or frame.picture.shape[1] / 12
        still_s = frame.time - motion.moved_at
        lit_anew = np.mean(motion.changed & ~busy) > 0.4
        if self.layout.follow_bump(reading) or lit_anew:
            motion.accept(~busy)
        outlines = [*(card.corners for card in reading.cards), *reading.backs, *self.layout.outlines]
        foreign = motion.changed & ~motion.mask_of(outlines, 0.14 * card_px)
        arms = np.zeros_like(busy)
        furniture = np.zeros_like(busy)
        for blob in motion.blobs(foreign, 0.3 * card_px**2):
            (arms if np.quantile(still_s[blob], 0.1) < _FURNITURE_S else furniture)[blob] = True
        view = View(
            frame=frame,
            piles=find_piles(reading),
            backs=reading.backs,
            card_px=card_px,
            motion=motion,
            in_use=busy | motion.grow(arms, 0.22 * card_px),
            beside_furniture=motion.grow(furniture, 0.22 * card_px),
        )
        happenings = self.layout.update(view)
        waiting = motion.mask_of(view.postponed, 0.25 * card_px)
        if (waiting & view.beside_furniture).any():
            waiting = waiting | furniture
        motion.accept(~(view.in_use | waiting))
        self._unread &= busy
        self._retry_at = math.inf
        if view.postponed or arms.any():
            self._retry_at = frame.time + (0.5 if (waiting & furniture).any() or not view.postponed else 0.25)
        if not self.layout.piles:
            self._retry_at = min(self._retry_at, frame.time + _SEARCH_EVERY_S)
        return happenings

    def _recognise(self, frame: Frame) -> Reading:
        search = self._card_px is None or (not self.layout.piles and frame.time - self._searched_at >= _SEARCH_EVERY_S)
        reading = self._recogniser.read(frame.picture, card_width_px=None if search else self._card_px)
        if search:
            self._searched_at = frame.time
        # The row sets the size once there is one, so that a card held up to the camera does not.
        outlines = self.layout.outlines or [*(card.corners for card in reading.cards if card.sure), *reading.backs]
        if outlines:
            self._card_px = float(np.median([width_of(corners) for corners in outlines]))
        return reading

    def _with_stock_visits(self, happenings: list[Happening], time: float) -> list[Happening]:
        """A visit waits until what the same hand did to the piles is known, and is told in its place among that."""
        latest = max((happening.reach.time for happening in happenings), default=-math.inf)
        quiet = (
            not any(
                (self._motion.mask_of([corners]) & self._unread).any()
                for corners in self.layout.outlines
                if self._motion
            )
            if self._arms.went_to_stock(-math.inf, time)
            else False
        )
        visits = self._arms.take_stock_visits(max(latest, time - (0.9 if quiet else 4.0)))
        for visit in visits:
            place = sum(happening.reach.time < visit.time for happening in happenings)
            happenings.insert(place, StockVisited(visit))
        return happenings
