"""A table on film: cards, arms and a camera. It knows no game; `simulation` directs it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from random import Random
from typing import Literal

import cv2
import numpy as np

from companion.artwork.styles import Style
from companion.game.cards import Card
from companion.lab.render import camera, layouts
from companion.lab.render.arms import Arm, Bgr, Spot, draw_arm
from companion.lab.render.habits import TIDY, Habit, Habits
from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import Picture, Size
from companion.lab.render.tabletop import Lying, Tabletop
from companion.lab.render.webcam import Webcam
from companion.vision.geometry import Matrix
from companion.vision.sources import Frame

Frames = Iterator[Frame]

# A move of fewer card widths than this takes less time than a whole reach.
_FULL_REACH = 3.5


@dataclass(eq=False)
class Prop:
    """A card on the table, in card widths from the middle of the picture. With no `card` it is face down."""

    card: Card | None
    x: float
    y: float
    degrees: float = 0.0
    role: Literal["row", "played", "other"] = "other"

    @property
    def spot(self) -> Spot:
        return self.x, self.y


@dataclass(frozen=True)
class Sitter:
    shoulder: Spot
    skin_bgr: Bgr
    reach_s: float = 0.45
    dwell_s: float = 0.2
    sleeve_bgr: tuple[Bgr, Bgr] | None = None


@dataclass(frozen=True)
class Stop:
    """A place where a hand pauses: the cards it `brought`, how it acts on arriving, and the cards `taken` away.

    With `hover_s` it touches nothing, and sways there for so long. `slowness` stretches the way there.
    """

    spot: Spot
    act: Callable[[], object] = lambda: None
    brought: Sequence[Prop] = ()
    taken: Sequence[Prop] = ()
    on_leaving: Callable[[], object] = lambda: None
    hover_s: float = 0.0
    slowness: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Setting:
    """The room, the camera, and the habits of both and of the players."""

    cloth: Picture
    style: Style = field(default_factory=Style)
    size: Size = (1280, 720)
    frames_a_second: float = 15
    card_share: float = 0.075  # a card's width, as a share of the picture's
    slant_degrees: float = 20
    lamp_bgr: tuple[float, float, float] = (0.88, 0.93, 0.97)
    flicker: float = 0.01
    grain: float = 2.0
    habits: Habits = TIDY

    @property
    def card_px(self) -> float:
        return self.card_share * self.size[0]


class Stage:
    """`props` lie in order from the bottom up. After changing them from outside, call `redraw`.

    `time` is the film's clock. `figures` are drawn over the cards and under the arms. `on_moment` is called for
    every frame, lost ones too, with the arms that are in it. Only the frames whose time is `wanted` are drawn, and
    until the camera is `rolling` none is, and the clock stands.
    """

    def __init__(self, setting: Setting, rng: Random) -> None:
        self.setting = setting
        self.time = 0.0
        self.props: list[Prop] = []
        self.box: Prop | None = None
        self.mug: Spot | None = None
        self.rolling = True
        self.wanted: Callable[[float], bool] = lambda time: True
        self.resting: dict[Sitter, Spot] = {}
        self.fidgeting: dict[Sitter, Spot] = {}
        self.figures: list[Callable[[Picture, float], None]] = []
        self.on_moment: Callable[[Sequence[Arm]], None] = lambda arms: None
        self._rng = rng
        self._room_time = self._lost_until = 0.0
        self._clock_runs = True
        self._meanwhile: list[Iterator[Arm | None]] = []
        self._staying: tuple[Sitter, Arm] | None = None
        self._lying: list[Lying] = []
        self._webcam = Webcam(setting.size, setting.lamp_bgr, setting.flicker, setting.grain, setting.habits, rng)
        self.margin_px = self._webcam.mount.margin_px
        canvas = (setting.size[0] + 2 * self.margin_px, setting.size[1] + 2 * self.margin_px)
        self.table = Tabletop(
            np.asarray(cv2.resize(setting.cloth, canvas), np.uint8),
            camera.view(canvas, setting.card_px, setting.slant_degrees, 15),
            setting.style,
            softness_px=1.0 if Habit.DIM in setting.habits else 0.6,
        )

    @property
    def view(self) -> Matrix:
        return self.table.view

    @property
    def lost(self) -> bool:
        return self._room_time < self._lost_until

    def redraw(self) -> None:
        self._lying = [Lying(prop.card, prop.x, prop.y, prop.degrees) for prop in self.props]
        if self.box:
            self._lying.insert(0, Lying(None, self.box.x, self.box.y, self.box.degrees, lid=True))

    def relight(self, brightness: float) -> None:
        self._webcam.lighting.relight(brightness)

    def bump(self, x_px: float, y_px: float, degrees: float) -> None:
        x, y = np.array(self.setting.size) / 2 + self.margin_px
        self.table.jolt(layouts.move(x + x_px, y + y_px, degrees) @ layouts.move(-x, -y))
        self._webcam.mount.knock(self._room_time)

    def put_mug(self, spot: Spot) -> None:
        self.mug = spot
        self.table.put_mug(spot, self._rng)

    def put_box(self, spot: Spot, rng: Random) -> None:
        self.box = Prop(None, *spot, rng.uniform(0, 360))
        self.table.print_lid(rng)
        self.redraw()

    def lose_picture(self, seconds: float = math.inf, clock_runs: bool = True) -> None:
        """No frames come for so long. Losing it for 0 seconds brings it back."""
        self._lost_until, self._clock_runs = self._room_time + seconds, clock_runs

    def wait(self, seconds: float) -> Frames:
        self._withdraw()
        for _ in range(round(seconds * self.setting.frames_a_second)):
            yield from self._shoot()

    def reach(self, seat: Sitter, stops: Sequence[Stop], stay: bool = False) -> Frames:
        """An arm comes in, pauses at each stop, and goes out again. One that stays goes on from there next time."""
        start = None
        if self._staying and self._staying[0] == seat:
            start, self._staying = self._staying[1], None
            if stops[0].brought:
                for arm in self._leave(seat, start):
                    yield from self._shoot(arm)
                start = None
        self._withdraw()
        elbow, fidget = self.resting.pop(seat, None), self.fidgeting.pop(seat, None)
        for arm in self._moves(seat, stops, start, stay):
            yield from self._shoot(arm)
        if stay:
            self._staying = seat, arm
        if elbow:
            self.resting[seat] = elbow
        if fidget:
            self.fidgeting[seat] = fidget

    def reach_meanwhile(self, seat: Sitter, stops: Sequence[Stop], after_s: float = 0) -> None:
        """An arm that moves while other things go on."""
        delay = repeat(None, round(after_s * self.setting.frames_a_second))
        self._meanwhile.append(chain(delay, self._moves(seat, stops)))

    def settle(self) -> Frames:
        """Until all that goes on meanwhile is over."""
        while self._meanwhile:
            yield from self._shoot()

    def slide(self, prop: Prop, x: float, y: float, degrees: float, seconds: float) -> None:
        """A card slides to another pose, slowing down, while other things go on."""

        def poses(start: tuple[float, float, float], steps: int) -> Iterator[None]:
            for step in range(1, steps + 1):
                left = (1 - step / steps) ** 2
                prop.x, prop.y, prop.degrees = (b + (a - b) * left for a, b in zip(start, (x, y, degrees), strict=True))
                self.redraw()
                yield None

        self._meanwhile.append(poses((prop.x, prop.y, prop.degrees), self._frames(seconds)))

    def _frames(self, seconds: float, least: int = 1) -> int:
        return max(least, round(seconds * self.setting.frames_a_second))

    def _withdraw(self) -> None:
        if self._staying:
            self._meanwhile.append(self._leave(*self._staying))
            self._staying = None

    def _moves(self, seat: Sitter, stops: Sequence[Stop], arm: Arm | None = None, stay: bool = False) -> Iterator[Arm]:
        if arm is None:
            x, y = (self._rng.gauss(at, 0.35) for at in seat.shoulder)
            arm = _arm(seat, (x, y), _towards((x, y), stops[0].spot))
        in_hand: Sequence[Prop] = ()
        for stop in stops:
            seconds = stop.slowness * seat.reach_s * min(1, math.dist(arm.hand, stop.spot) / _FULL_REACH)
            yield from self._glide(seat, arm, stop.spot, stop.brought or in_hand, seconds)
            stop.act()
            self.redraw()
            in_hand = stop.brought if stop.hover_s else stop.taken
            for step in range(self._frames(stop.hover_s or seat.dwell_s)):
                swing = step / self.setting.frames_a_second if stop.hover_s else 0
                hand = (stop.spot[0] + 0.18 * math.sin(4 * swing), stop.spot[1] + 0.12 * math.sin(6.5 * swing))
                yield (arm := _arm(seat, arm.shoulder, hand, in_hand))
            stop.on_leaving()
        if not stay:
            yield from self._leave(seat, arm, in_hand)

    def _leave(self, seat: Sitter, arm: Arm, cards: Sequence[Prop] = ()) -> Iterator[Arm]:
        return self._glide(seat, arm, _towards(arm.shoulder, arm.hand), cards, seat.reach_s)

    def _glide(self, seat: Sitter, arm: Arm, to: Spot, cards: Sequence[Prop], seconds: float) -> Iterator[Arm]:
        steps = self._frames(seconds, least=2)
        x, y = to[0] - arm.hand[0], to[1] - arm.hand[1]
        for step in range(1, steps + 1):
            done = (1 - math.cos(math.pi * step / steps)) / 2
            rate = math.pi / 2 * math.sin(math.pi * step / steps) * self.setting.frames_a_second / steps
            yield _arm(
                seat, arm.shoulder, (arm.hand[0] + x * done, arm.hand[1] + y * done), cards, (x * rate, y * rate)
            )

    def _shoot(self, reaching: Arm | None = None) -> Frames:
        sway = 0.25 * math.sin(7 * self._room_time)
        arms = [_arm(seat, seat.shoulder, spot) for seat, spot in self.resting.items()]
        arms += [_arm(seat, seat.shoulder, (x + sway, y + sway / 2)) for seat, (x, y) in self.fidgeting.items()]
        for moves in list(self._meanwhile):
            try:
                arms += filter(None, [next(moves)])
            except StopIteration:
                self._meanwhile.remove(moves)
        arms += filter(None, [reaching])
        lost, step_s = self.lost, 1 / self.setting.frames_a_second
        if self.rolling and (self._clock_runs or not lost):
            self.time += step_s
        self.on_moment(arms)
        self._room_time += step_s
        if not lost:
            self._webcam.wind_on()
            if self.rolling and self.wanted(self.time):
                yield Frame(self._take(arms), self.time)

    def _take(self, arms: Sequence[Arm]) -> Picture:
        still = self.table.picture(self._lying)
        if not arms and not self.figures:
            return self._webcam.take(still, self._room_time, self.table.repaints)
        scene = Scene(still)
        for figure in self.figures:
            figure(scene.picture, self._room_time)
        for arm in arms:
            draw_arm(scene, self.table, arm, self._webcam.shutter_s)
        return self._webcam.take(scene.picture, self._room_time, None)


def _arm(seat: Sitter, shoulder: Spot, hand: Spot, cards: Sequence[Prop] = (), speed: Spot = (0, 0)) -> Arm:
    """The hand holds the top card by its middle."""
    carried = [
        Lying(prop.card, prop.x - cards[-1].x + hand[0], prop.y - cards[-1].y + hand[1], prop.degrees) for prop in cards
    ]
    return Arm(shoulder, hand, seat.skin_bgr, seat.sleeve_bgr, carried, speed)


def _towards(shoulder: Spot, spot: Spot) -> Spot:
    """Where a hand starts from: just short of its shoulder, out of the picture."""
    return 0.9 * shoulder[0] + 0.1 * spot[0], 0.9 * shoulder[1] + 0.1 * spot[1]
