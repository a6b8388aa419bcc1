"""Let players play a round. The strict engine checks every step, and each player sees only their own view."""

from collections.abc import Callable, Sequence

from companion.coach.plans import Plan
from companion.game.round import Round
from companion.game.turn import Match, Pass, Turn

# From what a player sees, and the others' hand sizes in playing order, to what they do.
Player = Callable[[Turn, Sequence[int]], Plan]

# Nothing in the rules makes a round end, so one that goes on this long is given up.
MOST_DECISIONS = 20_000


def play_round(round_: Round, players: Sequence[Player]) -> None:
    """Afterwards `round_.winner` is None only if the round was given up."""
    for _ in range(MOST_DECISIONS):
        if round_.winner is not None:
            return
        play_plan(round_, players[round_.player](round_.turn, opponents_of(round_)))


def opponents_of(round_: Round) -> list[int]:
    sizes = [len(hand) for hand in round_.hands]
    return sizes[round_.player + 1 :] + sizes[: round_.player]


def play_plan(round_: Round, plan: Plan) -> None:
    steps = plan.steps()
    if round_.rules.name == "mattel" and plan.plays and (plan.hand or plan.placed):
        # The engine refills the row when told that matching is over, and only then takes the bonus cards.
        steps.insert(sum(isinstance(step, Match) for step in steps), Pass())
    for step in steps:
        round_.play(step)
