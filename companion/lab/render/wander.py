"""Smooth random movement."""

import math
from random import Random


class Wander:
    """A value between -1 and 1 that swings to and fro in about `period_s`, never quite alike."""

    def __init__(self, rng: Random, period_s: float) -> None:
        self._waves = [
            (share, math.tau / (period_s * stretch * rng.uniform(0.8, 1.25)), rng.uniform(0, math.tau))
            for share, stretch in ((0.35, 2.3), (0.5, 1.0), (0.15, 0.4))
        ]

    def __call__(self, time: float) -> float:
        return sum(share * math.sin(rate * time + phase) for share, rate, phase in self._waves)
