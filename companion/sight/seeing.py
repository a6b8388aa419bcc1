"""Frames in, looks out: follow the camera, read what has changed, and find the table again when the view jumps."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from companion.sight.arms import Tempo, find_arms
from companion.sight.bearings import Bearings, Landmark
from companion.sight.borders import same_way_round
from companion.sight.look import Arm, Fault, Look, Shape, is_inside, shape_of
from companion.sight.lying import Box, Cards, Lying, grown, share
from companion.sight.motion import Floats, Mask, Motion
from companion.sight.survey import Survey, Surveyor, landmarks_in, unmirrored
from companion.vision import Reading, Recogniser
from companion.vision.crops import Picture
from companion.vision.frames import Frame, Pace, Pixels
from companion.vision.geometry import moved_by
from companion.vision.networks import on_one_core
from companion.vision.piles import overlapping

# Frames that follow each other more closely are skipped. A brisk match lies open for four or five looks.
LOOK_EVERY_S = 0.125
# A whole play fits into a longer gap between frames.
_OUTAGE_S = 1.2
# All the cards are read this often: as a rule; while the camera moves or no face is read; and at most.
_SURVEY_S, _UNSURE_SURVEY_S, _SOONEST_SURVEY_S = 4.0, 2.0, 0.4
# The bare table round them is read only every so many times. Arms may put a survey off by this factor.
_WHOLE_EVERY, _FOR_ARMS = 4, 1.25
# Cards that match none from before a jump are watched for this long, in case an arm hides those that would.
_SEARCH_S = 1.5
# Shares of the picture: so much does not change in one look, or for good, unless the view or the light has.
_UPSET, _ANOTHER_VIEW = 0.35, 0.25
# A hand that takes a card was within so many card widths of it, in the looks just before; one that holds it, nearer.
_REACH_WIDTHS, _REACH_S, _HELD_WIDTHS = 1.5, 0.3, 1.1
# In card widths: a card lies where it did, and it is off by as much as the camera may have slipped unnoticed.
_IN_PLACE, _SLIPPED = 0.15, (0.08, 1.0)
_EVERYWHERE: Shape = ((-99, -99), (99, -99), (99, 99), (-99, 99))


@dataclass
class _Doubt:
    """The view may have jumped: when, how it looked `before`, and which cards lay where.

    The table is `lost` while there are signs that it has. Until then it may only be covered, and is followed as usual.
    It is `handless` if no hand was seen to do what happened to the cards.
    """

    since: float
    before: Floats | None
    remembered: list[Landmark]
    handless: bool = False
    after_gap: bool = False
    lost: bool = False
    strange_since: float = math.inf  # cards have shown that match none


class Eyes:
    """Its clock is the frames' own, and must not run backwards."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._surveyor = Surveyor(recogniser)
        self._pace, self._cards, self._tempo = Pace(LOOK_EVERY_S), Cards(), Tempo()
        self._time = self._surveyed_at = self._whole_at = self._cut_at = -math.inf
        self._covered: deque[tuple[float, Mask]] = deque()
        self._arms: deque[Sequence[Arm]] = deque(maxlen=2)  # of this look and the last
        self._surveyed: Floats | None = None  # the thumbnail at the last survey
        self._doubt: _Doubt | None = None
        self._fault: Fault | None = None

    @on_one_core()
    def look(self, frame: Frame) -> Look | None:
        """None for a frame that is skipped."""
        if not self._pace.wants(frame.time) and not frame.lost_s:
            return None
        time, pixels = round(frame.time, 3), Pixels.of(frame.pixels)
        if self._time == -math.inf:
            self._bearings, self._motion, self._time = Bearings(pixels.size), Motion(pixels, time), time
            self._doubt = _Doubt(time, None, [])
        gap_s = round(time - self._time, 3) if frame.lost_s or time - self._time > _OUTAGE_S else 0.0
        bearings, cards, before = self._bearings, self._cards, self._motion.now
        self._time, self._pixels = time, Pixels.of(unmirrored(pixels.whole, True)) if bearings.mirrored else pixels
        if resized := pixels.size != bearings.size:
            bearings.resize(pixels.size)
            self._motion = Motion(self._pixels, time)
        motion = self._motion
        still = (bearings.in_picture(card.corners) for card in cards.there if card.rests and card.calm)
        if (step := motion.update(self._pixels, time, bearings.card_px(), still)) is not None:
            bearings.place(step @ bearings.to_picture)
        blobs, arms = motion.arms, find_arms(motion, bearings, time)
        self._arms.append(arms)
        cards.read.clear()
        while self._covered and self._covered[0][0] < time - _REACH_S:
            self._covered.popleft()
        if not self._is_lost:
            cards.notice(motion, bearings, time)
        if not self._doubt and (resized or gap_s or self._is_upset(before)):
            self._doubt = _Doubt(time, before, cards.landmarks(), bool(gap_s) or self._is_haunted(), bool(gap_s))
        if not self._doubt:
            self._follow(arms, before)
        if self._doubt and self._surveyed_at < time:
            self._search(self._doubt)
        if not self._is_lost:
            cards.settle(self._pixels, self._motion, bearings, time)
        if self._motion.arms is not blobs:
            arms = find_arms(self._motion, bearings, time)
        self._covered.append((time, self._motion.covered))
        return self._look(() if self._fault is Fault.ADRIFT else arms, gap_s)

    @property
    def _picture(self) -> Picture:
        return self._pixels.whole

    @property
    def _is_lost(self) -> bool:
        return self._doubt is not None and self._doubt.lost

    def _follow(self, arms: Sequence[Arm], before: Floats) -> None:
        bearings, cards, motion, time = self._bearings, self._cards, self._motion, self._time
        if (step := bearings.learn()) is not None:
            cards.move(step)
        shaken, since = time - motion.shaken_at < _UNSURE_SURVEY_S, time - self._surveyed_at
        unsure = self._fault or shaken or not any(card.spotted.card for card in cards.there)
        every_s = _UNSURE_SURVEY_S if unsure else _SURVEY_S
        whole = bool(shaken or self._fault or time - self._whole_at > _WHOLE_EVERY * every_s)
        if since > every_s * (_FOR_ARMS if arms and not whole else 1):
            return self._survey(whole)
        readings = {box: self._read(box) for box in cards.wanted(motion, bearings, arms, time)}
        offsets = (offset for reading in readings.values() for offset in self._offsets(reading, cards.landmarks()))
        if shaken and since > _SOONEST_SURVEY_S and any(_SLIPPED[0] < offset < _SLIPPED[1] for offset in offsets):
            return self._survey(whole)
        if not self._is_anchored and any(map(self._has_leapt, readings.values())):
            self._doubt = _Doubt(time, before, cards.landmarks())
            return None
        unchecked = not self._surveyor.has_read and any(reading.cards for reading in readings.values())
        if unchecked and since > _UNSURE_SURVEY_S / 2:  # they may be mirrored
            return self._survey(whole)
        gone = [card for box, reading in readings.items() for card in cards.take(reading, box, motion, bearings, time)]
        if any(card.is_landmark and card.spotted.card for card in cards.read):
            self._fault = None
        vanished = [card for card in gone if card.is_landmark and not self._was_reached(card)]
        if vanished and since > _SOONEST_SURVEY_S:
            self._survey(whole)
            if len(self._covered) > 1:  # or else the looks are too far apart to miss a hand
                self._note_cut([card for card in vanished if card.has_changed])
        return None

    def _survey(self, whole: bool) -> None:
        changed = None if whole else self._motion.change_since(self._surveyed)
        part = None if changed is None else self._cards.worth_reading(changed, self._motion.scale, self._bearings)
        survey = self._surveyor.survey(self._picture, self._bearings.card_px(), self._time, self._holds, part=part)
        if survey.flipped or survey.unreadable or not self._is_to_scale(survey):
            self._doubt = _Doubt(self._time, self._motion.now, self._cards.landmarks())
            self._find(self._doubt, survey)
        else:
            self._take(survey)

    def _take(self, survey: Survey) -> None:
        bearings, cards = self._bearings, self._cards
        if self._time - self._motion.shaken_at < _SURVEY_S or not self._holds(survey.reading):
            bearings.check(landmarks_in(survey.reading), cards.landmarks())
        cards.take(survey.reading, survey.part or (0, 0, *bearings.size), self._motion, bearings, self._time)
        self._surveyed_at, self._surveyed, self._fault = self._time, self._motion.now, survey.fault
        self._whole_at = self._whole_at if survey.part else self._time

    def _search(self, doubt: _Doubt) -> None:
        """At every look at first if there are faces to look for, and ever less often while it is in vain."""
        time, motion = self._time, self._motion
        wait_s = _SOONEST_SURVEY_S if motion.put_down else _UNSURE_SURVEY_S / 2 if motion.arms else _SURVEY_S
        lost_s = max(time - doubt.since, 0 if any(mark.card for mark in doubt.remembered) else _SURVEY_S)
        if not doubt.lost or time - self._surveyed_at >= min(lost_s / 4, wait_s):
            card_px, thorough = self._bearings.card_px(), not (lost_s or motion.has_grain_of(doubt.before))
            self._find(doubt, self._surveyor.survey(self._picture, card_px, time, self._holds, thorough))

    def _find(self, doubt: _Doubt, survey: Survey) -> None:
        """Find the table: as it was, or from another point of view, or failing that anew."""
        bearings, cards, motion, time = self._bearings, self._cards, self._motion, self._time
        self._surveyed_at, self._fault = time, survey.fault
        if survey.flipped:
            bearings.flip()
            self._pixels, doubt.before = Pixels.of(survey.picture), None
        seen = landmarks_in(survey.reading)
        offsets = [offset for offset in self._offsets(survey.reading, doubt.remembered) if offset < math.inf]
        slipped = bool(offsets) and max(offsets) < _SLIPPED[1] / 2
        holds = (slipped and len(offsets) > 1) or any(offset < _IN_PLACE for offset in offsets)
        doubt.strange_since = min(doubt.strange_since, time) if seen else math.inf
        doubt.handless |= time == doubt.since and self._has_leapt(survey.reading)
        was_lost, self._doubt = doubt.lost, None
        older = [card for card in cards.all if card.spotted.since < doubt.since]
        is_to_scale, grain = self._is_to_scale(survey), motion.has_grain_of(doubt.before)
        doubt.before = motion.now if grain else doubt.before  # which keeps up with a camera that drifts
        # A hand can push all the cards along at once. A pile that is carried past a card which stays looks just like
        # half a turn about that card, so that takes more evidence.
        is_unexplained = not holds or (doubt.handless and not doubt.after_gap)
        may_have_jumped = (is_unexplained if grain is None else not grain) or not is_to_scale or survey.flipped
        found = seen and may_have_jumped and bearings.find(seen, doubt.remembered, if_turned=holds)
        if found or (holds and survey.flipped):
            self._take_up(older)
        elif not holds:
            strays = bool(offsets) and not slipped and not grain
            # A plain cloth looks the same from anywhere. There only the cards can tell, by what no hand did to them.
            # Piles go to the discards while frames are lost, and fresh faces come. Lone cards stay where they are.
            unexplained = grain is None and doubt.handless
            lone = [seen[min(pile)] for pile in overlapping([mark.corners for mark in seen]) if len(pile) == 1]
            faces = {mark.card for mark in lone if mark.card}  # backs skim across the table at every deal
            known = bool(faces) and faces <= {mark.card for mark in doubt.remembered}
            changed = motion.change_since(doubt.before).mean() > _ANOTHER_VIEW if grain is None else not grain
            moved = not is_to_scale or (changed and not slipped) or (unexplained and strays and known)
            waited = time - doubt.strange_since >= _SEARCH_S or not doubt.remembered or survey.flipped
            may_be_turned = unexplained and time - doubt.since < 2 * _SEARCH_S  # after that, it has been swept
            if moved and self._find_by_one(lone, older, if_turned=is_to_scale and not changed):
                self._take_up(older)
            elif moved and waited and any(mark.whole for mark in seen):
                self._take_up([])
                bearings.start(seen)
            elif moved or (not seen and (self._fault or may_be_turned)) or (strays and time - doubt.since < _SEARCH_S):
                self._fault = self._fault or (Fault.ADRIFT if bearings.known and moved else None)
                self._doubt, doubt.lost = doubt, True
            elif time - doubt.since < _SEARCH_S / 2:
                self._doubt, doubt.lost = doubt, False
        if survey.flipped:
            self._motion = Motion(self._pixels, time)
        if self._is_lost:
            return
        cards.notice(self._motion, bearings, time)
        landmarks = [card for card in cards.there if card.is_landmark]
        self._take(survey)
        self._note_cut(landmarks)
        if self._motion is not motion:
            self._motion.go_by(self._pixels, [bearings.in_picture(card.corners) for card in cards.there if card.rests])
        if was_lost and doubt.remembered and time - doubt.since > _SOONEST_SURVEY_S:
            self._cut_at = time

    def _find_by_one(self, seen: Sequence[Landmark], cards: Sequence[Lying], if_turned: bool) -> bool:
        """One card that has only shifted, with nothing else changed, may as well have slid."""
        now = self._pixels, np.eye(3)
        for mark, card in product(seen, cards):
            if not (mark.card and mark.whole and mark.card == card.spotted.card and card.rests and card.calm):
                continue
            if (pixels := same_way_round(card.corners, card.calm, mark.corners, now)) is not None:
                return self._bearings.find_by_one(seen, pixels, card.corners, if_turned)
        return False

    def _take_up(self, cards: list[Lying]) -> None:
        """The view has jumped, and only these cards are in the coordinates that hold now."""
        self._cards.all = cards
        if self._bearings.known:
            self._motion, self._cut_at = Motion(self._pixels, self._time), self._time

    def _note_cut(self, cards: Sequence[Lying]) -> None:
        """If one of these has gone with no arm at it, frames were lost."""
        if any(not card.there and not self._was_reached(card) and not self._is_handled(card) for card in cards):
            self._cut_at = self._time

    def _look(self, arms: tuple[Arm, ...], gap_s: float) -> Look:
        there = [] if self._is_lost else self._cards.there
        unread = tuple(shape_of(card.corners) for card in there if card.stirred_at is not None)
        if self._is_lost or self._fault in (Fault.DARK, Fault.BLURRED):
            unread = (_EVERYWHERE,)
        # A dealer's hand is as quick as a time-lapse, so backs do not count.
        faces = [card.spotted.at for card in self._cards.all if card.spotted.card]
        hurried = self._tempo.is_hurried(arms, faces, self._time)
        return Look(
            time=self._time,
            cards=tuple(card.spotted for card in there if card.spotted.card),
            backs=tuple(card.spotted for card in there if not card.spotted.card),
            arms=arms,
            read=tuple(card.spotted.id for card in there if card in self._cards.read),
            unread=unread,
            view=self._bearings.view,
            fault=Fault.HURRIED if hurried else self._fault,
            gap_s=gap_s,
            cut=bool(gap_s) or self._cut_at == self._time,
        )

    def _read(self, box: Box) -> Reading:
        card_px = self._bearings.card_px(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
        return self._surveyor.read(self._picture, box, card_px)

    def _offsets(self, reading: Reading, remembered: Sequence[Landmark]) -> Iterator[float]:
        """For each card that is read surely: how far it is from the nearest of its face that has lain there."""
        for now in landmarks_in(reading):
            corners = self._bearings.on_table(now.corners)
            yield min((moved_by(old.corners, corners) for old in remembered if old.card == now.card), default=math.inf)

    def _holds(self, reading: Reading) -> bool:
        return any(offset < _IN_PLACE for offset in self._offsets(reading, self._cards.landmarks()))

    def _is_to_scale(self, survey: Survey) -> bool:
        """Whether some card is the size that it should be, if there are any."""
        sizes = [self._bearings.size_of(mark.corners) for mark in landmarks_in(survey.reading)]
        return not sizes or any(0.8 < size < 1.25 for size in sizes)

    def _is_upset(self, before: Floats) -> bool:
        """Whether much of the picture has changed at once, or most of the cards, or all that there is to go by."""
        motion, resting = self._motion, [card for card in self._cards.there if card.rests]
        if np.count_nonzero(motion.moving) > _UPSET * motion.moving.size:
            return True
        struck = [card.spotted.at for card in resting if card.has_changed]
        if len(struck) > max(1, 0.7 * len(resting)) and np.ptp(struck, axis=0).max() > 1:
            return True
        if self._is_anchored or motion.now is before:
            return False
        return self._is_haunted() or (motion.shaken_at < self._time and motion.has_grain_of(before) is False)

    @property
    def _is_anchored(self) -> bool:
        return any(card.rests and card.stirred_at is None for card in self._cards.there)

    def _is_haunted(self) -> bool:
        """Whether cards have moved with no hand at any of them."""
        struck = [card for card in self._cards.there if card.is_landmark and card.has_changed]
        return bool(struck) and not any(map(self._is_handled, struck))

    def _has_leapt(self, reading: Reading) -> bool:
        """Whether a face shows far from where it lay still a look ago, and in no hand."""
        lay = [card.landmark for card in self._cards.there if card.rests and card.stirred_at == self._time]
        for mark, offset in zip(landmarks_in(reading), self._offsets(reading, lay), strict=True):
            if mark.card and mark.whole and _SLIPPED[1] < offset < math.inf:
                at = self._bearings.on_table(mark.corners).mean(axis=0)
                if all(arm.side is None or math.dist(arm.hand, at) > _HELD_WIDTHS for arm in self._arms[-1]):
                    return True
        return False

    def _is_handled(self, card: Lying) -> bool:
        at, arms = card.spotted.at, (arm for arms in self._arms for arm in arms if arm.side is not None)
        return any(is_inside(arm.outline, at) or math.dist(arm.hand, at) < _REACH_WIDTHS for arm in arms)

    def _was_reached(self, card: Lying) -> bool:
        near = grown(card.box, _REACH_WIDTHS * self._bearings.card_px())
        return any(share(mask, near, self._motion.scale) for _, mask in self._covered)


def looks_at(frames: Iterable[Frame], recogniser: Recogniser) -> Iterator[Look]:
    return filter(None, map(Eyes(recogniser).look, frames))
