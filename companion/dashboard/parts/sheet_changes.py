"""Changes to the score sheet. One that would decide the game differently says so, and asks first."""

from collections.abc import Callable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, note
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.sheet import Sheet, upsets
from companion.record.count import Count
from companion.record.rounds import Record
from companion.referee.commands import Command, EndGame, RemoveRound, SaveCount
from companion.referee.referee import tap
from companion.words import Message

Afterwards = Callable[[View], None] | None


def change_sheet(view: View, game_id: str, change: Command, afterwards: Afterwards = None) -> None:
    """Scoring the round that has just been played may end the game unasked: that is how games end."""
    before = view.night.record_of(game_id)
    is_usual = isinstance(change, SaveCount) and change.round == before.round.id and not before.sheet.over
    if not is_usual and upsets(before.sheet, tap(before, change).sheet):
        view.open(_question, view.night.now.game_id, game_id, change, afterwards)
    else:
        _write(view, game_id, (change,), afterwards)


def asking_first(view: View, game_id: str, change: RemoveRound | EndGame) -> Attributes:
    return view.tap(view.open, _question, view.night.now.game_id, game_id, change, None)


def _write(view: View, game_id: str, changes: tuple[Command, ...], afterwards: Afterwards) -> None:
    view.night.tell(*changes, game_id=game_id)
    if afterwards:
        afterwards(view)


def _question(view: View, open_game: str | None, game_id: str, change: Command, afterwards: Afterwards) -> h.Node:
    if open_game == game_id != view.night.now.game_id:  # it was about the game that has just been put aside
        return None
    try:
        record = view.night.record_of(game_id)
        changed = tap(record, change)
    except InputError:  # another device has changed the sheet meanwhile
        return None

    def writing(*more: Command) -> Attributes:
        return view.tap(_write, view, game_id, (change, *more), afterwards)

    before, after, count = record.sheet, changed.sheet, changed.round.count or Count()
    title, yes = _wording(record, change)
    ways = [button(yes, writing(), "danger")]
    told = _consequence(before, after) if upsets(before, after) else None
    if after.late_lines and told:
        removals = [RemoveRound(line.round_id) for line in after.late_lines]
        cut = tap(changed, *removals).sheet
        last = cut.lines[-1].number
        told = Message(
            "change-ends-earlier", names=_winners(cut), target=after.rules.target, round=last, later=len(removals)
        )
        ways = [
            button(Message("change-end-there", round=last, outcome=_outcome(cut)), writing(*removals), "main"),
            button(Message("change-keep-all", outcome=_outcome(after)), writing()),
        ]
    return [
        h.h2[title],
        told and note(told, "ask"),
        [note(Message("change-winner-left", name=after.names[one])) for one in after.winners if after.has_left(one)],
        after.over and not count.is_blank and note(Message("change-count-open", points=count.points), "ask"),
        buttons(ways, button(Message("cancel"), view.tap(view.dismiss))),
    ]


def _wording(record: Record, change: Command) -> tuple[Message, Message]:
    if isinstance(change, EndGame):
        return Message("change-end-question"), Message("change-end-yes")
    if isinstance(change, RemoveRound) and (played := record.round_with(change.round)):
        if (score := played.score) is None:
            counting = bool(played.count and not played.count.is_blank)
            return Message("scores-abandon-question", counting=counting), Message("scores-abandon-yes")
        name = record.sheet.names[score.winner]
        question = Message("change-remove-question", round=played.number, name=name, points=score.points)
        return question, Message("change-remove-yes")
    return Message("change-question"), Message("change-yes")


def _consequence(before: Sheet, after: Sheet) -> Message:
    if not after.over:
        return Message("change-reopens")
    if before.winners and set(before.winners) != set(after.winners):
        return Message("change-other-winner", outcome=_outcome(after), before=_winners(before))
    return Message("change-ends", outcome=_outcome(after))


def _winners(sheet: Sheet) -> list[str]:
    return [sheet.names[player] for player in sheet.winners]


def _outcome(sheet: Sheet) -> Message:
    return Message("change-outcome", names=_winners(sheet))
