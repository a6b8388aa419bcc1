"""A game is rounds, and a round is moves: the one fold of a game's steps, from which everything else is read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec.structs import replace as amended

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.game.sheet import Line, Score, Sheet
from companion.record import entries
from companion.record.count import Count
from companion.record.entries import Act, Amendment, Move, OfRound, Played, Step
from companion.record.table import Table

Seating = tuple[Rules, tuple[int, ...]]


@dataclass(frozen=True)
class Moment:
    """An act in its place. `after` shows a play as it lay, even if it was then taken back."""

    act: Act
    step: Step
    before: Table
    after: Table


@dataclass(eq=False)
class Round:
    """Only the fold changes one.

    `id` never changes. `deal` counts the game's deals from 1, and `number` those that are not off the sheet.
    `acts` are as last corrected, by their ids, and `struck` are those that did not happen. `vouched` are the ids of
    those that the players have put right. `seatings` holds the rules and players from just after an act on, or from 0.
    """

    id: int
    seatings: dict[int, Seating]
    deal: int = 0
    number: int = 0
    dealer: int | None = None
    acts: dict[int, Act] = field(default_factory=dict)
    steps: dict[int, Step] = field(default_factory=dict)
    struck: dict[int, Act] = field(default_factory=dict)
    vouched: set[int] = field(default_factory=set)
    dealt: Step | None = None
    ended: entries.Ended | None = None
    count: Count | None = None
    score: Score | None = None
    scored: Step | None = None
    seated: tuple[int, ...] = ()  # who had a seat when it was first scored
    removed: bool = False
    is_past: bool = False  # another has been dealt since

    @property
    def players(self) -> tuple[int, ...]:
        """Those who were playing at its end."""
        return self.seatings[max(self.seatings)][1]

    @property
    def has_moves(self) -> bool:
        return any(isinstance(act, Move) for act in self.acts.values())

    @property
    def is_closed(self) -> bool:
        return self.score is not None or self.removed

    @property
    def is_to_be_checked(self) -> bool:
        """Whether it was played, and waits on the sheet for its score."""
        return not self.is_closed and (self.is_past or (self.count is not None and self.count.shown))

    @property
    def winner(self) -> int | None:
        """As far as is known."""
        told = (self.score, self.count, self.ended) if not self.removed else ()
        return next((one.winner for one in told if one and one.winner is not None), None)

    @property
    def history(self) -> tuple[Moment, ...]:
        return self._replay[0]

    @property
    def moves(self) -> list[Moment]:
        return [moment for moment in self.history if isinstance(moment.act, Move)]

    @property
    def table(self) -> Table:
        return self._replay[1]

    @cached_property
    def _replay(self) -> tuple[tuple[Moment, ...], Table]:
        """Put off until it is asked for: statistics need only the acts, and the live game only one round."""
        named = [act for act in self.acts.values() if isinstance(act, entries.Named)]
        names: Mapping[int, Card] = {act.pile: act.card for act in sorted(named, key=lambda act: not act.reread)}
        table, history = Table.dealt(*self.seatings[0], self.dealer), []
        for number, step in self.steps.items():
            if act := self.acts.get(number):
                history.append(Moment(act, step, table, after := table.after(act, names)))
                # A play that was taken back changes nothing, though the turn in which it was tried counts as one.
                is_void = isinstance(act, Played) and act.taken_back
                table = replace(table, turn=after.turn, mover=after.mover) if is_void else after
            if number in self.seatings:
                table = table.seated(*self.seatings[number])
        return tuple(history), table


@dataclass(frozen=True, eq=False)
class Record:
    """`round` is the one on the table. After a score that is the next one, which is not in `rounds` until it begins.

    `undone` are the numbers of the steps that never happened.
    """

    steps: tuple[Step, ...]
    sheet: Sheet
    rounds: tuple[Round, ...]
    round: Round
    undone: frozenset[int]
    last_id: int

    @property
    def table(self) -> Table:
        return self.round.table

    @property
    def to_be_checked(self) -> list[Round]:
        return [played for played in self.rounds if played.is_to_be_checked]

    @property
    def being_counted(self) -> Round | None:
        """The latest round whose count somebody has begun by hand."""
        return next((one for one in reversed(self.rounds) if one.count and one.count.by_hand), None)

    @property
    def to_score(self) -> Round:
        """The round that a new count is most likely for: the first that waits, or one whose score was just removed."""
        removed = [one for one in self.rounds if one.removed and one.score and one.has_moves]
        again = [one for one in removed if one.deal == self.round.deal - 1 and not self.round.has_moves]
        return self.being_counted or next(iter([*self.to_be_checked, *again]), self.round)

    @property
    def just_scored(self) -> Round | None:
        """The round whose cards still lie on the table: it has its score, and nothing has happened since."""
        following, last = self.round, next((one for one in reversed(self.rounds) if one is not self.round), None)
        has_begun = following.dealt or following.acts or following.ended or following.count
        return last if last and last.score and not last.removed and not has_begun else None

    def round_with(self, round_id: int) -> Round | None:
        return next((played for played in (self.round, *self.rounds) if played.id == round_id), None)

    def round_of(self, act_id: int) -> Round | None:
        return next((played for played in reversed(self.rounds) if act_id in played.acts), None)

    def moment_of(self, act_id: int) -> Moment | None:
        played = self.round_of(act_id)
        return next(moment for moment in played.history if moment.act.id == act_id) if played else None

    def after(self, *steps: Step) -> "Record":
        return fold((*self.steps, *steps))


def fold(steps: Iterable[Step] = ()) -> Record:
    """A seating or a score that cannot be raises `InputError`. Anything else that does not fit costs only itself."""
    steps = tuple(steps)
    undone = frozenset(one.step for step in steps for one in step.entries if type(one) is entries.Undone)
    sheet, rounds, dealers, last_id = Sheet(), dict[int, Round](), dict[int, int](), 0
    for number, step in enumerate(steps, 1):
        for entry in step.entries:
            if isinstance(entry, Act):
                last_id = max(last_id, entry.id)
            if number in undone:
                continue
            if isinstance(entry, OfRound):
                if entry.round not in rounds:
                    rounds[entry.round] = Round(entry.round, {0: (sheet.rules, sheet.players)})
                _enter(rounds[entry.round], entry, step, sheet, dealers)
            elif isinstance(entry, entries.Seated):
                sheet = sheet.seated(entry.rules, entry.seats)
                on_table = _on_table([rounds[key] for key in sorted(rounds)], sheet)
                since = next(reversed(on_table.steps)) if on_table.has_moves else 0
                on_table.seatings = {at: seating for at, seating in on_table.seatings.items() if since} | {
                    since: (sheet.rules, sheet.players)
                }
                if entry.dealer is not None:
                    dealers[on_table.id] = entry.dealer
            elif not isinstance(entry, entries.Undone):
                sheet = sheet.ended(isinstance(entry, entries.GameEnded))
    played = [rounds[key] for key in sorted(rounds)]
    on_table = _on_table(played, sheet)
    _find_dealers(played if on_table in played else [*played, on_table], dealers, sheet)
    # A deal that came to nothing is no round.
    played = [one for one in played if one.has_moves or one.count or one.score or one is on_table]
    on_sheet = 0
    for deal, one in enumerate(played if on_table in played else [*played, on_table], 1):
        one.deal, one.number, one.is_past = deal, on_sheet + 1, one is not on_table
        on_sheet += not one.removed
    lines = (Line(one.id, one.number, one.score, one.seated) for one in played if one.score and not one.removed)
    return Record(steps, sheet.scored(tuple(lines)), tuple(played), on_table, undone, last_id)


def _on_table(rounds: Sequence[Round], sheet: Sheet) -> Round:
    if rounds and not rounds[-1].is_closed:
        return rounds[-1]
    return Round(rounds[-1].id + 1 if rounds else 1, {0: (sheet.rules, sheet.players)})


def _enter(played: Round, entry: OfRound, step: Step, sheet: Sheet, dealers: dict[int, int]) -> None:
    match entry:
        case Act():
            played.acts[entry.id], played.steps[entry.id] = entry, step
        case Amendment():
            _amend(played, entry)
            if step.by_hand:
                played.vouched.add(entry.id)
        case entries.Dealt():
            played.dealt = step
            if entry.dealer is not None:
                dealers[played.id] = entry.dealer
        case entries.Ended() | entries.PlayedOn():
            played.ended = entry if isinstance(entry, entries.Ended) else None
        case entries.Counted():
            played.count = entry.count
        case entries.Scored():
            sheet.check(entry.score)
            played.score, played.count, played.removed = entry.score, None, False
            played.scored = played.scored or step
            played.seated = played.seated or tuple(seat.player for seat in sheet.seats)
        case entries.Removed():
            played.removed, played.count = True, None


def _amend(played: Round, change: Amendment) -> None:
    act = played.acts.get(change.id)
    match change:
        case entries.Struck() if act:
            played.struck[change.id] = played.acts.pop(change.id)
        case entries.TakenBack() if not act:
            played.struck.pop(change.id, None)  # the cards that the players denied have left the table
        case entries.Credited() if isinstance(act, Move):
            played.acts[change.id] = amended(act, player=change.player)
        case entries.Ruled() if isinstance(act, Played):
            allowed = act.allowed and act.ruling.cards == change.ruling.cards
            played.acts[change.id] = amended(act, ruling=change.ruling, seen=change.seen, allowed=allowed)
        case entries.Allowed() if isinstance(act, Played):
            played.acts[change.id] = amended(act, allowed=True)
        case entries.TakenBack() if isinstance(act, Played):
            played.acts[change.id] = amended(act, taken_back=True, allowed=False)


def _find_dealers(rounds: Sequence[Round], dealers: Mapping[int, int], sheet: Sheet) -> None:
    """The last round's winner deals, unless somebody else was chosen or seen to. Without a winner the deal stays."""
    due = None
    for played in rounds:
        played.dealer = sheet.first_from(dealers.get(played.id, due), played.seatings[0][1])
        due = played.dealer if played.winner is None else played.winner
