"""Whose move it is. The order of play and the side that an arm comes from are both evidence."""

from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.game.rules import Rules
from companion.game.so_far import SoFar, is_stalled
from companion.table.costs import Costs
from companion.table.reaches import Sides
from companion.table.seating import Seating

_MISCOUNTED_AS = 5  # a hand of two cards may have been counted as this many
T = TypeVar("T")
_RIVALS = 5.0  # a player who is this much less likely than another is not tried


class Act(Enum):
    MATCH = auto()
    DRAW = auto()
    PLACE = auto()


class Turn(Struct, frozen=True, cache_hash=True):
    """`hands` are None where they are not known, and `owed` counts the draws that each seat owes.

    `last` made the latest move from their hand, and `idle` turns have passed since a match.
    """

    player: int | None = None
    hands: tuple[int | None, ...] = ()
    owed: tuple[int, ...] = ()
    drawn: bool = False
    matches: int = 0
    placed: int = 0
    bonus: int = 0
    refilled: bool = False
    last: int | None = None
    idle: int = 0

    def hand(self, seat: int | None) -> int | None:
        return None if seat is None or not self.hands else self.hands[seat]

    def holding(self, seat: int | None, more: int) -> "Turn":
        if seat is None or (size := self.hand(seat)) is None:
            return self
        return replace(self, hands=_with(self.hands, seat, max(0, size + more)))


class Way(Struct, frozen=True):
    """One way in which an act comes about. `draws` are those that it implies, each a seat and whether it was owed."""

    cost: float
    seat: int | None
    turn: Turn
    draws: tuple[tuple[int, bool], ...] = ()
    undue: bool = False


class Order:
    """The order of play, as loosely as an onlooker must take it: any step can be missed, at a cost."""

    def __init__(self, rules: Rules, players: int, costs: Costs) -> None:
        self.rules, self.players, self._costs = rules, players, costs
        self.seating = Seating(players)
        self._ways: dict[tuple[Turn, Act, bool], list[Way]] = {}

    def ways(self, turn: Turn, act: Act, sides: Sides, stock_in_view: bool) -> list[Way]:
        """Who may have done this."""
        if not self.players:
            return [Way(self._costs.undue / 2 if act is Act.PLACE else 0.0, None, turn)]
        key = turn, act, stock_in_view
        if key not in self._ways:
            if len(self._ways) > 5000:
                self._ways.clear()
            unseen = self._costs.unseen_draw if stock_in_view else self._costs.draw
            self._ways[key] = [way for seat in range(self.players) for way in self._by(seat, turn, act, unseen)]
        other = self._costs.helper if act is Act.DRAW else self._costs.other_arm
        arms = self.seating.costs(sides, other)
        costs = [way.cost + arms[way.seat or 0] for way in self._ways[key]]
        most = min(costs) + _RIVALS
        return [replace(way, cost=cost) for way, cost in zip(self._ways[key], costs, strict=True) if cost < most]

    def is_stalled(self, turn: Turn) -> bool:
        """Roughly, since turns that are only a draw are easily missed."""
        return is_stalled(self.rules, self.players, 2 * turn.idle)

    def _by(self, seat: int, turn: Turn, act: Act, unseen: float) -> list[Way]:
        if act is Act.DRAW and turn.owed[seat]:
            paid = replace(turn.holding(seat, 1), owed=_with(turn.owed, seat, turn.owed[seat] - 1))
            return [Way(0.0, seat, paid, ((seat, True),))]
        ways = [self._doing(Way(0.0, seat, turn), act, unseen)] if seat == turn.player else []
        if turn.player is None:
            return [self._doing(Way(0.0, seat, replace(turn, player=seat)), act, unseen)]
        way = self._passing(Way(0.0, seat, turn), unseen)
        if turn.last is None and not turn.idle and not turn.drawn and not ways:  # somebody else may have dealt
            ways = [
                self._doing(
                    Way(self._costs.unseen_draw + self._costs.choice, seat, replace(turn, player=seat)), act, unseen
                )
            ]
        while way.turn.player != seat:
            way = self._passing(way, unseen)
        return [*ways, self._doing(way, act, unseen)]

    def _so_far(self, turn: Turn) -> SoFar:
        return SoFar(
            rules=self.rules, hand_size=turn.hand(turn.player), drawn=turn.drawn, matched=turn.matches > 0,
            placed=turn.placed, bonus_cards=turn.bonus, uncleared=not turn.refilled,
        )  # fmt: skip

    def _passing(self, way: Way, unseen: float) -> Way:
        """The turn goes to the next player, whatever was left to do."""
        turn, cost, draws, so_far = way.turn, way.cost, way.draws, self._so_far(way.turn)
        assert turn.player is not None
        if not so_far.has_begun and not self.rules.places_after_draw and not so_far.placements_due:
            cost, draws, turn = cost + unseen, (*draws, (turn.player, False)), turn.holding(turn.player, 1)
        elif not so_far.has_begun or so_far.placements_due:
            cost += self._costs.skipped * (1.5 if self.rules.places_after_draw and not so_far.has_begun else 1)
        assert turn.player is not None
        idle = 0 if turn.matches else turn.idle + 1
        return Way(
            cost,
            way.seat,
            Turn((turn.player + 1) % self.players, turn.hands, turn.owed, last=turn.last, idle=idle),
            draws,
        )

    def _doing(self, way: Way, act: Act, unseen: float) -> Way:
        costs, seat, turn, cost, draws = self._costs, way.seat, way.turn, way.cost, way.draws
        if not self._so_far(turn).has_begun and any(turn.owed):
            # Draws that are owed are made before play goes on.
            owing = [other for other, count in enumerate(turn.owed) for _ in range(count)]
            cost, draws = cost + (unseen - costs.draw) * len(owing), (*draws, *((other, True) for other in owing))
            for other in owing:
                turn = turn.holding(other, 1)
            turn = replace(turn, owed=(0,) * self.players)
        so_far = self._so_far(turn)
        if turn.last is not None and turn.hand(turn.last) == 0:
            cost, turn = cost + costs.miscounted, replace(turn, hands=_with(turn.hands, turn.last, None))
            so_far = self._so_far(turn)
        if act is Act.DRAW:
            cost += 2 * costs.skipped if so_far.has_begun else costs.skipped if so_far.placements_due else costs.choice
            return Way(cost, seat, replace(turn.holding(seat, 1), drawn=True), (*draws, (seat or 0, False)))
        if act is Act.MATCH:
            barred = so_far.matching_is_over or (self.rules.has_two_card_rule and so_far.placements_due > 0)
            cost += costs.skipped if barred else costs.choice * so_far.has_begun
            return Way(cost, seat, replace(turn, matches=turn.matches + 1, last=seat), draws)
        undue = False
        if self.rules.places_after_draw and not so_far.has_begun:
            cost, draws, turn = cost + unseen, (*draws, (seat or 0, False)), replace(turn.holding(seat, 1), drawn=True)
        elif self.rules.has_two_card_rule and not turn.placed and seat is not None:
            size = turn.hand(seat)
            cost += costs.undue / 2 if size is None else min(costs.undue + 2, costs.miscounted * abs(size - 2))
            turn, undue = replace(turn, hands=_with(turn.hands, seat, 2)), (size or 0) > _MISCOUNTED_AS
        elif not so_far.placements_due:
            cost, undue = cost + costs.undue, True
        return Way(cost, seat, replace(turn.holding(seat, -1), placed=turn.placed + 1, last=seat), draws, undue)


def _with(values: tuple[T, ...], at: int, value: T) -> tuple[T, ...]:
    return (*values[:at], value, *values[at + 1 :])
