"""What is owed at the table, in words."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.so_far import Placing
from companion.referee.calls import Status
from companion.referee.state import TableState
from companion.words import Message, Words

# How long the table may stand still before what is owed becomes a reminder.
_REFILL_S, _PLACE_S, _DRAW_S, _CLEAR_S = 8.0, 15.0, 20.0, 25.0


class Owed(StrEnum):
    SCORE = "score"
    DEAL = "deal"
    TAKE_BACK = "take-back"
    PARTNER = "partner"  # the second card of a pair
    CLEAR = "clear"
    REFILL = "refill"
    PLACE = "place"
    CALL = "call"
    DRAW = "draw"
    STALL = "stall"
    MOVE = "move"


@dataclass(frozen=True)
class Prompt:
    """`patience_s` is how long the table may stand still before it becomes a reminder; None means never."""

    kind: Owed
    text: Words
    patience_s: float | None = None
    pile: int | None = None


def prompts(state: TableState) -> list[Prompt]:
    """The most pressing first."""
    if state.between_rounds:
        return [Prompt(Owed.SCORE, Message("owed-round-over"))]
    if not state.row and not state.matched:
        return [Prompt(Owed.DEAL, Message("owed-row"))]
    return [*_for_piles(state), *_for_player(state), *_for_table(state)] or [Prompt(Owed.MOVE, _whose_move(state))]


def _for_piles(state: TableState) -> list[Prompt]:
    owed = []
    for number, pile in state.row.items():
        target = pile.card or Message("unknown-card")
        if pile.play is None:
            continue
        if pile.allowed or pile.play.status in (Status.LEGAL, Status.DOUBTFUL):
            text = Message("owed-clear", target=target, now=state.rules.refills_at_once)
            owed.append(Prompt(Owed.CLEAR, text, _CLEAR_S, number))
        elif pile.play.status is Status.ILLEGAL:
            owed.insert(0, Prompt(Owed.TAKE_BACK, Message("owed-take-back", target=target), pile=number))
        else:
            owed.insert(0, Prompt(Owed.PARTNER, pile.play.line or pile.play.reason, pile=number))
    if state.refills_due:
        owed.append(Prompt(Owed.REFILL, Message("owed-refill"), _REFILL_S))
    return owed


def _for_player(state: TableState) -> list[Prompt]:
    owed, so_far = [], state.so_far
    name = Message("owed-whoever") if state.player is None else state.players[state.player]
    if so_far.placing:
        text = Message("owed-place", why=so_far.placing, name=name, count=so_far.placements_due)
        owed.append(Prompt(Owed.PLACE, text, None if so_far.placing is Placing.AFTER_DRAW else _PLACE_S))
    if so_far.call_is_due:
        owed.append(Prompt(Owed.CALL, Message("owed-call", name=name)))
    return owed


def _for_table(state: TableState) -> list[Prompt]:
    owed = []
    if drawers := [_who_draws(state, count) for count in sorted(set(state.draws_owed) - {0}, reverse=True)]:
        owed.append(Prompt(Owed.DRAW, Message("owed-draws", draws=drawers), _DRAW_S))
    if state.player is not None and state.hand_size == 0:
        owed.append(Prompt(Owed.SCORE, Message("owed-out", name=state.players[state.player])))
    if state.is_stalled:
        owed.append(Prompt(Owed.STALL, Message("owed-stall")))
    return owed


def _who_draws(state: TableState, count: int) -> Message:
    names = [name for name, owed in zip(state.players, state.draws_owed, strict=True) if owed == count]
    others = [name for name in state.players if name not in names]
    if len(names) > 2 and len(others) == state.draws_owed.count(0) == 1:
        return Message("owed-draws-all-but", name=others[0], count=count)
    return Message("owed-draws-some", names=names, count=count)


def _whose_move(state: TableState) -> Message:
    if state.player is None:
        return Message("owed-any-move")
    name, following = state.players[state.player], state.players[(state.player + 1) % len(state.players)]
    if state.so_far.matching_is_over:
        return Message("owed-next", name=following)
    if state.so_far.has_begun:
        return Message("owed-may-match", name=name, following=following, again=state.matched)
    return Message("owed-move", name=name)
