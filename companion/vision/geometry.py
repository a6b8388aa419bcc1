"""A card's shape, and the arithmetic of points in a picture.

On a card, lengths are in card widths from the top left corner, with y running down.
"""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Matrix = NDArray[np.float64]

CARD_HEIGHT = 1.544
CENTRE = np.array([0.5, CARD_HEIGHT / 2])
OUTLINE = np.array([(0, 0), (1, 0), (1, CARD_HEIGHT), (0, CARD_HEIGHT)])
HALF_TURN = np.array([[-1, 0, 1], [0, -1, CARD_HEIGHT], [0, 0, 1]])

# The detector's keypoints are the index and then these. Three points would do from overhead; the fourth
# steadies the shape of a slanted card.
KEYPOINT_NAMES = ("index", "centre", "near corner", "far corner", "side")
LANDMARKS = np.array([CENTRE, (0, 0), (1, 0), (0, CARD_HEIGHT / 2)])
# In card widths: the discs that the detector's boxes lie round, at an index and in the middle of a back.
INDEX_BOX, BACK_BOX = 0.34, 0.6
_FIT = np.linalg.pinv(np.c_[LANDMARKS, np.ones(len(LANDMARKS))])
_ACROSS_AND_DOWN = np.array([(-1, 1, 1, -1), np.array([-1, -1, 1, 1]) / CARD_HEIGHT]) / 2


def project(matrix: NDArray[np.floating[Any]], points: Points) -> Points:
    """Apply a 3x3 transform to one point or to many."""
    if not np.size(points):
        return points
    flat = np.asarray(points, float).reshape(1, -1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, matrix), float).reshape(np.shape(points))


def fit_card(landmarks: Points) -> Matrix:
    """The affine map from a card to the picture that best explains where its `LANDMARKS` were seen.

    Given the landmarks of many cards, it returns as many maps.
    """
    matrix = np.zeros((*landmarks.shape[:-2], 3, 3))
    matrix[..., :2, :] = np.swapaxes(_FIT @ landmarks, -1, -2)
    matrix[..., 2, 2] = 1
    return matrix


def longest_stretch(matrix: Matrix) -> float:
    """The spectral norm of a 2x2 matrix. numpy's goes through an SVD, which is slow for so small a job."""
    (a, b), (c, d) = matrix.tolist()
    return (math.hypot(a + d, b - c) + math.hypot(a - d, b + c)) / 2


def width_of(corners: Points) -> float:
    """A card's width in pixels as it would be without foreshortening."""
    return longest_stretch(_ACROSS_AND_DOWN @ corners)


def axes_of(corners: Points) -> Matrix:
    """Its columns are the steps in the picture of one card width across a card and down it."""
    return np.asarray((_ACROSS_AND_DOWN @ corners).T)


def flattening(outlines: Sequence[Points]) -> Matrix:
    """The 2x2 map from the picture to card widths as from overhead, judged from cards that lie on the table."""
    spread = np.median([axes @ axes.T for axes in map(axes_of, outlines)], axis=0)
    sizes, directions = np.linalg.eigh(spread)
    return np.asarray(directions / np.sqrt(np.maximum(sizes, 1e-6)) @ directions.T)


def depth_inside(corners: Points, point: Points) -> float:
    """Pixels from a point to the nearest edge of an outline: negative outside it."""
    return float(cv2.pointPolygonTest(corners.astype(np.float32), (float(point[0]), float(point[1])), True))


def area(corners: Points) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def overlap(first: Points, second: Points) -> float:
    """The share of the smaller of two convex outlines that lies within the other."""
    shared, _ = cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))
    return float(shared) / max(min(area(first), area(second)), 1e-6) if shared > 0 else 0.0


def card_to_picture(corners: Points) -> Matrix:
    """The map from a card to the picture in which it has these corners."""
    return np.asarray(cv2.getPerspectiveTransform(OUTLINE.astype(np.float32), corners.astype(np.float32)), float)


def on_card(corners: Points, points: Points) -> Points:
    """Where points of the picture lie on a card, in card widths."""
    return project(np.asarray(cv2.invert(card_to_picture(corners))[1], float), points)


def within(corners: Points, points: Points, margin: float = 0) -> NDArray[np.bool_]:
    """Which points lie more than `margin` card widths inside an outline."""
    x, y = on_card(corners, points).T
    return np.asarray((x > margin) & (x < 1 - margin) & (y > margin) & (y < CARD_HEIGHT - margin))


def moved_by(first: Points, second: Points) -> float:
    """How far a card's corners are from where they were, in card widths, whichever end each outline starts at."""
    gaps = [np.linalg.norm(first - np.roll(second, turn, axis=0), axis=1).mean() for turn in (0, 2)]
    return float(min(gaps)) / width_of(first)
