"""The line along which the row was laid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.geometry import Matrix, Points, axes_of, flattening
from companion.vision.roles import OFF_LINE_WIDTHS

# Two cards that are closer than this, in card widths, do not show a direction.
_APART_WIDTHS = 0.9


@dataclass(frozen=True, eq=False)
class RowLine:
    origin: Points
    to_row: Matrix

    @staticmethod
    def through(outlines: Sequence[Points]) -> "RowLine":
        """Through the first card and as many others as can be. With one card, it runs across that card."""
        flatten, origin = flattening(outlines), outlines[0].mean(axis=0)
        steps = [flatten @ (corners.mean(axis=0) - origin) for corners in outlines]
        ways = [step for step in steps if math.hypot(*step) > _APART_WIDTHS] or [flatten @ axes_of(outlines[0])[:, 0]]
        lines = [RowLine(origin, np.array([(x, y), (-y, x)]) / math.hypot(x, y) @ flatten) for x, y in ways]
        return min(lines, key=lambda line: sum(min(line.off(corners), OFF_LINE_WIDTHS) for corners in outlines))

    def between(self, first: Points, second: Points) -> Points:
        """How far apart two cards lie, along the row and across it, in card widths."""
        return np.asarray(np.abs(self.to_row @ (first.mean(axis=0) - second.mean(axis=0))))

    def off(self, corners: Points) -> float:
        return float(self.between(corners, self.origin[None])[1])

    def holds(self, corners: Points) -> bool:
        return self.off(corners) < OFF_LINE_WIDTHS
