"""Group the cards of one picture into piles, each from the bottom up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from companion.vision.geometry import Points, overlap, width_of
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
