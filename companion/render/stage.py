"""A table on film: cards, arms and a camera. It knows no game; `simulation` directs it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from companion.game.cards import Card
from companion.render import camera, layouts
from companion.render.arms import draw_arm
from companion.render.faces import Face, draw_back, draw_card
from companion.render.scene import Scene
from companion.render.styles import Style, hsv
from companion.render.surfaces import Picture, Size, noise
from companion.vision.geometry import Points, project
from companion.vision.sources import Frame

Spot = tuple[float, float]
Frames = Iterator[Frame]

_GRAIN_MIDDLE = 32


@dataclass(eq=False)
class Prop:
    """A card on the table, in card widths from the middle of the picture. With no `card` it is face down."""

    card: Card | None
    x: float
    y: float
    degrees: float = 0.0

    @property
    def spot(self) -> Spot:
        return self.x, self.y


@dataclass(frozen=True)
class Seat:
    shoulder: Spot
    skin_bgr: tuple[int, int, int]
    reach_s: float = 0.45
    dwell_s: float = 0.2


@dataclass(frozen=True)
class Stop:
    """A place where a hand pauses, having `brought` some cards, and what it does there."""

    spot: Spot
    act: Callable[[], object] = lambda: None
    brought: Sequence[Prop] = ()


@dataclass(frozen=True, kw_only=True)
class Setting:
    """The room and the camera."""

    cloth: Picture
    style: Style = field(default_factory=Style)
    size: Size = (1280, 720)
    frames_a_second: float = 15
    card_share: float = 0.075  # a card's width, as a share of the picture's
    slant_degrees: float = 20
    lamp_bgr: tuple[float, float, float] = (0.88, 0.93, 0.97)
    flicker: float = 0.01
    grain: float = 2.0


class Stage:
    """`props` lie in order from the bottom up. After changing them from outside, call `redraw`."""

    def __init__(self, setting: Setting, rng: Random) -> None:
        self.setting = setting
        self.time = self.let_go_at = 0.0
        self.props: list[Prop] = []
        self.resting: dict[Seat, Spot] = {}
        self.fidgeting: dict[Seat, Spot] = {}
        self._rng = rng
        self._face = cache(self._draw_face)
        self._cloth = np.asarray(cv2.resize(setting.cloth, setting.size), np.uint8)
        self.view = camera.view(setting.size, setting.card_share * setting.size[0], setting.slant_degrees, 15)
        width, height = setting.size
        # Fresh noise would cost more than all the rest of a frame, so one sheet is cut at random.
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal((height + 32, width + 32, 3), np.float32)
        self._grain = np.clip(grain * setting.grain + _GRAIN_MIDDLE, 0, 255).round().astype(np.uint8)
        self.relight(1.0)

    def redraw(self) -> None:
        scene = Scene(self._cloth)
        for prop in self.props:
            self._lay(scene, prop, prop.x, prop.y)
        self._table = np.asarray(cv2.GaussianBlur(scene.picture, (3, 3), 0.6), np.uint8)
        self._still: Picture | None = None

    def relight(self, brightness: float) -> None:
        shade = np.exp(0.07 * noise(self._rng, self.setting.size, self.setting.size[0] * 0.7))[..., None]
        self._light = np.clip(shade * self.setting.lamp_bgr * brightness * 200, 0, 255).astype(np.uint8)
        self.redraw()

    def bump(self, x_px: float, y_px: float, degrees: float) -> None:
        middle = np.array(self.setting.size) / 2
        jolt = layouts.move(middle[0] + x_px, middle[1] + y_px, degrees) @ layouts.move(*-middle)
        self.view = jolt @ self.view
        cloth = cv2.warpAffine(self._cloth, jolt[:2], self.setting.size, borderMode=cv2.BORDER_REFLECT)
        self._cloth = np.asarray(cloth, np.uint8)
        self.redraw()

    def put_mug(self, spot: Spot) -> None:
        x, y = (round(value) for value in project(self.view, np.array(spot)))
        radius, glaze = round(0.6 * self.setting.card_share * self.setting.size[0]), self._rng.uniform(0, 360)
        for share, colour in ((1, hsv(glaze, 0.5, 0.8)), (0.85, (240, 240, 240)), (0.72, (20, 40, 70))):
            cv2.circle(self._cloth, (x, y), round(radius * share), colour, -1, cv2.LINE_AA)
        self.redraw()

    def wait(self, seconds: float) -> Frames:
        for _ in range(round(seconds * self.setting.frames_a_second)):
            yield self._shoot()

    def reach(self, seat: Seat, stops: Sequence[Stop]) -> Frames:
        """An arm comes in, pauses at each stop, and goes out again."""
        shoulder = np.array([self._rng.gauss(at, 0.35) for at in seat.shoulder])
        elbow = self.resting.pop(seat, None)
        self._still = None
        route = [Stop(_towards(shoulder, stops[0].spot)), *stops, Stop(_towards(shoulder, stops[-1].spot))]
        for start, stop in pairwise(route):
            steps = max(2, round(seat.reach_s * self.setting.frames_a_second))
            for step in range(1, steps + 1):
                ease = (1 - math.cos(math.pi * step / steps)) / 2
                hand = np.array(start.spot) * (1 - ease) + np.array(stop.spot) * ease
                yield self._shoot((seat, tuple(shoulder), tuple(hand)), stop.brought, hand - stop.spot)
            if stop is not route[-1]:
                stop.act()
                self.redraw()
                for _ in range(max(1, round(seat.dwell_s * self.setting.frames_a_second))):
                    yield self._shoot((seat, tuple(shoulder), stop.spot))
                self.let_go_at = self.time
        if elbow:
            self.resting[seat] = elbow
        self._still = None

    def _shoot(
        self, arm: tuple[Seat, Spot, Spot] | None = None, held: Sequence[Prop] = (), offset: Sequence[float] = (0, 0)
    ) -> Frame:
        if arm or self.fidgeting or self._still is None:
            scene = Scene(self._table)
            for prop in held:
                self._lay(scene, prop, prop.x + offset[0], prop.y + offset[1])
            arms = [(seat, seat.shoulder, spot) for seat, spot in self.resting.items()]
            sway = 0.25 * math.sin(7 * self.time)
            arms += [(seat, seat.shoulder, (x + sway, y + sway / 2)) for seat, (x, y) in self.fidgeting.items()]
            for seat, shoulder, hand in [*arms, arm] if arm else arms:
                draw_arm(scene.picture, self.view, shoulder, hand, seat.skin_bgr)
            lit = np.asarray(cv2.multiply(scene.picture, self._light, scale=1 / 200), np.uint8)
            self._still = None if arm or self.fidgeting else lit
        else:
            lit = self._still
        x, y = self._rng.randrange(32), self._rng.randrange(32)
        grain = self._grain[y : y + lit.shape[0], x : x + lit.shape[1]]
        picture = cv2.addWeighted(lit, 1 + self._rng.gauss(0, self.setting.flicker), grain, 1, -_GRAIN_MIDDLE)
        self.time += 1 / self.setting.frames_a_second
        return Frame(np.asarray(picture, np.uint8), self.time)

    def _lay(self, scene: Scene, prop: Prop, x: float, y: float) -> None:
        scene.lay(self._face(prop.card), self.view @ layouts.pose(x, y, prop.degrees), shadow=0.2)

    def _draw_face(self, card: Card | None) -> Face:
        return draw_card(card, self.setting.style) if card else draw_back(style=self.setting.style)


def _towards(shoulder: Points, spot: Spot) -> Spot:
    """Where a hand starts from: just short of its shoulder, out of the picture."""
    return 0.9 * shoulder[0] + 0.1 * spot[0], 0.9 * shoulder[1] + 0.1 * spot[1]
