"""The table's camera: a source, and a thread that hands its frames on. It knows nothing of the game."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.live.feed import Feed
from companion.vision.sources import Frame, Source
from companion.words import Words


@dataclass(frozen=True)
class CameraState:
    """A file has `ended` once it has been played to its end. `trouble` says why there is no picture."""

    source: Source | None = None
    paused: bool = False
    has_picture: bool = False
    ended: bool = False
    trouble: Words | None = None


class Camera:
    """One thread switches it; any may read it. `on_frame` is called on a thread of its own, never twice at once."""

    def __init__(self, on_frame: Callable[[Frame], None]) -> None:
        self._on_frame = on_frame
        self._looking = threading.Lock()
        self._source: Source | None = None
        self._feed: Feed | None = None
        self._reached_s = 0.0

    @property
    def frame(self) -> Frame | None:
        """The newest frame. Do not draw on its picture."""
        feed = self._feed
        return feed.newest if feed else None

    @property
    def state(self) -> CameraState:
        source, feed = self._source, self._feed
        if feed is None:
            return CameraState(source, paused=source is not None)
        trouble = feed.trouble
        return CameraState(source, False, feed.has_picture, feed.ended, trouble)

    def watch(self, source: Source | None) -> None:
        self._release()
        self._source, self._reached_s = source, 0.0
        self.carry_on()

    def pause(self) -> None:
        """Release the source. A file goes on from where it was, so nothing in it is seen twice."""
        if not self.state.ended:
            self._release()

    def _release(self) -> None:
        feed, self._feed = self._feed, None
        if feed:
            self._reached_s = feed.newest.time if feed.newest else self._reached_s
            feed.stop()

    def carry_on(self) -> None:
        if self._source and self._feed is None:
            self._feed = Feed(self._source, self._reached_s)
            threading.Thread(target=self._follow, args=(self._feed,), name="camera", daemon=True).start()

    def _follow(self, feed: Feed) -> None:
        frame = None
        while self._feed is feed and ((newer := feed.next_frame(frame, 0.25)) or not feed.ended):
            frame = newer or frame
            with self._looking:
                if newer and self._feed is feed:
                    self._on_frame(newer)
