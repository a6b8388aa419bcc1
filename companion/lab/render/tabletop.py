"""The picture of all that lies still on a table. Only the part that has changed is drawn again."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from companion.artwork.faces import Face, draw_back, draw_card
from companion.artwork.styles import Style, hsv
from companion.game.cards import Card
from companion.lab.render import layouts
from companion.lab.render.box import LID_WIDTH, draw_lid
from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import Picture
from companion.vision.geometry import OUTLINE, Matrix, project, width_of

# A card's shadow and the lens's softness reach this far beyond its corners.
_FRINGE_PX = 8


class Lying(NamedTuple):
    """A card at one moment, in card widths. With no `card` it is face down, or it is the box's `lid`."""

    card: Card | None
    x: float
    y: float
    degrees: float
    lid: bool = False


class Tabletop:
    """`view` maps the table, in card widths, to the pixels of `cloth`. `softness_px` is the lens's blur."""

    def __init__(self, cloth: Picture, view: Matrix, style: Style, softness_px: float) -> None:
        self.view, self._cloth, self._style, self._softness_px = view, cloth, style, softness_px
        self.face = cache(self._draw_face)
        self.repaints = 0
        self._lid: Face | None = None
        self._cards: set[Lying] = set()
        self._picture: Picture | None = None

    def picture(self, cards: Sequence[Lying]) -> Picture:
        """With these cards on it, from the bottom up. The array is used again, so do not draw on it."""
        size = np.array(self._cloth.shape[1::-1])
        if self._picture is None:
            self._picture = np.empty_like(self._cloth)
            self._paint(self._picture, cards, np.zeros(2, int), size)
        elif changed := self._cards ^ set(cards):
            corners = np.vstack([project(self._to_picture(card), OUTLINE) for card in changed]).astype(int)
            start, end = np.clip([corners.min(axis=0) - _FRINGE_PX, corners.max(axis=0) + _FRINGE_PX], 0, size)
            if (end > start).all():
                self._paint(self._picture, cards, start, end)
        self._cards = set(cards)
        return self._picture

    def lay(self, scene: Scene, card: Lying) -> None:
        scene.lay(self.face(card.card), self._to_picture(card), shadow=0.2)

    def jolt(self, movement: Matrix) -> None:
        """Move the camera for good."""
        self.view = movement @ self.view
        size = (self._cloth.shape[1], self._cloth.shape[0])
        self._cloth = np.asarray(
            cv2.warpAffine(self._cloth, movement[:2], size, borderMode=cv2.BORDER_REFLECT), np.uint8
        )
        self._picture = None

    def put_mug(self, spot: tuple[float, float], rng: Random) -> None:
        x, y = (round(value) for value in project(self.view, np.array(spot)))
        radius, glaze = 0.6 * width_of(project(self.view @ layouts.pose(*spot), OUTLINE)), rng.uniform(0, 360)
        handle = (x + round(1.35 * radius), y + round(0.3 * radius))
        cv2.line(self._cloth, (x, y), handle, hsv(glaze, 0.5, 0.7), max(1, round(0.3 * radius)), cv2.LINE_AA)
        for share, colour in ((1, hsv(glaze, 0.5, 0.8)), (0.85, (240, 240, 240)), (0.72, (20, 40, 70))):
            cv2.circle(self._cloth, (x, y), round(radius * share), colour, -1, cv2.LINE_AA)
        self._picture = None

    def print_lid(self, rng: Random) -> None:
        self._lid = draw_lid(rng, self._style)

    def _paint(self, picture: Picture, cards: Sequence[Lying], start: np.ndarray, end: np.ndarray) -> None:
        (left, top), (right, bottom) = np.maximum(start - _FRINGE_PX, 0), end + _FRINGE_PX
        scene = Scene(self._cloth[top:bottom, left:right])
        self.repaints += 1
        for card in cards:
            face, shadow = (self._lid, 0.45) if card.lid and self._lid else (self.face(card.card), 0.2)
            scene.lay(face, layouts.move(-left, -top) @ self._to_picture(card), shadow)
        side = 3 if self._softness_px < 0.8 else 5
        soft = cv2.GaussianBlur(scene.picture, (side, side), self._softness_px)
        picture[start[1] : end[1], start[0] : end[0]] = soft[
            start[1] - top : end[1] - top, start[0] - left : end[0] - left
        ]

    def _to_picture(self, card: Lying) -> Matrix:
        width = LID_WIDTH if card.lid else 1
        return self.view @ layouts.move(card.x, card.y, card.degrees) @ np.diag([width, width, 1]) @ layouts.pose(0, 0)

    def _draw_face(self, card: Card | None) -> Face:
        return draw_card(card, self._style) if card else draw_back(style=self._style)
