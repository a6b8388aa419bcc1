"""Which part of the live picture to show, so that the cards fill it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.geometry import Points, width_of

Box = tuple[int, int, int, int]  # left, top, right, bottom
_MOST = 2.5
_ROOM_CARDS = 1.3
_LEAST_ROOM_CARDS = 0.3
_STEADY_S = 4.0


@dataclass(eq=False)
class ZoomChoice:
    off: bool = False

    def switch(self, off: bool) -> None:
        self.off = off


@dataclass
class Zoom:
    """It widens at once for a card, and otherwise waits: a picture that jumps at each play cannot be watched."""

    _box: Box = (0, 0, 0, 0)
    _size: tuple[int, int] = (0, 0)
    _fitted_at: float = 0.0

    def box(self, size: tuple[int, int], cards: Sequence[Points], now_s: float) -> Box:
        wanted = _shaped(_around(cards, _ROOM_CARDS, size), size) if cards else (0, 0, *size)
        holds_cards = not cards or _holds(self._box, _around(cards, _LEAST_ROOM_CARDS, size))
        fits = 0.8 < _area(self._box) / _area(wanted) < 1.6 if cards else self._box == wanted
        if size != self._size or not holds_cards or (not fits and now_s - self._fitted_at > _STEADY_S):
            self._box, self._size, fits = wanted, size, True
        if fits:
            self._fitted_at = now_s
        return self._box


class Zooms(dict[str, Zoom]):
    """One for each page of a tab."""


def _around(cards: Sequence[Points], room_cards: float, size: tuple[int, int]) -> Box:
    corners, room = np.concatenate(cards), room_cards * np.median([width_of(card) for card in cards])
    left, top = np.clip(corners.min(axis=0) - room, 0, size)
    right, bottom = np.clip(corners.max(axis=0) + room, 0, size)
    return int(left), int(top), int(right), int(bottom)


def _shaped(box: Box, size: tuple[int, int]) -> Box:
    """Widened to the shape of the picture on its side, as far as the picture reaches, so the page keeps its layout."""
    shape = max(size) / min(size)
    wide = max(box[2] - box[0], (box[3] - box[1]) * shape, max(size) / _MOST)
    width, height = min(round(wide), size[0]), min(round(wide / shape), size[1])
    left = min(max((box[0] + box[2] - width) // 2, 0), size[0] - width)
    top = min(max((box[1] + box[3] - height) // 2, 0), size[1] - height)
    return left, top, left + width, top + height


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[axis] <= inner[axis] and inner[axis + 2] <= outer[axis + 2] for axis in (0, 1))


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])
