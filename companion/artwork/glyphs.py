"""Masks of the numerals and of the symbols on other games' cards."""

from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Mask = NDArray[np.uint8]

FONT_FOLDER = Path(__file__).parent / "fonts"
HOUSE_FONT = "texgyreheros-bold.otf"
SYMBOL_FONT = "DejaVuSans-Bold.ttf"
# Real cards use a Helvetica, so its likenesses are drawn most often.
TRAINING_FONTS = (
    *[HOUSE_FONT] * 5,
    *["LiberationSans-Bold.ttf"] * 2,
    *["Roboto-Black.ttf"] * 2,
    "Cabin-Bold.otf",
    "LeagueSpartan-Bold.otf",
    "OpenSans-ExtraBold.ttf",
    "RobotoCondensed-Bold.ttf",
    "texgyreadventor-bold.otf",
    "texgyreheroscn-bold.otf",
    "texgyreschola-bold.otf",
    SYMBOL_FONT,
)
# Kept out of training, so that evaluation meets a printing that the models have not seen.
UNSEEN_FONTS = ("Inter-Bold.otf", "Cantarell-ExtraBold.otf")

# Letters that pass for a numeral when blurred (B, G, I, S, Z) are left out, and so are grids, which pass for a #.
_LETTERS = "ACDEFHJKMNPQRUVWXY?!&%@*+=x"
_PICTOGRAMS = "★☆♠♣♥♦●◆▲■□◐◎☀☂☺☻♛♜♞⚡✓✗✚✱✿❄❖➜↔↕↺↻⇄⇅⇆⊗⊕⊘∞≡▣◈☯♫✂✈⚑"
_SIDE = 128


@lru_cache(maxsize=64)
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FOLDER / name, size)


def trim(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


@lru_cache(maxsize=2048)
def text_mask(text: str, font: str, tightness: float = 0.0) -> Mask:
    """The ink of a short text. `tightness` draws its characters together, as a share of the type size."""
    canvas = Image.new("L", (_SIDE * (len(text) + 1), 2 * _SIDE))
    face, x = load_font(font, _SIDE), _SIDE / 4
    for character in text:
        ImageDraw.Draw(canvas).text((x, _SIDE / 4), character, font=face, fill=255)
        x += face.getlength(character) - tightness * _SIDE
    return trim(np.array(canvas))


def ruled_hash(rng: Random) -> Mask:
    """A # of four plain bars. Nearly every font's is light and leans, but a card's may be heavy and upright."""
    width = rng.uniform(0.75, 1.1)
    stem = rng.uniform(0.12, 0.27) * width
    bar = min(stem * rng.uniform(0.7, 1.1), 0.26)
    canvas = np.zeros((_SIDE, round(width * _SIDE)), np.uint8)
    for lines, length, thickness in ((canvas, 1.0, bar), (canvas.T, width, stem)):
        hole = (length - 2 * thickness) * rng.uniform(0.25, 0.5)
        for start in (length / 2 - hole / 2 - thickness, length / 2 + hole / 2):
            lines[round(start * _SIDE) : round((start + thickness) * _SIDE)] = 255
    return reshape(canvas, 1, rng.choice([0, rng.uniform(0, 0.25)]), 0)


def penned_three(rng: Random) -> Mask:
    """A 3 of even strokes: flat-topped or of two bowls, open or curled, in more shapes than the fonts have."""
    waist, width, pen = rng.uniform(36, 48), rng.uniform(27, 38), rng.randint(15, 25)

    def bowl(top: float, bottom: float, reach: float, start: float, end: float) -> NDArray[np.float64]:
        turns = np.radians(np.linspace(start, end, 24))
        return np.column_stack([reach * np.cos(turns), (top + bottom + (bottom - top) * np.sin(turns)) / 2])

    tongue = (-width * rng.uniform(0.05, 0.45), waist)
    if rng.random() < 0.6:
        upper = np.array([(-width * rng.uniform(0.6, 0.95), 0), (width * rng.uniform(0.65, 0.95), 0)])
    else:
        upper = bowl(0, waist, width * rng.uniform(0.75, 0.95), -rng.uniform(130, 170), 90)
    line = np.vstack([upper, tongue, bowl(waist, 100, width, -90, rng.uniform(125, 170))])
    canvas = np.zeros((_SIDE + 16, _SIDE), np.uint8)
    cv2.polylines(
        canvas, [(line * 0.85 + (64, 24)).round().astype(np.int32)], False, 255, round(pen * 0.85), cv2.LINE_AA
    )
    return trim(canvas)


def underline(mask: Mask, gap: float, thickness: float) -> Mask:
    """Add the bar that tells a 6 from a 9. Both measures are shares of the numeral's height."""
    height, width = mask.shape
    space = np.zeros((round(gap * height), width), np.uint8)
    return np.vstack([mask, space, np.full((round(thickness * height), width), 255, np.uint8)])


def reshape(mask: Mask, stretch: float, slant: float, weight: int) -> Mask:
    """Make one font into many: wider, italic, bolder or lighter."""
    margin = 40
    padded = np.pad(mask, margin)
    if weight:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(weight) + 1,) * 2)
        padded = np.asarray((cv2.dilate if weight > 0 else cv2.erode)(padded, disc), np.uint8)
    height, width = padded.shape
    shear = np.array([[stretch, -slant, slant * height / 2], [0, 1, 0]])
    return trim(np.asarray(cv2.warpAffine(padded, shear, (round(width * stretch), height)), np.uint8))


def foreign_symbol(rng: Random, font: str) -> Mask:
    """Something that another game prints in a corner, and that must not pass for a DOS numeral."""
    kind = rng.choices(
        ["zero", "draw", "skip", "reverse", "cards", "letter", "pictogram", "number", "scribble"],
        [4, 5, 4, 4, 2, 2, 3, 1, 2],
    )[0]
    if kind == "zero":
        return text_mask("0", font)
    if kind == "draw":
        return text_mask("+" + rng.choice("222244415"), font, rng.choice([0.0, 0.05, 0.1]))
    if kind == "letter":
        return text_mask(rng.choice(_LETTERS), font)
    if kind == "pictogram":
        return text_mask(rng.choice(_PICTOGRAMS), SYMBOL_FONT)
    if kind == "number":
        return text_mask(rng.choice(["11", "12", "13", "14", "15", "20", "25", "-1", "-2"]), font, 0.05)
    canvas = np.zeros((_SIDE, _SIDE), np.uint8)
    {"skip": _skip, "reverse": _reverse, "cards": _cards, "scribble": _scribble}[kind](canvas, rng)
    return trim(canvas)


def _skip(canvas: Mask, rng: Random) -> None:
    thickness, lean = rng.randint(11, 22), rng.choice([1, 1, 1, -1]) * rng.randint(28, 38)
    cv2.circle(canvas, (64, 64), 48, 255, thickness, cv2.LINE_AA)
    cv2.line(canvas, (64 - lean, 97), (64 + lean, 31), 255, thickness, cv2.LINE_AA)


def _reverse(canvas: Mask, rng: Random) -> None:
    shaft, head, gap = rng.uniform(13, 21), rng.uniform(8, 14), rng.uniform(1, 4)
    arrow = np.array(
        [(-22, 0), (-14, -shaft * 0.7), (-2, -shaft), (28, -shaft), (28, -shaft - head),
         (56, -shaft / 2), (28, head), (28, 0)]
    ) - (0, gap)  # fmt: skip
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(35, 70), 1)[:, :2]
    for side in (1, -1):
        cv2.fillPoly(canvas, [(side * arrow @ turn.T + 64).astype(np.int32)], 255, cv2.LINE_AA)


def _cards(canvas: Mask, rng: Random) -> None:
    count, lean = rng.choice([2, 2, 4]), rng.uniform(0, 18)
    for place in range(count):
        x, y = 12 + place * 56 // count, 52 - place * 70 // count + rng.randint(0, 8)
        outline = np.array([(x + lean, y), (x + lean + 42, y), (x + 42, y + 64), (x, y + 64)], np.int32)
        cv2.fillPoly(canvas, [outline], 255)
        cv2.polylines(canvas, [outline], True, 0, rng.randint(3, 7))


def _scribble(canvas: Mask, rng: Random) -> None:
    for _ in range(rng.randint(3, 5)):
        start, end = ((rng.randint(20, 108), rng.randint(20, 108)) for _ in range(2))
        if rng.random() < 0.5:
            cv2.line(canvas, start, end, 255, rng.randint(10, 24), cv2.LINE_AA)
        else:
            cv2.circle(canvas, start, rng.randint(10, 20), 255, rng.choice([-1, 9]), cv2.LINE_AA)
    cv2.circle(canvas, (64, 64), 14, 255, -1)
