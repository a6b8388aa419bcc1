"""Say why the table cannot be followed, and what to do about it."""

import cv2
import numpy as np

from companion.vision import Recogniser, setup
from companion.vision.crops import Picture
from companion.words import Message, Words

NO_ROW = Message("trouble-no-row")
HIDDEN = Message("trouble-hidden")
# A sharp picture of any table has some edge that rises by this share of its whole contrast from pixel to pixel.
_SHARP_SHARE = 0.12
_LEAST_CONTRAST_LEVELS = 60
_SHARPNESS_AT_PX = 640


def diagnose(picture: Picture, recogniser: Recogniser, row_known: bool, dealing: bool) -> Words | None:
    """While cards are shuffled and dealt, a table with no row on it is no trouble."""
    advice = setup.setup_advice(picture, recogniser)
    if advice == [setup.NO_CARDS]:
        if _has_tiny_cards(picture, recogniser):
            return setup.SMALL
        return setup.BLURRED if _is_blurred(picture) else None if dealing else setup.NO_CARDS
    causes = [cause for cause in advice if cause not in (setup.AT_EDGE, setup.SLANTED, setup.GLARE) or not dealing]
    return causes[0] if causes else None if dealing else HIDDEN if row_known else NO_ROW


def mirrored(picture: Picture, recogniser: Recogniser) -> Words | None:
    """A mirrored picture can seem to be followed, since some faces read the same either way."""
    return setup.MIRRORED if setup.setup_advice(picture, recogniser) == [setup.MIRRORED] else None


def _has_tiny_cards(picture: Picture, recogniser: Recogniser) -> bool:
    height, width = picture.shape[:2]
    middle = picture[height // 4 : -height // 4, width // 4 : -width // 4]
    reading = recogniser.read(np.asarray(cv2.resize(middle, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8))
    return any(card.confidence > 0.6 for card in reading.cards)


def _is_blurred(picture: Picture) -> bool:
    """Whether there are things as bright as cards in view, none of them with a sharp edge."""
    scale = min(1.0, _SHARPNESS_AT_PX / max(picture.shape))
    grey = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).min(axis=2).astype(np.float32)
    contrast = float(np.percentile(grey, 99.7) - np.median(grey))
    steepest = max(np.percentile(np.abs(np.diff(grey, axis=axis)), 99.9) for axis in (0, 1))
    return contrast > _LEAST_CONTRAST_LEVELS and steepest < _SHARP_SHARE * contrast
