"""The running table. It belongs to the process, not to a page or a browser tab."""

import logging
import threading
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass

from companion.live.feed import Feed
from companion.referee import events
from companion.referee.events import Event
from companion.referee.notices import Notice, Ruling
from companion.referee.prompts import prompts
from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.table.memory import Pile
from companion.vision import Reading, Recogniser
from companion.vision.setup import setup_advice
from companion.vision.sources import Frame, Source


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """Everything that a page shows, at one moment."""

    state: TableState
    prompts: tuple[str, ...]  # what must happen next, most pressing first
    notices: tuple[Notice, ...]  # those that have not lapsed, oldest first
    rulings: tuple[Ruling, ...]  # the latest few, oldest first
    piles: tuple[Pile, ...]  # where the piles lie in the picture; `number` is the key into `state.row`
    can_undo: bool
    source_name: str | None
    trouble: str | None  # why there is no picture, and what to do
    ended: bool  # a file has been played to its end


class LiveTable:
    """Follows a source on a thread of its own. Every method may be called from any thread.

    `log` is what happened before, for a game that is resumed. `on_event` is given each new event, in order,
    under the table's lock. It must not raise.
    """

    def __init__(
        self, recogniser: Recogniser, log: Iterable[Event] = (), on_event: Callable[[Event], None] | None = None
    ) -> None:
        self.recogniser = recogniser
        self._referee = Referee(recogniser, log, on_event)
        self._lock = threading.RLock()
        self._source: Source | None = None
        self._feed: Feed | None = None
        self._paused_at = 0.0
        self._blind = False
        self._fault: str | None = None

    def watch(self, source: Source | None) -> None:
        """Follow another source, or none. The game is kept and the row is read afresh."""
        with self._lock:
            self._source, self._paused_at = source, 0.0
            if source and self._referee.state.paused:
                self._referee.tell(events.Resumed())
        self._reopen()

    def tell(self, event: Event) -> None:
        """The players' word. An event that does not fit the table raises `InputError` and changes nothing.

        `Paused` releases the camera, `Resumed` opens it again, and an empty `RowRead` reads the table afresh.
        """
        with self._lock:
            self._referee.tell(event)
            if isinstance(event, events.Paused) and (frame := self.frame):
                self._paused_at = frame.time
        if isinstance(event, events.Paused | events.Resumed):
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

    def setup_advice(self) -> list[str]:
        """What is wrong with the camera's view and what to do; empty if it is fine. Takes a moment."""
        frame = self.frame
        return setup_advice(frame.picture, self.recogniser) if frame else []

    def snapshot(self) -> Snapshot:
        with self._lock:
            referee, feed = self._referee, self._feed
            return Snapshot(
                state=deepcopy(referee.state),
                prompts=tuple(prompt.text for prompt in prompts(referee.state)),
                notices=tuple(referee.notices),
                rulings=tuple(referee.rulings),
                piles=tuple(deepcopy(referee.piles)),
                can_undo=referee.can_undo,
                source_name=self._source.name if self._source else None,
                trouble=self._fault or (feed.trouble if feed else None),
                ended=bool(feed and feed.ended),
            )

    def _reopen(self) -> None:
        with self._lock:
            old, self._feed = self._feed, None
        if old:
            old.stop()
        with self._lock:
            if self._source and not self._referee.state.paused and self._feed is None:
                self._referee.new_source()
                self._feed = Feed(self._source, self._paused_at)
                threading.Thread(target=self._follow, args=(self._feed,), name="referee", daemon=True).start()

    def _follow(self, feed: Feed) -> None:
        frame = None
        while self._feed is feed:
            newer = feed.next_frame(frame, 0.25)
            with self._lock:
                if self._feed is not feed:
                    return
                if newer is None and feed.ended:
                    self._referee.finish()
                    return
                frame = newer or frame
                if newer and not self._blind:
                    self._see(newer)

    def _see(self, frame: Frame) -> None:
        try:
            self._referee.see(frame)
            self._fault = None
        except Exception:  # one bad frame must not end the evening
            logging.getLogger(__name__).exception("Following the table failed")
            self._fault = "Something went wrong while following the table, so it is being read afresh."
            self._referee.new_source()
