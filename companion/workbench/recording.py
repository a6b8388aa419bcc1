"""Write the video that is being refereed, with its piles and verdicts drawn on it."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.errors import InputError
from companion.live.report import Reporter
from companion.record.entries import Status
from companion.vision.crops import Picture
from companion.vision.roles import Role
from companion.vision.sources import Frame, Pace, Source, VideoFile
from companion.words import Message, Words, current_language, say, speaking
from companion.workbench.drawing import Ink, annotate, tag_for

VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".mkv")
_LIVE_RATE, _FASTEST_RATE = 15.0, 30.0
_VERDICT_SHOWS_S = 4.0
_INKS = {Status.LEGAL: Ink.GOOD, Status.ILLEGAL: Ink.BAD, Status.DOUBTFUL: Ink.DOUBT, Status.WAITING: Ink.PLAIN}


def rate_and_length(source: Source) -> tuple[float, float | None]:
    """Frames a second to record at, and the seconds that a file says it has."""
    if not isinstance(source, VideoFile):
        return _LIVE_RATE, None
    capture = cv2.VideoCapture(str(source.path.resolve()), cv2.CAP_FFMPEG)
    rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
    capture.release()
    return min(rate, _FASTEST_RATE) if rate >= 1 else _LIVE_RATE, count / rate if rate > 0 and count > 0 else None


def draw_table(frame: Frame, reporter: Reporter) -> Picture:
    """The piles as the referee has them, and its latest verdicts."""
    latest = {ruling.play.pile: ruling for ruling in list(reporter.referee.rulings)}
    tags = []
    for pile in reporter.follower.piles:
        ruling = latest.get(pile.number) if pile.role is Role.ROW else None
        ink = _INKS[ruling.play.status] if ruling and ruling.play.cards and len(pile.cards) > 1 else Ink.PLAIN
        tags += [replace(tag_for(seen), ink=ink) for seen in pile.cards]
    captions: list[tuple[Words, Ink]] = []
    for ruling in latest.values():
        if (play := ruling.play).cards and reporter.time - play.time < _VERDICT_SHOWS_S:
            cards, target = [str(card or "?") for card in play.cards], str(ruling.target or "?")
            said = Message("drawing-verdict", cards=cards, target=target, status=play.status, line=play.line or "")
            captions.append((said, _INKS[play.status]))
    if trouble := reporter.follower.trouble:
        captions.append((trouble, Ink.DOUBT))
    return annotate(frame.picture, tags, [(say(words), ink) for words, ink in captions])


class Recording:
    """A video file of constant rate. A live source adds to it from its own thread."""

    def __init__(self, path: Path, source: Source, reporter: Reporter) -> None:
        if path.suffix.lower() not in VIDEO_SUFFIXES:
            raise InputError(Message("save-not-a-video", path=str(path), suffixes=VIDEO_SUFFIXES))
        if isinstance(source, VideoFile) and path.exists() and path.samefile(source.path):
            raise InputError(Message("save-over-source", path=str(path)))
        # OpenCV would fail only at the first frame, and without a cause.
        path.parent.mkdir(parents=True, exist_ok=True)
        is_new = not path.exists()
        path.open("ab").close()
        if is_new:
            path.unlink()
        self._path, self._reporter, self._language = path, reporter, current_language()
        self._rate = rate_and_length(source)[0]
        self._writer, self._size = cv2.VideoWriter(), (0, 0)
        self._lock, self._closed = threading.Lock(), False
        self._written, self._offset_s, self._time = 0, 0.0, 0.0

    def add(self, frame: Frame) -> None:
        with self._lock, speaking(self._language):
            if frame.time < self._time:  # a live source's clock starts anew when it is reconnected
                self._offset_s = self._written / self._rate - frame.time
            self._time = frame.time
            due = round((frame.time + self._offset_s) * self._rate) + 1
            if self._closed or due <= self._written:
                return
            picture = draw_table(frame, self._reporter)
            if not self._written:
                self._open(picture)
            if picture.shape[1::-1] != self._size:
                picture = np.asarray(cv2.resize(picture, self._size), np.uint8)
            for _ in range(self._written, due):
                self._writer.write(picture)
            self._written = due

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._writer.release()

    def _open(self, picture: Picture) -> None:
        self._size = picture.shape[1], picture.shape[0]
        if not self._writer.open(str(self._path.resolve()), cv2.VideoWriter.fourcc(*"mp4v"), self._rate, self._size):
            raise InputError(Message("save-not-written", path=str(self._path)))


@dataclass(frozen=True)
class Tapped:
    """A source that also hands its frames to `tap`, each after its reader has had it.

    With `every_frame`, `tap` gets those that the reader did not want too.
    """

    source: Source
    tap: Callable[[Frame], None]
    every_frame: bool

    @property
    def name(self) -> str | Message:
        return self.source.name

    @property
    def live(self) -> bool:
        return self.source.live

    def frames(self, every_s: float = 0.0) -> Iterator[Frame]:
        pace, lost_s = Pace(every_s if self.every_frame else 0.0), 0.0
        for frame in self.source.frames(0.0 if self.every_frame else every_s):
            lost_s += frame.lost_s
            if pace.wants(frame.time):
                yield replace(frame, lost_s=lost_s)
                lost_s = 0.0
            self.tap(frame)
