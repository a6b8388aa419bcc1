"""The log of a table. Events record outcomes, so replaying them never judges a play again.

Seats are numbered clockwise from 0, and a `player` of None is one that could not be told. `pile` is a number
that a row card keeps while it lies on the table. A card of None could not be named. `time` is in seconds
of the source, and `by_hand` marks what a player said rather than what the camera saw. The events that one
tap led to share a `step`, and are undone together.
"""

from dataclasses import dataclass

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.game.rules import Rules
from companion.referee.calls import Status
from companion.words import Message


@dataclass(frozen=True, kw_only=True)
class Event:
    time: float = 0.0
    by_hand: bool = False
    step: int = 0


@dataclass(frozen=True, kw_only=True)
class TableSet(Event):
    """Who plays, clockwise, and by which rules. No names means that nobody's turn is followed.

    `numbers` are the score sheet's, by which a player who is renamed keeps their hand and their turn.
    """

    rules: Rules
    players: tuple[str, ...]
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RoundStarted(Event):
    """Seven cards each have been dealt."""

    dealer: int | None


@dataclass(frozen=True, kw_only=True)
class RoundEnded(Event):
    """No more verdicts until a fresh row of two lies on the table."""

    winner: int | None


@dataclass(frozen=True, kw_only=True)
class RowRead(Event):
    """The row as it lies, in its order. A pile that was in it before keeps its play and its corrections."""

    piles: tuple[int, ...] = ()
    cards: tuple[Card | None, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CardAdded(Event):
    """A new row card: `from_hand`, or else from the stock. `place` counts the piles before it; None is last."""

    pile: int
    card: Card | None
    from_hand: bool
    player: int | None
    place: int | None = None


@dataclass(frozen=True, kw_only=True)
class Played(Event):
    """All the cards that now lie on a row card, and the call. No cards means that they were taken back.

    `reason` is the whole call in English; `line` and `why` say it in any language, but are missing from old games.
    It is `revised` if it puts right what the last one said of the same cards.
    """

    pile: int
    cards: tuple[Card | None, ...]
    status: Status
    reason: str
    player: int | None
    bonus: Bonus = Bonus.NONE
    other_rules_allow: bool = False
    line: Message | None = None
    why: Message | None = None
    revised: bool = False


@dataclass(frozen=True, kw_only=True)
class Cleared(Event):
    """A row card has gone, with whatever lay on it."""

    pile: int


@dataclass(frozen=True, kw_only=True)
class Restored(Event):
    """A pile that was taken for cleared had only been hidden. It is back, with what lay on it."""

    pile: int
    place: int | None = None


@dataclass(frozen=True, kw_only=True)
class Drew(Event):
    """A player took a card: one that they owed if they owe any, or else their turn's draw."""

    player: int | None


@dataclass(frozen=True, kw_only=True)
class TurnPassed(Event):
    player: int | None


@dataclass(frozen=True, kw_only=True)
class HandSizeSet(Event):
    player: int
    size: int


@dataclass(frozen=True, kw_only=True)
class CallMissed(Event):
    """The table caught a player who did not call "DOS": they owe two draws."""

    player: int


@dataclass(frozen=True, kw_only=True)
class PlayAllowed(Event):
    pile: int


@dataclass(frozen=True, kw_only=True)
class CardCorrected(Event):
    """`position` counts from the row card, 0, up through the cards played on it."""

    pile: int
    position: int
    card: Card


@dataclass(frozen=True, kw_only=True)
class MoveCorrected(Event):
    """What an earlier move really was. `move` is the place in the log of the event that began it.

    `seat` counts as the players then sat. A play that is still `lying` on its pile is replaced there by `call`.
    Otherwise `hand_changes` puts each hand right. With `takes_turn`, the turn that is under way was that seat's.
    """

    move: int
    seat: int | None
    target: Card | None
    cards: tuple[Card | None, ...]
    call: Played | None = None
    lying: bool = False
    hand_changes: tuple[int, ...] = ()
    takes_turn: bool = False


@dataclass(frozen=True, kw_only=True)
class DiscardsMarked(Event):
    """This pile is the discard pile and no part of the row. `top` is the card by which to know it again."""

    pile: int
    top: Card | None = None


@dataclass(frozen=True, kw_only=True)
class Paused(Event):
    """The camera is released."""


@dataclass(frozen=True, kw_only=True)
class Resumed(Event):
    pass


@dataclass(frozen=True, kw_only=True)
class Undone(Event):
    """Strikes out the latest play, draw or tap that still stands."""
