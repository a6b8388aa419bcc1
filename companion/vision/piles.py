"""Tell which of two overlapping cards lies on top, and group the cards of a picture into piles from the bottom up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from companion.game.cards import Card
from companion.vision.crops import Picture
from companion.vision.geometry import (
    CARD_HEIGHT,
    CENTRE,
    Points,
    card_to_picture,
    depth_inside,
    on_card,
    overlap,
    project,
    width_of,
    within,
)
from companion.vision.reading import Reading, SeenCard

# Cards in a row often touch; cards in a pile share more than this of their area.
SAME_PILE = 0.16


@dataclass(frozen=True, eq=False)
class SeenPile:
    """`cards` run from the bottom up. `bottom_sure` is whether the picture shows which one is lowest."""

    cards: tuple[SeenCard, ...]
    bottom_sure: bool

    @property
    def centre(self) -> Points:
        return np.asarray(np.mean([card.corners for card in self.cards], axis=(0, 1)))

    @property
    def card_width_px(self) -> float:
        return width_of(self.cards[-1].corners)

    @property
    def is_fan(self) -> bool:
        """Three or more cards, each turned a little further the same way, as in a hand."""
        headings = [math.degrees(math.atan2(*(card.corners[1] - card.corners[0]))) for card in self.cards]
        turns = [(later - earlier + 90) % 180 - 90 for earlier, later in pairwise(headings)]
        least = 7 if len(turns) == 2 else 2
        steady = len(turns) >= 2 and max(map(abs, turns)) < 2.5 * min(map(abs, turns)) + 3
        return steady and (all(turn > least for turn in turns) or all(turn < -least for turn in turns))


def find_piles(reading: Reading) -> list[SeenPile]:
    """The piles from left to right. A card on its own is a pile of one."""
    groups = overlapping([card.corners for card in reading.cards])
    return sorted((_stack(reading, group) for group in groups), key=lambda pile: pile.centre[0])


def overlapping(outlines: Sequence[Points]) -> list[set[int]]:
    """The positions of the outlines, in groups that lie on one another."""
    groups = [{place} for place in range(len(outlines))]
    for first, second in combinations(range(len(outlines)), 2):
        if overlap(outlines[first], outlines[second]) > SAME_PILE:
            joined = [group for group in groups if first in group or second in group]
            groups = [group for group in groups if group not in joined] + [set().union(*joined)]
    return groups


def _stack(reading: Reading, group: set[int]) -> SeenPile:
    beneath = {upper: {lower for lower in group if (upper, lower) in reading.covers} for upper in group}
    for middle in group:
        for upper in group:
            if middle in beneath[upper]:
                beneath[upper] |= beneath[middle]
    order = sorted(group, key=lambda place: (len(beneath[place]), place))
    bottom_sure = not beneath[order[0]] and all(order[0] in beneath[place] for place in order[1:])
    return SeenPile(tuple(reading.cards[place] for place in order), bottom_sure)


_GRID = np.array([(x, y) for x in np.linspace(0.02, 0.98, 33) for y in np.linspace(0.02, CARD_HEIGHT - 0.02, 51)])
_INKS_BGR = {"red": (0.2, 0.2, 0.85), "green": (0.3, 0.6, 0.15), "blue": (0.7, 0.4, 0.1), "yellow": (0.2, 0.82, 0.95)}
_BLACK = (0.15, 0.15, 0.15)


def find_covers(picture: Picture, cards: Sequence[SeenCard]) -> frozenset[tuple[int, int]]:
    """(upper, lower) for each overlap whose order shows."""
    covers = set()
    touching = [pair for pair in _neighbours(cards) if overlap(*(cards[n].corners for n in pair)) > 0.05]
    for first, second in touching:
        # An index that can be seen within another card's outline must lie on top of it.
        lead = float(_shows_within(cards[first], cards[second])) - _shows_within(cards[second], cards[first])
        if not lead:
            others = {n for pair in touching if first in pair for n in pair} - {first, second}
            lead = _better_likeness(picture, cards[first], cards[second], [cards[n] for n in others])
        if abs(lead) > 0.25:
            covers.add((first, second) if lead > 0 else (second, first))
    return frozenset(covers)


def _neighbours(cards: Sequence[SeenCard]) -> list[list[int]]:
    """The pairs whose upright boxes meet: a quick way to rule out most others."""
    corners = np.reshape([card.corners for card in cards], (-1, 4, 2))
    starts_before_end = (corners.min(axis=1)[:, None] < corners.max(axis=1)).all(axis=2)
    return list(np.argwhere(np.triu(starts_before_end & starts_before_end.T, 1)).tolist())


def _shows_within(card: SeenCard, other: SeenCard) -> bool:
    margin = 0.06 * np.linalg.norm(other.corners[1] - other.corners[0])
    return any(depth_inside(other.corners, keypoints[0]) > margin for keypoints in card.keypoints)


def _better_likeness(picture: Picture, first: SeenCard, second: SeenCard, others: Sequence[SeenCard]) -> float:
    """From -1 to 1: how much more the overlap looks like the first card than like the second."""
    points = project(card_to_picture(first.corners), _GRID)
    x, y = np.round(points).astype(int).T
    in_picture = (x >= 0) & (x < picture.shape[1]) & (y >= 0) & (y < picture.shape[0])
    shared = in_picture & within(second.corners, points, 0.02)
    for other in others:
        shared &= ~within(other.corners, points, -0.03)
    if shared.sum() < 30:
        return 0.0
    levels = picture[y[in_picture], x[in_picture]]
    paper = np.sort(levels, axis=0, kind="stable")[round(0.92 * (len(levels) - 1))]
    seen = picture[y[shared], x[shared]] / np.maximum(paper, 1)
    printed = [_printed(card.card, on_card(card.corners, points[shared])) for card in (first, second)]
    contrast = np.linalg.norm(printed[0] - printed[1], axis=1)
    telling = contrast > 0.3
    if telling.sum() < 20:
        return 0.0
    misses = [np.linalg.norm(seen - colours, axis=1)[telling] for colours in printed]
    return float(np.mean((misses[1] - misses[0]) / contrast[telling]))


def _printed(card: Card | None, points: Points) -> Points:
    """The colours of a DOS card at some points of it, its numerals aside; NaN where they cannot be said."""
    colours = np.ones((len(points), 3))
    x, y = np.abs(points - CENTRE).T
    in_field, in_circle = (x < CENTRE[0] - 0.068) & (y < CENTRE[1] - 0.068), x * x + y * y < 0.46**2
    colours[in_field & ~in_circle] = np.nan if card is None else _INKS_BGR[card.colour] if card.colour else _BLACK
    if card is None or card.is_wild_dos:
        colours[in_circle] = np.nan
    return colours
