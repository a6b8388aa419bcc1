"""Cards as small numbers, and every match looked up: in lists for searching, and in matrices for rating."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.game.cards import FACES, WILD_DOS, Card, Colour, copies
from companion.game.matching import Bonus, bonus_for, matches_on
from companion.game.rules import Rules

# Cheapest first, so that a sorted hand ends with its dearest card.
CARDS = tuple(sorted(FACES, key=lambda card: (card.points, str(card))))
POINTS = tuple(card.points for card in CARDS)
# By colour and then number, which is several times quicker than hashing a card.
_FACE = {
    colour: {card.number: face for face, card in enumerate(CARDS) if card.colour == colour}
    for colour in (*Colour, None)
}

_TWINS = (CARDS.index(WILD_DOS),) * 2

Faces = tuple[int, ...]


class PlannedMatch(NamedTuple):
    """A match on the row card at position `pile`."""

    pile: int
    cards: Faces
    bonus: bool

    @property
    def sheds(self) -> int:
        return len(self.cards) + self.bonus

    @property
    def is_double(self) -> bool:
        return self.bonus and len(self.cards) == 2

    @property
    def is_twins(self) -> bool:
        """Two Wild DOS together."""
        return self.cards == _TWINS


class Matchbook:
    """`on[target]` lists the cards of each match, and whether it earns a bonus."""

    def __init__(self, rules: Rules) -> None:
        self.on = [
            [
                (faces_of(cards), bonus_for(target, cards, rules) is not Bonus.NONE)
                for cards in matches_on(target, CARDS * 2, rules)
            ]
            for target in CARDS
        ]
        self._by_first = [
            [[match for match in on if match[0][0] == face] for face in range(len(CARDS))] for on in self.on
        ]

    def plays(self, hand: Faces, piles: Iterable[tuple[int, int]]) -> list[list[PlannedMatch]]:
        """For each (position, face) of the row, the matches that the hand holds: singles, and then pairs."""
        held = [0] * len(CARDS)
        for face in hand:
            held[face] += 1
        faces, found = sorted(set(hand)), []
        for pile, target in piles:
            singles, pairs, by_first = [], [], self._by_first[target]
            for face in faces:
                for cards, bonus in by_first[face]:
                    if len(cards) == 1:
                        singles.append(PlannedMatch(pile, cards, bonus))
                    elif held[cards[1]] > (face == cards[1]):
                        pairs.append(PlannedMatch(pile, cards, bonus))
            found.append(singles + pairs)
        return found


@lru_cache(maxsize=64)
def matchbook(rules: Rules) -> Matchbook:
    return Matchbook(rules)


def faces_of(cards: Iterable[Card]) -> Faces:
    return tuple([_FACE[card.colour][card.number] for card in cards])


def cards_of(faces: Faces) -> tuple[Card, ...]:
    return tuple([CARDS[face] for face in faces])


def holds(hand: Faces, cards: Faces) -> bool:
    """Whether the hand has the one or two cards of a match."""
    return cards[0] in hand and (len(cards) == 1 or hand.count(cards[1]) > (cards[0] == cards[1]))


def without(hand: Faces, cards: Faces) -> Faces:
    left = list(hand)
    for face in cards:
        left.remove(face)
    return tuple(left)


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
