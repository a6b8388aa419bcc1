"""Draw an arm and its shadow."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.render.surfaces import Picture
from companion.vision.geometry import Matrix, Points, project

# Half widths in card widths, by distance back from the fingertips.
_PROFILE = np.array([(0.75, 0.5), (1.3, 0.55), (1.9, 0.38), (4.0, 0.52), (14.0, 0.62)])
_FINGERS = ((-0.38, 0.25), (-0.13, 0.0), (0.13, 0.03), (0.38, 0.2))
_SHADOW_FALLS = np.array([0.22, 0.3])


def draw_arm(
    picture: Picture, view: Matrix, shoulder: Sequence[float], hand: Sequence[float], skin_bgr: tuple[int, int, int]
) -> None:
    """`shoulder` and `hand` are on the table, in card widths."""
    tip = np.array(hand)
    length = float(np.linalg.norm(np.array(shoulder) - tip))
    back = (np.array(shoulder) - tip) / max(length, 1e-6)
    across = np.array([-back[1], back[0]])
    distances = np.minimum(_PROFILE[:, :1], length + 1.5)
    middle, half = tip + distances * back, _PROFILE[:, 1:] * across
    shapes = [np.vstack([middle + half, (middle - half)[::-1]])]
    for side, shorter in _FINGERS:
        finger = np.array([(shorter - 0.1, 0.06), (shorter, 0.11), (0.9, 0.13)])
        centres, halves = tip + finger[:, :1] * back + side * across, finger[:, 1:] * across
        shapes.append(np.vstack([centres + halves, (centres - halves)[::-1]]))
    _darken(picture, _pixels(view, shapes[0] + _SHADOW_FALLS))
    for shape in shapes:
        cv2.fillPoly(picture, [_pixels(view, shape)], skin_bgr)
    crease = tuple(round(0.7 * channel) for channel in skin_bgr)
    cv2.polylines(picture, [_pixels(view, shape) for shape in shapes], False, crease, 1, cv2.LINE_AA)


def _pixels(view: Matrix, points: Points) -> np.ndarray:
    return project(view, points).round().astype(np.int32)


def _darken(picture: Picture, outline: np.ndarray) -> None:
    left, top = np.maximum(outline.min(axis=0), 0)
    right, bottom = np.maximum(outline.max(axis=0), 0)
    patch = picture[top:bottom, left:right]
    if patch.size:
        mask = cv2.fillPoly(np.zeros(patch.shape[:2], np.uint8), [outline - (left, top)], 1)
        patch[:] = cv2.copyTo(cv2.convertScaleAbs(patch, alpha=0.78), mask, patch.copy())
