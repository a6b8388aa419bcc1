"""The 41 faces of DOS, their points, and the deck."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from companion.words import Message


class Colour(StrEnum):
    """One of the four inks. The value is the word that players use."""

    RED = "red"
    GREEN = "green"
    BLUE = "blue"
    YELLOW = "yellow"

    @property
    def letter(self) -> str:
        return self.name[0]


PRINTED_NUMBERS = (1, 3, 4, 5, 6, 7, 8, 9, 10)
HIGHEST_NUMBER = 10
_COLOURED = (*PRINTED_NUMBERS, None)


@dataclass(frozen=True, slots=True)
class Card:
    """A face. Wild DOS has no colour of its own, and a # has no number of its own.

    >>> card = Card(Colour.RED, 7)
    >>> str(card), card.name, card.points
    ('R7', 'red 7', 7)
    """

    colour: Colour | None
    number: int | None

    def __post_init__(self) -> None:
        if self.number not in ((2,) if self.colour is None else _COLOURED):
            raise ValueError(f"DOS has no {self.colour or 'wild'} {self.rank}")

    @property
    def is_wild_dos(self) -> bool:
        return self.colour is None

    @property
    def is_wild_number(self) -> bool:
        return self.number is None

    @property
    def rank(self) -> str:
        """What is printed in the corner."""
        return "#" if self.number is None else str(self.number)

    @property
    def name(self) -> str:
        """The card as a player says it."""
        return "Wild DOS" if self.colour is None else f"{self.colour} {self.rank}"

    @property
    def message(self) -> Message:
        """The name in any language. It lets a card be a message's parameter."""
        return _NAMES[self]

    @property
    def points(self) -> int:
        if self.number is None:
            return 40
        return 20 if self.is_wild_dos else self.number

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return f"{self.colour.letter if self.colour else 'W'}{self.rank}"

    def __repr__(self) -> str:
        return f"<Card {self}>"


WILD_DOS = Card(None, 2)
FACES = (*(Card(colour, number) for colour in Colour for number in (*PRINTED_NUMBERS, None)), WILD_DOS)
_NAMES = {card: Message("card", colour=card.colour or "wild", rank=card.rank) for card in FACES}


def copies(card: Card) -> int:
    """How many of this face are in Mattel's 108-card deck."""
    if card.is_wild_dos:
        return 12
    return 3 if card.number is not None and card.number <= 5 else 2


def full_deck() -> list[Card]:
    """Mattel's 108 cards, unshuffled."""
    return [card for card in FACES for _ in range(copies(card))]


def points(cards: Iterable[Card]) -> int:
    """What these cards are worth to the winner of a round."""
    return sum(card.points for card in cards)
