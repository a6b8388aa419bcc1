"""Commands in, a longer record out. It is pure, so the live game, `watch` and a film are all refereed alike."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from companion.errors import InputError
from companion.game.seating import seats_for
from companion.game.sheet import Score
from companion.record import entries
from companion.record.count import Count
from companion.record.entries import Entry, Step
from companion.record.rounds import Record, Round
from companion.referee import commands
from companion.referee.commands import Command
from companion.referee.plays import correct, on_the_table, rule_again
from companion.referee.undo import take_back_step
from companion.words import Message

# Undo passes over these: each has a page of its own on which to change it back.
_NOT_UNDONE = (
    commands.SeatPlayers, commands.ChangeRules, commands.ReopenGame, commands.StartCount, commands.Recount,
    commands.DropCount, commands.Deal, commands.Undo,
)  # fmt: skip


def tap(record: Record, *said: Command, at: datetime | None = None) -> Record:
    """The players' word, as one step. If any of it does not fit, `InputError` is raised."""
    undoable = not all(isinstance(command, _NOT_UNDONE) for command in said)
    step, after = Step(at or datetime.now(UTC), (), by_hand=True, undoable=undoable), record
    for command in said:
        if added := tuple(_entries(after, command, by_hand=True)):
            step = Step(step.at, (*step.entries, *added), by_hand=True, undoable=undoable)
            after = record.after(step)
    return after


def see(record: Record, seen: Iterable[Command], at: datetime, seconds: float) -> Record:
    """The camera's word, a step for each command. What does not fit, or what the players have denied, is dropped."""
    for command in seen:
        try:
            added = tuple(_entries(record, command, by_hand=False))
        except InputError:
            continue
        # A score is a step of its own, so that undoing it leaves the cards that were read.
        scores = tuple(entry for entry in added if isinstance(entry, entries.Scored))
        for part in filter(None, (added[: len(added) - len(scores)], scores)):
            undoable = any(isinstance(entry, entries.Move | entries.Scored) for entry in part)
            record = record.after(Step(at, part, undoable=undoable, seconds=round(seconds, 2)))
    return record


def _entries(record: Record, command: Command, by_hand: bool) -> Iterable[Entry]:
    if isinstance(command, commands.OnTable):
        return on_the_table(record, command, by_hand)
    if isinstance(command, commands.Correction):
        return correct(record, command, by_hand)
    if isinstance(command, commands.Undo):
        return take_back_step(record, command.step)
    if isinstance(command, commands.ShowHands):
        return _shown(record, command)
    return _count(record, command) if isinstance(command, commands.OnCount) else _on_the_sheet(record, command)


def _shown(record: Record, shown: commands.ShowHands) -> Iterator[Entry]:
    """A card that is laid down late changes the camera's own score. One that the players have touched is theirs."""
    if not record.rounds:
        return
    played = record.rounds[-1]
    scores = [
        (number, step) for number, step in enumerate(record.steps, 1)
        if any(isinstance(one, entries.Scored | entries.Removed) and one.round == played.id for one in step.entries)
    ]  # fmt: skip
    denied = {
        one.step for step in record.steps if step.by_hand for one in step.entries if isinstance(one, entries.Undone)
    }
    is_touched = any(step.by_hand or number in denied for number, step in scores)
    if not played.players or record.sheet.ended_early or (played.is_closed and is_touched):
        return
    count = (played.count or Count()).with_shown(shown.winner, shown.hands, shown.snag)
    is_sure = not (count.snag or count.edited or count.doubts or count.missing(played.players) or is_touched)
    score = count.score() if is_sure and count.winner is not None else None
    if played.score:
        if score == played.score:
            return
        yield entries.Undone(scores[-1][0])
    if not played.ended:
        yield entries.Ended(played.id, shown.winner)
    if count != played.count:
        yield entries.Counted(played.id, count)
    if score:
        yield entries.Scored(played.id, score)


def _count(
    record: Record, command: commands.StartCount | commands.Recount | commands.DropCount | commands.SaveCount
) -> Iterator[Entry]:
    played = _round(record, command.round)
    count, is_scored = played.count, played.score is not None and not played.removed
    if isinstance(command, commands.SaveCount) and is_scored and played.score == _score_of(command):
        return  # the second of two phones
    if played is record.round and record.sheet.over and not played.is_to_be_checked:
        raise InputError(Message("night-game-over"))
    if is_scored or (count is None and not isinstance(command, commands.StartCount)):
        raise InputError(Message("night-count-closed"))
    if isinstance(command, commands.DropCount | commands.SaveCount) and count != command.seen:
        raise InputError(Message("night-count-changed"))
    match command:
        case commands.StartCount():
            changed = replace(count or Count(winner=_who_is_out(played)), by_hand=True)
        case commands.Recount() if count:
            recounted = command.change(count, *command.arguments)
            changed = count if recounted == count else replace(recounted, by_hand=True, edited=True)
        case commands.DropCount() if count and count.shown:
            changed = replace(count, by_hand=False)
        case commands.SaveCount():
            yield entries.Scored(played.id, _score_of(command))
            return
        case _:
            yield entries.Counted(played.id, None)
            return
    if changed != count:
        yield entries.Counted(played.id, changed)


def _score_of(save: commands.SaveCount) -> Score:
    return (save.seen.into_heap() if save.as_heap else save.seen).score()


def _who_is_out(played: Round) -> int | None:
    out = [player for player in played.players if played.table.hands.get(player) == 0]
    return played.winner if played.winner is not None else out[0] if len(out) == 1 else None


def _on_the_sheet(record: Record, command: commands.OnSheet) -> Iterator[Entry]:
    sheet = record.sheet
    match command:
        case commands.SeatPlayers(chairs=chairs, rules=rules):
            seats = seats_for(chairs, sheet)
            dealer = next((seat for seat, chair in zip(seats, chairs, strict=True) if chair.deals), None)
            if dealer and not dealer.playing:
                raise InputError(Message("sheet-dealer-out"))
            if not seats:
                raise InputError(Message("sheet-no-players"))
            yield entries.Seated(rules, seats, dealer.player if dealer else None)
            yield from rule_again(record, rules)
        case commands.ChangeRules(rules=rules):
            yield entries.Seated(rules, sheet.seats)
            yield from rule_again(record, rules)
        case commands.EndGame():
            yield entries.GameEnded()
        case commands.ReopenGame():
            yield entries.GameReopened()
        case commands.RemoveRound():
            if _round(record, command.round).removed:
                raise InputError(Message("sheet-round-gone"))
            yield entries.Removed(command.round)
        case commands.EditScore() | commands.PutBack():
            played, edits = _round(record, command.round), isinstance(command, commands.EditScore)
            if played.score is None or played.removed == edits:
                raise InputError(Message("sheet-round-gone" if edits else "sheet-round-again"))
            score = played.score
            yield entries.Scored(
                played.id,
                score.edited(command.winner, command.points) if isinstance(command, commands.EditScore) else score,
            )


def _round(record: Record, round_id: int) -> Round:
    if not record.sheet.seats:
        raise InputError(Message("night-needs-game"))
    if (played := record.round_with(round_id)) is None:
        raise InputError(Message("sheet-round-gone"))
    return played
