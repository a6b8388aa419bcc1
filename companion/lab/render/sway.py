"""Smooth random movement, and a camera's: in a hand, on a trembling lid, or when it is knocked."""

import math
from random import Random

import numpy as np

from companion.lab.render import layouts
from companion.lab.render.habits import Habit, Habits
from companion.lab.render.surfaces import Size
from companion.vision.geometry import Matrix

_RINGING_S = 0.7


class Wander:
    """A value between -1 and 1 that swings to and fro in about `period_s`, never quite alike."""

    def __init__(self, rng: Random, period_s: float) -> None:
        self._waves = [
            (share, math.tau / (period_s * stretch * rng.uniform(0.8, 1.25)), rng.uniform(0, math.tau))
            for share, stretch in ((0.35, 2.3), (0.5, 1.0), (0.15, 0.4))
        ]

    def __call__(self, time: float) -> float:
        return sum(share * math.sin(rate * time + phase) for share, rate, phase in self._waves)


class Mount:
    """The table is drawn on a canvas that is `margin_px` larger all round than the picture, to leave room to drift."""

    def __init__(self, size: Size, habits: Habits, rng: Random) -> None:
        self._size = size
        self.margin_px = round(0.08 * size[0]) if Habit.HAND_HELD in habits else 0
        self._knocked_at = -math.inf
        # Each sway has a reach for: across and down in picture widths, the roll in degrees, and the zoom.
        sways = []
        if Habit.HAND_HELD in habits:
            sways += [(rng.uniform(5, 10), (0.04, 0.03, 3.5, 0.05)), (0.8, (0.0025, 0.0025, 0.2, 0.002))]
        if Habit.TREMBLE in habits:
            strength = rng.uniform(0.6, 1.4)
            sways.append((0.27, (0.0007 * strength, 0.003 * strength, 0.08, 0)))
        self._sways = [(np.array(reach), [Wander(rng, period_s) for _ in reach]) for period_s, reach in sways]

    def knock(self, time: float) -> None:
        self._knocked_at = time

    def framing(self, time: float) -> Matrix | None:
        """From the canvas to the picture, or None where they are the same."""
        since = time - self._knocked_at
        if not self._sways and since > _RINGING_S:
            return None
        pose = np.zeros(4)
        for reach, wanders in self._sways:
            pose += reach * [wander(time) for wander in wanders]
        if since <= _RINGING_S:
            pose += np.array([0.006, 0.012, 0.5, 0]) * math.cos(23 * since) * (1 - since / _RINGING_S) ** 2
        middle = np.array(self._size) / 2
        x, y = middle + pose[:2] * self._size[0]
        zoom = np.diag([1 + pose[3], 1 + pose[3], 1])
        return np.asarray(layouts.move(x, y, pose[2]) @ zoom @ layouts.move(*(-middle - self.margin_px)))
