"""Find the few turns of a round in which the coach would have done clearly better than the learner."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from companion.coach.advice import rate, why_better
from companion.coach.ranking import WIN
from companion.game.turn import Action, Match, Pass, Place, Turn
from companion.learning.playthrough import YOU, Step
from companion.words import Message

MOST_SLIPS = 3
# On the coach's scale, where winning the round is worth about 1 more than losing it. Closer calls are matters of taste.
CLEARLY = 0.08
_MISSED_WIN = WIN / 2


@dataclass(frozen=True)
class Slip:
    """`at` counts the steps of the round before it, and `number` is which of the learner's turns it was."""

    at: int
    number: int
    turn: Turn
    played: tuple[Action, ...]
    better: tuple[Action, ...]
    why: Message
    loss: float


def look_back(steps: Sequence[Step]) -> list[Slip]:
    """The costliest, at most one from a turn, in the order of play. The coach sees only what the learner saw."""
    runs = groupby(enumerate(steps), key=lambda entry: entry[1].seat)
    turns = [list(run) for seat, run in runs if seat == YOU]
    if steps and not steps[-1].scene.hands[YOU]:
        turns.pop()  # nothing beats going out
    # Of several steps at which a win was still certain, it is the last that gave it away.
    worst = [max([*_slips(number, turn)][::-1], key=_loss, default=None) for number, turn in enumerate(turns, 1)]
    clear = sorted((slip for slip in worst if slip), key=_loss, reverse=True)
    return sorted(clear[:MOST_SLIPS], key=lambda slip: slip.at)


def _loss(slip: Slip) -> float:
    return slip.loss


def _slips(number: int, turn: list[tuple[int, Step]]) -> Iterator[Slip]:
    for at, step in turn:
        if step.turn.matched_piles:
            continue
        played: tuple[Action, ...] = (step.action,)
        if isinstance(step.action, Match) and not step.turn.waits_for_refill:
            # No new card comes between such matches, so they are one choice.
            played = tuple(later.action for place, later in turn if place >= at and later.action != Pass())
        ranked = rate(step.turn, step.opponents)
        chosen, whole = _essence(step.turn, _choice(played)), _essence(step.turn, played)
        alike = [(value, plan) for value, plan in ranked if _essence(step.turn, _choice(plan.steps())) == chosen]
        best_value, best = ranked[0]
        # A turn too rich to list in full may lack the learner's choice, and then there is nothing sure to say.
        if alike and (loss := min(best_value - alike[0][0], _MISSED_WIN)) >= CLEARLY:
            own = next((plan for _, plan in alike if _essence(step.turn, plan.steps()) == whole), alike[0][1])
            why = why_better(step.turn, step.opponents, best, own)
            yield Slip(at, number, step.turn, played, tuple(best.steps()), why, loss)


def _choice(actions: Sequence[Action]) -> tuple[Action, ...]:
    """Cards placed for a bonus are left out, because the learner chooses them later, having seen the refill."""
    return tuple(action for action in actions if isinstance(action, Match)) or tuple(actions[:1])


def _essence(turn: Turn, actions: Sequence[Action]) -> Counter[Hashable]:
    """The same whatever the order of the cards, and whichever of two like row cards is matched."""
    return Counter(
        (turn.row[action.pile] if isinstance(action, Match) else None, *sorted(action.cards, key=str))
        if isinstance(action, Match | Place)
        else isinstance(action, Pass)
        for action in actions
    )
