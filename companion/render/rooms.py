"""Random rooms and players for the simulated table."""

import math
from random import Random

import numpy as np

from companion.render.glyphs import UNSEEN_FONTS
from companion.render.stage import Seat, Setting
from companion.render.styles import hsv, random_style
from companion.render.surfaces import Picture, Size, noise, random_surface, wood


def felt(rng: Random, size: Size, colour_bgr: tuple[int, int, int] = (62, 112, 34)) -> Picture:
    return np.clip((1 + 0.025 * noise(rng, size, 2))[..., None] * colour_bgr, 0, 255).astype(np.uint8)


def random_setting(rng: Random, size: Size = (1280, 720), frames_a_second: float = 15) -> Setting:
    """A deck in a font that the models have not seen, on any cloth, under any lamp."""
    warmth, brightness = rng.uniform(-0.05, 0.25), rng.uniform(0.55, 1.0)
    return Setting(
        cloth=rng.choices([wood, felt, random_surface], [4, 2, 4])[0](rng, (640, 360)),
        style=random_style(rng, UNSEEN_FONTS, dos_only=True),
        size=size,
        frames_a_second=frames_a_second,
        card_share=rng.uniform(0.066, 0.08),
        slant_degrees=rng.uniform(0, 45),
        lamp_bgr=(brightness * (1 - warmth), brightness * (1 - warmth / 3), brightness),
        flicker=rng.uniform(0.003, 0.025),
        grain=rng.uniform(1, 4),
    )


def random_seats(rng: Random, count: int) -> list[Seat]:
    """Clockwise and roughly evenly round the table. One player in four is fast."""
    first, seats = rng.uniform(0, math.tau), []
    for place in range(count):
        angle = first + (place + rng.uniform(-0.15, 0.15)) * math.tau / count
        skin = hsv(rng.uniform(12, 28), rng.uniform(0.28, 0.6), rng.uniform(0.35, 0.92))[::-1]
        pace = (0.27, 0.1) if rng.random() < 0.25 else (rng.uniform(0.35, 0.55), rng.uniform(0.15, 0.3))
        seats.append(Seat((9.5 * math.cos(angle), 8 * math.sin(angle)), skin, *pace))
    return seats
