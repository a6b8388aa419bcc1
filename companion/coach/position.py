"""All that a player goes by: their turn, the others' hand sizes, and what the table has shown of the other cards."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.game.cards import Card
from companion.game.turn import Turn


class Miss(NamedTuple):
    """Row cards that a player left unmatched, and how many of the cards that they hold have been drawn since."""

    cards: tuple[Card, ...]
    drawn_since: int = 0


class Shown(NamedTuple):
    """`gone` is the discard pile, as far as it is known. `missed` is about the next player."""

    gone: tuple[Card, ...] = ()
    missed: tuple[Miss, ...] = ()
    # The next player's cards. Only the measurement with open hands gives them.
    next_hand: tuple[Card, ...] = ()


NOTHING_SHOWN = Shown()


class Position(NamedTuple):
    """All that a player goes by. `opponents` are the others' hand sizes, in playing order."""

    turn: Turn
    opponents: tuple[int, ...]
    shown: Shown = NOTHING_SHOWN


# Older misses say little about a hand that has changed so much.
_REMEMBERED = 12


class Misses:
    """Keeps, for each seat, what anybody at the table could have noticed."""

    def __init__(self) -> None:
        self._of: defaultdict[int, list[Miss]] = defaultdict(list)

    def of(self, seat: int) -> tuple[Miss, ...]:
        return tuple(self._of[seat])

    def left(self, seat: int, cards: Iterable[Card]) -> None:
        """They could have matched these row cards, and did not."""
        if cards := tuple(cards):
            self._of[seat] = [*self._of[seat][1 - _REMEMBERED :], Miss(cards)]

    def drew(self, seat: int, count: int = 1) -> None:
        self._of[seat] = [Miss(cards, since + count) for cards, since in self._of[seat]]

    def matched(self, seat: int, target: Card) -> None:
        """To match what they missed before, they must have used a newer card, or have been holding back."""
        misses = self._of[seat]
        newer = min((since for cards, since in misses if target in cards), default=None)
        if newer == 0:
            self._of[seat] = [miss for miss in misses if target not in miss.cards]
        elif newer:
            self._of[seat] = [Miss(cards, since - (since >= newer)) for cards, since in misses]
