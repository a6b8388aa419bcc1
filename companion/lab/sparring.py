"""Simple players with different habits, so that the coach is neither trained nor measured against one alone."""

from collections.abc import Callable, Sequence
from random import Random

from companion.coach.matchbook import CARDS, POINTS
from companion.coach.plans import Plan, Player, beginner, list_plans
from companion.game.turn import Turn


def greedy(turn: Turn, opponents: Sequence[int]) -> Plan:
    """The baseline. Matches whenever it can, sheds the most cards, then the most points, and places its dearest card.

    Under `mattel` it counts over the whole turn, bonus cards included. Under `house` it takes one match at a time.
    """
    plans = list_plans(turn, _taste, choose_placements=False)
    return max(plans, key=_greed)


def _greed(plan: Plan) -> float:
    return 1e9 * bool(plan.plays) - 1e4 * len(plan.hand) - sum([POINTS[face] for face in plan.hand])


def _taste(plans: Sequence[Plan]) -> list[float]:
    return [_greed(plan) for plan in plans]


# What holding a card is worth to the hoarder, in cards shed: wilds most, then the low cards that make pairs.
_WORTH = [0.9 if card.is_wild_number else 0.6 if card.is_wild_dos else -card.points / 100 for card in CARDS]


def hoarder(turn: Turn, opponents: Sequence[int]) -> Plan:
    """Sheds many cards, but keeps its wilds until somebody is close to going out."""
    if min(opponents) <= 2:
        return greedy(turn, opponents)

    def liking(plan: Plan) -> float:
        return sum([_WORTH[face] - 1 for face in plan.hand]) + sum([play.is_double for play in plan.plays]) / 2

    return max(list_plans(turn, lambda plans: [liking(plan) for plan in plans]), key=liking)


SPARRING: dict[str, Callable[[Random], Player]] = {
    "greedy": lambda rng: greedy,
    "hoarder": lambda rng: hoarder,
    "beginner": beginner,
}
