"""Ways that people lay cards out. Each gives one pose a card, from the lowest card to the top one."""

import math
from random import Random

import numpy as np

from companion.vision.geometry import CENTRE, Matrix


def pose(x: float, y: float, clockwise_degrees: float = 0) -> Matrix:
    """Map a card to the table, its centre at (x, y), in card widths."""
    return move(x, y, clockwise_degrees) @ move(-CENTRE[0], -CENTRE[1])


def move(x: float, y: float, clockwise_degrees: float = 0) -> Matrix:
    cos, sin = math.cos(math.radians(clockwise_degrees)), math.sin(math.radians(clockwise_degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def row(rng: Random, count: int) -> list[Matrix]:
    """Side by side, not touching."""
    step = rng.uniform(1.25, 1.6)
    return [
        pose((place - (count - 1) / 2) * step, rng.uniform(-0.12, 0.12), rng.uniform(-7, 7) + rng.choice([0, 180]))
        for place in range(count)
    ]


def pile(rng: Random, count: int) -> list[Matrix]:
    """A match: each card leaves the index of the one beneath it showing."""
    x, y = rng.choice([(0.0, 0.5), (0.45, 0.1), (0.3, 0.45), (-0.25, 0.5)])
    return [
        pose(x * (place - (count - 1) / 2), y * (place - (count - 1) / 2), rng.uniform(-7, 7) + rng.choice([0, 180]))
        for place in range(count)
    ]


def heap(rng: Random, count: int) -> list[Matrix]:
    """Dropped anyhow, so that any part of a card may be hidden."""
    spread, twist = rng.uniform(0.05, 0.55), rng.choice([5, 20, 60])
    return [pose(rng.gauss(0, spread), rng.gauss(0, spread), rng.gauss(0, twist)) for _ in range(count)]


def fan(rng: Random, count: int, tight: bool = False) -> list[Matrix]:
    """A hand, spread about a point below it. A `tight` fan hides part of each index."""
    radius = rng.uniform(0.7, 2.2)
    gap = rng.uniform(0.2, 0.36) if tight else rng.uniform(0.4, 0.52)
    step = math.degrees(gap / (radius + 0.56))
    return [
        move(0, radius, (place - (count - 1) / 2) * step + rng.uniform(-0.5, 0.5)) @ pose(0, -radius)
        for place in range(count)
    ]
