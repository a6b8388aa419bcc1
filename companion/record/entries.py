"""What is written down. Entries record outcomes, so reading them never judges a play again.

Class and field names are the saved format: see docs/how-it-works.md#the-record before changing one.

A `player` is a number that a person keeps for the whole game, whatever happens to their name or seat; None is
somebody who could not be told. A `pile` is a number that a row card keeps while it lies on the table, and `place`
counts the piles before it. A card of None could not be named.
"""

import re
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.game.rules import Rules
from companion.game.sheet import Score, Seat
from companion.record.count import Count

Cards = tuple[Card | None, ...]


class Status(StrEnum):
    LEGAL = "legal"
    WAITING = "waiting"  # the first card of a pair
    DOUBTFUL = "doubtful"  # a question, never an accusation
    ILLEGAL = "illegal"


class Doubt(StrEnum):
    """Why a play that looks illegal may not be."""

    ROW_CARD = "row-card"  # these three were not read surely
    FIRST_CARD = "first-card"
    SECOND_CARD = "second-card"
    HIDDEN = "hidden"  # one card may hide another
    NOT_PLAYED = "not-played"  # the cards may have come there in another way
    ROUND_OVER = "round-over"  # they may be a hand that is shown for scoring
    FINISHED_UNSEEN = "finished-unseen"  # the pair may have been finished as it was cleared


class Ruling(Struct, frozen=True, omit_defaults=True):
    """All the `cards` that lie on a row card, and how they stand by `rules`."""

    target: Card | None
    cards: Cards
    status: Status
    rules: Rules
    bonus: Bonus = Bonus.NONE
    doubt: Doubt | None = None


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=_snake_case):
    pass


class Seated(_Entry, frozen=True):
    """Everyone now at the table, clockwise, and the rules. A `dealer` of None leaves the deal where it is."""

    rules: Rules
    seats: tuple[Seat, ...]
    dealer: int | None = None


class GameEnded(_Entry, frozen=True):
    """The table stopped before anybody reached the target."""


class GameReopened(_Entry, frozen=True):
    pass


class Undone(_Entry, frozen=True):
    """The step with this number, counted from 1, never happened."""

    step: int


class OfRound(_Entry, frozen=True):
    """A round exists from the first entry that names its id."""

    round: int


class Dealt(OfRound, frozen=True):
    """A deal was seen. A round without moves may be dealt again."""

    dealer: int | None = None


class Ended(OfRound, frozen=True):
    """Play is over, and hands are being shown."""

    winner: int | None = None


class PlayedOn(OfRound, frozen=True):
    """It was not over after all."""


class Counted(OfRound, frozen=True):
    """The unfinished count as it now stands. None drops it."""

    count: Count | None


class Scored(OfRound, frozen=True):
    """It closes the count. Another one edits the score, or puts it back."""

    score: Score


class Removed(OfRound, frozen=True):
    """The round is off the sheet: its score does not count, or it was abandoned without one."""


class Act(OfRound, frozen=True):
    """Something that happened on the table. Its `id` is unique in the game."""

    id: int


class RowSet(Act, frozen=True):
    """The row as it lies, in its order. A pile that was in it before stays as it is."""

    piles: tuple[int, ...]
    cards: Cards


class TurnedUp(Act, frozen=True):
    """A row card from the stock."""

    pile: int
    card: Card | None
    place: int | None = None


class Named(Act, frozen=True):
    """What a row card has been all along. With `reread`, it is the camera that has changed its mind."""

    pile: int
    card: Card
    reread: bool = False


class Cleared(Act, frozen=True):
    """A row card has gone, with whatever lay on it. It is `unseen` if no match was seen, and that is asked about."""

    pile: int
    unseen: bool = False


class DiscardsMarked(Act, frozen=True):
    """This pile is the discard pile and no part of the row. `top` is the card by which to know it again."""

    pile: int
    top: Card | None = None


class TurnGiven(Act, frozen=True):
    player: int | None


class HandSet(Act, frozen=True):
    player: int
    size: int | None


class Move(Act, frozen=True):
    """An act of a player's."""

    player: int | None


class Played(Move, frozen=True):
    """One play, however many looks it took.

    The first `beneath` of its cards are an earlier play's. `seen` is what the camera read, if it was corrected.
    """

    pile: int
    ruling: Ruling
    beneath: int = 0
    seen: Cards | None = None
    allowed: bool = False
    taken_back: bool = False

    @property
    def cards(self) -> Cards:
        """Those that came from the player's hand."""
        return self.ruling.cards[self.beneath :]

    @property
    def status(self) -> Status:
        """A play that the table allowed is as good as a legal one."""
        return Status.LEGAL if self.allowed else self.ruling.status

    @property
    def is_match(self) -> bool:
        return self.status is Status.LEGAL and not self.taken_back


class Placed(Move, frozen=True):
    """A card from the hand went in the row. It is `doubted` if none seemed due, and that is asked about."""

    pile: int
    card: Card | None
    place: int | None = None
    doubted: bool = False


class Drew(Move, frozen=True):
    """A card that was `owed` is no part of the player's turn."""

    owed: bool = False


class MissedCall(Move, frozen=True):
    """The table caught a player who did not call "DOS"."""


class Amendment(OfRound, frozen=True):
    """A change to the earlier act with this `id`, which keeps its place."""

    id: int


class Ruled(Amendment, frozen=True):
    """A play has grown, was corrected, or is judged by other rules."""

    ruling: Ruling
    seen: Cards | None = None


class Credited(Amendment, frozen=True):
    player: int | None


class Allowed(Amendment, frozen=True):
    pass


class TakenBack(Amendment, frozen=True):
    """The cards went back into the hand."""


class Struck(Amendment, frozen=True):
    """It did not happen."""


Entry = (
    Seated | GameEnded | GameReopened | Undone
    | Dealt | Ended | PlayedOn | Counted | Scored | Removed
    | RowSet | TurnedUp | Named | Cleared | DiscardsMarked | TurnGiven | HandSet
    | Played | Placed | Drew | MissedCall
    | Ruled | Credited | Allowed | TakenBack | Struck
)  # fmt: skip


class Step(Struct, frozen=True, omit_defaults=True):
    """The entries that one tap, or one thing seen, led to. They are saved together and undone together.

    `seconds` is the time on the camera's clock, which finds a move in its film. A step that is not `undoable` is one
    that Undo passes over, such as a new name.
    """

    at: datetime
    entries: tuple[Entry, ...]
    by_hand: bool = False
    undoable: bool = False
    seconds: float | None = None
