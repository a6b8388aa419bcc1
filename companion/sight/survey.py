"""Read a whole picture, though it may be mirrored or zoomed, and find out why if it cannot be read."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import cv2
import numpy as np

from companion.sight.bearings import CARDS_ACROSS, Landmark
from companion.sight.look import Fault
from companion.vision import Reading, Recogniser, camera_advice
from companion.vision.crops import Picture
from companion.vision.mirrors import on_border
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
_ON_BORDER = 0.7
_TRY_EVERY_S = 0.9
_SMALLEST_ACROSS = 26  # cards across the picture
# A sharp picture of any table has some edge that rises by this share of its whole contrast from pixel to pixel.
_SHARP_SHARE, _SHARPNESS_AT_PX = 0.12, 640
_LEAST_CONTRAST_LEVELS = 60


@dataclass(frozen=True, eq=False)
class Survey:
    """`picture` is as it was read, which is `flipped` from the one given if that made more sense."""

    picture: Picture
    reading: Reading
    flipped: bool = False
    grey: bool = False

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
        if self.grey and camera_advice.DARK not in advice:
            return Fault.GREY
        if camera_advice.NO_CARDS in advice:
            return Fault.BLURRED if not self.reading.backs and _is_blurred(self.picture) else None
        return next((fault for fault, words in ADVICE.items() if words in advice), None)


class Surveyor:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._tries = recogniser, count()
        self._tried_at = -math.inf

    def survey(self, picture: Picture, card_px: float, time: float, thorough: bool = False) -> Survey:
        """If no face is read, other ways are tried: the likely ones if `thorough`, or else one now and then."""
        usual, small = (max(picture.shape) / across for across in (CARDS_ACROSS, _SMALLEST_ACROSS))
        plain = Survey(picture, self._recogniser.read(picture, card_width_px=card_px))
        if (plain.reading.cards or plain.reading.backs) and is_grey(picture):
            return Survey(picture, Reading(), grey=True)  # colours would be guessed
        if plain.sense or (time - self._tried_at < _TRY_EVERY_S and not thorough):
            return plain
        self._tried_at = time
        other = 2 * usual if 0.7 < card_px / usual < 1.5 else usual
        ways = [(True, card_px), (False, small), (False, other), (True, small)]
        if plain.reading.backs and not thorough:  # the size is right, and only a face can show a mirror
            del ways[1:]
        for flip, width in ways[:-1] if thorough else [ways[next(self._tries) % len(ways)]]:
            shown = unmirrored(picture, flip)
            if (survey := Survey(shown, self._recogniser.read(shown, card_width_px=width), flip)).sense:
                return survey
        return plain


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
