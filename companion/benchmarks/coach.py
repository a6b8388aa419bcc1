"""How well the coach plays, and how fast it answers."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from companion.coach.advice import advise
from companion.coach.evaluator import Evaluator
from companion.coach.plans import Plan
from companion.coach.ranking import rank_plans
from companion.coach.simulation import Player, play_round
from companion.coach.sparring import SPARRING
from companion.game.cards import full_deck
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.turn import Turn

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


def coach_player(evaluator: Evaluator) -> Player:
    """Plays what `advise` puts first."""
    return lambda turn, opponents: rank_plans(turn, opponents, evaluator)[0][1]


def measure_strength(rules: Rules, player: Player, against: str, seats: int, rounds: int, seed: int) -> Strength:
    """Each deal is played once from every seat. An unfinished round counts as not won."""
    deals = max(rounds // seats, 2)
    won, scored, at_stake, unfinished = np.zeros(deals), np.zeros(deals), np.zeros(deals), 0
    for deal in range(deals):
        for seat in range(seats):
            round_ = Round.deal(rules, seats, 0, Random(f"benchmark {seed} {deal}"))
            opponent = SPARRING[against](Random(f"opponent {seed} {deal}"))
            play_round(round_, [player if other == seat else opponent for other in range(seats)])
            unfinished += round_.winner is None
            won[deal] += round_.winner == seat
            scored[deal] += round_.points * (round_.winner == seat)
            at_stake[deal] += round_.points * (round_.winner is not None)
    return Strength(deals * seats, unfinished, share(won, np.full(deals, seats)), share(scored, at_stake))


def share(parts: np.ndarray, wholes: np.ndarray) -> Share:
    """A ratio of sums. The rounds of one deal are not independent, so the interval is taken over deals."""
    ratio = parts.sum() / wholes.sum()
    error = (parts - ratio * wholes).std(ddof=1) / len(parts) ** 0.5 / wholes.mean()
    return Share(float(100 * ratio), float(196 * error))


def measure_speed(rules: Rules, evaluator: Evaluator, rounds: int, seed: int) -> Speed:
    """Times are this thread's CPU time, so that a busy machine does not count."""
    rng, coach = Random(f"speed {seed}"), coach_player(evaluator)
    usual: list[float] = []

    def timed(turn: Turn, opponents: Sequence[int]) -> Plan:
        usual.append(_time_hint(turn, opponents, evaluator))
        return coach(turn, opponents)

    big = []
    for _ in range(rounds):
        play_round(Round.deal(rules, 2, 0, rng), [timed, SPARRING["greedy"](rng)])
        cards = tuple(rng.sample(full_deck(), BIG_HAND + LONG_ROW))
        big.append(_time_hint(Turn(rules=rules, row=cards[BIG_HAND:], hand=cards[:BIG_HAND]), [7], evaluator))
    return Speed(len(usual), float(np.median(usual)), max(usual), len(big), float(np.median(big)), max(big))


def _time_hint(turn: Turn, opponents: Sequence[int], evaluator: Evaluator) -> float:
    start = time.thread_time()
    advise(turn, opponents, evaluator)
    return 1000 * (time.thread_time() - start)
