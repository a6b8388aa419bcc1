"""Cards and matches as matrices, so that many positions are worked out at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from companion.coach.matchbook import CARDS, POINTS, Faces, matchbook
from companion.game.cards import copies
from companion.game.rules import Rules

Floats = NDArray[np.float32]

FACE_COUNT = len(CARDS)
RANKS = np.array([[(card.number or 0) == rank for rank in range(11)] for card in CARDS], np.float32)
COPIES = np.array([copies(card) for card in CARDS], np.float32)
SHARE_OF_DECK = COPIES / COPIES.sum()
# Of a hand: how many cards it has of each rank, and its points.
HAND_SUMS = np.column_stack([RANKS / 2, np.array(POINTS) / 60]).astype(np.float32)


class Fits:
    """The matchbook as matrices. Columns are the row card's faces, twice: for a match, and for one with a bonus."""

    def __init__(self, rules: Rules) -> None:
        book = matchbook(rules).on
        pairs = sorted({cards for matches in book for cards, _ in matches if len(cards) == 2})
        index = {cards: place for place, cards in enumerate([*((face,) for face in range(FACE_COUNT)), *pairs])}
        table = np.zeros((len(index), 2, FACE_COUNT), np.float32)
        for target, matches in enumerate(book):
            for cards, bonus in matches:
                table[index[cards], :, target] = 1, bonus
        by_card, by_pair = table[:FACE_COUNT], table[FACE_COUNT:]
        self.singles, self.pairs = by_card.reshape(FACE_COUNT, -1), by_pair.reshape(len(pairs), -1)
        self.singles_by_target, self.pairs_by_target = (part.T.reshape(FACE_COUNT, -1) for part in (by_card, by_pair))
        self.first, self.second = np.array(pairs).T
        self.twins = (self.first == self.second).astype(np.float32)
        self.share_of_pairs = SHARE_OF_DECK[self.first] * SHARE_OF_DECK[self.second] * (2 - self.twins)
        # Which faces each pair is made of, and how likely a fresh card is to take a card or a pair.
        self.members = np.minimum(counts(pairs), 1)
        self.card_chances = by_card[:, 0] @ SHARE_OF_DECK
        self.pair_chances = self.members * (by_pair[:, 0] @ SHARE_OF_DECK)[:, None]


@lru_cache(maxsize=64)
def fits_under(rules: Rules) -> Fits:
    return Fits(rules)


def counts(groups: Sequence[Faces]) -> Floats:
    """For each group, how many of each face it holds."""
    cells = [start + face for start, group in zip(range(0, 10**9, FACE_COUNT), groups, strict=False) for face in group]
    counted = np.bincount(np.array(cells, np.intp), minlength=len(groups) * FACE_COUNT)
    return counted.reshape(len(groups), FACE_COUNT).astype(np.float32)
