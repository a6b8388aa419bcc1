"""The one undo: which step it would take back, what to call it, and what is written down for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.errors import InputError
from companion.record import entries
from companion.record.entries import Entry, Move, Played, Step
from companion.record.rounds import Record
from companion.referee.calls import named
from companion.words import Message

# A tap may do several things, and is named for the first of these.
_NAMES = {
    entries.Scored: "undo-score",
    entries.Removed: "undo-removal",
    entries.GameEnded: "undo-game-end",
    entries.DiscardsMarked: "undo-discards",
    Played: "undo-play",
    entries.Placed: "undo-row-card",
    entries.MissedCall: "undo-missed-call",
    entries.Struck: "undo-struck",
    entries.Allowed: "undo-allowing",
    entries.TakenBack: "undo-take-back",
    entries.Cleared: "undo-clearing",
    entries.Ruled: "undo-correction",
    entries.Credited: "undo-correction",
    entries.Named: "undo-correction",
    entries.TurnedUp: "undo-row-card",
    entries.RowSet: "undo-row",
    entries.Drew: "undo-draw",
    entries.TurnGiven: "undo-turn",
    entries.HandSet: "undo-hand-size",
    entries.Ended: "undo-round-end",
    entries.PlayedOn: "undo-playing-on",
}
_ON_SHEET = (entries.Scored, entries.Removed, entries.GameEnded)


@dataclass(frozen=True)
class Undoable:
    """`step` goes into the `Undo` command, so that it takes back just what `label` names."""

    step: int
    label: Message
    changes_sheet: bool


def undoable(record: Record) -> Undoable | None:
    """The latest step that stands. Moves of an earlier round are out of reach, but its score is not."""
    for number in range(len(record.steps), 0, -1):
        if _stands(record, number):
            step = record.steps[number - 1]
            if not step.by_hand and (move := _move_in(step)) and move.round != record.round.id:
                return None
            changes_sheet = any(isinstance(entry, _ON_SHEET) for entry in step.entries)
            return Undoable(number, _label(record, step), changes_sheet)
    return None


def take_back_step(record: Record, number: int) -> Iterator[Entry]:
    if not 0 < number <= len(record.steps) or not _stands(record, number):
        raise InputError(Message("word-no-undo"))
    step = record.steps[number - 1]
    # A move that was seen is struck out, which also keeps the camera from reporting it again.
    yield (
        entries.Struck(move.round, move.id) if not step.by_hand and (move := _move_in(step)) else entries.Undone(number)
    )


def _stands(record: Record, number: int) -> bool:
    step = record.steps[number - 1]
    if not step.undoable or number in record.undone:
        return False
    return step.by_hand or (move := _move_in(step)) is None or record.round_of(move.id) is not None


def _move_in(step: Step) -> Move | None:
    return next((entry for entry in step.entries if isinstance(entry, Move)), None)


def _label(record: Record, step: Step) -> Message:
    told = [entry for entry in step.entries if not (isinstance(entry, entries.Drew) and entry.owed)] or step.entries
    entry, name = next(
        ((one, _NAMES[kind]) for kind in _NAMES for one in told if type(one) is kind), (told[0], "undo-turn")
    )
    played = record.round_with(getattr(entry, "round", 0)) or record.round
    as_now = [played.acts.get(one.id, one) for one in told if isinstance(one, type(entry)) and isinstance(one, Move)]
    player = record.sheet.names.get(getattr(next(iter(as_now), entry), "player", -1))
    cards = [named(card) for play in as_now if isinstance(play, Played) for card in play.cards]
    code = "undo-any-draw" if name == "undo-draw" and player is None else name
    return Message(code, cards=cards, card=named(getattr(entry, "card", None)), name=player, round=played.number)
