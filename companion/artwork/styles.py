"""Printings: the inks, proportions and type of a deck. Lengths are in card widths."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from companion.artwork.glyphs import HOUSE_FONT

Rgb = tuple[int, int, int]
Centre = Literal["circle", "oval", "ring", "plain"]


def _packaging_inks() -> dict[str, Rgb]:
    return {
        "red": (232, 34, 38),
        "green": (10, 150, 52),
        "blue": (0, 92, 170),
        "yellow": (250, 214, 40),
        "black": (26, 26, 26),
        "other": (120, 50, 150),
    }


@dataclass(frozen=True)
class Style:
    """The defaults are the measurements of the first edition of DOS."""

    centre: Centre = "circle"
    inks: dict[str, Rgb] = field(default_factory=_packaging_inks)
    paper: Rgb = (252, 252, 250)
    border: float = 0.068
    corner_radius: float = 0.098
    font: str = HOUSE_FONT
    stretch: float = 1.0
    slant: float = 0.0
    weight: int = 0
    tightness: float = 0.08
    underlined: bool = True
    circle_width: float = 0.925
    numeral_height: float = 0.49
    outline: float = 0.018
    shadow: tuple[float, float] = (-0.02, 0.016)
    index_height: float = 0.185
    index_at: tuple[float, float] = (0.2, 0.21)
    index_outline: float = 0.007
    index_shadow: tuple[float, float] = (-0.0075, 0.006)
    colour_mark: bool = False


def hsv(hue_degrees: float, saturation: float, value: float) -> Rgb:
    red, green, blue = colorsys.hsv_to_rgb(hue_degrees % 360 / 360, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)


def random_style(rng: Random, fonts: Sequence[str], dos_only: bool = False) -> Style:
    """A plausible printing of DOS or, unless `dos_only`, of a game like UNO."""
    between = rng.uniform
    centres: list[Centre] = ["circle", "oval", "ring", "plain"]
    centre = "circle" if dos_only else rng.choices(centres, [42, 32, 23, 3])[0]
    dos = centre == "circle"
    border = between(0.05, 0.085) if dos else between(0.035, 0.09)
    height = between(0.16, 0.215) if dos else between(0.115, 0.21)
    outlined = rng.random() < (0.85 if dos else 0.45)
    side = -1 if rng.random() < (0.85 if dos else 0.4) else 1
    depth = between(0.008, 0.032)
    inset = between(0.02, 0.06)
    return Style(
        centre=centre,
        inks=_random_inks(rng),
        paper=hsv(between(20, 70), between(0, 0.07), between(0.92, 1)),
        border=border,
        corner_radius=between(0.05, 0.115),
        font=rng.choice(fonts),
        stretch=between(0.88, 1.15) if dos else between(0.82, 1.28),
        slant=between(0.05, 0.25) if rng.random() < (0.05 if dos else 0.25) else 0.0,
        weight=rng.choice([-2, -1, 0, 0, 0, 1, 2] if dos else [-2, -1, 0, 0, 1, 2, 3, 4]),
        tightness=rng.choice([0.02, 0.06, 0.1, 0.14]),
        underlined=rng.random() < (0.6 if dos else 0.92),
        circle_width=between(0.87, 0.96),
        numeral_height=between(0.43, 0.56) if dos else between(0.38, 0.62),
        outline=between(0.009, 0.024),
        shadow=(side * depth, depth * between(0.6, 1.1)),
        index_height=height,
        index_at=(border + inset + height * between(0.38, 0.5), border + between(0.025, 0.065) + height / 2),
        index_outline=between(0.003, 0.011) if outlined else 0.0,
        index_shadow=(side * depth * 0.4, depth * 0.35) if outlined else (0.0, 0.0),
        colour_mark=rng.random() < 0.12,
    )


def _random_inks(rng: Random) -> dict[str, Rgb]:
    between = rng.uniform
    return {
        "red": hsv(between(-12, 12), between(0.68, 1), between(0.58, 1)),
        "green": hsv(between(80, 165), between(0.55, 1), between(0.3, 0.8)),
        "blue": hsv(between(192, 224), between(0.62, 1), between(0.38, 0.95)),
        "yellow": hsv(between(42, 59), between(0.62, 1), between(0.76, 1)),
        "black": hsv(between(0, 360), between(0, 0.2), between(0.03, 0.2)),
        "other": hsv(between(272, 305), between(0.5, 0.9), between(0.4, 0.8)),
    }
