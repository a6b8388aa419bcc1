"""Tell the fan of cards printed on the game's box from cards in play, by the logo above it.

The models see one corner at a time, and a printed corner is as good as a real one. To drop a real card is worse than
to name a printed one, so every sign of the lid must be there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game.cards import WILD_DOS
from companion.vision.crops import Picture, Pyramid
from companion.vision.geometry import Matrix, Points, axes_of, depth_inside, width_of
from companion.vision.reading import SeenCard

Mask = NDArray[np.bool_]

# The fan ends in a Wild DOS. Lengths are in its widths from its index, and it is looked at upright, so far each way.
_REACH, _CARD_PX = 3, 36
_SIDE_PX = 2 * _REACH * _CARD_PX
_ACROSS, _DOWN = np.meshgrid(*[np.linspace(-_REACH, _REACH, _SIDE_PX)] * 2)
_WILD = (np.abs(_ACROSS - 0.3) < 0.5) & (np.abs(_DOWN - 0.3) < 0.5)
_JUST_ABOVE = (np.abs(_ACROSS) < 0.5) & (np.abs(_DOWN + 0.45) < 0.2)
_LEAST_BLUE, _MOST_BLUE_RIM = 0.3, 0.3
# The bounds of the fan's indices, and of its cards' size: a real card that touches the lid is larger.
_FAN_FROM, _FAN_TO, _WIDEST_IN_FAN = (-1.6, -0.6), (0.1, 0.15), 1.2
# Areas of a letter and of its hole. Specks in a cloth are smaller.
_LETTER_AREAS, _LEAST_HOLE = (0.06, 1.2), 0.012
# Where the logo's O may stand, and how far from it the D and the S.
_MOST_ABOVE, _MOST_ASIDE, _LETTER_STEPS, _MOST_RISE = 2.3, 1.2, (0.4, 1.1), 0.35
_HUGE_BACK = 1.6


@dataclass(frozen=True)
class _Letter:
    across: float
    down: float
    is_hollow: bool

    def follows(self, other: "_Letter") -> bool:
        step, rise = self.across - other.across, abs(self.down - other.down)
        return _LETTER_STEPS[0] < step < _LETTER_STEPS[1] and rise < _MOST_RISE


def without_print(
    pyramid: Pyramid, cards: Sequence[SeenCard], backs: Sequence[Points]
) -> tuple[Sequence[SeenCard], Sequence[Points]]:
    """The cards and the backs that are no part of a lid."""
    # The lid's edge cuts its cards off, so one that shows both indices is real.
    cut_off = [seen for seen in cards if len(seen.keypoints) == 1]
    for wild in (seen for seen in cut_off if seen.card == WILD_DOS):
        index, axes = wild.keypoints[0][0], axes_of(wild.corners)
        to_wild = np.asarray(np.linalg.pinv(axes).T, float)
        real_backs = [back for back in backs if not _could_be_logo((back - index) @ to_wild)]
        outlines = [(corners - index) @ to_wild for corners in (*(s.corners for s in cards if s.sure), *real_backs)]
        if _is_under_logo(pyramid.upright(index, axes, 2 * _REACH, _SIDE_PX), outlines):
            fan = [seen for seen in cut_off if _is_in_fan(seen, index, to_wild)]
            cards, backs = [seen for seen in cards if seen not in fan], real_backs
    return cards, backs


def _could_be_logo(back: Points) -> bool:
    """The logo is also on every card's back, so it can be taken for a huge one."""
    across, down = back.mean(axis=0)
    return bool(width_of(back) > _HUGE_BACK and abs(across) < _MOST_ASIDE and -_MOST_ABOVE < down < 0)


def _is_in_fan(seen: SeenCard, origin: Points, to_wild: Matrix) -> bool:
    index = (seen.keypoints[0][0] - origin) @ to_wild
    return bool(((index > _FAN_FROM) & (index < _FAN_TO)).all()) and width_of(seen.corners @ to_wild) < _WIDEST_IN_FAN


def _is_under_logo(view: Picture, cards: Sequence[Points]) -> bool:
    """Whether DOS stands above the Wild DOS in yellow, the right way up and on no card, with blue between them."""
    blue, green, red = np.moveaxis(view / np.maximum(np.percentile(view[_WILD], 90, axis=0), 1), 2, 0)
    is_blue = (red < 0.65 * blue) & (green < 1.1 * blue) & (blue > 0.2)
    if is_blue[_JUST_ABOVE].mean() < _LEAST_BLUE:
        return False
    is_yellow = (blue < 0.65 * green) & (green > 0.6 * red) & (red > 0.8 * green) & (red > 0.5)
    letters = [
        letter
        for letter in _letters(is_yellow, is_blue)
        if -_MOST_ABOVE < letter.down < 0
        and all(depth_inside(corners, np.array([letter.across, letter.down])) < 0 for corners in cards)
    ]
    return any(
        d.is_hollow and o.is_hollow and o.follows(d) and s.follows(o) and abs(o.across) < _MOST_ASIDE
        for d, o, s in permutations(letters, 3)
    )


def _letters(is_yellow: Mask, is_blue: Mask) -> Iterator[_Letter]:
    """The big yellow shapes that are edged in another colour, as a cloth's flowers are not."""
    outlines, family = cv2.findContours(is_yellow.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for number, outline in enumerate(outlines):
        is_outer = family[0, number, 3] < 0
        if is_outer and _LETTER_AREAS[0] < cv2.contourArea(outline) / _CARD_PX**2 < _LETTER_AREAS[1]:
            filled = cv2.fillPoly(np.zeros(is_yellow.shape, np.uint8), [outline], 1)
            shape, rim = filled > 0, cv2.dilate(filled, np.ones((5, 5), np.uint8)) > filled
            if is_blue[rim].mean() < _MOST_BLUE_RIM:
                is_hollow = (shape & ~is_yellow).sum() > _LEAST_HOLE * _CARD_PX**2
                yield _Letter(_ACROSS[shape].mean(), _DOWN[shape].mean(), bool(is_hollow))
