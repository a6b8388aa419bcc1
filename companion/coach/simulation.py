"""Let a player take their turn in a round. The strict engine checks every step, and they see only their own view."""

from collections.abc import Callable, Sequence

from companion.coach.plans import Plan
from companion.game.round import Round
from companion.game.turn import Action, Pass, Turn

# From what a player sees, and the others' hand sizes in playing order, to what they do.
Player = Callable[[Turn, Sequence[int]], Plan]


def opponents_of(round_: Round) -> list[int]:
    sizes = [len(hand) for hand in round_.hands]
    return sizes[round_.player + 1 :] + sizes[: round_.player]


def actions_for(turn: Turn, plan: Plan) -> list[Action]:
    """The plan as the engine takes it."""
    steps = plan.steps()
    on_the_row = plan.plays or turn.matched_piles
    if not turn.rules.refills_at_once and on_the_row and (plan.hand or plan.placed) and steps != [Pass()]:
        # The engine refills the row when told that matching is over, and only then takes the bonus cards.
        steps.insert(len(plan.plays), Pass())
    return steps


def play_plan(round_: Round, plan: Plan) -> None:
    for action in actions_for(round_.turn, plan):
        round_.play(action)
