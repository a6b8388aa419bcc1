"""Leave out the cards that are printed on a box, whatever the lid's design and whether its logo shows.

The detector and the reader see one corner at a time, and a printed corner is as good as a real one. So a third model,
the lid finder, looks at all that is round a card: a lid's colour and lettering, an edge that cuts the card off, a drawn
outline. To its odds are added those of the cards that overlap it, and its size beside the real cards.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture, Pyramid
from companion.vision.geometry import Matrix, Points, axes_of, longest_stretch
from companion.vision.networks import Network
from companion.vision.reading import SeenCard

Flags = NDArray[np.bool_]

VIEW_PX = 64
# In card widths: the side of the view, and its middle as seen from the card's centre, towards the index that shows.
SPAN, _MIDDLE = 2.8, np.array([-0.05, -0.2])
_OVERLAPPING = 1.1
# Odds of print are logarithms. From these a card is surely real, and surely printed; a neighbour says at most the last.
_REAL, _PRINTED, _SUREST = -3, 5, 8
# Sizes are judged by the cards whose odds come this near the most real card's.
_NEARLY = 0.55
# What its width, as a share of the nearest real card's, adds to the odds of a card with one index, and with both.
_SIZES, _CUT_SAYS, _WHOLE_SAYS = (0.7, 0.88, 0.95, 1.05, 1.25), (6, 3.5, -1, -1, 3), (6, 3.5, -4, -4, -2)
# A neighbour whose width differs by this share has little say, and one that is this small can be no real card.
_UNLIKE, _TOO_SMALL = 0.25, 0.8
# A lid reaches this many card widths from a card that is surely printed on it.
_LID_REACH, _LID_SAYS = 2.5, 3
# Too low to be counted, and high enough to be asked about.
_WORTH_ASKING = 0.35


def surroundings(pyramid: Pyramid, centre: Points, axes: Matrix) -> Picture:
    """A card upright amid what lies round it, brightened so that its paper is white. Training shares this code."""
    view = pyramid.upright(centre + axes @ _MIDDLE, axes, SPAN, VIEW_PX, cv2.BORDER_CONSTANT)
    quarter = VIEW_PX // 4
    paper = np.maximum(view[quarter:-quarter, quarter:-quarter].max(axis=0).max(axis=0), 30)
    return np.asarray(cv2.transform(view, np.diag(235 / paper)), np.uint8)


def without_print(
    finder: Network, pyramid: Pyramid, shift: Points, cards: Sequence[SeenCard], quick: bool
) -> list[SeenCard]:
    """Printed cards are dropped, and those that may be are made unsure. They lie at a `shift` in the pyramid.

    A lid's edge cuts its cards off, while the top card of a real hand or pile shows both indices. So cards that lie
    with such a one are never dropped, unless it is clearly too small. If `quick`, they are not even looked at.
    Nor is a card dropped for its size or its neighbours alone.
    """
    is_whole = np.array([len(seen.keypoints) == 2 for seen in cards], bool)
    if not cards or (quick and is_whole.all()):
        return list(cards)
    centres = np.mean([seen.corners for seen in cards], axis=1) + shift
    axes = np.array([axes_of(seen.corners) for seen in cards])
    gaps = np.linalg.norm((centres - centres[:, None]) @ np.linalg.inv(axes).swapaxes(1, 2), axis=2)
    np.fill_diagonal(gaps, np.inf)
    near = np.maximum(gaps, gaps.T) < _OVERLAPPING
    asked, looks = ~(quick & _lying_with(is_whole, near)), np.full(len(cards), -float(_SUREST))
    if not asked.any():
        return list(cards)
    views = [surroundings(pyramid, *card) for card in zip(centres[asked], axes[asked], strict=True)]
    looks[asked] = finder.run(np.stack(views))[:, 0]

    widths = np.array([longest_stretch(each) for each in axes])
    sizes = _sizes(widths, gaps, (looks < min(_REAL, _NEARLY * looks.min())) & [seen.sure for seen in cards])
    by_size = np.where(is_whole, np.interp(sizes, _SIZES, _WHOLE_SAYS), np.interp(sizes, _SIZES, _CUT_SAYS))
    odds = looks + asked * by_size
    alike = near * np.exp(-((np.log(widths / widths[:, None]) / _UNLIKE) ** 2))
    odds += alike @ odds.clip(-_SUREST, _SUREST) / np.maximum(alike.sum(axis=1), 1)
    odds += asked * _LID_SAYS * ((gaps < _LID_REACH) @ (odds > _PRINTED))

    is_dropped = (looks > 0) & (odds > _PRINTED) & ~_lying_with(is_whole & (sizes > _TOO_SMALL), near)
    most = np.maximum(1 / (1 + np.exp(odds)), _WORTH_ASKING).tolist()
    return [
        seen if odds[place] < _REAL else replace(seen, confidence=min(seen.confidence, most[place]))
        for place, seen in enumerate(cards)
        if not is_dropped[place]
    ]


def _sizes(widths: Points, gaps: Points, is_real: Flags) -> Points:
    """Each card's width as a share of the nearest other real card's, or 1 if there is none."""
    to_real = np.where(is_real, gaps, np.inf)
    return np.where(to_real.min(axis=1) < np.inf, widths / widths[to_real.argmin(axis=1)], 1)


def _lying_with(these: Flags, near: Flags) -> Flags:
    """These cards, and all that are joined to them by a chain of overlaps."""
    while (more := these | near @ these).sum() > these.sum():
        these = more
    return these
