"""Piles as they are remembered: each has an identity, and a covered card is still there."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from companion.vision.geometry import Points
from companion.vision.reading import SeenCard


class Kind(StrEnum):
    ROW = "row"
    DISCARDS = "discards"
    LOOSE = "loose"  # a hand, or cards laid out for scoring


@dataclass(eq=False)
class Pile:
    """`cards` run from the bottom up, as they were read; the referee's state has any corrections.

    `handled` is whether its top card has shifted a hair under a hand: a twin may lie exactly on it.
    """

    number: int
    kind: Kind
    cards: list[SeenCard] = field(default_factory=list)
    read_at: float = 0.0
    handled: bool = False
    unclear: bool = False
    seen_missing: bool = False

    @property
    def centre(self) -> Points:
        return np.asarray(self.cards[0].corners.mean(axis=0))

    @property
    def outlines(self) -> list[Points]:
        return [card.corners for card in self.cards]
