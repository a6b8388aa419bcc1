"""Put a hand and the table together as the coach takes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.coach.advice import Advice, advise
from companion.game.cards import Card
from companion.game.rules import Rules
from companion.game.turn import Turn
from companion.referee.state import TableState


@dataclass(frozen=True)
class Position:
    turn: Turn
    opponents: tuple[int | None, ...]


def open_row(state: TableState) -> list[Card]:
    """The row cards that nothing lies on, main piles first."""
    piles = sorted(state.row.values(), key=lambda pile: pile.extra)
    return [pile.card for pile in piles if pile.card and not pile.play]


def position(
    rules: Rules, row: Sequence[Card], hand: Sequence[Card], drawn: bool, matched: bool, opponents: Sequence[int | None]
) -> Position:
    turn = Turn(rules=rules, row=tuple(row), hand=tuple(hand), drawn=drawn, matched=matched)
    return Position(turn, tuple(size or None for size in opponents))


def opponents_of(state: TableState, seat: int | None) -> list[int | None]:
    """The others' hand sizes, in playing order."""
    return [] if seat is None else state.hand_sizes[seat + 1 :] + state.hand_sizes[:seat]


@lru_cache(maxsize=16)
def advice_for(position: Position) -> Advice:
    """A page asks again each time that it is drawn."""
    return advise(position.turn, position.opponents)
