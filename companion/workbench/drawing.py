"""Draw outlines and words on a picture that is to be saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont, features

from companion.artwork.glyphs import FONT_FOLDER, SYMBOL_FONT
from companion.vision import Reading, SeenCard
from companion.vision.crops import Picture
from companion.vision.geometry import Points, width_of
from companion.words import Message, isolated, say


class Ink(Enum):
    """In BGR. All are light enough to carry black letters."""

    GOOD = (140, 230, 90)
    DOUBT = (63, 210, 255)
    BAD = (120, 120, 255)
    PLAIN = (225, 215, 205)


@dataclass(frozen=True, eq=False)
class Tag:
    corners: Points
    text: str
    ink: Ink


def name_of(seen: SeenCard) -> str:
    return f"{seen.card or say(Message('read-unknown'))}{'' if seen.sure else '?'}"


def tag_for(seen: SeenCard) -> Tag:
    ink = Ink.GOOD if seen.card and seen.sure else Ink.DOUBT
    return Tag(seen.corners, f"{name_of(seen)} {seen.confidence:.2f}", ink)


def tags_for(reading: Reading) -> list[Tag]:
    backs = [Tag(back, say(Message("drawing-back")), Ink.PLAIN) for back in reading.backs]
    return [*backs, *map(tag_for, reading.cards)]


def annotate(
    picture: Picture, tags: Sequence[Tag], captions: Sequence[tuple[str, Ink]] = (), foot: str = ""
) -> Picture:
    """A copy with each tag's outline and text, the captions along the top, and `foot` along the bottom."""
    drawn, least_px = picture.copy(), max(12, max(picture.shape) // 100)
    for tag in tags:
        outline = tag.corners.round().astype(np.int32)
        cv2.polylines(drawn, [outline], True, tag.ink.value, max(2, least_px // 7), cv2.LINE_AA)
    taken: list[tuple[int, int, int, int]] = []
    for text, ink in captions:
        _write(drawn, text, ink, round(1.6 * least_px), (0, 0), taken)
    if foot:
        _write(drawn, foot, Ink.PLAIN, 2 * least_px, (0, len(drawn)), taken)
    for tag in tags:
        letters_px = int(np.clip(width_of(tag.corners) / 7, least_px, 2.5 * least_px))
        left, top = min(tag.corners.astype(int).tolist(), key=lambda corner: corner[1] + 0.3 * corner[0])
        _write(drawn, tag.text, tag.ink, letters_px, (left, top - round(1.4 * letters_px)), taken)
    return drawn


@lru_cache(maxsize=64)
def can_write(text: str) -> bool:
    """The font lacks many scripts, and without Raqm, Pillow writes everything from left to right."""
    font = ImageFont.truetype(FONT_FOLDER / SYMBOL_FONT, 20)
    missing = bytes(font.getmask("\uffff"))
    is_in_order = features.check("raqm") or isolated(text) == text
    return bool(is_in_order) and all(bytes(font.getmask(letter)) != missing for letter in text)


def _write(
    picture: Picture, text: str, ink: Ink, letters_px: int, at: tuple[int, int], taken: list[tuple[int, int, int, int]]
) -> None:
    """At that corner, or as far below it as keeps clear of the text that is there already."""
    height, width = picture.shape[:2]
    plate = _plate(text, ink, letters_px, width)[:height, :width]
    tall, wide = plate.shape[:2]
    left, top = max(0, min(at[0], width - wide)), max(0, at[1])
    for other_top, other_bottom, other_left, other_right in sorted(taken):
        if top < other_bottom and top + tall > other_top and left < other_right and left + wide > other_left:
            top = other_bottom
    top = min(top, height - tall)
    picture[top : top + tall, left : left + wide] = plate
    taken.append((top, top + tall, left, left + wide))


@lru_cache(maxsize=256)
def _plate(text: str, ink: Ink, letters_px: int, most_px: int) -> Picture:
    """By Pillow, since OpenCV 4 writes nothing but ASCII."""
    font, margin, lines = ImageFont.truetype(FONT_FOLDER / SYMBOL_FONT, letters_px), letters_px // 3, [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        lines[-1:] = [lines[-1], word] if lines[-1] and font.getlength(longer) > most_px - 2 * margin else [longer]
    line_px = round(1.4 * letters_px)
    plate = Image.new("RGB", (round(max(map(font.getlength, lines))) + 2 * margin, line_px * len(lines)), ink.value)
    for number, line in enumerate(lines):
        ImageDraw.Draw(plate).text((margin, line_px * (number + 0.5)), line, "black", font, anchor="lm")
    return np.asarray(plate, np.uint8)
