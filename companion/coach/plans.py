"""The ways to play a turn, up to where a card not yet seen would decide what comes next: list them, and play one."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from companion.coach.matchbook import Faces, PlannedMatch, cards_of, faces_of, holds, matchbook, without
from companion.game.round import Round
from companion.game.turn import Action, Draw, Match, Pass, Place, Turn

# A big hand on a long row has billions of turns. Only the most promising are extended, to about this many.
MOST_PLANS = 600


class Plan(NamedTuple):
    """`hand` is what is left, cheapest first. A plan with nothing else is a pass."""

    hand: Faces
    plays: tuple[PlannedMatch, ...] = ()
    placed: Faces = ()
    draws: bool = False
    # Cards still to be chosen for the row: 0 in a finished plan.
    due: int = 0

    def steps(self) -> list[Action]:
        steps: list[Action] = [Match(play.pile, cards_of(play.cards)) for play in self.plays]
        if self.placed:
            steps.append(Place(cards_of(self.placed)))
        return steps or [Draw() if self.draws else Pass()]

    def matching(self, play: PlannedMatch) -> "Plan":
        return Plan(without(self.hand, play.cards), (*self.plays, play), due=self.due + play.bonus)

    def placing(self, face: int) -> "Plan":
        return Plan(without(self.hand, (face,)), self.plays, tuple(sorted((*self.placed, face))), due=self.due - 1)

    def placing_dearest(self) -> "Plan":
        if not self.due:
            return self
        return Plan(self.hand[: -self.due], self.plays, self.placed + self.hand[-self.due :])


# How much a player likes each of some finished plans.
Taste = Callable[[Sequence[Plan]], Sequence[float]]


def list_plans(turn: Turn, taste: Taste, choose_placements: bool = True) -> list[Plan]:
    """Every different turn, or the best by `taste` where there are too many.

    Without `choose_placements`, the cards placed under `mattel` are always the dearest.
    """
    hand = tuple(sorted(faces_of(turn.hand)))
    if turn.waits_for_refill:
        return _house_plans(turn, hand)
    plans = _mattel_matches(turn, hand, taste)
    return _with_placements(plans, taste) if choose_placements else [plan.placing_dearest() for plan in plans]


def open_piles(turn: Turn) -> list[tuple[int, int]]:
    """The position and face of each row card that can still be matched."""
    return [(pile, face) for pile, face in enumerate(faces_of(turn.row)) if pile not in turn.matched_piles]


def _house_plans(turn: Turn, hand: Faces) -> list[Plan]:
    start, row = Plan(hand), faces_of(turn.row)
    if turn.drawn and not turn.matched and len(hand) <= 2:
        return [start]
    # Of two piles with one face the first is meant, because advice names a pile by its face.
    piles = [(row.index(face), face) for face in dict.fromkeys(row)]
    plans = [start.matching(play) for plays in matchbook(turn.rules).plays(hand, piles) for play in plays]
    if len(hand) == 2:
        going_out = [plan for plan in plans if not plan.hand and turn.rules.last_pair_goes_out]
        return going_out + [Plan(hand, due=1).placing(face) for face in dict.fromkeys(hand)]
    if turn.drawn or turn.matched:
        return [*plans, start]
    return [*plans, Plan(hand, draws=True)] if turn.rules.may_draw_with_match or not plans else plans


def _mattel_matches(turn: Turn, hand: Faces, taste: Taste) -> list[Plan]:
    if turn.bonus_cards_due:
        return [Plan(hand, due=turn.bonus_cards_due)]
    start = Plan(hand, due=turn.bonus_cards_earned)
    plans: list[Plan] = []
    for plays in matchbook(turn.rules).plays(hand, open_piles(turn)):
        if plays:
            plans = _best(plans, MOST_PLANS // (len(plays) + 1), taste)
            plans += [plan.matching(play) for plan in (start, *plans) for play in plays if holds(plan.hand, play.cards)]
    if turn.matched:
        return [*plans, start]
    if turn.drawn:
        return [*plans, Plan(hand, due=1)]
    return [*plans, Plan(hand, draws=True)] if turn.rules.may_draw_with_match or not plans else plans


def _with_placements(plans: list[Plan], taste: Taste) -> list[Plan]:
    finished = []
    while plans:
        finished += [plan._replace(due=0) for plan in plans if not (plan.due and plan.hand)]
        plans = [plan for plan in plans if plan.due and plan.hand]
        choices = max((len(plan.hand) for plan in plans), default=1)
        plans = _best(plans, MOST_PLANS // choices, taste)
        plans = list(dict.fromkeys(plan.placing(face) for plan in plans for face in dict.fromkeys(plan.hand)))
    return finished


def _best(plans: list[Plan], count: int, taste: Taste) -> list[Plan]:
    if len(plans) <= max(count, 1):
        return plans
    values = taste([plan.placing_dearest() for plan in plans])
    order = sorted(range(len(plans)), key=lambda index: -values[index])
    return [plans[index] for index in order[: max(count, 1)]]


# From what a player sees, and the others' hand sizes in playing order, to what they do.
Player = Callable[[Turn, Sequence[int]], Plan]


def actions_for(turn: Turn, plan: Plan) -> list[Action]:
    """The plan as the engine takes it."""
    steps = plan.steps()
    on_the_row = plan.plays or turn.matched_piles
    if not turn.waits_for_refill and on_the_row and (plan.hand or plan.placed) and steps != [Pass()]:
        # The engine refills the row when told that matching is over, and only then takes the bonus cards.
        steps.insert(len(plan.plays), Pass())
    return steps


def play_plan(round_: Round, plan: Plan) -> None:
    for action in actions_for(round_.turn, plan):
        round_.play(action)


def beginner(rng: Random) -> Player:
    """Matches whenever it can, and otherwise chooses at random."""

    def choose(turn: Turn, opponents: Sequence[int]) -> Plan:
        plans = list_plans(turn, lambda plans: [rng.random() for _ in plans])
        return rng.choice([plan for plan in plans if plan.plays] or plans)

    return choose
