"""A thread that keeps a source open and holds only its newest frame."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import cast

from companion.errors import InputError
from companion.vision.sources import Frame, Source, SourceLostError, VideoFile
from companion.words import Message, Words

_RETRY_S = 1.0
_SILENT_S = 5.0
# Enough frames for a picture that looks live.
_SHOWN_EVERY_S = 1 / 16
# Making frames that a busy reader will never take would slow it further, so the next waits for it, but only this long.
_PATIENCE_S = 0.2
# A play can be made and cleared in a gap this long. So many seconds of such gaps within `_LATELY_S` are too slow.
_GAP_S, _TOO_SLOW_S, _LATELY_S = 1.0, 6.0, 15.0
# The source and the reader both look at the clock far more often than this, unless the whole computer stands still.
_ASLEEP_S = 15.0
# How long a trouble that has passed is still told.
_TOLD_S = 10.0


class Feed:
    """For one reader, which calls `next_frame`. Anybody may look at `newest`.

    A live source never waits long for the reader. It is reconnected for as long as it takes, and its frames' times
    run on across the gaps, and across sleep. A file or a simulation is played at its own pace, or the reader's if that
    is slower: no frame is left out, so that one film gives one result.
    """

    def __init__(self, source: Source, start_at: float = 0.0, every_s: float = _SHOWN_EVERY_S) -> None:
        """`start_at` skips that many seconds of a source that is not live. One frame in `every_s` is wanted."""
        self.source = source
        self.newest: Frame | None = None
        self.ended = False
        self._start_at, self._every_s = start_at, every_s
        self._failure: Words | None = None
        self._taken: Frame | None = None
        self._seconds, self._clocks = 0.0, (time.time(), time.monotonic())
        self._arrived_at, self._taken_at = 0.0, math.inf
        self._woke_at = self._slow_at = -math.inf
        self._gaps: deque[tuple[float, float]] = deque(maxlen=32)  # when each ended, and its length
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="feed", daemon=True)
        self._thread.start()

    @property
    def has_picture(self) -> bool:
        """There may be one in spite of a `trouble`."""
        return self.newest is not None and not self._why_no_picture()

    @property
    def trouble(self) -> Words | None:
        """Why the table is not seen, or lately was not, and what to do about it. None while all is well."""
        if not self.source.live:
            return self._failure
        now = self._now()
        if now - self._woke_at < _TOLD_S:
            return Message("trouble-asleep")
        return self._why_no_picture() or (Message("trouble-too-slow") if now - self._slow_at < _TOLD_S else None)

    def next_frame(self, after: Frame | None, timeout_s: float) -> Frame | None:
        """The newest frame once it is another than `after`; None on a timeout or at the end."""
        with self._changed:
            self._note_gap(self._now() - self._taken_at)
            self._taken_at = math.inf
            self._changed.wait_for(lambda: self.newest is not after or self.ended, timeout_s)
            if self.newest is after:
                return None
            self._taken, self._taken_at = self.newest, self._now()
            self._changed.notify_all()
            return self.newest

    def stop(self) -> None:
        """Release the source. A read that hangs is left to time out by itself."""
        with self._changed:
            self._stopping.set()
            self._changed.notify_all()
        self._thread.join(1.0)

    def _now(self) -> float:
        """Seconds since the start. Only the wall clock counts sleep on every system, but it can also be set back."""
        with self._changed:
            before, self._clocks = self._clocks, (time.time(), time.monotonic())
            wall_s, steady_s = self._clocks[0] - before[0], self._clocks[1] - before[1]
            self._seconds += wall_s if wall_s > _ASLEEP_S else steady_s
            if wall_s > _ASLEEP_S:
                self._woke_at = self._arrived_at = self._seconds
            return self._seconds

    def _note_gap(self, length_s: float) -> None:
        """The table went unwatched for this long, because the reader or the decoder was busy."""
        now = self._now()
        if length_s > _GAP_S and now - length_s > self._woke_at:
            self._gaps.append((now, length_s))
            if sum(length_s for ended, length_s in self._gaps if now - ended < _LATELY_S) > _TOO_SLOW_S:
                self._slow_at = now

    def _why_no_picture(self) -> Words | None:
        silent = self.source.live and not self.ended and self._now() - self._arrived_at > _SILENT_S
        return self._failure or (Message("trouble-source-silent", name=self.source.name) if silent else None)

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                try:
                    return self._pass_frames_on()
                except SourceLostError as error:
                    self._failure = error.message
                except InputError as error:
                    self._failure = error.message
                    return None
                except Exception:  # a driver's fault must not end the evening
                    logging.getLogger(__name__).exception("Reading from the camera failed")
                    self._failure = Message("trouble-source-failed", name=self.source.name)
                    if not self.source.live:
                        return None
                self._stopping.wait(_RETRY_S)
        finally:
            with self._changed:
                self.ended = True
                self._changed.notify_all()

    def _pass_frames_on(self) -> None:
        source, live = self.source, self.source.live
        frames = (
            source.frames(self._every_s, self._start_at)
            if isinstance(source, VideoFile)
            else source.frames(self._every_s)
        )
        with closing(cast(Generator[Frame, None, None], frames)):
            for frame in frames if live else self._played(frames):
                with self._changed:
                    if self._stopping.is_set():
                        return
                    self._arrived_at = self._now()
                    if live:
                        self._note_gap(frame.lost_s)
                    self.newest = Frame(frame.pixels, self._arrived_at) if live else frame
                    self._failure = None
                    self._changed.notify_all()
                    self._changed.wait_for(
                        lambda: self._taken is self.newest or self._stopping.is_set(), _PATIENCE_S if live else None
                    )

    def _played(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """Each when its time has come. After a hold-up they go on from there, and do not race to catch up."""
        began = -math.inf
        for frame in frames:
            if frame.time >= self._start_at or self._stopping.is_set():
                if (now := time.monotonic()) - began - frame.time > _GAP_S:
                    began = now - frame.time
                self._stopping.wait(max(0.0, began + frame.time - now))
                yield frame
