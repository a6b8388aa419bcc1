"""Train the coach's evaluator by playing rounds, mostly against itself. It needs only numpy."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from companion.coach.evaluator import Evaluator
from companion.coach.features import features
from companion.coach.matchbook import Floats
from companion.coach.plans import Plan
from companion.coach.position import Position
from companion.coach.ranking import WIN, rank_plans
from companion.game.cards import points
from companion.game.round import Round
from companion.game.rules import Rules
from companion.lab.simulated_rounds import Sees, Simulation, Strategy, one_by_one, play_all
from companion.lab.sparring import SPARRING
from companion.lab.training.coach_fitting import Fitter, Story
from companion.progress import with_bar

ROUNDS_A_LESSON = 1000
REMEMBERED_STORIES = 50_000
# A win is worth this many points more than a loss. With more, the coach wins more rounds but smaller ones.
WIN_POINTS = 160
TABLE_SIZES = {2: 84, 3: 6, 4: 6, 5: 1, 6: 1, 7: 1, 8: 1}
OPPONENTS = {"itself": 60, "greedy": 35, "hoarder": 4, "beginner": 1}
SHARE_WITH_OPTIONS = 0.05
SHARE_OF_EXPERIMENTS = 0.1
# A hint is often asked with nothing known of the round so far.
SHARE_SHOWN_NOTHING = 0.2


def train_evaluator(
    rules: Rules,
    rounds: int,
    seed: int,
    start: Evaluator | None = None,
    sees: Sees = Sees.SHOWN,
    win_points: int = WIN_POINTS,
) -> Evaluator:
    """Play and fit by turns, from `start` or from nothing. The deals share no seed with the benchmark's."""
    rng = Random(f"training {rules.name} {seed}")
    fitter = Fitter(np.random.default_rng(rng.getrandbits(64)), start)
    stories: deque[Story] = deque(maxlen=REMEMBERED_STORIES)
    for played in with_bar(range(0, rounds, ROUNDS_A_LESSON), f"Learning {rules.name}"):
        table = _some_option(rules, rng) if rng.random() < SHARE_WITH_OPTIONS else rules
        stories += _play(table, min(ROUNDS_A_LESSON, rounds - played), fitter.average, sees, win_points, rng)
        fitter.fit(stories, progress=played / rounds)
    return fitter.average


def blend(start: Evaluator, trained: Evaluator, keep: float) -> Evaluator:
    """Weights part of the way back to where their training began. They play between the two."""
    return Evaluator(*(keep * old + (1 - keep) * new for old, new in zip(start, trained, strict=True)))


class _Learner:
    """Plays as the coach does, but now and then tries something else, and notes where each choice led."""

    def __init__(self, evaluator: Evaluator, rng: Random) -> None:
        self._evaluator, self._rng = evaluator, rng
        self._chosen: list[tuple[Simulation, int, Position, Plan, float]] = []

    def __call__(self, simulations: Sequence[Simulation]) -> list[Plan]:
        positions, plans = [simulation.position() for simulation in simulations], []
        rankings = rank_plans(positions, self._evaluator, lessons=False)
        for simulation, position, ranked in zip(simulations, positions, rankings, strict=True):
            best = ranked[0][0]
            experiment = best < WIN and self._rng.random() < SHARE_OF_EXPERIMENTS
            value, plan = self._rng.choice(ranked) if experiment else ranked[0]
            plans.append(plan)
            # A forced draw is followed at once by another outlook, which teaches the same.
            if plan.hand and not (plan.draws and len(ranked) == 1 and position.turn.waits_for_refill):
                self._chosen.append((simulation, simulation.round.player, position, plan, best - value))
        return plans

    def stories(self, win_points: int) -> list[Story]:
        """Once the rounds are over."""
        steps: defaultdict[tuple[Simulation, int], list[tuple[Floats, float]]] = defaultdict(list)
        for first in range(0, len(self._chosen), 200):
            simulations, seats, positions, plans, regrets = zip(*self._chosen[first : first + 200], strict=True)
            inputs = features(positions, [[plan] for plan in plans])
            for simulation, seat, row, regret in zip(simulations, seats, inputs, regrets, strict=True):
                steps[simulation, seat].append((row, regret))
        return [
            Story(
                np.array([row for row, _ in its]),
                [regret for _, regret in its],
                _result(simulation.round, seat, win_points),
            )
            for (simulation, seat), its in steps.items()
        ]


def _play(rules: Rules, rounds: int, evaluator: Evaluator, sees: Sees, win_points: int, rng: Random) -> list[Story]:
    learner = _Learner(evaluator, rng)
    strategies: dict[str, Strategy] = {
        "itself": learner,
        **{kind: one_by_one(make(rng)) for kind, make in SPARRING.items()},
    }

    def simulation() -> Simulation:
        (seats,) = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))
        kinds = ["itself", *rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=seats - 1)]
        blind = [sees is Sees.SHOWN and rng.random() < SHARE_SHOWN_NOTHING for _ in kinds]
        round_ = Round.deal(rules, seats, rng.randrange(seats), rng)
        return Simulation(round_, [strategies[kind] for kind in kinds], [Sees.NOTHING if it else sees for it in blind])

    deque(play_all(simulation() for _ in range(rounds)), maxlen=0)
    return learner.stories(win_points)


def _result(round_: Round, seat: int, win_points: int) -> float:
    """A winner gains the points of an average loser, and a loser gives away their own."""
    if round_.winner == seat:
        return 0.5 + round_.points / win_points / (len(round_.hands) - 1)
    return -0.5 - points(round_.hands[seat]) / win_points


def _some_option(rules: Rules, rng: Random) -> Rules:
    return rng.choice(
        [
            replace(rules, pairs_share_colour=not rules.pairs_share_colour),
            replace(rules, may_draw_with_match=not rules.may_draw_with_match),
            replace(rules, hash_needs_colour=rng.choice(["never", "alone", "always"])),
            replace(rules, last_pair_goes_out=True),
        ]
    )
