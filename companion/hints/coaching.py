"""Put a hand and the table together as the coach takes them."""

from functools import lru_cache

from companion.coach.advice import Advice, advise
from companion.game.cards import Card
from companion.game.turn import Turn
from companion.referee.state import TableState


def open_row(state: TableState) -> list[Card]:
    """The row cards that nothing lies on, main piles first."""
    piles = sorted(state.row.values(), key=lambda pile: pile.extra)
    return [pile.card for pile in piles if pile.card and not pile.play]


def opponents_of(state: TableState, seat: int | None) -> tuple[int | None, ...]:
    """The others' hand sizes, in playing order. An empty hand in the middle of a round is a miscount."""
    sizes = [] if seat is None else state.hand_sizes[seat + 1 :] + state.hand_sizes[:seat]
    return tuple(size or None for size in sizes)


@lru_cache(maxsize=16)
def advice_for(turn: Turn, opponents: tuple[int | None, ...] = ()) -> Advice:
    """A page asks again each time that it is drawn."""
    return advise(turn, opponents)
