"""Notice a card whose indices are both covered, by the ink that sticks out from under another."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture, Pyramid
from companion.vision.geometry import CENTRE, Matrix, Points, card_to_picture, depth_inside, project, width_of
from companion.vision.reading import Reading, SeenCard

Mask = NDArray[np.uint8]

# Each card's surroundings are looked at from overhead, at this many pixels to a card width and this many widths across.
_CARD_PX, _ACROSS = 80, 4
_VIEW = (_CARD_PX * _ACROSS,) * 2
# In square card widths: from a good part of a corner to all the ink that a card has.
_LEAST_INK, _MOST_INK = 0.035, 0.9
_STRAIGHT_EDGE, _SAME_INK = 0.28, 0.2
_CONFIDENCE = 0.6


def find_hidden(picture: Picture, reading: Reading) -> list[SeenCard]:
    """Cards with no name, each outlined like the one that it lies under. Patches close together count as one."""
    pyramid, hidden = Pyramid(picture), list[SeenCard]()
    outlines = [*(seen.corners for seen in reading.cards), *reading.backs]
    for upper in (seen.corners for seen in reading.cards if seen.sure and len(seen.keypoints) == 2):
        for spot in _ink_beside(pyramid, upper, outlines):
            if all(depth_inside(other.corners, spot) < -width_of(upper) for other in hidden):
                corners = upper + 0.6 * (spot - upper.mean(axis=0))
                hidden.append(SeenCard(card=None, confidence=_CONFIDENCE, corners=corners))
    return hidden


def _ink_beside(pyramid: Pyramid, card: Points, outlines: Sequence[Points]) -> Iterator[Points]:
    """The middles of patches that have paper all round, lie against this card, and are no part of any outline."""
    view, to_picture = _from_overhead(pyramid, card)
    to_view = np.linalg.inv(to_picture)
    own, known = (_filled([project(to_view, corners) for corners in each]) for each in ([card], outlines))
    beside, is_free = cv2.dilate(own, _disc(_CARD_PX // 8)) > 0, cv2.dilate(known, _disc(_CARD_PX // 12)) == 0
    light = view / np.maximum(np.percentile(view[own > 0], 92, axis=0), 1)
    most, least = np.maximum.reduce(cv2.split(light)), np.minimum.reduce(cv2.split(light))
    is_paper = (least > 0.62) & (least > 0.72 * most)
    is_ink = cv2.morphologyEx(((least < 0.6 * most) | (most < 0.35)).astype(np.uint8), cv2.MORPH_OPEN, _disc(1))
    _, numbers, figures, _ = cv2.connectedComponentsWithStats(is_ink)
    areas = figures[:, cv2.CC_STAT_AREA] / _CARD_PX**2
    patches = {n: numbers == n for n in np.flatnonzero((areas > _LEAST_INK / 3) & (areas < _MOST_INK)) if n}
    apart = [light[patch].mean(axis=0) for patch in patches.values() if is_free[patch].all()]
    for number, patch in patches.items():
        is_cut = patch[[0, -1]].any() or patch[:, [0, -1]].any()
        if areas[number] < _LEAST_INK or is_cut or not beside[patch].any() or known[patch].mean() > 0.25:
            continue
        # The same ink away from the cards is the cloth's pattern, or a keyboard.
        if sum(np.abs(ink - light[patch].mean(axis=0)).max() < _SAME_INK for ink in apart) > 1:
            continue
        mask = patch.astype(np.uint8)
        rim = cv2.dilate(mask, _disc(3)) > cv2.dilate(mask, _disc(1))
        is_even = light[cv2.erode(mask, _disc(1)) > 0].std(axis=0).max() < 0.12
        # The table between three cards has paper all round too, but all of it is theirs.
        if is_paper[rim].mean() > 0.8 and is_free[rim].mean() > 0.3 and is_even and _has_free_edge(mask, is_free):
            yield project(to_picture, np.argwhere(patch).mean(axis=0)[::-1])


def _from_overhead(pyramid: Pyramid, card: Points) -> tuple[Picture, Matrix]:
    """The card upright amid its surroundings, and the map from that view to the picture."""
    halvings = max(0, math.floor(math.log2(max(width_of(card), 1) / _CARD_PX)))
    left, top = CENTRE - _ACROSS / 2
    # A parallelogram, since the perspective of one small outline is too uncertain to be carried this far.
    signs = np.array([[1], [-1], [1], [-1]])
    even = card - signs * (signs * card).mean(axis=0)
    to_picture = card_to_picture(even) @ np.array([[1 / _CARD_PX, 0, left], [0, 1 / _CARD_PX, top], [0, 0, 1]])
    level, flags = pyramid.level(halvings), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpAffine(level, to_picture[:2] / 2**halvings, _VIEW, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(view, np.uint8), to_picture


def _has_free_edge(patch: Mask, is_free: NDArray[np.bool_]) -> bool:
    """A card's ink ends in a straight line along its border, which a token or a printed flower does not."""
    contour = cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0]
    points = cv2.approxPolyDP(contour, 1.3, True).reshape(-1, 2)
    return any(
        math.dist(start, end) > _STRAIGHT_EDGE * _CARD_PX and is_free[tuple((start + end)[::-1] // 2)]
        for start, end in zip(points, np.roll(points, 1, axis=0), strict=True)
    )


def _filled(outlines: Sequence[Points]) -> Mask:
    mask = np.zeros(_VIEW, np.uint8)
    for corners in outlines:
        cv2.fillConvexPoly(mask, corners.round().astype(np.int32), 1)
    return mask


def _disc(radius: int) -> Mask:
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2), np.uint8)
