"""Put a hand and the table together as the coach takes them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from companion.coach.advice import Advice, advise
from companion.coach.position import NOTHING_SHOWN, Shown
from companion.game.cards import Card
from companion.game.turn import Turn
from companion.referee.state import TableState


def open_row(state: TableState) -> list[Card]:
    """The row cards that nothing lies on, main piles first. None while the last round's row is all that is known."""
    piles = sorted(state.row.values(), key=lambda pile: pile.extra)
    return [pile.card for pile in piles if pile.card and not pile.play and state.old_row is None]


def turn_at(state: TableState, hand: Sequence[Card]) -> tuple[Turn, list[int]]:
    """The turn of whoever is on turn, and the numbers of the piles in its row."""
    turn, piles = state.turn(hand)
    if state.rules.refills_at_once or state.old_row is not None:
        # A match that has yet to be cleared away is as good as gone.
        piles = [number for number in piles if not state.row[number].play]
        return replace(turn, row=tuple(open_row(state)), matched_piles=frozenset()), piles
    if state.so_far.matching_is_over:
        return replace(turn, matched_piles=frozenset(), bonus_cards_earned=0), piles
    return turn, piles


@lru_cache(maxsize=16)
def advice_for(turn: Turn, opponents: tuple[int | None, ...] = (), shown: Shown = NOTHING_SHOWN) -> Advice:
    """A page asks again each time that it is drawn."""
    return advise(turn, opponents, shown)
