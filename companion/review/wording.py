"""A move in a few words."""

from companion.record.entries import Status
from companion.review.moves import Cards, Did, Move
from companion.words import Message, Words


def named(cards: Cards) -> tuple[Words, ...]:
    return tuple(card.message if card else Message("unknown-card") for card in cards)


def standing_of(move: Move) -> Message:
    """How a play stands: a match, a foul, allowed, taken back."""
    if move.taken_back:
        return Message("move-foul-taken-back" if move.is_foul else "move-taken-back")
    return Message("move-allowed" if move.allowed else f"move-{move.status or Status.LEGAL}")


def reason_for(move: Move) -> Words:
    """Games from the first release hold their reasons in English only."""
    if move.call is None or move.call.line is None:
        return move.call.reason if move.call else ""
    return Message("sentences", parts=[part for part in (move.call.line, move.call.why) if part])


def deed(move: Move) -> Message:
    """What was done, without who did it."""
    cards = named(move.cards)
    if move.did is Did.PLAY:
        return Message("move-play", cards=cards, target=named((move.target,)))
    return Message(f"move-{move.did.replace('_', '-')}", cards=cards)
