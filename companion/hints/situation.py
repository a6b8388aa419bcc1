"""Where one player stands with the coach: what it can advise now, or what it must ask first."""

from dataclasses import dataclass
from enum import StrEnum

from companion.coach.advice import Advice, Suggestion
from companion.game.cards import Card
from companion.game.turn import Turn
from companion.hints.hand import Hand


class Phase(StrEnum):
    HAND = "hand"  # no hand has been shown
    NEW_CARD = "new-card"  # a card in the hand has no name yet
    ROW = "row"  # between turns, or with no row known
    REFILL = "refill"  # a card must be turned up for the row
    ADVICE = "advice"
    OUT = "out"


@dataclass(frozen=True, kw_only=True)
class Situation:
    """`watched` is whether a camera follows the plays. `ending` says why the turn has just ended by itself."""

    phase: Phase
    hand: Hand
    row: tuple[Card, ...]
    # The places in `row` that have a match on them, or came too late for one.
    matched: frozenset[int]
    own_row: bool
    next_row: tuple[Card, ...]
    watched: bool
    on_turn: bool
    opponents: tuple[int | None, ...]
    fewest: int | None
    can_undo: bool
    turn: Turn | None
    advice: Advice | None
    ending: Suggestion | None
