"""How well the coach plays, and how fast it answers."""

import time
from collections import deque
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import repeat, takewhile
from random import Random

import numpy as np

from companion.coach.advice import advise
from companion.coach.evaluator import Evaluator
from companion.coach.plans import Plan
from companion.coach.position import Position
from companion.coach.ranking import rank_plans, sheds_most
from companion.game.cards import full_deck
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.turn import Turn
from companion.lab.simulated_rounds import Sees, Simulation, Strategy, coach_strategy, one_by_one, play_all
from companion.lab.sparring import SPARRING, greedy
from companion.words import say

BIG_HAND, LONG_ROW = 25, 10


@dataclass(frozen=True)
class Share:
    """A percentage, and half the width of its 95% interval."""

    percent: float
    margin: float

    def __str__(self) -> str:
        return f"{self.percent:.1f}% +/- {self.margin:.1f}"


@dataclass(frozen=True)
class Strength:
    rounds: int
    unfinished: int
    rounds_won: Share
    points_won: Share


@dataclass(frozen=True)
class Speed:
    """Milliseconds for a whole hint, words included: in real rounds, and for 25 cards against a row of 10."""

    hints: int
    median_ms: float
    slowest_ms: float
    big_hints: int
    big_median_ms: float
    big_slowest_ms: float


def opponent(kind: str, evaluator: Evaluator, seed: int) -> Strategy:
    """One of the simple players, or a `coach` with this evaluator."""
    return coach_strategy(evaluator) if kind == "coach" else one_by_one(SPARRING[kind](Random(f"opponent {seed}")))


def measure_strength(
    rules: Rules, strategy: Strategy, against: Strategy, seats: int, rounds: int, seed: int, sees: Sees = Sees.SHOWN
) -> Strength:
    """Each deal is played once from every seat. An unfinished round counts as not won."""
    deals = max(rounds // seats, 2)
    won, scored, at_stake, unfinished = np.zeros(deals), np.zeros(deals), np.zeros(deals), 0
    begun: dict[Simulation, tuple[int, int]] = {}

    def simulation(deal: int, seat: int) -> Simulation:
        round_ = Round.deal(rules, seats, 0, Random(f"benchmark {seed} {deal}"))
        others = [other != seat for other in range(seats)]
        new = Simulation(
            round_, [against if it else strategy for it in others], [Sees.SHOWN if it else sees for it in others]
        )
        begun[new] = deal, seat
        return new

    for over in play_all(simulation(deal, seat) for deal in range(deals) for seat in range(seats)):
        (deal, seat), round_ = begun.pop(over), over.round
        unfinished += round_.winner is None
        won[deal] += round_.winner == seat
        scored[deal] += round_.points * (round_.winner == seat)
        at_stake[deal] += round_.points * (round_.winner is not None)
    return Strength(deals * seats, unfinished, share(won, np.full(deals, seats)), share(scored, at_stake))


@dataclass(frozen=True)
class Restraint:
    """Of so many `choices`, the coach `declined` to shed the most. The shares are of rounds won from there on."""

    choices: int
    declined: int
    won_by_advice: Share
    won_by_shedding: Share
    gain: Share


def measure_restraint(
    rules: Rules, evaluator: Evaluator, against: Strategy, seats: int, count: int, seed: int
) -> Restraint:
    """Play out both the advice and the best plan that sheds the most, from `count` positions where they differ."""
    coach, choices = coach_strategy(evaluator), 0
    forks: list[tuple[Simulation, Simulation]] = []

    def forking(simulations: Sequence[Simulation]) -> list[Plan]:
        nonlocal choices
        rankings = rank_plans([simulation.position() for simulation in simulations], evaluator)
        for simulation, ranked in zip(simulations, rankings, strict=True):
            choices += len(ranked) > 1
            if (most := sheds_most(ranked)) != ranked[0][1]:
                forks.append((fork(simulation, ranked[0][1]), fork(simulation, most)))
        return [ranked[0][1] for ranked in rankings]

    def fork(simulation: Simulation, plan: Plan) -> Simulation:
        round_, misses = deepcopy((simulation.round, simulation.misses))
        forked = replace(simulation, round=round_, misses=misses, strategies=[coach, *simulation.strategies[1:]])
        forked.play(plan)
        return forked

    rng = Random(f"restraint {seed}")
    deals = (Round.deal(rules, seats, rng.randrange(seats), Random(rng.random())) for _ in repeat(None))
    strategies, sees = [forking, *[against] * (seats - 1)], [Sees.SHOWN] * seats
    deque(play_all(Simulation(deal, strategies, sees) for deal in takewhile(lambda _: len(forks) < count, deals)), 0)
    deque(play_all(each for pair in forks for each in pair if each.round.winner is None), 0)
    advice, shedding = np.array([[each.round.winner == 0 for each in pair] for pair in forks], float).T
    ones = np.ones(len(forks))
    return Restraint(choices, len(forks), share(advice, ones), share(shedding, ones), share(advice - shedding, ones))


def share(parts: np.ndarray, wholes: np.ndarray) -> Share:
    """A ratio of sums. The rounds of one deal are not independent, so the interval is taken over deals."""
    ratio = parts.sum() / wholes.sum()
    error = (parts - ratio * wholes).std(ddof=1) / len(parts) ** 0.5 / wholes.mean()
    return Share(float(100 * ratio), float(196 * error))


def measure_speed(rules: Rules, evaluator: Evaluator, rounds: int, seed: int) -> Speed:
    """Times are this thread's CPU time, so that a busy machine does not count."""
    rng, coach = Random(f"speed {seed}"), coach_strategy(evaluator)
    usual: list[float] = []

    def timed(simulations: Sequence[Simulation]) -> Sequence[Plan]:
        usual.extend(_time_hint(simulation.position(), evaluator) for simulation in simulations)
        return coach(simulations)

    big = []
    for _ in range(rounds):
        list(play_all([Simulation(Round.deal(rules, 2, 0, rng), [timed, one_by_one(greedy)], [Sees.SHOWN] * 2)]))
        cards = tuple(rng.sample(full_deck(), BIG_HAND + LONG_ROW))
        big.append(
            _time_hint(Position(Turn(rules=rules, row=cards[BIG_HAND:], hand=cards[:BIG_HAND]), (7,)), evaluator)
        )
    return Speed(len(usual), float(np.median(usual)), max(usual), len(big), float(np.median(big)), max(big))


def _time_hint(position: Position, evaluator: Evaluator) -> float:
    start = time.thread_time()
    advice = advise(position.turn, position.opponents, position.shown, evaluator)
    say(advice.best.text)
    return 1000 * (time.thread_time() - start)
