"""The table as a page draws it: values that never change, in the picture's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.table.steady import Look
from companion.vision.geometry import Points
from companion.vision.reading import SeenCard
from companion.vision.roles import Role

_PICTURE_PX = 320


@dataclass(frozen=True, eq=False)
class PileInView:
    """`cards` run from the bottom up, as they were read. A row pile's `number` is its key in the referee's row."""

    number: int
    role: Role
    cards: tuple[SeenCard, ...]

    @property
    def centre(self) -> Points:
        return np.asarray(self.cards[0].corners.mean(axis=0))

    @property
    def outlines(self) -> list[Points]:
        return [card.corners for card in self.cards]


def picture_of(outlines: Sequence[Points], look: Look) -> bytes | None:
    """A small JPEG of a pile, to settle disputes."""
    corners = look.in_picture(np.vstack(outlines))
    margin = 0.12 * np.ptp(corners, axis=0).max()
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + margin, 0).astype(int)
    cut = look.picture[top:bottom, left:right]
    if not cut.size:
        return None
    if (scale := _PICTURE_PX / max(cut.shape)) < 1:
        cut = np.asarray(cv2.resize(cut, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    return cv2.imencode(".jpg", cut)[1].tobytes()
