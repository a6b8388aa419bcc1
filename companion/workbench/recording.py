"""Write the video that is being refereed, with its piles and verdicts drawn on it."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import InputError
from companion.live.report import Reporter
from companion.record.entries import Played, Status
from companion.referee.calls import call_of
from companion.vision.crops import Picture
from companion.vision.roles import Role
from companion.vision.sources import Frame, Pace, Source, VideoFile
from companion.vision.video_writer import VideoWriter
from companion.words import Message, Words, current_language, say, speaking
from companion.workbench.drawing import Ink, annotate, tag_for

_VERDICT_SHOWS_S = 4.0
_INKS = {Status.LEGAL: Ink.GOOD, Status.ILLEGAL: Ink.BAD, Status.DOUBTFUL: Ink.DOUBT, Status.WAITING: Ink.PLAIN}


def draw_table(frame: Frame, reporter: Reporter) -> Picture:
    """The piles as the referee has them, and its latest verdicts."""
    record = reporter.follower.shown
    tags = []
    for pile in reporter.follower.piles:
        lying = record.table.row.get(pile.number) if pile.role is Role.ROW and len(pile.cards) > 1 else None
        tags += [
            replace(tag_for(seen), ink=_INKS[lying.status] if lying and lying.status else Ink.PLAIN)
            for seen in pile.cards
        ]
    captions: list[tuple[Words, Ink]] = []
    for move in record.round.moves:
        if isinstance(play := move.act, Played) and reporter.time - (move.step.seconds or 0) < _VERDICT_SHOWS_S:
            cards, target = [str(card or "?") for card in play.cards], str(play.ruling.target or "?")
            said = Message(
                "drawing-verdict", cards=cards, target=target, status=play.status, line=call_of(play.ruling).line
            )
            captions.append((said, _INKS[play.status]))
    if trouble := reporter.follower.trouble:
        captions.append((trouble, Ink.DOUBT))
    return annotate(frame.picture, tags, [(say(words), ink) for words, ink in captions])


class Recording:
    """The source's frames as a video. A live source adds to it from its own thread."""

    def __init__(self, path: Path, source: Source, reporter: Reporter) -> None:
        if isinstance(source, VideoFile) and path.exists() and path.samefile(source.path):
            raise InputError(Message("save-over-source", path=str(path)))
        self._writer, self._reporter, self._language = VideoWriter(path), reporter, current_language()
        self._lock, self._closed = threading.Lock(), False
        self._offset_s = self._time = 0.0

    def add(self, frame: Frame) -> None:
        with self._lock, speaking(self._language):
            if frame.time < self._time:  # a live source's clock starts anew when it is reconnected
                self._offset_s += self._time
            self._time = frame.time
            if not self._closed and self._writer.wants(seconds := frame.time + self._offset_s):
                self._writer.add(draw_table(frame, self._reporter), seconds)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._writer.close()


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
