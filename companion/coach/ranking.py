"""The coach's choice: a certain win if there is one, and otherwise the plan that the evaluator rates highest."""

from collections.abc import Sequence

from companion.coach.evaluator import Evaluator
from companion.coach.features import features
from companion.coach.outlook import outlooks
from companion.coach.plans import Plan, list_plans
from companion.coach.wins import certain_win
from companion.game.turn import Turn

# Above anything that the evaluator gives.
WIN = 1000.0


def rank_plans(turn: Turn, opponents: Sequence[int], evaluator: Evaluator) -> list[tuple[float, Plan]]:
    """Plans with their values, best first. A certain win is worth `WIN` or more, and a lone plan is not rated."""

    def taste(plans: Sequence[Plan]) -> list[float]:
        values = evaluator.rate(features(turn.rules, outlooks(turn, opponents, plans))).tolist()
        return [value if plan.hand else _winning_value(plan) for value, plan in zip(values, plans, strict=True)]

    plans = list_plans(turn, taste)
    values = taste(plans) if len(plans) > 1 else [0.0 if plans[0].hand else WIN]
    rated = dict(zip(plans, values, strict=True))
    if max(values) < WIN and any(plan.plays for plan in plans) and (win := certain_win(turn)):
        rated[win] = WIN
    return sorted(((value, plan) for plan, value in rated.items()), key=lambda entry: -entry[0])


def _winning_value(plan: Plan) -> float:
    # Cards drawn for double bonuses are scored too.
    return WIN + sum(play.is_double for play in plan.plays)
