"""Join the tracker to the referee: what is seen goes into the record, and what the players say is handed back."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from companion.game.seating import Chair
from companion.record import entries
from companion.record.rounds import Record, fold
from companion.referee import commands
from companion.referee.commands import Command
from companion.referee.notices import Notice, notices
from companion.referee.referee import see, tap
from companion.table.expectations import expect
from companion.table.happenings import Happening
from companion.table.narrator import Narrator
from companion.table.sight import PileInView
from companion.table.tracker import Tracker
from companion.table.trouble import Lookout
from companion.vision import Recogniser
from companion.vision.sources import Frame
from companion.words import Words

# Put between two sources' clocks, so that the tracker takes the change for an outage.
_BETWEEN_SOURCES_S = 5.0


@dataclass(frozen=True)
class Sight:
    """What one look at the table gave. It is stale if the tracker was told to start again while it looked."""

    time: float
    happenings: list[Happening]
    piles: tuple[PileInView, ...]
    following: bool
    trouble: Words | None
    epoch: int


class Follower:
    """`look` does the slow work and touches no record, so one thread may run it while another calls the rest.

    `record` holds what is final, and is what is saved. `shown` also holds the moves that may still be read otherwise.
    A deal after the game has been won is a rematch: `on_rematch` is given the finished record and the new one.
    `clock` gives the date and time of a second of the source.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        record: Record,
        on_rematch: Callable[[Record, Record], None] = lambda finished, rematch: None,
        clock: Callable[[float], datetime] = lambda seconds: datetime.now(UTC),
    ) -> None:
        self._recogniser, self._on_rematch, self._clock = recogniser, on_rematch, clock
        self._epoch = 0
        self._for_tracker: deque[Callable[[], None]] = deque()
        self._clock_ahead_s, self._looked_at = 0.0, -math.inf
        self.time = self._stirred_at = 0.0
        self.open(record)

    @property
    def shown(self) -> Record:
        return self.record

    @property
    def still_s(self) -> float:
        """For how long the camera has seen nothing happen."""
        return self.time - self._stirred_at

    @property
    def notices(self) -> list[Notice]:
        return notices(self.shown, self.still_s)

    def open(self, record: Record) -> None:
        """Follow another game."""
        self.record = record
        self.piles: tuple[PileInView, ...] = ()
        acts = [act for played in record.rounds for act in (*played.acts.values(), *played.struck.values())]
        numbers = [pile for act in acts for pile in getattr(act, "piles", [getattr(act, "pile", 0)])]
        self._narrator = Narrator(lambda: self.record, self._say)
        self._for_tracker.append(partial(self._begin, max([0, *numbers]) + 1))
        self.read_again()

    def see(self, frame: Frame) -> None:
        self.take(self.look(frame))

    def look(self, frame: Frame) -> Sight | None:
        """None for a frame that is skipped."""
        epoch = self._epoch
        while self._for_tracker:
            self._for_tracker.popleft()()
        if frame.time + self._clock_ahead_s < self._looked_at:  # another source, whose clock has started anew
            self._clock_ahead_s = self._looked_at + _BETWEEN_SOURCES_S - frame.time
        self._looked_at = time = frame.time + self._clock_ahead_s
        happenings = self._tracker.see(replace(frame, time=time), expect(self.record.table))
        if happenings is None:
            return None
        piles = self._tracker.piles
        trouble = self._lookout.check(frame.picture, time, piles)
        return Sight(time, happenings, piles, self._tracker.following, trouble, epoch)

    def why_blind(self, frame: Frame) -> Words | None:
        """What keeps the table in this frame from being followed, without waiting for it to last."""
        return None if self.following else self._lookout.diagnose(frame.picture)

    def take(self, sight: Sight | None) -> None:
        if sight is None or sight.epoch != self._epoch:
            return
        self.piles, self.following, self.trouble, self.time = sight.piles, sight.following, sight.trouble, sight.time
        self._stirred_at = self.time if sight.happenings else self._stirred_at
        self._narrator.tell(sight.happenings, sight.time)

    def tap(self, *said: Command, keep: Callable[[Record], None] = lambda record: None) -> None:
        """The players' word. If it does not fit, or `keep` raises, nothing changes."""
        before, after = self.record, tap(self.record, *said)
        keep(after)
        self.record, self._stirred_at = after, self.time
        self._narrator.told(before, after)
        for marked in (command for command in said if isinstance(command, commands.MarkDiscards)):
            self._for_tracker.append(lambda pile=marked.pile: self._tracker.mark_discards(pile))  # type: ignore[misc]
        if (before.round.id, bool(before.round.ended), set(before.table.row)) != (
            after.round.id, bool(after.round.ended), set(after.table.row)
        ) and not any(isinstance(command, commands.MarkDiscards) for command in said):  # fmt: skip
            self.read_again()

    def read_again(self) -> None:
        """After a pause, a restart, a change of source or the players' asking: find the record's row on the table."""
        record = self.record
        last = record.round if record.table.row or not record.rounds else record.rounds[-1]
        row = {
            number: (pile.seen, *((pile.play and pile.play.seen) or pile.played))
            for number, pile in last.table.row.items()
        }
        for act in last.struck.values():
            if isinstance(act, entries.Played) and len(row.get(act.pile, ())) == 1:
                row[act.pile] += act.seen or act.ruling.cards
        if last.ended or last is not record.round:
            self._for_tracker.append(lambda: self._tracker.await_deal(sum(row.values(), ())))
        else:
            self._for_tracker.append(lambda: self._tracker.reconcile(row, last.table.discarded))
        self._for_tracker.append(lambda: self._lookout.start_again())
        self._epoch += 1
        self.following, self.trouble = False, None

    def _begin(self, first_pile: int) -> None:
        self._tracker = Tracker(self._recogniser, first_pile)
        self._lookout = Lookout(self._recogniser, self._tracker)

    def _say(self, command: Command) -> None:
        sheet, at = self.record.sheet, self._clock(self.time)
        if sheet.over and not sheet.ended_early and isinstance(command, commands.Deal):
            dealer = self.record.round.dealer
            chairs = tuple(Chair(seat.name, None, seat.playing, seat.player == dealer) for seat in sheet.seats)
            rematch = tap(fold(), commands.SeatPlayers(chairs, sheet.rules), at=at)
            self._on_rematch(self.record, rematch)
            self.record, command = rematch, commands.Deal()
        if not self.record.sheet.over or isinstance(command, commands.ShowHands):
            self.record = see(self.record, [command], at, self.time)
