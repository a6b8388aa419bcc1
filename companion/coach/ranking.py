"""The coach's choice: a certain win if there is one, and otherwise the plan that the evaluator rates highest."""

from collections.abc import Sequence

from companion.coach.evaluator import Evaluator
from companion.coach.features import features
from companion.coach.matchbook import cards_of
from companion.coach.outlook import outlooks
from companion.coach.plans import Plan, list_plans
from companion.coach.wins import certain_win
from companion.game.cards import points
from companion.game.turn import Turn

# Above anything that the evaluator gives.
WIN = 1000.0
# With an opponent on their last card the evaluator often rates keeping a wild and shedding it alike. A beginner needs
# one steady lesson, so each point of a wild that is kept then costs this much more.
CAUTION = 1 / 300


def rank_plans(
    turn: Turn, opponents: Sequence[int], evaluator: Evaluator, caution: float = CAUTION
) -> list[tuple[float, Plan]]:
    """Plans with their values, best first. A certain win is worth `WIN` or more, and a lone plan is not rated."""

    def taste(plans: Sequence[Plan]) -> list[float]:
        values = evaluator.rate(features(turn.rules, outlooks(turn, opponents, plans))).tolist()
        if min(opponents) == 1:
            values = [value - caution * _wild_points_at_risk(plan) for value, plan in zip(values, plans, strict=True)]
        return [value if plan.hand else _winning_value(plan) for value, plan in zip(values, plans, strict=True)]

    plans = list_plans(turn, taste)
    values = taste(plans) if len(plans) > 1 else [0.0 if plans[0].hand else WIN]
    rated = dict(zip(plans, values, strict=True))
    if max(values) < WIN and any(plan.plays for plan in plans) and (win := certain_win(turn)):
        rated[win] = WIN
    return sorted(((value, plan) for plan, value in rated.items()), key=lambda entry: -entry[0])


def _wild_points_at_risk(plan: Plan) -> int:
    # Laying a # in the row is no way out, because nearly any last card matches it.
    hashes = [card for card in cards_of(plan.hand + plan.placed) if card.is_wild_number]
    return points([*hashes, *(card for card in cards_of(plan.hand) if card.is_wild_dos)])


def _winning_value(plan: Plan) -> float:
    # Cards drawn for double bonuses are scored too.
    return WIN + sum(play.is_double for play in plan.plays)
