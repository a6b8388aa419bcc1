"""Decide when and where the table has come to rest, and read it then."""

import math

import cv2
import numpy as np

from companion.table.arms import FURNITURE_S, Arms, find_intruders
from companion.table.first_sight import find_row
from companion.table.happenings import Happening, StockVisited
from companion.table.layout import Layout
from companion.table.memory import Kind
from companion.table.motion import Mask, Motion
from companion.table.piles import find_piles
from companion.table.update import Update
from companion.table.view import View
from companion.vision import Reading, Recogniser
from companion.vision.geometry import Points, width_of
from companion.vision.reading import among_dos_cards, moved
from companion.vision.sources import Frame

_FRAME_GAP_S = 0.06
_READ_GAP_S = 0.12
_REST_S = 0.19
_SEARCH_EVERY_S = 3.0
_PICTURE_PX = 320
# Outlines are compared from read to read, which takes a finer picture than naming the cards does.
_FINER = 1.32


class Tracker:
    """Frames in, happenings out. The clock is the frames' own."""

    def __init__(self, recogniser: Recogniser, first_pile_number: int = 1) -> None:
        self._recogniser = recogniser
        self.layout = Layout(first_pile_number)
        self.restart()

    def restart(self) -> None:
        """The next frame is from another source, or the same one after a pause."""
        self.layout.forget()
        self.layout.stock = None
        self._arms = Arms()
        self._motion: Motion | None = None
        self._unread: Mask = np.zeros((1, 1), bool)
        self._card_px: float | None = None
        self._seen_at = self._read_at = self._searched_at = -math.inf
        self._retry_at = 0.0
        self._postponed: list[Points] = []

    def see(self, frame: Frame) -> list[Happening]:
        if frame.time - self._seen_at < _FRAME_GAP_S:
            return []
        self._seen_at = frame.time
        if self._motion is not None and self._motion.frame_shape != frame.picture.shape:
            self.restart()
        if self._motion is None:
            self._motion = Motion(frame.picture, frame.time - 1)
        motion = self._motion
        motion.update(frame.picture, frame.time)
        card_px = self._card_px or frame.picture.shape[1] / 12
        self._arms.update(motion, frame.time, card_px, self.layout.stock)
        self._unread = self._unread | motion.moving
        happenings: list[Happening] = []
        if frame.time - self._read_at >= _READ_GAP_S and (self._unread.any() or frame.time >= self._retry_at):
            busy = motion.grow(frame.time - motion.moved_at < _REST_S, 0.2 * card_px)
            if self._is_worth_reading(motion, busy, card_px, frame.time):
                happenings = self._read(frame, motion, busy)
        return self._with_stock_visits(happenings, motion, frame.time)

    def look_again(self) -> None:
        self._retry_at, self._postponed = 0.0, []

    def picture_of(self, number: int) -> bytes | None:
        """A small JPEG of a pile as it was last read."""
        pile = self.layout.pile(number)
        if pile is None:
            return None
        corners = np.vstack(pile.outlines)
        margin = 0.12 * np.ptp(corners, axis=0).max()
        left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.maximum(corners.max(axis=0) + margin, 0).astype(int)
        cut = self.layout.pictures[pile][top:bottom, left:right]
        if not cut.size:
            return None
        scale = min(1.0, _PICTURE_PX / max(cut.shape))
        return cv2.imencode(".jpg", cv2.resize(cut, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))[
            1
        ].tobytes()

    def _is_worth_reading(self, motion: Motion, busy: Mask, card_px: float, time: float) -> bool:
        """Whether a pile that was handled, something new of a card's size, or what was put off now lies still."""
        if time >= self._retry_at:
            areas = [motion.mask_of([corners]) for corners in self._postponed]
            if not areas or any(not (area & busy).any() for area in areas):
                return True
        in_hand = np.zeros_like(busy)
        for pile in self.layout.piles:
            area = motion.mask_of(pile.outlines)
            if (area & busy).any():
                in_hand |= area
            elif (area & self._unread).any():
                handled = self._arms.reach_at(pile.centre, 0.6 * card_px, pile.read_at, time).began < time
                if (area & motion.changed).any() or (handled and pile.kind is Kind.ROW):
                    return True
        self._unread &= busy | motion.changed | in_hand
        return any(not (blob & busy).any() for blob in motion.blobs(motion.changed & self._unread, 0.1 * card_px**2))

    def _read(self, frame: Frame, motion: Motion, busy: Mask) -> list[Happening]:
        self._read_at = frame.time
        reading = among_dos_cards(self._recognise(frame, motion, busy))
        card_px = self._card_px or frame.picture.shape[1] / 12
        # More has changed than an arm could cover.
        lit_anew = np.mean(motion.changed & ~busy) > 0.2
        if self.layout.follow_bump(reading) or lit_anew:
            motion.accept(~busy)
            self._arms.forget(since=frame.time - 1)
        outlines = [*(card.corners for card in reading.cards), *reading.backs, *self.layout.outlines]
        arms, furniture = find_intruders(motion, outlines, card_px, frame.time)
        view = View(
            frame=frame,
            piles=find_piles(reading),
            backs=reading.backs,
            card_px=card_px,
            motion=motion,
            in_use=busy | motion.grow(arms, 0.22 * card_px),
            beside_furniture=motion.grow(furniture, 0.22 * card_px),
        )
        self.layout.find_stock(view)
        happenings = Update(self.layout, self._arms, view).run() if self.layout.following else []
        if not self.layout.following:
            happenings += find_row(self.layout, self._arms, view)
        self._postponed = view.postponed
        waiting = motion.mask_of(view.postponed, 0.25 * card_px)
        if (waiting & view.beside_furniture).any():
            waiting = waiting | furniture
        motion.accept(~(view.in_use | waiting))
        self._unread &= busy
        self._retry_at = math.inf
        if view.postponed:
            self._retry_at = frame.time + (0.5 if (waiting & furniture).any() else 0.19)
        elif arms.any():
            self._retry_at = frame.time + FURNITURE_S
        if not self.layout.piles:
            self._retry_at = min(self._retry_at, frame.time + _SEARCH_EVERY_S)
        return happenings

    def _recognise(self, frame: Frame, motion: Motion, busy: Mask) -> Reading:
        search = not self.layout.piles and frame.time - self._searched_at >= _SEARCH_EVERY_S
        if search or self._card_px is None:
            self._searched_at = frame.time
            reading = self._recogniser.read(frame.picture)
        elif self.layout.following:
            # Only where cards lie or something has changed, which is a third of most pictures.
            known = [
                *self.layout.outlines,
                *self.layout.clearings.gaps,
                *([] if self.layout.stock is None else [self.layout.stock]),
            ]
            left, top, right, bottom = motion.box_around(
                motion.mask_of(known) | motion.grow(motion.changed & ~busy, 0.6 * self._card_px), 0.7 * self._card_px
            )
            part = frame.picture[top:bottom, left:right]
            reading = moved(self._recogniser.read(part, card_width_px=self._card_px / _FINER), np.array([left, top]))
        else:
            reading = self._recogniser.read(frame.picture, card_width_px=self._card_px / _FINER)
        # The row sets the size once there is one, so that a card held up to the camera does not.
        outlines = self.layout.outlines or [*(card.corners for card in reading.cards if card.sure), *reading.backs]
        if outlines:
            self._card_px = float(np.median([width_of(corners) for corners in outlines]))
        return reading

    def _with_stock_visits(self, happenings: list[Happening], motion: Motion, time: float) -> list[Happening]:
        """A visit waits until what the same hand did to the piles is known, and is told in its place among that."""
        if not self._arms.went_to_stock(-math.inf, math.inf):
            return happenings
        latest = max((happening.reach.time for happening in happenings), default=-math.inf)
        pending = (motion.mask_of(self.layout.outlines) & self._unread).any() or self._postponed
        for visit in self._arms.take_stock_visits(max(latest, time - (4.0 if pending else 0.9))):
            place = sum(happening.reach.time < visit.time for happening in happenings)
            happenings.insert(place, StockVisited(visit))
        return happenings
