"""The running table. It belongs to the process, not to a page or a browser tab."""

import logging
import threading
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, replace

from companion.live.feed import Feed
from companion.live.follower import Follower, Sight
from companion.referee import events
from companion.referee.events import Event
from companion.referee.notices import Notice, Ruling
from companion.referee.prompts import Prompt, prompts
from companion.referee.referee import Word
from companion.referee.state import TableState
from companion.table.sight import PileInView
from companion.vision import Reading, Recogniser
from companion.vision.sources import Frame, Source
from companion.words import Message, Words

# A failure is shown for this many looks after the last one, so that it can be read.
_FAULT_SHOWN_LOOKS = 40


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """Everything that a page shows, at one moment. Nothing in it changes afterwards, and pages share it."""

    state: TableState
    log: tuple[Event, ...]
    prompts: tuple[Prompt, ...]  # what must happen next, most pressing first
    undo: Message | None  # what an undo would take back
    notices: tuple[Notice, ...] = ()  # those that have not lapsed, oldest first
    rulings: tuple[Ruling, ...] = ()  # the latest few, oldest first
    piles: tuple[PileInView, ...] = ()
    following: bool = False  # a camera knows the row
    has_picture: bool = False
    trouble: Words | None = None  # why there is no picture, or why it cannot be followed; and what to do
    ended: bool = False  # a file has been played to its end


class LiveTable:
    """Follows a source on a thread of its own. Every method may be called from any thread, and none waits for it.

    `log` is what happened before, for a game that is resumed. `on_event` is given each new event, in order,
    under the table's lock. It must not raise or block.
    """

    def __init__(
        self, recogniser: Recogniser, log: Iterable[Event] = (), on_event: Callable[[Event], None] | None = None
    ) -> None:
        self.recogniser = recogniser
        self._follower = Follower(recogniser, log, on_event)
        # Pictures are read under `_looking` alone, which only the following threads take.
        self._lock, self._looking = threading.RLock(), threading.Lock()
        self._source: Source | None = None
        self._feed: Feed | None = None
        self._paused_at = 0.0
        self._blind = False
        self._fault_looks = 0
        self._snapshot = self._of_log()

    def watch(self, source: Source | None) -> None:
        """Follow another source, or none. The game is kept, and its row is looked for in the new picture."""
        with self._lock:
            self._source, self._paused_at = source, 0.0
            if source and self._follower.referee.state.paused:
                self._follower.tell(events.Resumed())
        self._reopen()

    def tell(self, word: Word) -> None:
        """The players' word. One that does not fit the table raises `InputError` and changes nothing.

        `Paused` releases the camera, `Resumed` opens it again, and an empty `RowRead` reads the table again.
        """
        with self._lock:
            self._follower.tell(word)
            if isinstance(word, events.Paused) and (frame := self.frame):
                self._paused_at = frame.time
            self._publish()
        if isinstance(word, events.Paused | events.Resumed):
            self._reopen()

    def look_away(self, blind: bool) -> None:
        """While a hand is shown to the coach, frames still arrive but the referee is given none."""
        self._blind = blind

    @property
    def frame(self) -> Frame | None:
        """The newest frame. Do not draw on its picture."""
        feed = self._feed
        return feed.newest if feed else None

    def read_now(self) -> tuple[Frame, Reading] | None:
        """Read every card in the newest frame, as in a photo."""
        frame = self.frame
        return (frame, self.recogniser.read(frame.picture)) if frame else None

    def snapshot(self) -> Snapshot:
        snapshot, feed = self._snapshot, self._feed
        if feed is None:
            return replace(snapshot, following=False, trouble=None)
        lost = feed.trouble
        return replace(
            snapshot,
            following=snapshot.following and not lost and not feed.ended,
            has_picture=feed.newest is not None and not lost,
            trouble=lost or (None if feed.ended else snapshot.trouble),
            ended=feed.ended,
        )

    def _of_log(self) -> Snapshot:
        referee = self._follower.referee
        state = deepcopy(referee.state)
        return Snapshot(state=state, log=tuple(referee.log), prompts=tuple(prompts(state)), undo=referee.undo)

    def _publish(self) -> None:
        follower, referee = self._follower, self._follower.referee
        self._snapshot = replace(
            self._snapshot if len(self._snapshot.log) == len(referee.log) else self._of_log(),
            notices=tuple(referee.notices),
            rulings=tuple(referee.rulings),
            piles=follower.piles,
            following=follower.following,
            trouble=Message("trouble-failed") if self._fault_looks else follower.trouble,
        )

    def _reopen(self) -> None:
        with self._lock:
            old, self._feed = self._feed, None
            self._follower.read_again()
            self._follower.piles = ()
            self._publish()
        if old:
            old.stop()
        with self._lock:
            if self._source and not self._follower.referee.state.paused and self._feed is None:
                self._feed = Feed(self._source, self._paused_at)
                threading.Thread(target=self._follow, args=(self._feed,), name="referee", daemon=True).start()

    def _follow(self, feed: Feed) -> None:
        frame = None
        while self._feed is feed:
            newer = feed.next_frame(frame, 0.25)
            if newer is None and feed.ended:
                with self._lock:
                    if self._feed is feed:
                        self._follower.referee.finish()
                        self._publish()
                return
            frame = newer or frame
            if newer and not self._blind:
                self._see(newer, feed)

    def _see(self, frame: Frame, feed: Feed) -> None:
        try:
            with self._looking:
                sight: Sight | None = self._follower.look(frame) if self._feed is feed else None
                with self._lock:
                    if sight and self._feed is feed:
                        self._follower.take(sight)
                        self._fault_looks = max(0, self._fault_looks - 1)
                        self._publish()
        except Exception:  # one bad frame must not end the evening
            logging.getLogger(__name__).exception("Following the table failed")
            with self._lock:
                self._fault_looks = _FAULT_SHOWN_LOOKS
                self._follower.read_again()
                self._publish()
