"""What was seen in one picture. Nothing downstream knows which model saw it."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from companion.game.cards import Card
from companion.vision.geometry import Points, axes_of
from companion.words import Message

NO_COLOUR = Message("model-grey-picture")
# Below this confidence the product asks before relying on a card.
SURE = 0.9
_GUESSED = 0.45  # enough to be followed, once it has been read several times


@dataclass(frozen=True, eq=False, kw_only=True)
class SeenCard:
    """One physical face-up card. `card` is None for a face that is not a DOS card.

    `corners` is 4 x 2, in pixels, from a corner that holds an index along the card's short side: clockwise, but for a
    mirrored picture. The other fields are internal.
    """

    card: Card | None
    confidence: float
    corners: Points
    keypoints: tuple[Points, ...] = field(default=(), repr=False)
    nearest: Card | None = field(default=None, repr=False)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE


@dataclass(frozen=True, eq=False, kw_only=True)
class Reading:
    """`cards` run from left to right. `backs` are the corners of face-down cards.

    `covers` holds (upper, lower) positions in `cards`, for overlaps whose order could be seen.
    `warning` says in English why nothing could be read: the picture has no colour.
    """

    cards: tuple[SeenCard, ...] = ()
    backs: tuple[Points, ...] = ()
    covers: frozenset[tuple[int, int]] = field(default_factory=frozenset)
    warning: str | None = None

    @property
    def mirrored(self) -> bool:
        """Whether the picture is mirrored, as a front camera's is. Its cards are read rightly all the same."""
        return any(np.linalg.det(axes_of(seen.corners)) < 0 for seen in self.cards)


def calibrated(chance: float, power: float) -> float:
    """Short of sure, the detector and the reader err on the same marks, so their votes overstate it."""
    return min(chance, math.pow(chance, power) / math.pow(SURE, power - 1))


def among_dos_cards(reading: Reading) -> Reading:
    """In a game of DOS, a strange face is far more likely an odd printing than another game's card: guess, unsurely."""
    cards = tuple(
        replace(seen, card=seen.nearest, confidence=min(seen.confidence, _GUESSED))
        if seen.nearest and not seen.card
        else seen
        for seen in reading.cards
    )
    return replace(reading, cards=cards)


def moved(reading: Reading, shift: Points) -> Reading:
    """The reading of part of a picture, in the pixels of the whole."""
    cards = tuple(
        replace(card, corners=card.corners + shift, keypoints=tuple(points + shift for points in card.keypoints))
        for card in reading.cards
    )
    return replace(reading, cards=cards, backs=tuple(back + shift for back in reading.backs))
