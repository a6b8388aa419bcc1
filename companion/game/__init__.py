"""Cards, the two rule sets, rounds and scores. Pure: no input or output.

The names in `__all__` are public. The engine for whole rounds (`turn`, `round`, `sheet`) is internal.
"""

from companion.game.cards import FACES, Card, Colour
from companion.game.matching import Bonus
from companion.game.notation import CardsGiven, NotACardError, as_cards, parse_card, parse_cards
from companion.game.rules import HOUSE, MATTEL, Rules
from companion.game.verdicts import Verdict, judge

__all__ = [
    "FACES",
    "HOUSE",
    "MATTEL",
    "Bonus",
    "Card",
    "Colour",
    "NotACardError",
    "Rules",
    "Verdict",
    "judge",
    "parse_card",
    "parse_cards",
    "points",
]


def points(cards: CardsGiven) -> int:
    """What these cards, which may be given in notation, are worth to the winner of a round.

    >>> points("R3 W2")
    23
    """
    return sum(card.points for card in as_cards(cards))
