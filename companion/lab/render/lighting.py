"""The light on a filmed table, and the camera's answer to it. It is smooth, so it is worked out on a coarse grid."""

import math
from functools import reduce
from random import Random

import cv2
import numpy as np

from companion.lab.render.habits import Habit, Habits
from companion.lab.render.surfaces import Field, Picture, Size, noise
from companion.lab.render.sway import Wander

_GRID = (96, 72)
_FULL_LIGHT = 160  # as a byte, which leaves room for over-exposure
_EXPOSURE_LAG_S = 0.5
# Across and down the grid, in picture widths from the middle.
_X = np.linspace(-0.5, 0.5, _GRID[0], dtype=np.float32)[None, :]
_Y = np.linspace(-0.28, 0.28, _GRID[1], dtype=np.float32)[:, None]


class _Bands:
    """A rolling shutter catches an LED's flicker as level stripes."""

    def __init__(self, rng: Random) -> None:
        self._depth, self._count = rng.uniform(0.12, 0.35), rng.uniform(2, 7)
        self._rolls_a_second = rng.choice([-1, 1]) * rng.uniform(0.3, 2.6)

    def __call__(self, time: float) -> Field:
        phase = math.tau * (self._count * _Y / 0.56 + self._rolls_a_second * time % 1)
        return np.asarray(1 - self._depth * (1 + np.sin(phase)) / 2, np.float32)


class _Shadow:
    def __init__(self, rng: Random) -> None:
        self._home = rng.uniform(-0.3, 0.3), rng.uniform(-0.2, 0.1)
        self._radii = rng.uniform(0.12, 0.24), rng.uniform(0.12, 0.24)
        self._depth, self._sharpness = rng.uniform(0.2, 0.42), rng.uniform(1.2, 3)
        self._across, self._down = Wander(rng, rng.uniform(3, 7)), Wander(rng, rng.uniform(3, 7))

    def __call__(self, time: float) -> Field:
        x = (_X - self._home[0] - 0.2 * self._across(time)) / self._radii[0]
        y = (_Y - self._home[1] - 0.12 * self._down(time)) / self._radii[1]
        inside = np.clip((1 - np.hypot(x, y)) * self._sharpness + 0.5, 0, 1)
        return np.asarray(1 - self._depth * inside * inside * (3 - 2 * inside), np.float32)


class _Changes:
    """Every so often the light goes to another level or colour, at once or in a slow fade."""

    def __init__(self, rng: Random, darkest: float) -> None:
        self._rng, self._darkest = Random(rng.getrandbits(32)), darkest
        self._from = self._to = np.ones(3)
        self._start, self._fade_s, self._next = 0.0, 1.0, rng.uniform(6, 15)

    def __call__(self, time: float) -> Field:
        while time >= self._next:
            rng, self._from = self._rng, self._to
            level = rng.uniform(self._darkest, self._darkest + 0.2) if self._from[1] > 0.95 else rng.uniform(1, 1.2)
            warmth = rng.choice([0, rng.uniform(-0.2, 0.3)])
            self._to = rng.choice([level, level, self._from[1]]) * np.array([1 - warmth, 1, 1 + warmth / 2])
            self._start, self._fade_s = self._next, rng.choice([0.1, rng.uniform(3, 12)])
            self._next += self._fade_s + rng.uniform(6, 25)
        done = min(1, (time - self._start) / self._fade_s)
        return np.asarray(self._from + done * (self._to - self._from), np.float32)


class Lighting:
    def __init__(self, size: Size, lamp_bgr: tuple[float, float, float], habits: Habits, rng: Random) -> None:
        self._size, self._lamp, self._rng = size, lamp_bgr, rng
        self.relight(1.0)
        self._shades: list[_Bands | _Shadow] = [_Bands(rng)] if Habit.BANDING in habits else []
        self._shades += [_Shadow(rng) for _ in range(rng.randint(2, 3) if Habit.SHADOWS in habits else 0)]
        self._changes = _Changes(rng, 0.72 if Habit.DIM in habits else 0.45) if Habit.LIGHT in habits else None
        self._hunting = Wander(rng, 3) if Habit.EXPOSURE in habits else None
        self._gain, self._metered_at = np.ones(3), 0.0
        self._usual: Field | None = None
        self._glare = _glare(rng, size) if Habit.GLARE in habits else None

    def relight(self, brightness: float) -> None:
        shade = np.exp(0.07 * noise(self._rng, _GRID, _GRID[0] * 0.7))[..., None]
        self._steady = np.asarray(shade * self._lamp * brightness, np.float32)
        self._steady_sheet = self._sheet(self._steady)
        self._kept: tuple[int, Picture] | None = None

    def shine(self, picture: Picture, time: float, version: int | None) -> Picture:
        """A lit copy of a clean picture, not to be drawn on. Pictures of one `version` are the same."""
        if self._kept and self._kept[0] == version:
            return self._kept[1]
        if self._glare:
            box, sheen = self._glare
            picture = picture.copy()
            picture[box] = cv2.add(picture[box], cv2.multiply(~picture[box], sheen, scale=1 / 255))
        light = self._steady
        if self._shades:
            light = light * reduce(np.multiply, (shade(time) for shade in self._shades))[..., None]
        if self._changes:
            light = light * self._changes(time)
        if self._hunting:
            light = light * self._expose(picture, light, time) * (1 + 0.05 * self._hunting(time))
        sheet = self._steady_sheet if light is self._steady else self._sheet(light)
        lit = np.asarray(cv2.multiply(picture, sheet, scale=1 / _FULL_LIGHT), np.uint8)
        if version is not None and light is self._steady:
            self._kept = version, lit
        return lit

    def _expose(self, picture: Picture, light: Field, time: float) -> Field:
        """The gain that a camera has reached, metering the middle of the picture and lagging behind."""
        seen = cv2.resize(picture, _GRID, interpolation=cv2.INTER_NEAREST) * light
        metered = np.array(cv2.mean(seen[14:-14, 20:-20])[:3], np.float32) + 12
        self._usual = metered if self._usual is None else self._usual
        level = self._usual.mean() / metered.mean()
        balance = np.clip((self._usual / metered / level) ** 0.5, 0.88, 1.12)
        wanted = np.clip(level, 0.65, 1.5) * balance
        self._gain += (wanted - self._gain) * (1 - math.exp((self._metered_at - time) / _EXPOSURE_LAG_S))
        self._metered_at = time
        return self._gain.astype(np.float32)

    def _sheet(self, light: Field) -> Picture:
        return np.asarray(cv2.resize(cv2.convertScaleAbs(light, alpha=_FULL_LIGHT), self._size), np.uint8)


def _glare(rng: Random, size: Size) -> tuple[tuple[slice, slice], Picture]:
    """A patch somewhere on the row, and how far it washes each pixel towards white."""
    width, height = (round(side * rng.uniform(0.3, 0.45)) for side in size)
    left, top = round(size[0] * rng.uniform(0.35, 0.6)) - width // 2, round(size[1] * 0.38) - height // 2
    bell = np.outer(np.hanning(height), np.hanning(width)) * rng.uniform(0.35, 0.6) * 255
    return np.s_[top : top + height, left : left + width], np.dstack([bell.astype(np.uint8)] * 3)
