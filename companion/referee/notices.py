"""What the referee says."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import Card
from companion.referee.events import Event, Played
from companion.referee.taps import Tap
from companion.words import Message


class Tone(StrEnum):
    FOUL = "foul"  # the only kind that makes a sound
    QUESTION = "question"
    REMINDER = "reminder"


@dataclass(frozen=True)
class Answer:
    """A button. It tells the referee a `word`, or lets the players `pick` the card at a pile and position."""

    label: Message
    word: Event | Tap | None = None
    pick: tuple[int, int] | None = None


@dataclass(frozen=True)
class Question:
    """`cards` are those that it names."""

    text: Message
    cards: tuple[Card | None, ...] = ()
    answers: tuple[Answer, ...] = ()


@dataclass(frozen=True)
class Notice:
    """Something for the table's attention. It lapses by itself. `number` is new for each one."""

    number: int
    time: float
    tone: Tone
    text: Message
    pile: int | None = None
    cards: tuple[Card | None, ...] = ()
    answers: tuple[Answer, ...] = ()
    repeats_ruling: bool = False


@dataclass(frozen=True)
class Ruling:
    """A call on a pile, with a small JPEG of it that is kept in memory only, to settle disputes.

    A later call on the same play replaces it under the same `number`. It is `final` once a pair has lain for a
    moment, the pile is cleared, the cards are taken back or play has moved on.
    """

    number: int
    target: Card | None
    play: Played
    reason: Message
    picture_jpeg: bytes | None = None
    final: bool = False
