"""Simple players with other habits than greed, so that the coach is neither trained nor measured against one alone."""

from collections.abc import Callable, Sequence
from random import Random

from companion.coach.greedy import greedy
from companion.coach.matchbook import CARDS
from companion.coach.plans import Plan, list_plans
from companion.coach.simulation import Player
from companion.game.turn import Turn

# What holding a card is worth to the hoarder, in cards shed: wilds most, then the low cards that make pairs.
_WORTH = [0.9 if card.is_wild_number else 0.6 if card.is_wild_dos else -card.points / 100 for card in CARDS]


def hoarder(turn: Turn, opponents: Sequence[int]) -> Plan:
    """Sheds many cards, but keeps its wilds until somebody is close to going out."""
    if min(opponents) <= 2:
        return greedy(turn, opponents)

    def liking(plan: Plan) -> float:
        return sum([_WORTH[face] - 1 for face in plan.hand]) + sum([play.is_double for play in plan.plays]) / 2

    return max(list_plans(turn, lambda plans: [liking(plan) for plan in plans]), key=liking)


def beginner(rng: Random) -> Player:
    """Matches whenever it can, and otherwise chooses at random."""

    def choose(turn: Turn, opponents: Sequence[int]) -> Plan:
        plans = list_plans(turn, lambda plans: [rng.random() for _ in plans])
        return rng.choice([plan for plan in plans if plan.plays] or plans)

    return choose


SPARRING: dict[str, Callable[[Random], Player]] = {
    "greedy": lambda rng: greedy,
    "hoarder": lambda rng: hoarder,
    "beginner": beginner,
}
