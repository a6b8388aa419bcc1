"""The coach's choice: a certain win if there is one, and otherwise the plan that the evaluator rates highest."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from companion.coach.evaluator import Evaluator
from companion.coach.features import features
from companion.coach.matchbook import CARDS
from companion.coach.plans import Plan, list_plans
from companion.coach.position import Position
from companion.coach.wins import certain_win
from companion.game.turn import Turn

# Above anything that the evaluator gives.
WIN = 1000.0
NEARLY_OUT = 2
# With an opponent on their last card the evaluator often rates keeping a wild and shedding it alike. A beginner needs
# one steady lesson, so each point of a wild that is kept then costs this much more.
CAUTION = 1 / 220
# Likewise it rates two Wild DOS on each other about as high as another match. Until the end, they cost this much.
TWINS = 0.07
_HASH_POINTS = [card.points * card.is_wild_number for card in CARDS]
_WILD_POINTS = [card.points * (card.is_wild_number or card.is_wild_dos) for card in CARDS]

Ranking = list[tuple[float, Plan]]


def rank_plans(positions: Sequence[Position], evaluator: Evaluator, lessons: bool = True) -> list[Ranking]:
    """For each position its plans with their values, best first. The positions share their rules.

    A certain win is worth `WIN` or more, and a lone plan is not rated. Without `lessons`, the two
    rules of thumb above are left out.
    """

    def taste(position: Position, plans: Sequence[Plan]) -> list[float]:
        return _values([position], [plans], evaluator, lessons)[0]

    listed = [list_plans(position.turn, partial(taste, position)) for position in positions]
    choices = [place for place, plans in enumerate(listed) if len(plans) > 1]
    rated = _values([positions[at] for at in choices], [listed[at] for at in choices], evaluator, lessons)
    values = dict(zip(choices, rated, strict=True))
    return [
        _ranked(position.turn, plans, values.get(place, [0.0 if plans[0].hand else WIN]))
        for place, (position, plans) in enumerate(zip(positions, listed, strict=True))
    ]


def sheds_most(ranked: Ranking) -> Plan:
    """The best of the plans that leave the fewest cards in hand. A certain win leaves none in the end."""
    return min(ranked, key=lambda entry: 0 if entry[0] >= WIN else len(entry[1].hand) + entry[1].draws)[1]


def _values(
    positions: Sequence[Position], listed: Sequence[Sequence[Plan]], evaluator: Evaluator, lessons: bool
) -> list[list[float]]:
    ratings = iter(evaluator.rate(features(positions, listed)).tolist() if positions else ())

    def value(plan: Plan, rating: float, fewest: int) -> float:
        if not plan.hand:
            return _winning_value(plan)
        return rating - _against_lessons(plan, fewest) if lessons else rating

    return [
        [value(plan, next(ratings), min(position.opponents)) for plan in plans]
        for position, plans in zip(positions, listed, strict=True)
    ]


def _ranked(turn: Turn, plans: list[Plan], values: list[float]) -> Ranking:
    ranking = sorted(zip(values, plans, strict=True), key=itemgetter(0), reverse=True)
    if ranking[0][0] < WIN and any(plan.plays for plan in plans) and (win := certain_win(turn)):
        return [(WIN, win), *(entry for entry in ranking if entry[1] != win)]
    return ranking


def _against_lessons(plan: Plan, fewest: int) -> float:
    if fewest == 1:
        return CAUTION * _wild_points_at_risk(plan)
    return TWINS * sum([play.is_twins for play in plan.plays]) if fewest > NEARLY_OUT else 0


def _wild_points_at_risk(plan: Plan) -> int:
    # Laying a # in the row is no way out, because nearly any last card matches it.
    return sum([_WILD_POINTS[face] for face in plan.hand] + [_HASH_POINTS[face] for face in plan.placed])


def _winning_value(plan: Plan) -> float:
    # Cards drawn for double bonuses are scored too.
    return WIN + sum(play.is_double for play in plan.plays)
