"""Train the coach's evaluator by playing rounds. It needs only numpy."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from companion.coach.evaluator import Evaluator
from companion.coach.features import features
from companion.coach.outlook import Outlook, outlooks
from companion.coach.plans import Plan
from companion.coach.ranking import WIN, rank_plans
from companion.coach.simulation import Player, play_round
from companion.coach.sparring import SPARRING
from companion.game.cards import points
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.turn import Turn
from companion.training.coach_fitting import Fitter, Story
from companion.training.progress import with_bar

ROUNDS_A_LESSON = 200
REMEMBERED_LESSONS = 80
# Against a win, which is worth 1 more than a loss.
POINT_WORTH = 1 / 100
TABLE_SIZES = {2: 70, 3: 10, 4: 10, 5: 3, 6: 3, 7: 2, 8: 2}
OPPONENTS = {"greedy": 40, "hoarder": 20, "beginner": 5, "itself": 35}
SHARE_WITH_OPTIONS = 0.1
SHARE_OF_EXPERIMENTS = 0.1


def train_evaluator(rules: Rules, rounds: int, seed: int) -> Evaluator:
    """Play and fit by turns. The deals share no seed with the benchmark's."""
    rng = Random(f"training {rules.name} {seed}")
    fitter = Fitter(np.random.default_rng(rng.getrandbits(64)))
    stories: deque[Story] = deque(maxlen=REMEMBERED_LESSONS * ROUNDS_A_LESSON)
    for played in with_bar(range(0, rounds, ROUNDS_A_LESSON), f"Learning {rules.name}"):
        for _ in range(min(ROUNDS_A_LESSON, rounds - played)):
            stories += _play(_some_options(rules, rng), fitter.evaluator, rng)
        fitter.fit(stories, progress=played / rounds)
    return fitter.evaluator


class _Learner:
    """Plays as the coach does, but now and then tries something else, and notes where each choice led."""

    def __init__(self, evaluator: Evaluator, rng: Random) -> None:
        self._evaluator, self._rng = evaluator, rng
        self.outlooks: list[Outlook] = []
        self.regrets: list[float] = []

    def __call__(self, turn: Turn, opponents: Sequence[int]) -> Plan:
        ranked = rank_plans(turn, opponents, self._evaluator, caution=0)
        best = ranked[0][0]
        experiment = best < WIN and self._rng.random() < SHARE_OF_EXPERIMENTS
        value, plan = self._rng.choice(ranked) if experiment else ranked[0]
        # A forced draw is followed at once by another outlook, which teaches the same.
        if plan.hand and not (plan.draws and len(ranked) == 1 and turn.rules.name == "house"):
            self.outlooks += outlooks(turn, opponents, [plan])
            self.regrets.append(best - value)
        return plan


def _play(rules: Rules, evaluator: Evaluator, rng: Random) -> list[Story]:
    (seats,) = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))
    kinds = ["itself", *rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=seats - 1)]
    players: list[Player] = [_Learner(evaluator, rng) if kind == "itself" else SPARRING[kind](rng) for kind in kinds]
    round_ = Round.deal(rules, seats, rng.randrange(seats), rng)
    play_round(round_, players)
    return [
        Story(features(rules, player.outlooks), np.array(player.regrets, np.float32), _result(round_, seat))
        for seat, player in enumerate(players)
        if isinstance(player, _Learner) and player.outlooks
    ]


def _result(round_: Round, seat: int) -> float:
    """A winner gains the points of an average loser, and a loser gives away their own."""
    if round_.winner == seat:
        return 0.5 + POINT_WORTH * round_.points / (len(round_.hands) - 1)
    return -0.5 - POINT_WORTH * points(round_.hands[seat])


def _some_options(rules: Rules, rng: Random) -> Rules:
    if rng.random() >= SHARE_WITH_OPTIONS:
        return rules
    return rng.choice(
        [
            replace(rules, pairs_share_colour=not rules.pairs_share_colour),
            replace(rules, may_draw_with_match=not rules.may_draw_with_match),
            replace(rules, hash_needs_colour=rng.choice(["never", "alone", "always"])),
            replace(rules, last_pair_goes_out=True),
        ]
    )
