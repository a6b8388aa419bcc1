"""Cards as small numbers, and every match looked up in a table, because searching is the coach's inner loop."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from companion.game.cards import FACES, WILD_DOS, Card, Colour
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
