"""Decide which indices belong to one card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from companion.vision.detector import Mark
from companion.vision.geometry import Matrix, Points, width_of
from companion.vision.reader import Vote


@dataclass(frozen=True, eq=False)
class Index:
    """Where the detector saw an index, and what the reader made of it."""

    mark: Mark
    vote: Vote

    @property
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
        return np.vstack([index.mark.corners[:2] for index in self.indices])

    @cached_property
    def centre(self) -> Points:
        if len(self.indices) == 1:
            return self.indices[0].mark.centre
        return np.asarray(np.mean([index.mark.keypoints[:2] for index in self.indices], axis=(0, 1)))

    @property
    def axes(self) -> Matrix:
        first, last = self.indices[0].mark.axes, self.indices[-1].mark.axes
        return first if len(self.indices) == 1 else (first - last) / 2

    @cached_property
    def width_px(self) -> float:
        return width_of(self.corners)

    def distance_to(self, point: Points) -> float:
        """From the centre, in card widths on the table."""
        return float(np.linalg.norm(np.linalg.solve(self.axes, point - self.centre)))


def pair_up(indices: Sequence[Index]) -> list[Outline]:
    """Two indices that point at one centre from opposite sides are one card. The likeliest pairs go first."""
    indices = _without_echoes(indices)
    costs = [(cost, pair) for pair in combinations(indices, 2) if (cost := _cost(*pair)) is not None]
    free, outlines = list(indices), []
    for _, pair in sorted(costs, key=lambda entry: entry[0]):
        if all(index in free for index in pair):
            outlines.append(Outline(pair))
            free = [index for index in free if index not in pair]
    return outlines + [Outline((index,)) for index in free]


def _without_echoes(indices: Sequence[Index]) -> list[Index]:
    """A coarser scale often finds an index a second time, a little off and as part of a larger card."""
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.mark.score * index.vote.shows("index")):
        if not any(_is_echo(index.mark, other.mark) for other in kept):
            kept.append(index)
    return kept


def _is_echo(mark: Mark, of: Mark) -> bool:
    if np.abs(mark.at - of.at).max() > of.width_px / 2:
        return False
    gap = np.linalg.norm(np.linalg.solve(of.axes, mark.at - of.at))
    return bool(gap < (0.18 if 0.8 < mark.width_px / of.width_px < 1.25 else 0.36))


def _cost(first: Index, second: Index) -> float | None:
    one, other = first.mark, second.mark
    if np.abs(one.centre - other.centre).max() > one.width_px:
        return None
    axes = (one.axes - other.axes) / 2
    if np.linalg.det(axes) < 0.6 * np.sqrt(np.linalg.det(one.axes) * np.linalg.det(other.axes)):
        return None
    to_card = np.linalg.inv(axes)
    gap = float(np.linalg.norm(to_card @ (one.centre - other.centre)))
    twist = float(np.linalg.norm(to_card @ (one.axes + other.axes), 2))
    miss = gap + 0.25 * twist
    agreement = first.vote.agreement(second.vote)
    # Indices that read differently are joined only where the geometry leaves no doubt; the card is then unsure.
    if miss > (0.62 if agreement > 0.05 else 0.26):
        return None
    return miss - 0.05 * float(np.log(agreement + 0.002)) + 0.3 * (2 - first.presence - second.presence)
