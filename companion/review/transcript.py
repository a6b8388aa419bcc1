"""A saved game as lines, with the events and fields that `watch` prints, and a few more."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from companion.record.entries import Status
from companion.review.moves import Cards, Did, Move
from companion.review.rounds import Review, ReviewedRound
from companion.review.wording import reason_for, standing_of
from companion.words import Message


@dataclass(frozen=True)
class TranscriptLine:
    """`fields` are for programs and `text` is for people. A heading has no fields, and a foul's play has its text."""

    fields: dict[str, Any] | None
    text: Message | None


def transcript(review: Review) -> Iterator[TranscriptLine]:
    """`time` counts seconds from the start of the game."""
    at = review.game.started
    for played in review.rounds:
        yield TranscriptLine(
            None, Message("show-round", round=played.number) if played.number else Message("show-unscored")
        )
        for when, event, fields, text in _round(review, played):
            at = max(at, when or at)
            time = round((at - review.game.started).total_seconds(), 2)
            yield TranscriptLine({"event": event, "time": time, **fields, "round": played.number}, text)


_Item = tuple[datetime | None, str, dict[str, Any], Message | None]


def _round(review: Review, played: ReviewedRound) -> Iterator[_Item]:
    shown: Cards = ()
    for move in played.moves:
        at, placed = review.times[move.number], move.pile if move.did is Did.PLACE else None
        row = tuple(pile[0] for number, pile in move.row.items() if number != placed)
        if row and row != shown:
            yield _row(at, shown := row)
        for event, fields, text in _move(move):
            yield at, event, fields | {"turn": move.turn}, text
    if played.last_row and played.last_row != shown:
        yield _row(None, played.last_row)
    if scored := played.scored:
        name, number = review.sheet.names[scored.winner], played.number or 0
        text = Message("show-score", round=number, name=name, points=scored.points)
        yield played.scored_at, "score", {"winner": name, "points": scored.points}, text


def _row(at: datetime | None, row: Cards) -> _Item:
    return at, "row", {"cards": _written(row)}, Message("show-row", cards=" ".join(_written(row)))


def _move(move: Move) -> Iterator[tuple[str, dict[str, Any], Message | None]]:
    cards, [target] = _written(move.cards), _written((move.target,))
    words: dict[str, Any] = {"turn": move.turn, "name": move.player or Message("move-somebody")}
    if move.call is None:
        fields: dict[str, Any] = {"player": move.player} | ({"cards": cards} if cards else {})
        yield move.did.value, fields, Message(f"show-{move.did.replace('_', '-')}", **words, cards=" ".join(cards))
        return
    words |= {"cards": " ".join(cards), "target": target, "standing": standing_of(move), "reason": reason_for(move)}
    if move.status is Status.WAITING:  # half a pair gets no verdict
        yield "half_pair", {"target": target, "cards": cards, "player": move.player}, Message("show-play", **words)
        return
    if move.status is Status.DOUBTFUL:
        yield "question", {"text": move.call.reason}, Message("show-play", **words)
        return
    if move.is_foul:
        yield "foul", {"text": move.call.reason}, None
    fields = {
        "target": target,
        "cards": cards,
        "legal": move.call.status is Status.LEGAL,
        "bonus": move.call.bonus.value,
        "reason": move.call.reason,
        "player": move.player,
        "allowed": move.allowed,
        "taken_back": move.taken_back,
    }
    yield "play", fields, Message("show-play", **words)


def _written(cards: Cards) -> list[str]:
    return [str(card or "unknown") for card in cards]
