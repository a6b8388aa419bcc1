"""A game's score sheet: a fold over its entries. Totals, the dealer and the winner all follow from the rounds."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from companion.errors import InputError
from companion.game.rules import FEWEST_PLAYERS, HOUSE, MOST_PLAYERS, Rules
from companion.storage import entries
from companion.storage.entries import Entry, RoundScored, Seat
from companion.storage.names import check_names

MOST_POINTS = 9999


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """`names` has everyone who ever sat at the table, by player number; `seats` those who still do."""

    rules: Rules = HOUSE
    seats: tuple[Seat, ...] = ()
    names: dict[int, str] = field(default_factory=dict)
    rounds: tuple[RoundScored, ...] = ()
    ended_early: bool = False
    # The dealers that the table chose, by the id of the round before; "" stands for the start of the game.
    chosen_dealers: dict[str, int] = field(default_factory=dict)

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
    def dealer(self) -> int:
        """The last round's winner, unless the table chose another. One who is not playing passes the deal on."""
        last = self.rounds[-1] if self.rounds else None
        due = self.chosen_dealers.get(last.round_id if last else "", last.winner if last else None)
        start = next((place for place, seat in enumerate(self.seats) if seat.player == due), 0)
        return next(seat.player for seat in self.seats[start:] + self.seats[:start] if seat.playing)

    def seat_of(self, player: int | None) -> int | None:
        """The referee's number for a player: their place among those who are playing."""
        return next((place for place, seat in enumerate(self.playing) if seat.player == player), None)

    def has_round(self, round_id: str) -> bool:
        return any(scored.round_id == round_id for scored in self.rounds)

    def after(self, entry: Entry) -> Self:
        """The sheet with one more entry. One that does not fit raises `InputError`."""
        if isinstance(entry, entries.Seated):
            return self._seated(entry)
        if not self.seats:
            raise InputError("A game starts with its players.")
        if isinstance(entry, entries.RoundScored | entries.RoundEdited):
            if entry.winner not in self.names:
                raise InputError("A round is won by one of the players.")
            if not 0 <= entry.points <= MOST_POINTS:
                raise InputError(f"A round is worth from 0 to {MOST_POINTS} points.")
        if isinstance(entry, entries.RoundEdited | entries.RoundRemoved) and not self.has_round(entry.round_id):
            raise InputError("That round is no longer on the score sheet.")
        match entry:
            case RoundScored():
                if not entry.round_id or self.has_round(entry.round_id):
                    raise InputError("That round is on the score sheet already.")
                return replace(self, rounds=(*self.rounds, entry))
            case entries.RoundEdited():
                return replace(self, rounds=tuple(_edited(scored, entry) for scored in self.rounds))
            case entries.RoundRemoved():
                return replace(self, rounds=tuple(kept for kept in self.rounds if kept.round_id != entry.round_id))
            case entries.GameEnded() | entries.GameReopened():
                return replace(self, ended_early=isinstance(entry, entries.GameEnded))
        return self

    def _seated(self, entry: entries.Seated) -> Self:
        check_names([seat.name for seat in entry.seats])
        if sum(seat.playing for seat in entry.seats) < FEWEST_PLAYERS or len(entry.seats) > MOST_PLAYERS:
            raise InputError(f"DOS takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
        names = {seat.player: seat.name for seat in entry.seats}
        if len(names) < len(entry.seats):
            raise InputError("A player cannot have two seats.")
        dealers = dict(self.chosen_dealers)
        if entry.dealer is not None:
            if not any(seat.playing and seat.player == entry.dealer for seat in entry.seats):
                raise InputError("The dealer must be one of those who are playing.")
            dealers[self.rounds[-1].round_id if self.rounds else ""] = entry.dealer
        return replace(self, rules=entry.rules, seats=entry.seats, names=self.names | names, chosen_dealers=dealers)


def _edited(scored: RoundScored, edit: entries.RoundEdited) -> RoundScored:
    if scored.round_id != edit.round_id:
        return scored
    cards = scored.cards if edit.points == scored.points else ()
    return replace(scored, winner=edit.winner, points=edit.points, cards=cards)


def fill_in(log: Iterable[Entry]) -> Sheet:
    sheet = reduce(Sheet.after, log, Sheet())
    if not sheet.seats:
        raise InputError("A game starts with its players.")
    return sheet
