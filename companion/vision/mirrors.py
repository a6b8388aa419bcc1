"""Read a mirrored picture, as front cameras give, as well as any other.

The models know only cards as they are printed. In a mirror they take a card for a slanted one that lies across it, and
mostly for no DOS card, but a 5 passes for a 10. What gives them away is that such an outline misses the white border.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.crops import Picture
from companion.vision.geometry import CARD_HEIGHT, Points, area, card_to_picture, project, width_of
from companion.vision.reading import Reading, SeenCard

# Along both long sides of a card, and three deep at each place, since an outline is a little off.
_BORDER = np.array(
    [
        [(abs(side - depth), along) for depth in (-0.015, 0.02, 0.055)]
        for side in (0, 1)
        for along in np.linspace(0.1, CARD_HEIGHT - 0.1, 12)
    ]
)
_PAPER = 0.72  # of the border's brightest part
# From generated scenes: 97% of ordinary pictures fit better than `_PLAIN`, and no mirrored one does.
_UNNAMED, _PLAIN, _CLEARLY = 0.7, 0.78, 1.15
# Few ranks pass for any rank in a mirror, so a picture with this many beyond doubt is as printed.
_TELLING_RANKS = 4


def read_either_way(read: Callable[[Picture], Reading], picture: Picture) -> Reading:
    """Only a picture whose cards fit badly is read a second time."""
    reading = read(picture)
    ranks = {seen.card.rank for seen in reading.cards if seen.card and seen.sure and len(seen.keypoints) == 2}
    if not reading.cards or len(ranks) >= _TELLING_RANKS or _fit(picture, reading) > _PLAIN:
        return reading
    flipped = _flipped(picture)
    other = read(flipped)
    if not other.cards or _named(other) < _named(reading):
        return reading
    is_better = _fit(flipped, other) * squareness(other) > _CLEARLY * _fit(picture, reading) * squareness(reading)
    return _in_mirror(other, picture) if is_better else reading


def as_printed(picture: Picture, reading: Reading) -> tuple[Picture, Reading]:
    """Both flipped back if they are mirrored: the models must not learn from mirrored cards."""
    return (_flipped(picture), _in_mirror(reading, picture)) if reading.mirrored else (picture, reading)


def on_border(picture: Picture, cards: Sequence[SeenCard]) -> Points:
    """The share of each outline that runs along paper."""
    spots = np.array([project(card_to_picture(seen.corners), _BORDER) for seen in cards])
    x, y = np.moveaxis(spots.round().astype(int), 3, 0)
    light = picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)].min(axis=3).max(axis=2)
    return np.asarray((light > _PAPER * np.percentile(light, 85, axis=1, keepdims=True)).mean(axis=1))


def _fit(picture: Picture, reading: Reading) -> float:
    named = [1 if seen.card and seen.sure else _UNNAMED for seen in reading.cards]
    return float(np.mean(on_border(picture, reading.cards) * named))


def squareness(reading: Reading) -> float:
    """1 from overhead. Where uneven light hides the border, the reading that needs less slant is the likelier."""
    return float(np.mean([area(seen.corners) / CARD_HEIGHT / width_of(seen.corners) ** 2 for seen in reading.cards]))


def _named(reading: Reading) -> int:
    return sum(seen.card is not None and seen.sure for seen in reading.cards)


def _flipped(picture: Picture) -> Picture:
    return np.asarray(cv2.flip(picture, 1), np.uint8)


def _in_mirror(reading: Reading, picture: Picture) -> Reading:
    def across(points: Points) -> Points:
        return np.column_stack([picture.shape[1] - 1 - points[:, 0], points[:, 1]])

    last = len(reading.cards) - 1
    cards = [replace(s, corners=across(s.corners), keypoints=tuple(map(across, s.keypoints))) for s in reading.cards]
    covers = frozenset((last - upper, last - lower) for upper, lower in reading.covers)
    return Reading(cards=tuple(reversed(cards)), backs=tuple(map(across, reading.backs)), covers=covers)
