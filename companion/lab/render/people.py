"""What shows of the players besides their arms: bodies at the picture's edge, and a hand of cards held up."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from companion.artwork.styles import hsv
from companion.game.cards import Card
from companion.lab.render import layouts
from companion.lab.render.arms import Bgr, Spot
from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import Picture
from companion.lab.render.sway import Wander
from companion.lab.render.tabletop import Tabletop
from companion.vision.geometry import Points


class Body:
    """Shoulders and a head that sway. `at_px` is the chest, `outward` points away from the table."""

    def __init__(
        self, at_px: Points, outward: Points, card_px: float, skin_bgr: Bgr, shirt_bgr: Bgr, rng: Random
    ) -> None:
        self._at, self._outward, self._card_px = at_px, outward, card_px
        self._skin, self._shirt = skin_bgr, shirt_bgr
        self._hair = hsv(rng.uniform(15, 40), rng.uniform(0.1, 0.7), rng.uniform(0.08, 0.6))[::-1]
        self._lean, self._sway, self._nod = (Wander(rng, period_s) for period_s in (6, 5, 2.5))

    def draw(self, picture: Picture, time: float) -> None:
        along = np.array([-self._outward[1], self._outward[0]])
        degrees, lean, sway = math.degrees(math.atan2(along[1], along[0])), self._lean(time), self._sway(time)
        head = sway + 0.3 * self._nod(time)
        for out, aside, axes, colour in (
            (1.2 + 0.2 * lean, 0.5 * sway, (3.2, 1.7), self._shirt),
            (0.85 + 0.3 * lean, head, (1.0, 1.3), self._skin),
            (1.1 + 0.3 * lean, head, (1.15, 1.3), self._hair),
        ):
            x, y = self._at + (out * self._outward + aside * along) * self._card_px
            size = (2 * axes[0] * self._card_px, 2 * axes[1] * self._card_px)
            cv2.ellipse(picture, ((x, y), size, degrees), colour, -1)


class HeldHand:
    """A fan that rises into the picture from `edge_px` on its lower edge, sways, and sinks out again.

    It is nearer the camera than the table, so its cards look larger.
    """

    def __init__(self, table: Tabletop, edge_px: Spot, card_px: float, skin_bgr: Bgr, rng: Random) -> None:
        self._table, self._edge, self._skin, self._rng = table, edge_px, skin_bgr, rng
        self._card_px = card_px * rng.uniform(1.05, 1.3)
        self._rise, self._sway, self._bob = Wander(rng, 14), Wander(rng, 4), Wander(rng, 2)
        self._cards: Sequence[Card] = ()
        self._fan: Picture = np.zeros((0, 0, 3), np.uint8)
        self._mask: Picture = np.zeros((0, 0), np.uint8)

    def hold(self, cards: Sequence[Card]) -> None:
        if list(cards[:8]) == self._cards:
            return
        self._cards, scale = list(cards[:8]), self._card_px
        scene = Scene(np.full((round(3.2 * scale), round(5.4 * scale), 3), 128, np.uint8))
        place = np.diag([scale, scale, 1]) @ layouts.move(2.7, 1.1, self._rng.uniform(-12, 12))
        self._fan, self._mask = scene.picture, np.zeros(scene.picture.shape[:2], np.uint8)
        for card, pose in zip(self._cards, layouts.fan(self._rng, len(self._cards)), strict=True):
            scene.lay(self._table.face(card), place @ pose)
            cv2.fillConvexPoly(self._mask, scene.cards[-1].corners.round().astype(np.int32), 1)
        for x, y, width, height in ((2.75, 2.5, 1.2, 1.5), (2.65, 1.75, 0.36, 0.9)):
            part = ((x * scale, y * scale), (width * scale, height * scale), -15)
            cv2.ellipse(self._fan, part, self._skin, -1)
            cv2.ellipse(self._mask, part, 1, -1)

    def draw(self, picture: Picture, time: float) -> None:
        risen = min(1.0, 0.7 + 2.5 * self._rise(time))
        if not self._cards or risen <= 0:
            return
        left = round(self._edge[0] + (0.35 * self._sway(time) - 2.7) * self._card_px)
        top = round(self._edge[1] - risen * (1.55 + 0.1 * self._bob(time)) * self._card_px)
        patch = picture[top : top + self._fan.shape[0], max(left, 0) : left + self._fan.shape[1]]
        if patch.size:
            part = np.s_[: patch.shape[0], max(-left, 0) : max(-left, 0) + patch.shape[1]]
            cv2.copyTo(self._fan[part], self._mask[part], patch)
