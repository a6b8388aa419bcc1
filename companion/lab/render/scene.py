"""Put cards and fingers into a picture, and keep track of what can still be seen."""

import math
from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np

from companion.artwork.faces import Face
from companion.artwork.styles import hsv
from companion.lab.render.surfaces import Picture
from companion.vision.geometry import (
    CARD_HEIGHT,
    CENTRE,
    HALF_TURN,
    LANDMARKS,
    OUTLINE,
    Matrix,
    Points,
    project,
    width_of,
)

_NOT_A_CARD = 0
_HALF_CARD = np.vstack([LANDMARKS, (1, CARD_HEIGHT / 2), (0.2, 0.21)])


@dataclass(frozen=True, eq=False)
class Bend:
    """A card that bows in the hand: how far its long edges, and its ends, seem to have moved, in card widths."""

    edges: Points
    ends: Points

    def moved(self, points: Points) -> Points:
        out = ((points - CENTRE) / CENTRE) ** 2
        return np.asarray(points + out[..., :1] * self.edges + out[..., 1:] * self.ends)

    def flat(self, points: Points) -> Points:
        """The points of the card that show at `points`."""
        guess = points
        for _ in range(3):
            on_card = np.clip(guess, 0, 2 * CENTRE)
            guess = points + on_card - self.moved(on_card)
        return guess

    def light(self, points: Points) -> Points:
        """One side turns towards the lamp and the other away."""
        return np.asarray(np.clip(0.92 + (points[..., 0] - 0.5) * 4 * self.edges[0], 0.6, 1))

    def near(self, end: Matrix) -> Matrix:
        """The map of a flat card that fits the half of this one which `end` turns to the top."""
        return np.asarray(cv2.findHomography(_HALF_CARD, self.moved(project(end, _HALF_CARD)))[0])


def random_bend(rng: Random) -> Bend:
    """The paper rises towards the camera, which sees that rise from one side."""
    aside = np.array([rng.uniform(-1, 1), rng.uniform(-1, 1)])
    return Bend(aside * rng.uniform(0.03, 0.1), aside * rng.uniform(-0.12, 0.12))


@dataclass(frozen=True)
class LaidCard:
    """A face in a scene. `to_picture` maps card widths to pixels."""

    face: Face
    to_picture: Matrix
    layer: int
    bend: Bend | None = None

    @property
    def corners(self) -> Points:
        return project(self.to_picture, OUTLINE)

    @property
    def centre(self) -> Points:
        return project(self.to_picture, CENTRE)

    @cached_property
    def ends(self) -> tuple[Matrix, Matrix]:
        """The card as seen from each of its two indices."""
        if self.bend:
            return self.to_picture @ self.bend.near(np.eye(3)), self.to_picture @ self.bend.near(HALF_TURN)
        return self.to_picture, self.to_picture @ HALF_TURN


class Scene:
    """A picture under construction, in BGR, and its ground truth."""

    def __init__(self, background: Picture) -> None:
        self.picture = background.copy()
        self.cards: list[LaidCard] = []
        self._top_layer = np.full(background.shape[:2], _NOT_A_CARD, np.uint8)

    def lay(self, face: Face, to_picture: Matrix, shadow: float = 0.25, bend: Bend | None = None) -> None:
        """Lay a card on top of all that is there."""
        card = LaidCard(face, to_picture, len(self.cards) + 1, bend)
        rim = 4 + (round(0.3 * width_of(card.corners)) if bend else 0)
        left, top = np.maximum(np.floor(card.corners.min(axis=0)).astype(int) - rim, 0)
        right, bottom = np.minimum(np.ceil(card.corners.max(axis=0)).astype(int) + rim + 1, self._top_layer.shape[::-1])
        if right - left < 2 or bottom - top < 2:
            return
        self.cards.append(card)
        # Shrink first: a warp alone would alias.
        height, width = face.pixels_bgra.shape[:2]
        shrink = min(1.0, 1.3 * width_of(card.corners) / width)
        size = (max(2, round(width * shrink)), max(2, round(height * shrink)))
        pixels = cv2.resize(face.pixels_bgra, size, interpolation=cv2.INTER_AREA)
        pixels = cv2.copyMakeBorder(pixels, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        pixels[[0, -1], :, 3] = pixels[:, [0, -1], 3] = 0
        step_x, step_y = OUTLINE[2] / size
        to_card = np.array([[step_x, 0, -step_x / 2], [0, step_y, -step_y / 2], [0, 0, 1]])
        to_patch, patch_size = (
            np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ to_picture,
            (right - left, bottom - top),
        )
        if bend:
            on_card = bend.flat(project(np.linalg.inv(to_patch), np.indices(patch_size, float).T))
            source = project(np.linalg.inv(to_card), on_card).astype(np.float32)
            patch = cv2.remap(pixels, source[..., 0], source[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            patch[..., :3] = patch[..., :3] * bend.light(on_card)[..., None]
        else:
            patch = cv2.warpPerspective(pixels, to_patch @ to_card, patch_size, borderMode=cv2.BORDER_REPLICATE)
        alpha = patch[..., 3].astype(np.float32) / 255
        beneath = self.picture[top:bottom, left:right]
        lit = (1 - alpha) * (1 - 2 * shadow * cv2.GaussianBlur(alpha, (0, 0), 1.2))
        beneath[:] = patch[..., :3] * alpha[..., None] + beneath * np.maximum(lit, 0)[..., None]
        self._top_layer[top:bottom, left:right][alpha > 0.5] = card.layer

    def add_fingers(self, rng: Random, tip: Points, card_width_px: float) -> None:
        """Reach in from a random side with one to four fingers, the first ending at `tip`."""
        angle, thickness = rng.uniform(0, 2 * math.pi), max(3, round(card_width_px * rng.uniform(0.22, 0.36)))
        along, across = np.array([math.cos(angle), math.sin(angle)]), np.array([-math.sin(angle), math.cos(angle)])
        skin = np.array(hsv(rng.uniform(8, 30), rng.uniform(0.22, 0.6), rng.uniform(0.3, 0.95))[::-1], float)
        for finger in range(rng.choice([1, 1, 1, 2, 4])):
            start = tip + across * finger * thickness + along * rng.uniform(0, finger * thickness / 2)
            x, y = (round(value) for value in start)
            far_x, far_y = (round(value) for value in start + along * card_width_px * rng.uniform(1, 3))
            cv2.line(self._top_layer, (x, y), (far_x, far_y), _NOT_A_CARD, thickness)
            for share, light in ((1, 0.7), (0.8, 0.87), (0.5, 1.0)):
                width = max(1, round(thickness * share))
                cv2.line(self.picture, (x, y), (far_x, far_y), tuple(skin * light), width, cv2.LINE_AA)
            if rng.random() < 0.5:
                axes = (thickness * 2 // 5, thickness // 3)
                nail = tuple(skin * 0.7 + 70)
                cv2.ellipse(self.picture, (x, y), axes, math.degrees(angle), 0, 360, nail, -1, cv2.LINE_AA)

    def visible_share(self, card: LaidCard, ink: Points, end: int = 0) -> float:
        """How much of some ink on a card is in the picture and uncovered."""
        if not len(ink):
            return 0.0
        x, y = np.round(project(card.ends[end], ink)).astype(int).T
        height, width = self.picture.shape[:2]
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return float((self._top_layer[y[inside], x[inside]] == card.layer).sum() / len(ink))
