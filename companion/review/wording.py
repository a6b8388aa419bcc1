"""A move in a few words."""

from collections.abc import Mapping

from companion.record import entries
from companion.record.entries import Cards, Played, Status
from companion.record.rounds import Moment
from companion.referee.calls import call_of, named
from companion.words import Message

KINDS = {Played: "play", entries.Drew: "draw", entries.Placed: "place", entries.MissedCall: "missed_call"}


def player_of(move: Moment, names: Mapping[int, str]) -> str | None:
    """By the name that they have now."""
    player = move.act.player if isinstance(move.act, entries.Move) else None
    return None if player is None else names.get(player)


def cards_of(move: Moment) -> Cards:
    """Those that came from the hand."""
    if isinstance(move.act, entries.Placed):
        return (move.after.row[move.act.pile].card,)
    return move.act.cards if isinstance(move.act, Played) else ()


def standing_of(play: Played) -> Message:
    """How a play stands: a match, a foul, allowed, taken back."""
    if play.taken_back:
        return Message("move-foul-taken-back" if play.status is Status.ILLEGAL else "move-taken-back")
    return Message("move-allowed" if play.allowed else f"move-{play.status}")


def reason_for(play: Played) -> Message:
    call = call_of(play.ruling)
    return Message("sentences", parts=[part for part in (call.line, call.why) if part])


def deed(move: Moment) -> Message:
    """What was done, without who did it."""
    cards = [named(card) for card in cards_of(move)]
    if isinstance(move.act, Played):
        return Message("move-play", cards=cards, target=[named(move.act.ruling.target)])
    return Message(f"move-{KINDS[type(move.act)].replace('_', '-')}", cards=cards)


def sentence(move: Moment, names: Mapping[int, str]) -> Message:
    return Message("move-sentence", name=player_of(move, names) or Message("move-somebody"), deed=deed(move))
