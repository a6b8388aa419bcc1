"""A game's score sheet: a fold over its entries. Totals, the dealer and the winner all follow from the rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from companion.errors import InputError
from companion.game import entries
from companion.game.entries import Entry, RoundScored, Seat
from companion.game.names import check_names, name_key
from companion.game.rules import FEWEST_PLAYERS, HOUSE, MOST_PLAYERS, Rules
from companion.words import Message

MOST_POINTS = 9999


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """`names` has everyone who ever sat at the table, by player number; `seats` those who still do."""

    rules: Rules = HOUSE
    seats: tuple[Seat, ...] = ()
    names: dict[int, str] = field(default_factory=dict)
    ended_early: bool = False
    # Every round that was ever scored, and the ids of those that were taken off again.
    written: tuple[RoundScored, ...] = ()
    removed: frozenset[str] = frozenset()
    # Who had a seat when each round was scored, by its id.
    seated_in: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # The dealers that the table chose, by the id of the round before; "" stands for the start of the game.
    chosen_dealers: dict[str, int] = field(default_factory=dict)
    # Everyone in `names`, clockwise. Whoever has left keeps a place, so that their deal can pass on.
    circle: tuple[int, ...] = ()

    @property
    def rounds(self) -> tuple[RoundScored, ...]:
        return tuple(scored for scored in self.written if scored.round_id not in self.removed)

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.playing)

    @property
    def totals(self) -> dict[int, int]:
        """By player, in seating order. Whoever has left comes last, and only if they won a round."""
        totals = dict.fromkeys((seat.player for seat in self.seats), 0)
        for scored in self.rounds:
            totals[scored.winner] = totals.get(scored.winner, 0) + scored.points
        return totals

    @property
    def over(self) -> bool:
        return self.ended_early or max(self.totals.values(), default=0) >= self.rules.target

    @property
    def winners(self) -> list[int]:
        """Whoever leads a game that is over. A tie is shared, and a game without points has no winner."""
        best = max(self.totals.values(), default=0)
        return [player for player, total in self.totals.items() if total == best] if self.over and best else []

    @property
    def late_rounds(self) -> tuple[RoundScored, ...]:
        """Those after the target was first reached, as an edit can leave them. They count until they are removed."""
        totals = Counter[int]()
        for played, scored in enumerate(self.rounds, 1):
            totals[scored.winner] += scored.points
            if totals[scored.winner] >= self.rules.target:
                return self.rounds[played:]
        return ()

    @property
    def dealer(self) -> int:
        """The last round's winner, unless the table chose another. One who is not playing passes the deal on."""
        last = self.rounds[-1] if self.rounds else None
        due = self.chosen_dealers.get(last.round_id if last else "", last.winner if last else self.seats[0].player)
        start = self.circle.index(due)
        return next(player for player in self.circle[start:] + self.circle[:start] if self.seat_of(player) is not None)

    def seat_of(self, player: int | None) -> int | None:
        """The referee's number for a player: their place among those who are playing."""
        return next((place for place, seat in enumerate(self.playing) if seat.player == player), None)

    def has_left(self, player: int) -> bool:
        return all(seat.player != player for seat in self.seats)

    def player_named(self, name: str | None) -> int | None:
        """Among those who have a seat, however the name is capitalised."""
        return next((seat.player for seat in self.seats if name and name_key(seat.name) == name_key(name)), None)

    def has_round(self, round_id: str) -> bool:
        return any(scored.round_id == round_id for scored in self.rounds)

    def at_table(self, round_id: str) -> tuple[int, ...]:
        """Who had a seat in a round, and its winner even if an edit gave it to somebody who had none."""
        winner = next(scored.winner for scored in self.written if scored.round_id == round_id)
        return tuple(dict.fromkeys((*self.seated_in[round_id], winner)))

    def after(self, *additions: Entry) -> Self:
        """The sheet with more entries. One that does not fit raises `InputError`."""
        return reduce(lambda sheet, entry: sheet._with(entry), additions, self)

    def _with(self, entry: Entry) -> Self:
        if isinstance(entry, entries.Seated):
            return self._seated(entry)
        if not self.seats:
            raise InputError(Message("sheet-no-players"))
        if isinstance(entry, entries.RoundScored | entries.RoundEdited):
            if entry.winner not in self.names:
                raise InputError(Message("sheet-unknown-player"))
            if not 0 <= entry.points <= MOST_POINTS:
                raise InputError(Message("sheet-points-range", most=MOST_POINTS))
        if isinstance(entry, entries.RoundEdited | entries.RoundRemoved) and not self.has_round(entry.round_id):
            raise InputError(Message("sheet-round-gone"))
        match entry:
            case RoundScored():
                return self._scored(entry)
            case entries.RoundEdited():
                return replace(self, written=tuple(_edited(scored, entry) for scored in self.written))
            case entries.RoundRemoved():
                return replace(self, removed=self.removed | {entry.round_id})
            case entries.GameEnded() | entries.GameReopened():
                return replace(self, ended_early=isinstance(entry, entries.GameEnded))
        return self

    def _scored(self, entry: RoundScored) -> Self:
        if any(hand.player is not None and hand.player not in self.names for hand in entry.hands):
            raise InputError(Message("sheet-unknown-player"))
        if entry.round_id in self.removed:
            written = tuple(entry if scored.round_id == entry.round_id else scored for scored in self.written)
            return replace(self, written=written, removed=self.removed - {entry.round_id})
        if not entry.round_id or entry.round_id in self.seated_in:
            raise InputError(Message("sheet-round-again"))
        seated = {entry.round_id: tuple(seat.player for seat in self.seats)}
        return replace(self, written=(*self.written, entry), seated_in=self.seated_in | seated)

    def _seated(self, entry: entries.Seated) -> Self:
        check_names([seat.name for seat in entry.seats])
        if sum(seat.playing for seat in entry.seats) < FEWEST_PLAYERS or len(entry.seats) > MOST_PLAYERS:
            raise InputError(Message("sheet-table-size", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS))
        names = {seat.player: seat.name for seat in entry.seats}
        if len(names) < len(entry.seats):
            raise InputError(Message("sheet-two-seats"))
        dealers = dict(self.chosen_dealers)
        if entry.dealer is not None:
            if not any(seat.playing and seat.player == entry.dealer for seat in entry.seats):
                raise InputError(Message("sheet-dealer-out"))
            dealers[self.rounds[-1].round_id if self.rounds else ""] = entry.dealer
        return replace(
            self,
            rules=entry.rules,
            seats=entry.seats,
            names=self.names | names,
            chosen_dealers=dealers,
            circle=_circle(self.circle, list(names)),
        )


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


def _edited(scored: RoundScored, edit: entries.RoundEdited) -> RoundScored:
    """The cards and the hands are kept only while they still explain the round."""
    if scored.round_id != edit.round_id:
        return scored
    same_points = edit.points == scored.points
    hands = scored.hands if same_points and all(hand.player != edit.winner for hand in scored.hands) else ()
    cards = scored.cards if same_points else ()
    return replace(scored, winner=edit.winner, points=edit.points, cards=cards, hands=hands)


def upsets(before: Sheet, after: Sheet) -> bool:
    """Whether a change ends the game, ends it earlier, reopens it or gives it to somebody else."""
    same_outcome = (before.over, set(before.winners)) == (after.over, set(after.winners))
    return not same_outcome or len(after.late_rounds) > len(before.late_rounds)


def fill_in(log: Iterable[Entry]) -> Sheet:
    sheet = Sheet().after(*log)
    if not sheet.seats:
        raise InputError(Message("sheet-no-players"))
    return sheet
