"""A photo or the live picture, with cards outlined and named."""

from collections.abc import Sequence
from dataclasses import dataclass

import htpy as h
import numpy as np

from companion.dashboard.parts.cards import card_name
from companion.dashboard.view import Attributes, View
from companion.game.cards import Card
from companion.live.still import Still
from companion.vision.geometry import Points

svg = {name: h.Element(name) for name in ("svg", "g", "polygon", "polyline", "line", "rect", "circle", "text")}
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Outline:
    """`look` is one of: unsure, foul, dim. Later outlines lie on top."""

    corners: Points
    label: str
    look: str = ""
    tap: Attributes | None = None


def label_for(card: Card | None, sure: bool) -> str:
    return card_name(card) + ("" if sure or card is None else "?")


def still_picture(view: View, still: Still, outlines: Sequence[Outline]) -> h.Element:
    image = h.img(src=view.running.pictures.address(still.jpeg), alt="The cards as they were photographed")
    shape = f"aspect-ratio: {still.size[0]} / {still.size[1]}"
    return h.div(".picture", style=shape)[image, _overlay(still.size, outlines)]


def live_picture(view: View, outlines: Sequence[Outline] = (), cover: h.Node = None) -> h.Element:
    """A `cover` is shown in place of the picture."""
    frame = view.night.table.frame
    if view.night.hands.showing:
        cover = [h.h2["No peeking"], h.p["Somebody is showing their hand to the coach."]]
    if cover is None and frame is None:
        cover = h.p["Waiting for the picture…"]
    if cover is not None or frame is None:
        return h.div(".picture.covered", id="no-picture")[h.div(".cover")[cover]]
    height, width = frame.picture.shape[:2]
    return h.div(".picture", id="live", style=f"aspect-ratio: {width} / {height}")[
        h.canvas(role="img", aria_label="The table, live"), _overlay((width, height), outlines)
    ]


def _overlay(size: tuple[int, int], outlines: Sequence[Outline]) -> h.Element:
    letters = max(size) / 52
    shapes, labels, taken = [], [], list[Box]()
    for outline in outlines:
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in outline.corners)
        shapes.append(svg["polygon"](outline.tap or {}, class_=outline.look, points=points))
    for outline in outlines:
        if outline.label:
            labels.append(_label(outline, size, letters, taken))
    return svg["svg"](viewBox=f"0 0 {size[0]} {size[1]}", font_size=f"{letters:.0f}")[shapes, labels]


def _label(outline: Outline, size: tuple[int, int], letters: float, taken: list[Box]) -> h.Element:
    # Beside the upper index, which is the part of a card that shows in a pile or a fan.
    x, y = min(outline.corners[0], outline.corners[2], key=lambda corner: corner[1])
    width, height = letters * (0.56 * len(outline.label) + 0.7), letters * 1.35
    left = float(np.clip(x - width / 3, 0, max(0, size[0] - width)))
    tops = [y - height * (step + 1.1) for step in range(5)] + [y + height * (step + 1.5) for step in range(5)]
    boxes = [(left, top, left + width, top + height) for top in tops if 0 <= top <= size[1] - height]
    free = (box for box in boxes if not any(_touch(box, other) for other in taken))
    box = next(free, boxes[0] if boxes else (left, 0, left + width, height))
    taken.append(box)
    top, middle = box[1], left + width / 2
    return svg["g"](outline.tap or {}, class_=["label", outline.look])[
        svg["line"](x1=round(x), y1=round(y), x2=round(middle), y2=round(top + height / 2)),
        svg["rect"](x=round(left), y=round(top), width=round(width), height=round(height), rx=round(letters / 3)),
        svg["text"](x=round(middle), y=round(top + letters))[outline.label],
    ]


def _touch(first: Box, second: Box) -> bool:
    return all(first[axis] < second[axis + 2] - 1 and second[axis] < first[axis + 2] - 1 for axis in (0, 1))
