"""Random rooms and players for the simulated table."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from companion.artwork.glyphs import UNSEEN_FONTS
from companion.artwork.styles import hsv, random_style
from companion.lab.render.arms import Bgr
from companion.lab.render.habits import Habit, Habits
from companion.lab.render.stage import Setting, Sitter
from companion.lab.render.surfaces import Picture, Size, noise, random_surface, wood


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


def with_habits(setting: Setting, habits: Habits, rng: Random) -> Setting:
    """The same room, changed as far as these habits need."""
    setting = replace(setting, habits=habits)
    if Habit.SLANT in habits:
        setting = replace(setting, slant_degrees=60)
    if Habit.HAND_HELD in habits:
        # Whoever holds a camera leaves room for it to stray.
        setting = replace(setting, card_share=min(setting.card_share, 0.074))
    if Habit.DIM in habits:
        level = rng.uniform(0.3, 0.42)
        setting = replace(
            setting,
            frames_a_second=min(setting.frames_a_second, 8),
            lamp_bgr=(0.78 * level, 0.92 * level, level),
            grain=rng.uniform(4.5, 7),
        )
    return setting


def random_clothes(rng: Random) -> tuple[Bgr, Bgr]:
    """A cloth and its stripes. Half are in a card's colour, and some are plain."""
    cloth = rng.choice([hsv(rng.choice([0, 52, 135, 210]), 0.85, 0.75), hsv(rng.uniform(0, 360), 0.3, rng.random())])
    return cloth[::-1], rng.choice([(240, 240, 240), (30, 30, 30), cloth[::-1]])


def random_seats(rng: Random, count: int) -> list[Sitter]:
    """Clockwise and roughly evenly round the table. One player in four is fast."""
    first, seats = rng.uniform(0, math.tau), []
    for place in range(count):
        angle = first + (place + rng.uniform(-0.15, 0.15)) * math.tau / count
        skin = hsv(rng.uniform(12, 28), rng.uniform(0.28, 0.6), rng.uniform(0.35, 0.92))[::-1]
        pace = (0.27, 0.1) if rng.random() < 0.25 else (rng.uniform(0.35, 0.55), rng.uniform(0.15, 0.3))
        seats.append(Sitter((9.5 * math.cos(angle), 8 * math.sin(angle)), skin, *pace))
    return seats
