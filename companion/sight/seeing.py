"""Frames in, looks out: follow the camera, read what has changed, and find the table again when the view jumps."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count

import cv2
import numpy as np

from companion.sight.arms import find_arms
from companion.sight.bearings import CARDS_ACROSS, Bearings, Landmark
from companion.sight.faults import fault_in
from companion.sight.look import Arm, Fault, Look, Shape, shape_of
from companion.sight.lying import Box, Cards, Lying, share
from companion.sight.motion import Motion, Sketch
from companion.vision import Reading, Recogniser
from companion.vision.crops import Picture
from companion.vision.geometry import moved_by
from companion.vision.reading import moved
from companion.vision.sources import Frame, Pace

# Frames that follow each other more closely are skipped. A brisk match lies open for four or five looks.
LOOK_EVERY_S = 0.125
# A whole play fits into a longer gap between frames.
_OUTAGE_S = 1.2
# The whole picture is read this often: as a rule; while the camera moves or no face is read; and at most.
_SURVEY_S, _UNSURE_SURVEY_S, _SOONEST_SURVEY_S = 4.0, 1.5, 0.4
# Cards that match none from before a jump are watched for this long, in case an arm hides those that would.
_SEARCH_S = 1.5
# Shares of the picture: so much does not change in one look, or for good, unless the view or the light has.
_UPSET, _ANOTHER_VIEW = 0.35, 0.25
# A hand that takes a card is within so many card widths of it, in this look or in those just before.
_REACH_WIDTHS, _REACH_S = 1.5, 0.45
_SMALLEST_ACROSS = 30  # cards across the picture
_EVERYWHERE: Shape = ((-99, -99), (99, -99), (99, 99), (-99, 99))


class Eyes:
    """Its clock is the frames' own, and must not run backwards."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._pace, self._cards = recogniser, Pace(LOOK_EVERY_S), Cards()
        self._time = self._surveyed_at = self._cut_at = -math.inf
        self._tries = count()
        self._reached: deque[tuple[float, np.ndarray]] = deque()
        # While the table is not found: since when, how it last looked, and since when strange cards have shown.
        self._lost_at: float | None = None
        self._before: Sketch | None = None
        self._strange_at: float | None = None
        self._fault: Fault | None = None

    def look(self, frame: Frame) -> Look | None:
        """None for a frame that is skipped."""
        if not self._pace.wants(frame.time) and not frame.lost_s:
            return None
        time, size = round(frame.time, 3), (frame.picture.shape[1], frame.picture.shape[0])
        if self._time == -math.inf:
            self._bearings, self._motion, self._time = Bearings(size), Motion(frame.picture, time), time
            self._lost_at = time
        since, self._time = time - self._time, time
        self._picture, before = _unmirrored(frame.picture, self._bearings.mirrored), self._motion.now
        if resized := size != self._bearings.size:
            self._resize(size)
        bearings, cards, motion = self._bearings, self._cards, self._motion
        still = [bearings.in_picture(card.corners) for card in cards.there if card.rests]
        if (step := motion.update(self._picture, time, bearings.card_px(), still)) is not None:
            bearings.place(step @ bearings.to_picture)
        arms = find_arms(motion, bearings, time)
        # A screen recording leaves out a still picture, and takes up again with the first slight movement.
        changed = np.count_nonzero(motion.moving) > (bearings.card_px() * motion.scale) ** 2
        gap_s = round(since, 3) if frame.lost_s or (since > _OUTAGE_S and changed) else 0.0
        if self._lost_at is None:
            cards.notice(motion, bearings, time)
            if resized or gap_s or self._is_upset():
                self._lost_at, self._before, self._surveyed_at = time, before, -math.inf
        if self._lost_at is None:
            self._follow(arms)
        else:
            cards.read = []
            self._search()
        self._reached.append((time, self._motion.covered))
        while self._reached[0][0] < time - _REACH_S and len(self._reached) > 1:
            self._reached.popleft()
        return self._look(arms if motion is self._motion else (), gap_s)

    def _follow(self, arms: tuple[Arm, ...]) -> None:
        bearings, cards, motion, time = self._bearings, self._cards, self._motion, self._time
        if (step := bearings.learn()) is not None:
            cards.move(step)
        unsure = self._fault or time - motion.shaken_at < 1 or not any(card.spotted.card for card in cards.there)
        if time - self._surveyed_at > (_UNSURE_SURVEY_S if unsure else _SURVEY_S):
            return self._survey()
        gone = list[Lying]()
        for box in cards.wanted(motion, bearings, arms, time):
            gone += cards.take(self._read(box), box, motion, bearings, time)
        faces = [card for card in cards.there if card.is_landmark and card.spotted.card]
        motion.accept([bearings.in_picture(card.corners) for card in faces], time)
        unreached = [card for card in gone if card.is_landmark and not self._was_reached(card)]
        if unreached and time - self._surveyed_at > _SOONEST_SURVEY_S:
            self._survey()
            if time - self._reached[-1][0] < _REACH_S / 2 and any(
                not card.there and card.moving > 0.3 for card in unreached
            ):
                self._cut_at = time
        return None

    def _survey(self, reading: Reading | None = None) -> None:
        """Read the whole picture, check the bearings by it, and look another way if it makes no sense."""
        bearings, cards, whole = self._bearings, self._cards, (0, 0, *self._bearings.size)
        self._surveyed_at = self._time
        if reading is None:
            reading = self._read(whole)
            if self._reads_better(reading, [self._ways()[next(self._tries) % len(self._ways())]]):
                self._lost_at, self._before, self._surveyed_at = self._time, self._motion.now, -math.inf
                return self._search()
        if self._time - self._motion.shaken_at < _SURVEY_S or not self._holds(reading):
            bearings.check(_landmarks(reading), cards.landmarks())
        cards.take(reading, whole, self._motion, bearings, self._time)
        self._fault = fault_in(self._picture, reading)
        return None

    def _search(self) -> None:
        """Find the table again: as it was, or moved, or failing that anew."""
        assert self._lost_at is not None
        bearings, cards, time = self._bearings, self._cards, self._time
        lost_s = time - self._lost_at
        wait_s = _UNSURE_SURVEY_S if self._motion.moving.any() else _SURVEY_S
        if time - self._surveyed_at < min(lost_s / 4, _SOONEST_SURVEY_S if self._motion.put_down.any() else wait_s):
            return
        self._surveyed_at, reading = time, self._read((0, 0, *bearings.size))
        ways = self._ways() if not lost_s else [self._ways()[next(self._tries) % len(self._ways())]]
        found = self._holds(reading)
        if better := None if found and _certainty(reading) else self._reads_better(reading, ways):
            reading, mirrored = better
            found = False
            if mirrored != bearings.mirrored:
                self._picture, bearings.mirrored, self._before = _unmirrored(self._picture, True), mirrored, None
                self._motion = Motion(self._picture, time)
        seen = _landmarks(reading)
        self._strange_at = (time if self._strange_at is None else self._strange_at) if seen else None
        waited = self._strange_at is not None and time - self._strange_at >= _SEARCH_S
        self._fault = fault_in(self._picture, reading)
        same_view = bearings.known and self._is_same_view(seen)
        if not found and seen and bearings.known:
            found = bearings.find(seen, cards.landmarks(), 1 if waited and not same_view else 2)
            self._motion = Motion(self._picture, time) if found else self._motion
        if not found and seen and (waited or not cards.landmarks()) and not same_view:
            bearings.start(seen)
            cards.all, found = [], True
        if found or (same_view and lost_s >= _SOONEST_SURVEY_S and (seen or not self._fault)):
            self._lost_at = self._strange_at = None
            cards.notice(self._motion, bearings, time)
            known = {card for card in cards.there if card.is_landmark}
            self._survey(reading)
            if lost_s > _REACH_S or any(not card.there for card in known) or better:
                self._cut_at = time
        elif bearings.known and not same_view:
            self._fault = self._fault or Fault.ADRIFT

    def _look(self, arms: tuple[Arm, ...], gap_s: float) -> Look:
        found = self._lost_at is None
        there = self._cards.there if found else []
        unread = tuple(shape_of(card.corners) for card in there if card.stirred_at is not None)
        if not found or (self._fault in (Fault.DARK, Fault.BLURRED) and not there):
            unread = (_EVERYWHERE,)
        return Look(
            time=self._time,
            cards=tuple(card.spotted for card in there if card.spotted.card),
            backs=tuple(card.spotted for card in there if not card.spotted.card),
            arms=() if self._fault is Fault.ADRIFT else arms,
            read=tuple(card.spotted.id for card in there if card.spotted.id in self._cards.read),
            unread=unread,
            view=self._bearings.view,
            fault=self._fault,
            gap_s=gap_s,
            cut=bool(gap_s) or self._cut_at == self._time,
            shaken=bool(self._time - self._motion.shaken_at < _REACH_S),
        )

    def _read(self, box: Box) -> Reading:
        left, top, right, bottom = map(int, box)
        card_px = self._bearings.card_px(((left + right) / 2, (top + bottom) / 2))
        reading = self._recogniser.read(self._picture[top:bottom, left:right], card_width_px=card_px)
        return moved(reading, np.array([left, top], float))

    def _ways(self) -> list[tuple[bool, float]]:
        """Other ways to read the picture: whether to flip it, and how wide cards may be."""
        usual, small = (max(self._bearings.size) / across for across in (CARDS_ACROSS, _SMALLEST_ACROSS))
        width = self._bearings.card_px()
        return [
            (True, width),
            (False, small),
            (False, 2 * usual if 0.7 < width / usual < 1.5 else usual),
            (True, small),
        ]

    def _reads_better(self, reading: Reading, ways: Iterable[tuple[bool, float]]) -> tuple[Reading, bool] | None:
        """A reading that makes much more sense than this one, and whether the camera then mirrors its picture."""
        if _certainty(reading) >= max(1, len(reading.cards) / 3):
            return None
        for flip, card_px in ways:
            other = self._recogniser.read(_unmirrored(self._picture, flip), card_width_px=card_px)
            if _certainty(other) > 1.5 * _certainty(reading) + 0.5:
                return other, self._bearings.mirrored != flip
        return None

    def _holds(self, reading: Reading) -> bool:
        """Whether some card lies just where it did."""
        return any(
            now.card == old.card and moved_by(self._bearings.on_table(now.corners), old.corners) < 0.15
            for now in _landmarks(reading)
            for old in self._cards.landmarks()
        )

    def _is_same_view(self, seen: list[Landmark]) -> bool:
        sizes = [cv2.contourArea(self._bearings.on_table(mark.corners).astype(np.float32)) / 1.544 for mark in seen]
        if self._before is None or (sizes and not 0.75 < np.median(sizes) < 1.33):
            return False
        return self._motion.change_since(self._before, self._bearings.card_px()) < _ANOTHER_VIEW

    def _is_upset(self) -> bool:
        """Whether much of the picture has changed at once, or most of the cards that no arm was near."""
        if np.count_nonzero(self._motion.moving) > _UPSET * self._motion.moving.size:
            return True
        resting = [card for card in self._cards.there if card.rests]
        struck = [card.spotted.at for card in resting if card.moving > 0.3 and not self._was_reached(card)]
        return len(struck) > max(1, len(resting) / 2) and np.ptp(struck, axis=0).max() > 1

    def _was_reached(self, card: Lying) -> bool:
        left, top, right, bottom = card.box
        reach = _REACH_WIDTHS * self._bearings.card_px()
        near = (left - reach, top - reach, right + reach, bottom + reach)
        return any(share(mask, near, self._motion.scale) for _, mask in self._reached)

    def _resize(self, size: tuple[int, int]) -> None:
        """Most often, it is the same view with more or fewer pixels."""
        zoom, self._bearings.size = size[0] / self._bearings.size[0], size
        self._bearings.place(np.diag([zoom, zoom, 1]) @ self._bearings.to_picture)
        self._motion = Motion(self._picture, self._time)


def looks_at(frames: Iterable[Frame], recogniser: Recogniser) -> Iterator[Look]:
    return filter(None, map(Eyes(recogniser).look, frames))


def _unmirrored(picture: Picture, mirrored: bool) -> Picture:
    return np.asarray(cv2.flip(picture, 1), np.uint8) if mirrored else picture


def _landmarks(reading: Reading) -> list[Landmark]:
    faces = [Landmark(seen.card, seen.corners) for seen in reading.cards if seen.card and seen.sure]
    return faces + [Landmark(None, corners) for corners in reading.backs]


def _certainty(reading: Reading) -> float:
    """A mirrored card may be read from one corner, but hardly from both."""
    return sum(0.4 if len(seen.keypoints) == 1 else 1 for seen in reading.cards if seen.card and seen.sure)
