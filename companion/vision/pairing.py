"""Decide which indices belong to one card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.detector import Mark
from companion.vision.geometry import Matrix, Points, longest_stretch, width_of
from companion.vision.reader import Vote


@dataclass(frozen=True, eq=False)
class Index:
    """Where the detector saw an index, and what the reader made of it."""

    mark: Mark
    vote: Vote

    @cached_property
    def presence(self) -> float:
        """The chance that it is a real index, from both models' odds."""
        odds = 3.0
        for chance in (self.mark.score, self.vote.shows("index")):
            odds *= (chance + 0.002) / (1.002 - chance)
        return odds / (1 + odds)


@dataclass(frozen=True, eq=False)
class Outline:
    """One card, known from one index or from both."""

    indices: tuple[Index, ...]

    @cached_property
    def corners(self) -> Points:
        if len(self.indices) == 1:
            return self.indices[0].mark.corners
        return np.concatenate([index.mark.corners[:2] for index in self.indices])

    @cached_property
    def centre(self) -> Points:
        if len(self.indices) == 1:
            return self.indices[0].mark.centre
        return np.asarray(sum(index.mark.at + index.mark.centre for index in self.indices) / 4)

    @cached_property
    def axes(self) -> Matrix:
        first, last = self.indices[0].mark.axes, self.indices[-1].mark.axes
        return first if len(self.indices) == 1 else (first - last) / 2

    @cached_property
    def width_px(self) -> float:
        return width_of(self.corners)

    @cached_property
    def presence(self) -> float:
        """The chance that it is a real card, from its indices alone."""
        absent = math.prod(1 - index.presence for index in self.indices)
        # Two marks seldom line up by chance.
        return 1 - absent * (0.3 if len(self.indices) == 2 else 1)

    @property
    def is_settled(self) -> bool:
        """Whether both indices show so clearly, and agree so well, that the centre numeral need not be read."""
        if len(self.indices) == 1:
            return False
        first, second = self.indices
        return min(first.presence, second.presence) > 0.99 and first.vote.agreement(second.vote) > 0.97

    def distances_to(self, points: Sequence[Points]) -> Points:
        """From the centre, in card widths on the table."""
        return np.asarray(np.hypot(*np.linalg.solve(self.axes, (np.reshape(points, (-1, 2)) - self.centre).T)))


def pair_up(indices: Sequence[Index]) -> list[Outline]:
    """Two indices that point at one centre from opposite sides are one card. The likeliest pairs go first."""
    indices = _without_echoes(indices)
    widths = np.array([index.mark.width_px for index in indices])
    near = np.triu(_gaps([index.mark.centre for index in indices]) <= widths[:, None], 1)
    pairs = [(indices[first], indices[second]) for first, second in np.argwhere(near)]
    costs = [(cost, pair) for pair in pairs if (cost := _cost(*pair)) is not None]
    free, outlines = list(indices), []
    for _, pair in sorted(costs, key=lambda entry: entry[0]):
        if all(index in free for index in pair):
            outlines.append(Outline(pair))
            free = [index for index in free if index not in pair]
    return outlines + [Outline((index,)) for index in free]


def _without_echoes(indices: Sequence[Index]) -> list[Index]:
    """A coarser scale often finds an index a second time, a little off and as part of a larger card."""
    indices = sorted(indices, key=lambda index: -index.mark.score * index.vote.shows("index"))
    near = _gaps([index.mark.at for index in indices]) <= [index.mark.width_px / 2 for index in indices]
    kept: list[int] = []
    for place, index in enumerate(indices):
        if not any(_is_echo(index.mark, indices[other].mark) for other in kept if near[place, other]):
            kept.append(place)
    return [indices[place] for place in kept]


def _gaps(points: Sequence[Points]) -> Points:
    """Roughly how far each point is from each other: a quick way to rule out most pairs."""
    column = np.reshape(points, (-1, 1, 2))
    return np.asarray(np.abs(column - column.swapaxes(0, 1)).max(axis=2))


def _is_echo(mark: Mark, of: Mark) -> bool:
    gap = np.linalg.norm(np.linalg.solve(of.axes, mark.at - of.at))
    return bool(gap < (0.18 if 0.8 < mark.width_px / of.width_px < 1.25 else 0.36))


def _cost(first: Index, second: Index) -> float | None:
    one, other = first.mark, second.mark
    axes = (one.axes - other.axes) / 2
    if cv2.determinant(axes) < 0.6 * math.sqrt(cv2.determinant(one.axes) * cv2.determinant(other.axes)):
        return None
    to_card = np.asarray(cv2.invert(axes)[1], float)
    gap = math.hypot(*to_card @ (one.centre - other.centre))
    twist = longest_stretch(to_card @ (one.axes + other.axes))
    miss = gap + 0.25 * twist
    agreement = first.vote.agreement(second.vote)
    # Indices that read differently are joined only where the geometry leaves no doubt; the card is then unsure.
    if miss > (0.62 if agreement > 0.05 else 0.26):
        return None
    return miss - 0.05 * math.log(agreement + 0.002) + 0.3 * (2 - first.presence - second.presence)
