"""A photo or the live picture, with cards outlined and named; one card close up; and the buttons that bring a photo."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, file_button
from companion.dashboard.parts.cards import card_name
from companion.dashboard.parts.zoom import Zoom, ZoomChoice, Zooms
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.vision.geometry import Points, overlap
from companion.vision.pictures import Still
from companion.words import Message, say

svg = {
    name: h.Element(name)
    for name in ("svg", "g", "polygon", "polyline", "line", "rect", "circle", "text", "mask", "path")
}
Box = tuple[float, float, float, float]
_LABEL_LINES = (-4.2, -3.2, -2.2, -1.2, 0.2, 1.2, 2.2, 3.2)
# The side of the square that is shown, in the card's own extents.
_SIDE = 1.25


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
    image = h.img(src=view.picture_address(still.jpeg), alt=say(Message("camera-still")))
    shape = f"aspect-ratio: {still.size[0]} / {still.size[1]}"
    return h.div(".picture", style=shape)[image, _overlay(still.size, outlines)]


def live_picture(view: View, outlines: Sequence[Outline] = (), cover: h.Node = None) -> h.Node:
    """It zooms to the `outlines`. A `cover` is shown in place of the picture, and is all that a phone gets."""
    frame = view.night.frame
    if view.night.hands.showing:
        cover = [
            h.h2[Message("camera-no-peeking")],
            h.p[Message("camera-hand-shown")],
            buttons(button(Message("camera-show-table"), view.tap(view.night.hands.stop_showing), "small")),
        ]
    if cover is None and not view.sees_camera:
        return None
    if cover is None and frame is None:
        cover = h.p[Message("camera-waiting")]
    if cover is not None or frame is None:
        return h.div(".picture.covered", id="no-picture")[h.div(".cover")[cover]]
    zoom, size = view.kept(ZoomChoice), (frame.picture.shape[1], frame.picture.shape[0])
    whole = (0, 0, *size)
    cards = [outline.corners for outline in outlines]
    close = view.draft(Zooms).setdefault(view.page, Zoom()).box(size, cards, time.monotonic())
    left, top, right, bottom = box = whole if zoom.off else close
    width, height = right - left, bottom - top
    shifted = [replace(outline, corners=outline.corners - (left, top)) for outline in outlines]
    switch = h.button(".zoom", view.tap(zoom.switch, not zoom.off), type="button")
    return h.div(".picture", id="live", data_box=",".join(map(str, box)), style=f"aspect-ratio: {width} / {height}")[
        h.canvas(role="img", aria_label=say(Message("camera-live"))),
        _overlay((width, height), shifted),
        close != whole and switch[Message("camera-zoom-in" if zoom.off else "camera-zoom-out")],
    ]


def _overlay(size: tuple[int, int], outlines: Sequence[Outline]) -> h.Element:
    letters = max(size) / 52
    taken: list[Box] = [(*outline.corners.min(axis=0), *outline.corners.max(axis=0)) for outline in outlines]
    shapes, labels = [], []
    for place, outline in enumerate(outlines):
        above = [other for other in outlines[place + 1 :] if overlap(other.corners, outline.corners) > 0]
        shapes.append(_shape(outline, above, size))
        if outline.label:
            labels.append(_label(outline, _indices(outline, covered=bool(above)), size, letters, taken))
    return svg["svg"](viewBox=f"0 0 {size[0]} {size[1]}", font_size=f"{letters:.0f}")[shapes, labels]


def _shape(outline: Outline, above: Sequence[Outline], size: tuple[int, int]) -> h.Node:
    """A card's outline stops where another card covers it."""
    # Named cards are buttons elsewhere on the page too. These can be reached only here.
    keys = {"tabindex": "0", "role": "button", "aria-label": say(Message("card-in-picture"))}
    tap = (outline.tap | keys if not outline.label else outline.tap) if outline.tap else {}
    shape = svg["polygon"](tap, class_=outline.look, points=_points(outline))
    covering = [f"M{_points(other)}Z" for other in above]
    if not covering:
        return shape
    name = f"uncovered-{hash((_points(outline), *covering))}"
    sheet = svg["rect"](width=size[0], height=size[1], fill="white")
    return svg["g"](mask=f"url(#{name})")[
        svg["mask"](id=name)[sheet, [svg["path"](d=path) for path in covering]], shape
    ]


def _points(outline: Outline) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in outline.corners)


def _indices(outline: Outline, covered: bool) -> list[Points]:
    """The corners that a label may point at, the upper first. In a pile, that is the only one that shows."""
    corners = sorted([outline.corners[0], outline.corners[2]], key=lambda corner: corner[1])
    return corners[:1] if covered else corners


def _label(outline: Outline, indices: list[Points], size: tuple[int, int], letters: float, taken: list[Box]) -> h.Node:
    """Clear of cards and other labels, and tied to an index. Far from it, it would seem to name another card."""
    width, height = letters * (0.54 * len(outline.label) + 0.7), letters * 1.35
    spots: list[tuple[float, tuple[float, float], Box]] = []
    for (lower, (x, y)), across, down in product(enumerate(indices), range(-8, 6), _LABEL_LINES):
        far = math.hypot(across * letters + width / 2, 1.5 * (down + 0.5) * height) + lower * 2 * height
        left = max(0, min(x + across * letters, size[0] - width))
        top = max(0, min(y + down * height, size[1] - height))
        spots.append((far, (x, y), (left, top, left + width, top + height)))
    spots.sort()
    _, (x, y), box = next((spot for spot in spots if not any(_touch(spot[2], other) for other in taken)), spots[0])
    taken.append(box)
    left, top, right, bottom = box
    return svg["g"](outline.tap or {}, class_=["label", outline.look])[
        svg["line"](x1=round(x), y1=round(y), x2=round(min(max(x, left), right)), y2=round(min(max(y, top), bottom))),
        svg["rect"](x=round(left), y=round(top), width=round(width), height=round(height), rx=round(letters / 3)),
        svg["text"](x=round(left + width / 2), y=round(top + letters))[outline.label],
    ]


def _touch(first: Box, second: Box) -> bool:
    return all(first[axis] < second[axis + 2] - 1 and second[axis] < first[axis + 2] - 1 for axis in (0, 1))


def crop(view: View, still: Still | None, corners: Points | None) -> h.Node:
    if still is None or corners is None:
        return None
    low, high = corners.min(axis=0), corners.max(axis=0)
    side = max(high - low) * _SIDE
    left, top = (low + high - side) / 2
    window = f"{left:.0f} {top:.0f} {side:.0f} {side:.0f}"
    return svg["svg"](".crop", viewBox=window, role="img", aria_label=say(Message("count-crop")))[
        h.Element("image")(href=view.picture_address(still.jpeg), width=still.size[0], height=still.size[1]),
        svg["polygon"](points=" ".join(f"{x:.0f},{y:.0f}" for x, y in corners)),
    ]


def photo_buttons(action: Attributes, look: str = "") -> h.Node:
    """Chrome on Android 14 offers no camera in a picker for pictures, so touch screens get a button for each."""
    return [
        file_button(Message("upload-take"), action | {"capture": "environment"}, "image/*", f"{look} take-photo"),
        file_button(Message("upload-choose"), action, look=f"{look} choose-photo"),
    ]
