"""What the rules lead one to expect, for the tracker to break ties with."""

from collections.abc import Sequence
from functools import lru_cache

from companion.game.cards import Card
from companion.game.matching import find_fault, partners
from companion.game.rules import Rules
from companion.record.table import Table
from companion.table.happenings import Expectations, Fit


def expect(table: Table) -> Expectations:
    def fit(number: int | None, cards: Sequence[Card | None]) -> Fit:
        target, played = cards[0], tuple(cards[1:])
        if number is not None and (pile := table.row.get(number)):
            target = pile.card if target == pile.seen else target
            if pile.play and played == (pile.play.seen or pile.played):
                return Fit.MATCH if pile.play.allowed else _fit(target, pile.played, table.rules)
        return _fit(target, played, table.rules)

    due = table.so_far.placements_due > 0
    return Expectations(fit, placement_due=due, may_place=table.player is None or due, refill_due=table.refills_due > 0)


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
