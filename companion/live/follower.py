"""Join the tracker to the referee: happenings go one way, and what the players say is handed back."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from companion.errors import InputError
from companion.referee import events, taps
from companion.referee.events import Event
from companion.referee.expectations import expect
from companion.referee.notices import Notice, Ruling
from companion.referee.referee import Referee, Word
from companion.table.happenings import Happening
from companion.table.sight import PileInView
from companion.table.tracker import Tracker
from companion.table.trouble import Lookout
from companion.vision import Recogniser
from companion.vision.roles import Role
from companion.vision.sources import Frame
from companion.words import Message, Words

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
    """`look` does the slow work and touches only the tracker, so one thread may run it while others call the rest."""

    def __init__(
        self,
        recogniser: Recogniser,
        log: Iterable[Event] = (),
        on_event: Callable[[Event], None] | None = None,
        on_call: Callable[[Notice | Ruling], None] | None = None,
    ) -> None:
        self.referee = Referee(log, on_event, on_call)
        self.piles: tuple[PileInView, ...] = ()
        self.following = False
        self.trouble: Words | None = None
        numbers = [
            event.pile for event in self.referee.log if isinstance(event, events.CardAdded | events.DiscardsMarked)
        ]
        numbers += [pile for event in self.referee.log if isinstance(event, events.RowRead) for pile in event.piles]
        self._tracker = Tracker(recogniser, max([0, *numbers]) + 1)
        self._lookout = Lookout(recogniser, self._tracker)
        self._for_tracker: deque[Callable[[], None]] = deque()
        self._epoch = self._logged = 0
        self._expectations = expect(self.referee.state)
        self._clock_ahead_s, self._time = 0.0, -math.inf
        self.read_again()

    def see(self, frame: Frame) -> None:
        self.take(self.look(frame))

    def look(self, frame: Frame) -> Sight | None:
        """None for a frame that is skipped."""
        epoch = self._epoch
        while self._for_tracker:
            self._for_tracker.popleft()()
        if frame.time + self._clock_ahead_s < self._time:  # another source, whose clock has started anew
            self._clock_ahead_s = self._time + _BETWEEN_SOURCES_S - frame.time
        self._time = time = frame.time + self._clock_ahead_s
        happenings = self._tracker.see(replace(frame, time=time), self._expectations)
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
        if self.following and not sight.following:
            self.referee.lose_sight()
        self.piles, self.following, self.trouble = sight.piles, sight.following, sight.trouble
        self.referee.see(sight.happenings, sight.time)
        state = self.referee.state
        if state.between_rounds and sight.following and not any(pile.role is Role.ROW for pile in sight.piles):
            self._start_again(partial(self._tracker.await_deal, ()))
        if len(self.referee.log) != self._logged:
            self._logged, self._expectations = len(self.referee.log), expect(state)

    def tell(self, word: Word) -> None:
        """The players' word. One that does not fit the table raises `InputError` and changes nothing."""
        referee = self.referee
        if isinstance(word, events.DiscardsMarked):
            word = self._with_top_card(word)
        struck, was_over, row = referee.undoable, referee.state.between_rounds, set(referee.state.row)
        referee.tell(word)
        self._expectations = expect(referee.state)
        match word:
            case events.RoundEnded():
                self.read_again()
            case events.RoundStarted() if was_over and self.following:
                self.read_again()
            case events.DiscardsMarked(pile=number):
                self._for_tracker.append(partial(self._tracker.mark_discards, number))
            case events.Undone() if any(isinstance(event, events.DiscardsMarked) for event in struck):
                self._for_tracker.append(self._tracker.unmark_discards)
                self.read_again()
            case events.RowRead() | taps.Play():
                self.read_again()
            case _ if row != set(referee.state.row) and not isinstance(word, events.RoundStarted):
                self.read_again()

    def read_again(self) -> None:
        """After a pause, a restart, a change of source or the players' asking: find the referee's row on the table."""
        state = self.referee.state
        self.referee.lose_sight()
        if state.between_rounds or (state.old_row and not state.row):
            self._start_again(partial(self._tracker.await_deal, state.old_row or ()))
        else:
            self._start_again(partial(self._tracker.reconcile, self.referee.row_as_read, state.discarded))

    def _start_again(self, how: Callable[[], None]) -> None:
        self._for_tracker.append(how)
        self._for_tracker.append(self._lookout.start_again)
        self._epoch += 1
        self.following, self.trouble = False, None

    def _with_top_card(self, word: events.DiscardsMarked) -> events.DiscardsMarked:
        pile = next((pile for pile in self.piles if pile.number == word.pile), None)
        if pile is None and word.pile not in self.referee.state.row:
            raise InputError(Message("word-pile-gone"))
        return replace(word, top=pile.cards[-1].card) if pile else word
