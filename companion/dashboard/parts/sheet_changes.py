"""Changes to the score sheet. One that would decide the game differently says so, and asks first."""

from collections.abc import Callable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, note
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.entries import Entry, GameEnded, RoundRemoved
from companion.game.sheet import Sheet, upsets
from companion.words import Message

Afterwards = Callable[[View], None] | None


def change_sheet(view: View, entry: Entry, afterwards: Afterwards = None) -> None:
    if (sheet := view.night.sheet) and upsets(sheet, sheet.after(entry)):
        view.open(_question, view.night.game_id, entry, afterwards)
    else:
        _write(view, (entry,), afterwards)


def removing(view: View, round_id: str) -> Attributes:
    return view.tap(view.open, _question, view.night.game_id, RoundRemoved(round_id=round_id), None)


def ending(view: View) -> Attributes:
    return view.tap(view.open, _question, view.night.game_id, GameEnded(), None)


def _write(view: View, additions: tuple[Entry, ...], afterwards: Afterwards) -> None:
    view.night.write(*additions)
    if afterwards:
        afterwards(view)


def _question(view: View, game_id: str | None, entry: Entry, afterwards: Afterwards) -> h.Node:
    if (before := view.night.sheet) is None or game_id != view.night.game_id:
        return None
    try:
        after = before.after(entry)
    except InputError:  # another device has changed the sheet meanwhile
        return None
    title, yes = _wording(before, entry)
    tally = view.night.tally
    ways = [button(yes, view.tap(_write, view, (entry,), afterwards), "danger")]
    told = _consequence(before, after) if upsets(before, after) else None
    if after.late_rounds and told:
        removals = tuple(RoundRemoved(round_id=scored.round_id) for scored in after.late_rounds)
        cut = after.after(*removals)
        told = Message(
            "change-ends-earlier",
            names=_winners(cut),
            target=after.rules.target,
            round=len(cut.rounds),
            later=len(removals),
        )
        ways = [
            button(
                Message("change-end-there", round=len(cut.rounds), outcome=_outcome(cut)),
                view.tap(_write, view, (entry, *removals), afterwards),
                "main",
            ),
            button(Message("change-keep-all", outcome=_outcome(after)), view.tap(_write, view, (entry,), afterwards)),
        ]
    return [
        h.h2[title],
        told and note(told, "ask"),
        [note(Message("change-winner-left", name=after.names[one])) for one in after.winners if after.has_left(one)],
        after.over
        and tally is not None
        and not tally.is_blank
        and note(Message("change-count-open", points=tally.points), "ask"),
        buttons(ways, button(Message("cancel"), view.tap(view.dismiss))),
    ]


def _wording(sheet: Sheet, entry: Entry) -> tuple[Message, Message]:
    match entry:
        case GameEnded():
            return Message("change-end-question"), Message("change-end-yes")
        case RoundRemoved():
            number, scored = next(one for one in enumerate(sheet.rounds, 1) if one[1].round_id == entry.round_id)
            question = Message(
                "change-remove-question", round=number, name=sheet.names[scored.winner], points=scored.points
            )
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
