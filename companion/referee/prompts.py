"""What is owed at the table, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.game.so_far import Placing
from companion.record.entries import Status
from companion.record.rounds import Record
from companion.record.table import Table
from companion.referee.calls import call_of, named
from companion.words import Message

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
    text: Message
    patience_s: float | None = None
    pile: int | None = None


def prompts(record: Record) -> list[Prompt]:
    """The most pressing first."""
    table, names = record.table.now, record.sheet.names
    if record.round.ended:
        return [Prompt(Owed.SCORE, Message("owed-round-over"))]
    if not table.row and not table.matched:
        return [Prompt(Owed.DEAL, Message("owed-row"))]
    if (
        table.player is not None
        and table.hand_size == 0
        and all(pile.status in (None, Status.LEGAL) for pile in table.row.values())
    ):
        return [*_draws(table, names), Prompt(Owed.SCORE, Message("owed-out", name=names[table.player]))]
    owed = [*_for_piles(table), *_for_player(table, names), *_draws(table, names)]
    owed += [Prompt(Owed.STALL, Message("owed-stall"))] if table.is_stalled else []
    return owed or [Prompt(Owed.MOVE, _whose_move(table, names))]


def _for_piles(table: Table) -> list[Prompt]:
    owed = []
    for number, pile in table.row.items():
        if pile.status in (Status.LEGAL, Status.DOUBTFUL):
            text = Message("owed-clear", target=named(pile.card), now=table.so_far.clearing_is_due)
            owed.append(Prompt(Owed.CLEAR, text, _CLEAR_S, number))
        elif pile.status is Status.ILLEGAL:
            owed.insert(0, Prompt(Owed.TAKE_BACK, Message("owed-take-back", target=named(pile.card)), pile=number))
        elif pile.play:
            owed.insert(0, Prompt(Owed.PARTNER, call_of(pile.play.ruling).line, pile=number))
    if table.refills_due:
        owed.append(Prompt(Owed.REFILL, Message("owed-refill"), _REFILL_S))
    return owed


def _for_player(table: Table, names: Mapping[int, str]) -> Iterator[Prompt]:
    so_far = table.so_far
    name = Message("owed-whoever") if table.player is None else names[table.player]
    if so_far.placing:
        text = Message("owed-place", why=so_far.placing, name=name, count=so_far.placements_due)
        yield Prompt(Owed.PLACE, text, None if so_far.placing is Placing.AFTER_DRAW else _PLACE_S)
    if so_far.call_is_due:
        yield Prompt(Owed.CALL, Message("owed-call", name=name))


def _draws(table: Table, names: Mapping[int, str]) -> list[Prompt]:
    owed = {names[player]: table.owed.get(player, 0) for player in table.players}
    drawers = [_who_draws(owed, count) for count in sorted(set(owed.values()) - {0}, reverse=True)]
    return [Prompt(Owed.DRAW, Message("owed-draws", draws=drawers), _DRAW_S)] if drawers else []


def _who_draws(owed: Mapping[str, int], count: int) -> Message:
    names = [name for name in owed if owed[name] == count]
    others = [name for name in owed if name not in names]
    if len(names) > 2 and len(others) == 1 and not owed[others[0]]:
        return Message("owed-draws-all-but", name=others[0], count=count)
    return Message("owed-draws-some", names=names, count=count)


def _whose_move(table: Table, names: Mapping[int, str]) -> Message:
    following = table.next_to(table.player)
    if table.player is None or following is None:
        return Message("owed-any-move")
    if table.so_far.has_begun:
        return Message("owed-may-match", name=names[table.player], following=names[following], again=table.matched)
    return Message("owed-move", name=names[table.player])
