"""Say in plain words what is wrong with the camera's view, and what to do about it."""

import math

import cv2
import numpy as np

from companion.vision.crops import Picture
from companion.vision.geometry import CARD_HEIGHT, Points, area, card_to_picture, width_of
from companion.vision.mirrors import as_printed
from companion.vision.reading import NO_COLOUR, Reading, SeenCard
from companion.vision.recogniser import Recogniser
from companion.words import Message, Words

DARK = Message("camera-dark")
NO_CARDS = Message("camera-no-cards")
SMALL = Message("camera-small")
SLANTED = Message("camera-slanted")
BLURRED = Message("camera-blurred")
GLARE = Message("camera-glare")
AT_EDGE = Message("camera-at-edge")

_SMALLEST_PX = 60
_STEEPEST_DEGREES = 62
_FLAT_PX = 96


def setup_advice(picture: Picture, recogniser: Recogniser) -> list[Words]:
    """Empty when the view is fine."""
    reading = recogniser.read(picture)
    if reading.warning:
        return [NO_COLOUR]
    return advice_on(*as_printed(picture, reading))


def advice_on(picture: Picture, reading: Reading) -> list[Words]:
    """The same for a picture that has been read, and is not mirrored."""
    cards = [card for card in reading.cards if card.confidence > 0.3]
    if not cards:
        return [DARK if np.percentile(picture[::4, ::4], 99.5) < 60 else NO_CARDS]
    faces = [_flatten(picture, card.corners) for card in cards]
    size = np.array(picture.shape[1::-1])
    checks = {
        DARK: np.median([np.percentile(face.max(axis=2), 90) for face in faces]) < 75,
        SMALL: np.median([width_of(card.corners) for card in cards]) < _SMALLEST_PX,
        SLANTED: np.median([_slant_degrees(card.corners) for card in cards]) > _STEEPEST_DEGREES,
        BLURRED: np.median([_sharpness(face) for face in faces]) < 0.17,
        GLARE: any(map(_is_washed_out, cards, faces)),
        AT_EDGE: any(((card.corners < 3) | (card.corners > size - 4)).any() for card in cards),
    }
    return [advice for advice, applies in checks.items() if applies]


def _flatten(picture: Picture, corners: Points) -> Picture:
    to_picture = card_to_picture(corners) @ np.diag([1 / _FLAT_PX, 1 / _FLAT_PX, 1])
    size = (_FLAT_PX, round(_FLAT_PX * CARD_HEIGHT))
    return np.asarray(
        cv2.warpPerspective(picture, to_picture, size, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR), np.uint8
    )


def _slant_degrees(corners: Points) -> float:
    return math.degrees(math.acos(min(1.0, area(corners) / (CARD_HEIGHT * width_of(corners) ** 2))))


def _sharpness(face: Picture) -> float:
    """The steepest step from one pixel to the next, as a share of the card's whole contrast."""
    grey = face.min(axis=2).astype(np.float32)
    steepest = max(np.percentile(np.abs(np.diff(grey, axis=axis)), 99) for axis in (0, 1))
    return float(steepest / max(np.ptp(np.percentile(grey, [3, 97])), 1))


def _is_washed_out(card: SeenCard, face: Picture) -> bool:
    """Every ink is dark in at least one channel, so a card with nothing dark left on it is reflecting a lamp."""
    darkest = face[8:-8, 8:-8].min(axis=2)
    return card.card is not None and bool(np.percentile(darkest, 12) > 0.56 * np.percentile(darkest, 95))
