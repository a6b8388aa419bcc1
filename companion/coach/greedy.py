"""The baseline: it matches whenever it can, sheds the most cards, then the most points, and places its dearest card.

Under `mattel` it counts over the whole turn, bonus cards included. Under `house` it takes one match at a time.
"""

from collections.abc import Sequence

from companion.coach.matchbook import POINTS
from companion.coach.plans import Plan, list_plans
from companion.game.turn import Turn


def greedy(turn: Turn, opponents: Sequence[int]) -> Plan:
    plans = list_plans(turn, _taste, choose_placements=False)
    return max(plans, key=_greed)


def _greed(plan: Plan) -> float:
    return 1e9 * bool(plan.plays) - 1e4 * len(plan.hand) - sum([POINTS[face] for face in plan.hand])


def _taste(plans: Sequence[Plan]) -> list[float]:
    return [_greed(plan) for plan in plans]
