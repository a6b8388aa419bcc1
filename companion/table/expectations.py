"""What the rules lead one to expect, for the tracker to break ties with."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from companion.game.cards import Card
from companion.game.matching import find_fault, partners
from companion.game.rules import Rules
from companion.referee.state import TableState
from companion.table.happenings import Expectations, Fit


def expect(state: TableState) -> Expectations:
    """It holds a copy of what it needs, so another thread may use it."""
    rules, row = state.rules, {number: copy(pile) for number, pile in state.row.items()}

    def fit(number: int | None, cards: Sequence[Card | None]) -> Fit:
        target, played = cards[0], tuple(cards[1:])
        if number in row:
            pile = row[number]
            target, played = (pile.card if target == pile.read_as else target), pile.corrected(played)
            if pile.allowed and played == pile.played:
                return Fit.MATCH
        return _fit(target, played, rules)

    return Expectations(
        fit, placement_due=state.placements_due > 0, may_place=_may_place(state), refill_due=state.refills_due > 0
    )


def _may_place(state: TableState) -> bool:
    """Whether a card from a hand would be no surprise in the row."""
    return state.player is None or state.placements_due > 0


@lru_cache(maxsize=4096)
def _fit(target: Card | None, played: tuple[Card | None, ...], rules: Rules) -> Fit:
    cards = [card for card in played if card]
    if not played:
        return Fit.NOTHING
    if target is None or len(cards) < len(played):
        return Fit.HALF
    if find_fault(target, cards, rules) is None:
        return Fit.MATCH
    return Fit.HALF if len(cards) == 1 and partners(target, cards[0], rules) else Fit.WRONG
