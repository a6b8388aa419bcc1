"""Stand-ins for the learner."""

from companion.game.turn import Match
from companion.learning.playthrough import SayDos


def following_hints(practice):
    return practice.hinted_move


def careless(rng):
    def choose(practice):
        actions = practice.play.turn.legal_actions()
        return rng.choice([action for action in actions if isinstance(action, Match)] or actions)

    return choose


def played_out(practice, choose):
    """The finished round, and the learner's moves."""
    moves = []
    while practice.play.winner is None:
        moves.append(SayDos() if practice.play.owes_call else choose(practice))
        practice = practice.after(moves[-1])
    return practice, moves
