"""Draw an arm, its sleeve, its shadow and the cards that it carries."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import Picture
from companion.lab.render.tabletop import Lying, Tabletop
from companion.vision.geometry import Matrix, Points, project

Spot = tuple[float, float]
Bgr = tuple[int, int, int]

# Half widths in card widths, by distance back from the fingertips.
_PROFILE = np.array([(0.75, 0.5), (1.3, 0.55), (1.9, 0.38), (4.0, 0.52), (14.0, 0.62), (24.0, 0.62)])
_SLEEVE = np.array([(1.9, 0.5), (2.4, 0.55), (2.7, 0.72), (5.0, 0.85), (24.0, 0.9)])
_STRIPES = np.arange(1.9, 14, 0.9)
_FINGERS = ((-0.38, 0.25), (-0.13, 0.0), (0.13, 0.03), (0.38, 0.2))
_SHADOW_FALLS = np.array([0.22, 0.3])


@dataclass(frozen=True)
class Arm:
    """An arm at one moment, in card widths on the table. `sleeve_bgr` is the cloth and its stripes."""

    shoulder: Spot
    hand: Spot
    skin_bgr: Bgr
    sleeve_bgr: tuple[Bgr, Bgr] | None = None
    carried: Sequence[Lying] = ()
    widths_a_second: Spot = (0, 0)

    def distance(self, spot: Spot) -> float:
        """From a spot to the line down the middle of the arm."""
        hand = complex(*self.hand)
        back, offset = complex(*self.shoulder) - hand, complex(*spot) - hand
        return abs(offset - back * min(1, max(0, (offset / (back or 1)).real)))


def draw_arm(scene: Scene, table: Tabletop, arm: Arm, shutter_s: float = 0) -> None:
    picture, view, tip = scene.picture, table.view, np.array(arm.hand)
    length = float(np.linalg.norm(arm.shoulder - tip))
    back = (arm.shoulder - tip) / max(length, 1e-6)
    across = np.array([-back[1], back[0]])

    def limb(profile: Points, aside: float = 0) -> Points:
        middle = tip + np.minimum(profile[:, :1], length + 1.5) * back + aside * across
        half = profile[:, 1:] * across
        return np.vstack([middle + half, (middle - half)[::-1]])

    fingers = [limb(np.array([(short - 0.1, 0.06), (short, 0.11), (0.9, 0.13)]), side) for side, short in _FINGERS]
    skin = [_pixels(view, shape) for shape in [limb(_PROFILE), *fingers]]
    _darken(picture, _pixels(view, limb(_PROFILE) + _SHADOW_FALLS))
    smear_px = np.abs(project(view, tip + np.array(arm.widths_a_second) * shutter_s) - project(view, tip))
    box = beneath = None
    if smear_px.max() > 2:
        held = [(card.x + side, card.y + end) for card in arm.carried for side in (-1, 1) for end in (-1, 1)]
        reached = _pixels(view, np.vstack([limb(_SLEEVE), *fingers, *held]))
        box = _box(reached, round(smear_px.max() / 2))
        beneath = picture[box].copy()
    for card in arm.carried:
        table.lay(scene, card)
    for shape in skin:
        cv2.fillPoly(picture, [shape], arm.skin_bgr)
    cv2.polylines(picture, skin, False, tuple(round(0.7 * channel) for channel in arm.skin_bgr), 1, cv2.LINE_AA)
    if arm.sleeve_bgr:
        cv2.fillPoly(picture, [_pixels(view, limb(_SLEEVE))], arm.sleeve_bgr[0])
        for start in _STRIPES[length > _STRIPES]:
            ends = np.array([start, start + 0.28])
            stripe = limb(np.c_[ends, np.interp(ends, *_SLEEVE.T)])
            cv2.fillConvexPoly(picture, _pixels(view, stripe), arm.sleeve_bgr[1])
    if box and beneath is not None and beneath.size:
        picture[box] = _smear(picture[box], beneath, (int(smear_px[0]) | 1, int(smear_px[1]) | 1))


def _pixels(view: Matrix, points: Points) -> np.ndarray:
    return project(view, points).round().astype(np.int32)


def _box(outline: np.ndarray, margin_px: int = 0) -> tuple[slice, slice]:
    left, top = np.maximum(outline.min(axis=0) - margin_px, 0)
    right, bottom = np.maximum(outline.max(axis=0) + margin_px, 0)
    return np.s_[top:bottom, left:right]


def _darken(picture: Picture, outline: np.ndarray) -> None:
    rows, columns = box = _box(outline)
    if (patch := picture[box]).size:
        mask = cv2.fillPoly(np.zeros(patch.shape[:2], np.uint8), [outline - (columns.start, rows.start)], 1)
        cv2.copyTo(cv2.convertScaleAbs(patch, alpha=0.78), mask, patch)


def _smear(drawn: Picture, beneath: Picture, size_px: tuple[int, int]) -> Picture:
    """Blur what has been drawn, and leave what lies beneath it sharp."""
    bare = cv2.cvtColor(cv2.inRange(cv2.absdiff(drawn, beneath), (0, 0, 0), (0, 0, 0)), cv2.COLOR_GRAY2BGR)
    showing = cv2.multiply(beneath, cv2.blur(bare, size_px), scale=1 / 255)
    return np.asarray(cv2.add(cv2.blur(cv2.subtract(drawn, bare), size_px), showing), np.uint8)
