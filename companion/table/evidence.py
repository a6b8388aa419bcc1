"""Look closely at a pile before and after a visit, for cards that show too little to be read."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture
from companion.vision.geometry import CARD_HEIGHT, CENTRE, Points, card_to_picture, project, within

_STEP = 0.03
_AROUND = np.array([(x, y) for x in np.arange(-0.24, 1.25, _STEP) for y in np.arange(-0.24, CARD_HEIGHT + 0.25, _STEP)])
_OUTSIDE_BY = (np.abs(_AROUND - CENTRE) - CENTRE).max(axis=1)
_FACE = _AROUND[_OUTSIDE_BY < -0.015]
# Outlines are measured to within a few hundredths of a card's width.
_SLACK = 0.045
_RING = _AROUND[_OUTSIDE_BY > _SLACK + 0.01]


class Comparison:
    """Two pictures of one pile, allowing for a change of light between them."""

    def __init__(self, before: Picture, now: Picture) -> None:
        self._before, self._now = before, now

    def still_there(self, corners: Points, above: Sequence[Points]) -> bool | None:
        """Whether a card still shows where it lay, beside the cards `above` it. None if too little could show."""
        to_picture = card_to_picture(corners)
        face, ring = (self._clear_of(project(to_picture, points), above) for points in (_FACE, _RING))
        if len(face) < 22:
            return None
        before, now, paper = self._colours(face, ring)
        same = np.abs(now - before).max(axis=1) < 0.3 * paper
        if len(ring):
            # On a white cloth, a white border that has gone looks the same as one that has stayed.
            telling = np.abs(before - np.median(_sample(self._before, ring), axis=0)).max(axis=1) > 0.3 * paper
            if telling.sum() < 16:
                return None
            same = same[telling]
        return bool(same.mean() > 0.55)

    def hides_another(self, corners: Points, known: Sequence[Points]) -> bool:
        """Whether more has appeared around a new card than its own outline, and `known` outlines, explain."""
        ring = self._clear_of(project(card_to_picture(corners), _RING), known)
        if len(ring) < 50:
            return False
        before, now, paper = self._colours(ring, ring)
        # Only what has grown brighter counts, since a shadow is no card.
        return bool(((now - before).max(axis=1) > 0.28 * paper).sum() > 26)

    def _clear_of(self, points: Points, outlines: Sequence[Points]) -> Points:
        clear = ((points >= 0) & (points < np.array(self._now.shape[1::-1]) - 1)).all(axis=1)
        for corners in outlines:
            clear &= ~within(corners, points, -_SLACK)
        return np.asarray(points[clear])

    def _colours(self, points: Points, table: Points) -> tuple[Points, Points, float]:
        """The points before and now in one light, and how bright a card's paper is in it."""
        gain = np.ones(3)
        if len(table) > 30:
            gain = np.median((_sample(self._before, table) + 6) / (_sample(self._now, table) + 6), axis=0)
        low, high = np.maximum(points.min(axis=0) - 20, 0).astype(int), (points.max(axis=0) + 20).astype(int)
        paper = float(np.percentile(self._before[low[1] : high[1] : 3, low[0] : high[0] : 3], 98))
        return _sample(self._before, points), _sample(self._now, points) * gain, max(paper, 60)


def shifted(picture: Picture, shift: Points) -> Picture:
    """A remembered picture as it would look after the camera was bumped."""
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    return np.asarray(cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), np.uint8)


def _sample(picture: Picture, points: Points) -> NDArray[np.float64]:
    x, y = np.round(points).astype(int).T
    return np.asarray(picture[y, x], np.float64)
