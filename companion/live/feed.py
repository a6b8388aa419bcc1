"""A thread that keeps a source open and holds only its newest frame."""

import logging
import threading
import time
from collections.abc import Generator
from contextlib import closing
from typing import cast

from companion.errors import InputError
from companion.vision.sources import Frame, Source, SourceLostError
from companion.words import Message, Words

_RETRY_S = 1.0
_SILENT_S = 5.0
# Enough frames for a picture that looks live.
_SHOWN_EVERY_S = 1 / 16


class Feed:
    """OpenCV queues frames, so a slow reader would fall ever further behind without this.

    A file or a simulation is played at its own pace. A live source is reconnected for as long as it takes,
    and its frames' times run on across the gaps.
    """

    def __init__(self, source: Source, start_at: float = 0.0, every_s: float = _SHOWN_EVERY_S) -> None:
        """`start_at` skips that many seconds of a source that is not live. One frame in `every_s` is wanted."""
        self.source = source
        self.newest: Frame | None = None
        self.ended = False
        self._trouble: Words | None = None
        self._start_at, self._every_s = start_at, every_s
        self._started = self._last_arrival = time.monotonic()
        self._arrived = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="feed", daemon=True)
        self._thread.start()

    @property
    def trouble(self) -> Words | None:
        """Why there is no picture and what to do about it, or None while all is well."""
        if not self._trouble and not self.ended and time.monotonic() - self._last_arrival > _SILENT_S:
            return Message("trouble-source-silent", name=self.source.name)
        return self._trouble

    def next_frame(self, after: Frame | None, timeout_s: float) -> Frame | None:
        """The newest frame once it is another than `after`; None on a timeout or at the end."""
        with self._arrived:
            self._arrived.wait_for(lambda: self.newest is not after or self.ended, timeout_s)
            return None if self.newest is after else self.newest

    def stop(self) -> None:
        """Release the source. A read that hangs is left to time out by itself."""
        self._stopping.set()
        self._thread.join(1.0)

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                try:
                    return self._pass_frames_on()
                except SourceLostError as error:
                    self._trouble = error.message
                except InputError as error:
                    self._trouble = error.message
                    return None
                except Exception:  # a driver's fault must not end the evening
                    logging.getLogger(__name__).exception("Reading from the camera failed")
                    self._trouble = Message("trouble-source-failed", name=self.source.name)
                    if not self.source.live:
                        return None
                self._stopping.wait(_RETRY_S)
        finally:
            with self._arrived:
                self.ended = True
                self._arrived.notify_all()

    def _pass_frames_on(self) -> None:
        opened: float | None = None
        with closing(cast(Generator[Frame, None, None], self.source.frames(self._every_s))) as frames:
            for frame in frames:
                if self.source.live:
                    frame = Frame(frame.picture, time.monotonic() - self._started)
                elif frame.time >= self._start_at:
                    opened = time.monotonic() - frame.time if opened is None else opened
                    self._stopping.wait(max(0.0, opened + frame.time - time.monotonic()))
                if self._stopping.is_set():
                    return
                self._last_arrival = time.monotonic()
                if self.source.live or frame.time >= self._start_at:
                    with self._arrived:
                        self.newest, self._trouble = frame, None
                        self._arrived.notify_all()
