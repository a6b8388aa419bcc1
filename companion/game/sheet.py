"""A game's score sheet: who sits at the table, and what each round was worth. Totals and the winner follow.

A `player` is a number that a person keeps for the whole game, whatever happens to their name or seat. Names are kept
exactly as typed, apart from spaces at either end.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.rules import FEWEST_PLAYERS, HOUSE, MOST_PLAYERS, Rules
from companion.words import Message

MOST_POINTS, LONGEST_NAME = 9999, 24


@dataclass(frozen=True)
class Seat:
    player: int
    name: str
    playing: bool = True


@dataclass(frozen=True)
class HandScore:
    """The points that one loser gave away. A `player` of None is one heap of several losers' cards.

    `ranks` are the numerals of the cards that were counted, and `cards` are those cards if their colours are known.
    Points that were typed have neither.
    """

    player: int | None
    points: int
    ranks: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Score:
    """`hands` add up to `points`, or are empty."""

    winner: int
    points: int
    hands: tuple[HandScore, ...] = ()

    def edited(self, winner: int, points: int) -> "Score":
        """The hands are kept only while they still explain the round."""
        explains = points == self.points and all(hand.player != winner for hand in self.hands)
        return Score(winner, points, self.hands if explains else ())


@dataclass(frozen=True)
class Line:
    """A scored round. `seated` had a seat in it."""

    round_id: int
    number: int
    score: Score
    seated: tuple[int, ...]

    @property
    def at_table(self) -> tuple[int, ...]:
        """With the winner, even if an edit gave the round to somebody who had no seat."""
        return tuple(dict.fromkeys((*self.seated, self.score.winner)))


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """`names` has everyone who ever sat at the table; `seats` those who still do. With none, nothing is scored."""

    rules: Rules = HOUSE
    seats: tuple[Seat, ...] = ()
    names: dict[int, str] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()
    ended_early: bool = False
    # Everyone in `names`, clockwise. Whoever has left keeps a place, so that their deal can pass on.
    circle: tuple[int, ...] = ()

    @property
    def players(self) -> tuple[int, ...]:
        """Those who are playing, clockwise."""
        return tuple(seat.player for seat in self.seats if seat.playing)

    @property
    def totals(self) -> dict[int, int]:
        """By player, in seating order. Whoever has left comes last."""
        totals = dict.fromkeys((*(seat.player for seat in self.seats), *self.names), 0)
        for line in self.lines:
            totals[line.score.winner] += line.score.points
        return totals

    @property
    def listed(self) -> list[int]:
        """Who is on the scoreboard: everyone with a seat, and whoever has left with points."""
        return [player for player, total in self.totals.items() if total or not self.has_left(player)]

    @property
    def over(self) -> bool:
        return self.ended_early or max(self.totals.values(), default=0) >= self.rules.target

    @property
    def winners(self) -> list[int]:
        """Whoever leads a game that is over. A tie is shared, and a game without points has no winner."""
        best = max(self.totals.values(), default=0)
        return [player for player, total in self.totals.items() if total == best] if self.over and best else []

    @property
    def late_lines(self) -> tuple[Line, ...]:
        """Those after the target was first reached, as an edit can leave them. They count until they are removed."""
        totals = Counter[int]()
        for played, line in enumerate(self.lines, 1):
            totals[line.score.winner] += line.score.points
            if totals[line.score.winner] >= self.rules.target:
                return self.lines[played:]
        return ()

    def has_left(self, player: int) -> bool:
        return all(seat.player != player for seat in self.seats)

    def player_named(self, name: str | None) -> int | None:
        """Among those who have a seat, however the name is capitalised."""
        return next((seat.player for seat in self.seats if name and name_key(seat.name) == name_key(name)), None)

    def first_from(self, player: int | None, playing: Collection[int]) -> int | None:
        """That player or, if they are not `playing`, the next who is."""
        start = self.circle.index(player) if player in self.circle else 0
        return next((one for one in self.circle[start:] + self.circle[:start] if one in playing), None)

    def seated(self, rules: Rules, seats: tuple[Seat, ...]) -> Self:
        if not seats and not self.seats:
            return replace(self, rules=rules)
        check_names([seat.name for seat in seats])
        if sum(seat.playing for seat in seats) < FEWEST_PLAYERS or len(seats) > MOST_PLAYERS:
            raise InputError(Message("sheet-table-size", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS))
        names = {seat.player: seat.name for seat in seats}
        if len(names) < len(seats):
            raise InputError(Message("sheet-two-seats"))
        circle = _circle(self.circle, list(names))
        return replace(self, rules=rules, seats=seats, names=self.names | names, circle=circle)

    def scored(self, lines: tuple[Line, ...]) -> Self:
        return replace(self, lines=lines)

    def ended(self, early: bool) -> Self:
        return replace(self, ended_early=early)

    def check(self, score: Score) -> None:
        if not {score.winner, *(hand.player for hand in score.hands)} <= {None, *self.names}:
            raise InputError(Message("sheet-unknown-player"))
        if not 0 <= score.points <= MOST_POINTS:
            raise InputError(Message("sheet-points-range", most=MOST_POINTS))


def name_key(name: str) -> str:
    """Equal for names that a table would take for the same person's."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def check_names(names: Sequence[str]) -> None:
    taken = set()
    for seat, name in enumerate(names, 1):
        if not name_key(name):
            raise InputError(Message("sheet-name-missing", seat=seat))
        if len(name) > LONGEST_NAME:
            raise InputError(Message("sheet-name-long", seat=seat, most=LONGEST_NAME))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(Message("sheet-name-unshowable", seat=seat))
        if name_key(name) in taken:
            raise InputError(Message("sheet-name-twice", name=name))
        taken.add(name_key(name))


def _circle(before: tuple[int, ...], seated: Sequence[int]) -> tuple[int, ...]:
    """Whoever has left stays just before the next player who has not."""
    circle = list(seated)
    last = max((place for place, player in enumerate(before) if player in seated), default=-1)
    following = seated[0]
    for player in reversed(before[last + 1 :] + before[: last + 1]):
        if player not in seated:
            circle.insert(circle.index(following), player)
        following = player
    return tuple(circle)


def upsets(before: Sheet, after: Sheet) -> bool:
    """Whether a change ends the game, ends it earlier, reopens it or gives it to somebody else."""
    same_outcome = (before.over, set(before.winners)) == (after.over, set(after.winners))
    return not same_outcome or len(after.late_lines) > len(before.late_lines)
