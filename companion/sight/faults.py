"""Find out why a picture cannot be read."""

import cv2
import numpy as np

from companion.sight.look import Fault
from companion.vision import Reading, camera_advice
from companion.vision.crops import Picture
from companion.vision.recogniser import is_grey
from companion.words import Words

# What to tell the players about each fault.
ADVICE: dict[Fault, Words] = {
    Fault.DARK: camera_advice.DARK,
    Fault.SMALL: camera_advice.SMALL,
    Fault.SLANTED: camera_advice.SLANTED,
    Fault.BLURRED: camera_advice.BLURRED,
    Fault.GLARE: camera_advice.GLARE,
}
# A sharp picture of any table has some edge that rises by this share of its whole contrast from pixel to pixel.
_SHARP_SHARE = 0.12
_LEAST_CONTRAST_LEVELS = 60
_SHARPNESS_AT_PX = 640


def fault_in(picture: Picture, reading: Reading) -> Fault | None:
    """A picture whose cards are read surely has none, however poor it looks. Nor has that of a bare table."""
    sure = sum(seen.sure and seen.card is not None for seen in reading.cards)
    if sure > len(reading.cards) / 2:
        return None
    advice = camera_advice.advice_on(picture, reading)
    if camera_advice.DARK not in advice and is_grey(picture) and reading.cards:
        return Fault.GREY
    if camera_advice.NO_CARDS in advice:
        return Fault.BLURRED if _is_blurred(picture) else None
    return next((fault for fault, words in ADVICE.items() if words in advice), None)


def _is_blurred(picture: Picture) -> bool:
    """Whether there are things as bright as cards in view, none of them with a sharp edge."""
    scale = min(1.0, _SHARPNESS_AT_PX / max(picture.shape))
    blue, green, red = cv2.split(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    grey = cv2.min(cv2.min(blue, green), red)
    usual, brightest = np.percentile(grey[::3, ::3], (50, 99.7))
    steps = cv2.max(cv2.absdiff(grey[1:, 1:], grey[:-1, 1:]), cv2.absdiff(grey[1:, 1:], grey[1:, :-1]))
    contrast = brightest - usual
    return bool(contrast > _LEAST_CONTRAST_LEVELS and (steps > _SHARP_SHARE * contrast).mean() < 0.001)
