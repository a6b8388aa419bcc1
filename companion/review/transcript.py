"""A saved game as lines, with the events and fields that `watch` prints, and a few more."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from companion.record import entries
from companion.record.entries import Cards, Played, Status
from companion.record.rounds import Moment, Record, Round
from companion.referee.calls import call_of
from companion.review.wording import KINDS, cards_of, player_of, reason_for, standing_of
from companion.words import Message


@dataclass(frozen=True)
class TranscriptLine:
    """`fields` are for programs and `text` is for people. A heading has no fields, and a foul's play has its text."""

    fields: dict[str, Any] | None
    text: Message | None


def transcript(record: Record) -> Iterator[TranscriptLine]:
    """`time` counts seconds from the start of the game."""
    started = at = record.steps[0].at
    for played in record.rounds:
        number = played.number if played.score and not played.removed else None
        items = list(_round(played, record.sheet.names, number))
        if items:
            yield TranscriptLine(None, Message("show-round", round=number) if number else Message("show-unscored"))
        for when, event, fields, text in items:
            at = max(at, when or at)
            time = round((at - started).total_seconds(), 2)
            yield TranscriptLine({"event": event, "time": time, **fields, "round": number, "deal": played.deal}, text)


_Item = tuple[datetime | None, str, dict[str, Any], Message | None]


def _round(played: Round, names: Mapping[int, str], number: int | None) -> Iterator[_Item]:
    shown: Cards = ()
    for move in played.moves:
        placed = move.act.pile if isinstance(move.act, entries.Placed) else None
        row = tuple(pile.card for at, pile in move.after.row.items() if at != placed)
        if row and row != shown:
            yield _row(move.step.at, shown := row)
        turn = max(move.after.turn, 1)
        for event, fields, text in _move(move, player_of(move, names), turn):
            yield move.step.at, event, fields | {"turn": turn, "id": move.act.id}, text
    rows = (tuple(pile.card for pile in moment.after.row.values()) for moment in reversed(played.history))
    if (last_row := next(filter(None, rows), shown)) != shown:
        yield _row(None, last_row)
    if number and played.score and played.scored:
        name, points = names[played.score.winner], played.score.points
        text = Message("show-score", round=number, name=name, points=points)
        yield played.scored.at, "score", {"winner": name, "points": points}, text


def _row(at: datetime | None, row: Cards) -> _Item:
    return at, "row", {"cards": _written(row)}, Message("show-row", cards=" ".join(_written(row)))


def _move(move: Moment, player: str | None, turn: int) -> Iterator[tuple[str, dict[str, Any], Message | None]]:
    play, kind = move.act, KINDS[type(move.act)]
    words: dict[str, Any] = {"turn": turn, "name": player or Message("move-somebody")}
    if not isinstance(play, Played):
        cards = _written(cards_of(move))
        text = Message(f"show-{kind.replace('_', '-')}", **words, cards=" ".join(cards))
        yield kind, {"player": player} | ({"cards": cards} if cards else {}), text
        return
    cards, [target], reason = _written(play.ruling.cards), _written((play.ruling.target,)), call_of(play.ruling).reason
    text = Message(
        "show-play", **words, cards=" ".join(cards), target=target, standing=standing_of(play), reason=reason_for(play)
    )
    if play.status is Status.WAITING:  # half a pair gets no verdict
        yield "half_pair", {"target": target, "cards": cards, "player": player}, text
        return
    if play.status is Status.DOUBTFUL:
        yield "question", {"text": str(reason)}, text
        return
    if play.status is Status.ILLEGAL:
        yield "foul", {"text": str(reason)}, None
    fields = {
        "target": target,
        "cards": cards,
        "legal": play.ruling.status is Status.LEGAL,
        "bonus": play.ruling.bonus.value,
        "reason": str(reason),
        "player": player,
        "allowed": play.allowed,
        "taken_back": play.taken_back,
    }
    yield "play", fields, text


def _written(cards: Cards) -> list[str]:
    return [str(card or "unknown") for card in cards]
