"""Deal a practice round that will not drag. With low cards in the row and high ones in hand, some hardly end."""

from copy import deepcopy
from random import Random

from companion.coach.simulation import opponents_of, play_plan
from companion.coach.sparring import beginner
from companion.game.round import Round
from companion.game.rules import Rules

# For each player: about twice what the usual round takes.
_MOST_MOVES = 30
_TRIALS, _MOST_SHUFFLES = 2, 20


def brisk_deal(rules: Rules, players: int, dealer: int, rng: Random) -> Round:
    """Shuffles again if beginners would take too long over the deal. Who would win it does not come into it."""
    for _ in range(_MOST_SHUFFLES):
        dealt = Round.deal(rules, players, dealer, rng)
        if all(ends_soon(dealt, rng) for _ in range(_TRIALS)):
            break
    return dealt


def ends_soon(dealt: Round, rng: Random, most_moves: int = _MOST_MOVES) -> bool:
    round_, choose = deepcopy(dealt), beginner(rng)
    for _ in range(most_moves * len(round_.hands)):
        play_plan(round_, choose(round_.turn, opponents_of(round_)))
        if round_.winner is not None:
            return True
    return False
