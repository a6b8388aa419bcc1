"""What the referee says."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import Card
from companion.referee.events import Played


class Tone(StrEnum):
    FOUL = "foul"  # the only kind that makes a sound
    QUESTION = "question"
    REMINDER = "reminder"


@dataclass(frozen=True)
class Notice:
    """Something for the table's attention. It lapses by itself. `number` is new for each one."""

    number: int
    time: float
    tone: Tone
    text: str
    pile: int | None = None


@dataclass(frozen=True)
class Ruling:
    """A call on a pile, with a small JPEG of it that is kept in memory only, to settle disputes.

    A later call on the same play replaces it under the same `number`. It is `final` once the pair is
    complete, the pile is cleared, the cards are taken back or play has moved on.
    """

    number: int
    target: Card | None
    play: Played
    picture_jpeg: bytes | None = None
    final: bool = False
