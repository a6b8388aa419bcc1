"""Play many rounds side by side, so that the coach rates all of its positions at once. For training and measuring."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice

from companion.coach.evaluator import Evaluator
from companion.coach.plans import Plan, Player, play_plan
from companion.coach.position import NOTHING_SHOWN, Misses, Position, Shown
from companion.coach.ranking import rank_plans
from companion.game.round import Round

_SIDE_BY_SIDE = 64
# Nothing in the rules makes a round end, so one that goes on this long is given up.
MOST_DECISIONS = 20_000


class Sees(StrEnum):
    """What a seat goes by, beyond its own hand, the row and the hand sizes."""

    NOTHING = "nothing"
    SHOWN = "shown"
    HANDS = "hands"


@dataclass(eq=False)
class Simulation:
    """A round with who plays each seat."""

    round: Round
    strategies: Sequence["Strategy"]
    sees: Sequence[Sees]
    decisions: int = 0
    misses: Misses = field(default_factory=Misses)

    def position(self) -> Position:
        round_, shown = self.round, NOTHING_SHOWN
        if (sees := self.sees[round_.player]) is not Sees.NOTHING:
            following = (round_.player + 1) % len(round_.hands)
            hand = tuple(round_.hands[following]) if sees is Sees.HANDS else ()
            shown = Shown(tuple(round_.discards), self.misses.of(following), hand)
        return Position(round_.turn, round_.opponents, shown)

    def play(self, plan: Plan) -> None:
        round_, misses = self.round, self.misses
        seat, row, sizes = round_.player, list(round_.row), [len(hand) for hand in round_.hands]
        piles = [play.pile for play in plan.plays]
        play_plan(round_, plan)
        self.decisions += 1
        for pile in piles:
            misses.matched(seat, row[pile])
        # Under `house` a match is followed by another choice, and a card that is placed was not chosen over a match.
        if not (round_.turn.waits_for_refill and (plan.plays or plan.placed)):
            misses.left(seat, [card for pile, card in enumerate(row) if pile not in piles])
        for other, hand in enumerate(round_.hands):
            if len(hand) > sizes[other]:
                misses.drew(other, len(hand) - sizes[other])


# Chooses for the player on turn in each of several rounds.
Strategy = Callable[[Sequence[Simulation]], Sequence[Plan]]


def one_by_one(player: Player) -> Strategy:
    return lambda simulations: [player(simulation.round.turn, simulation.round.opponents) for simulation in simulations]


def coach_strategy(evaluator: Evaluator) -> Strategy:
    """Plays what `advise` puts first."""
    return lambda simulations: [ranked[0][1] for ranked in rank_plans([s.position() for s in simulations], evaluator)]


def play_all(simulations: Iterable[Simulation]) -> Iterator[Simulation]:
    """Yield each when it is over or given up, in no set order. They share their rules."""
    waiting = iter(simulations)
    playing: list[Simulation] = []
    while playing := playing + list(islice(waiting, _SIDE_BY_SIDE - len(playing))):
        on_turn = defaultdict(list)
        for simulation in playing:
            on_turn[simulation.strategies[simulation.round.player]].append(simulation)
        for strategy, its in on_turn.items():
            for simulation, plan in zip(its, strategy(its), strict=True):
                simulation.play(plan)
        over = {
            simulation: None
            for simulation in playing
            if simulation.round.winner is not None or simulation.decisions >= MOST_DECISIONS
        }
        playing = [simulation for simulation in playing if simulation not in over]
        yield from over
