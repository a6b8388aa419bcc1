"""Read a whole picture, though it may be mirrored or zoomed, and find out why if it cannot be read."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import cv2
import numpy as np

from companion.sight.bearings import CARDS_ACROSS, Landmark
from companion.sight.look import Fault
from companion.sight.lying import Box
from companion.vision import Reading, Recogniser, camera_advice
from companion.vision.crops import Picture
from companion.vision.geometry import width_of
from companion.vision.mirrors import on_border, squareness
from companion.vision.recogniser import is_grey
from companion.words import Message, Words

# What to tell the players about each fault.
ADVICE: dict[Fault, Words] = {
    Fault.DARK: camera_advice.DARK,
    Fault.SMALL: camera_advice.SMALL,
    Fault.SLANTED: camera_advice.SLANTED,
    Fault.BLURRED: camera_advice.BLURRED,
    Fault.GLARE: camera_advice.GLARE,
    Fault.GREY: Message("sight-grey"),
    Fault.ADRIFT: Message("sight-adrift"),
    Fault.HURRIED: Message("sight-hurried"),
}
# The outline of a card that is read in a mirror runs along paper for less than this share of its length.
_ON_BORDER, _ASKEW = 0.7, 0.55
_TRY_EVERY_S = 0.9
_DIMMED = 0.6
_SMALLEST_ACROSS = 26  # cards across the picture
# A sharp picture of any table has some edge that rises by this share of its whole contrast from pixel to pixel.
_SHARP_SHARE, _SHARPNESS_AT_PX = 0.12, 640
_LEAST_CONTRAST_LEVELS = 60


@dataclass(frozen=True, eq=False)
class Survey:
    """`picture` is as it was read, which is `flipped` from the one given if that made more sense.

    If only a `part` of it was read, there is no card outside that.
    """

    picture: Picture
    reading: Reading
    flipped: bool = False
    unreadable: Fault | None = None
    part: Box | None = None
    is_lit: bool = False  # as well as when cards were last read

    @cached_property
    def sense(self) -> int:
        """How many faces are beyond doubt."""
        faces = [seen for seen in self.reading.cards if seen.card and seen.sure]
        return int((on_border(self.picture, faces) > _ON_BORDER).sum()) if faces else 0

    @property
    def fault(self) -> Fault | None:
        """A picture whose cards are read surely has none, however poor it looks. Nor has that of a bare table."""
        if self.sense > len(self.reading.cards) / 3 or len(self.reading.backs) >= len(self.reading.cards) > 0:
            return None
        advice = camera_advice.advice_on(self.picture, self.reading)
        if self.is_lit and not self.reading.cards:  # a dark cloth is no dark room
            advice = [camera_advice.NO_CARDS]
        if self.unreadable and camera_advice.DARK not in advice:
            return self.unreadable
        if camera_advice.NO_CARDS in advice:
            return Fault.BLURRED if not self.reading.backs and _is_blurred(self.picture) else None
        return next((fault for fault, words in ADVICE.items() if words in advice), None)


class Surveyor:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._tries = recogniser, count()
        self._tried_at, self.has_read, self._tiny, self._light = -math.inf, False, False, math.inf

    def read(self, picture: Picture, box: Box, card_px: float) -> Reading:
        return self._recogniser.read_part(picture, box, card_px)

    def survey(
        self, picture: Picture, card_px: float, time: float, holds: Callable[[Reading], bool], thorough: bool = False,
        part: Box | None = None,
    ) -> Survey:  # fmt: skip
        """If no face is read, other ways are tried: the likely ones if `thorough`, or else one now and then.

        There is no need once faces have been read this way, and a reading `holds` a card where it lay.
        """
        reading = self.read(picture, part or (0, 0, picture.shape[1], picture.shape[0]), card_px)
        light = float(np.median(picture[::32, ::32].max(axis=2)))
        plain = Survey(picture, reading, part=part, is_lit=light > _DIMMED * self._light)
        self._light = light if plain.sense else self._light
        if plain.reading.cards or plain.reading.backs:
            self._tiny, self.has_read = False, self.has_read or bool(plain.sense)
            if is_grey(picture):  # colours would be guessed
                return Survey(picture, Reading(), unreadable=Fault.GREY)
        due = thorough or time - self._tried_at >= _TRY_EVERY_S
        if due and not plain.sense and not (self.has_read and holds(plain.reading)):
            self._tried_at = time
            if other := self._another_way(plain, card_px, thorough):
                return other
        return replace(plain, unreadable=Fault.SMALL) if self._tiny else plain

    def _another_way(self, plain: Survey, card_px: float, thorough: bool) -> Survey | None:
        usual, small = (max(plain.picture.shape) / across for across in (CARDS_ACROSS, _SMALLEST_ACROSS))
        ways = [(True, card_px), (False, small), (False, 2 * usual if 0.7 < card_px / usual < 1.5 else usual)]
        if not thorough:
            # Mirrored faces mostly pass for foreign cards. With a back in view, the size is right.
            likely = ways[: bool(plain.reading.cards)]
            in_turn = [] if plain.reading.backs else [[*ways, (True, small)][next(self._tries) % 4]]
            ways = list(dict.fromkeys(likely + in_turn))
        for flip, width in ways:
            shown = unmirrored(plain.picture, flip)
            survey = Survey(shown, self._recogniser.read(shown, card_width_px=width), flip)
            # On a white table any outline runs along paper, but a card that is misread in a mirror is also askew.
            if survey.sense > 1 or (survey.sense and (not flip or squareness(survey.reading) > _ASKEW)):
                self._tiny, self.has_read = False, True
                return survey
        if (False, small) in ways:
            self._tiny = self._has_tiny_cards(plain.picture)
        return None

    def _has_tiny_cards(self, picture: Picture) -> bool:
        height, width = picture.shape[:2]
        middle = picture[height // 4 : height - height // 4, width // 4 : width - width // 4]
        closer = np.asarray(cv2.resize(middle, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8)
        small = max(height, width) / _SMALLEST_ACROSS
        whole = (seen for seen in self._recogniser.read(closer, card_width_px=small).cards if len(seen.keypoints) == 2)
        return any(seen.confidence > 0.4 and width_of(seen.corners) < 2 * small for seen in whole)


def unmirrored(picture: Picture, mirrored: bool) -> Picture:
    return np.asarray(cv2.flip(picture, 1), np.uint8) if mirrored else picture


def landmarks_in(reading: Reading) -> list[Landmark]:
    faces = [
        Landmark(seen.card, seen.corners, len(seen.keypoints) != 1) for seen in reading.cards if seen.card and seen.sure
    ]
    return faces + [Landmark(None, corners) for corners in reading.backs]


def _is_blurred(picture: Picture) -> bool:
    """Whether there are things as bright as cards in view, none of them with a sharp edge."""
    scale = min(1.0, _SHARPNESS_AT_PX / max(picture.shape))
    size = [max(2, round(side * scale)) for side in picture.shape[1::-1]]
    blue, green, red = cv2.split(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    grey = cv2.min(cv2.min(blue, green), red)
    usual, brightest = np.percentile(grey[::3, ::3], (50, 99.7))
    steps = cv2.max(cv2.absdiff(grey[1:, 1:], grey[:-1, 1:]), cv2.absdiff(grey[1:, 1:], grey[1:, :-1]))
    contrast = brightest - usual
    return bool(contrast > _LEAST_CONTRAST_LEVELS and (steps > _SHARP_SHARE * contrast).mean() < 0.001)
