"""Write the video that is being refereed, with its cards, verdicts and score written on it."""

import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import InputError
from companion.live.report import Reporter
from companion.record.entries import Played, Status
from companion.record.rounds import Record
from companion.referee.calls import call_of, named
from companion.review.wording import sentence, standing_of
from companion.vision.crops import Picture
from companion.vision.roles import Role
from companion.vision.sources import Frame, Pace, Source, VideoFile
from companion.vision.video_writer import VideoWriter
from companion.words import Message, Words, current_language, isolated, say, speaking
from companion.workbench.drawing import Ink, Tag, annotate, can_write

_MOVE_SHOWS_S, _MOST_CAPTIONS = 4.0, 3
_INKS = {Status.LEGAL: Ink.GOOD, Status.ILLEGAL: Ink.BAD, Status.DOUBTFUL: Ink.DOUBT, Status.WAITING: Ink.PLAIN}


def draw_table(frame: Frame, reporter: Reporter) -> Picture:
    """The cards by name, the latest moves with their verdicts, and the score."""
    follower, record = reporter.follower, reporter.follower.shown
    seats = enumerate(record.sheet.names.items(), 1)
    names = {
        player: name if can_write(name) else say(Message("mistake-seat", seat=seat)) for seat, (player, name) in seats
    }
    tags = []
    for pile in follower.piles:
        lying = record.table.row.get(pile.number) if pile.role is Role.ROW else None
        ink = _INKS[lying.status] if lying and lying.status else Ink.PLAIN
        tags += [Tag(seen.corners, say(named(seen.card)), ink) for seen in pile.cards if pile.role is not Role.DISCARDS]
    captions = [*_latest(record, names, reporter.time), *([(follower.trouble, Ink.DOUBT)] if follower.trouble else [])]
    totals = " · ".join(f"{isolated(names[player])}: {total}" for player, total in record.sheet.totals.items())
    number = (record.just_scored or record.round).number
    score = say(Message("drawing-score", round=number, totals=totals)) if totals else ""
    return annotate(frame.picture, tags, [(say(words), ink) for words, ink in captions], score)


def _latest(record: Record, names: Mapping[int, str], time: float) -> Iterator[tuple[Words, Ink]]:
    if (played := record.just_scored) and played.score:
        won = Message("show-score", round=played.number, name=names[played.score.winner], points=played.score.points)
        yield won, Ink.GOOD
    for move in record.round.moves[-_MOST_CAPTIONS:]:
        play, is_recent = move.act, time - (move.step.seconds or 0) < _MOVE_SHOWS_S
        if isinstance(play, Played) and (is_recent or play.pile in record.table.row) and not play.taken_back:
            said, line = sentence(move, names), call_of(play.ruling).line
            yield Message("drawing-verdict", move=said, standing=standing_of(play), line=line), _INKS[play.status]
        elif is_recent and not isinstance(play, Played):
            yield sentence(move, names), Ink.PLAIN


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
    """A source that also hands every frame to `tap`, each after its reader has had it or passed it over."""

    source: Source
    tap: Callable[[Frame], None]

    @property
    def name(self) -> str | Message:
        return self.source.name

    @property
    def live(self) -> bool:
        return self.source.live

    def frames(self, every_s: float = 0.0) -> Iterator[Frame]:
        pace, lost_s = Pace(every_s), 0.0
        for frame in self.source.frames():
            lost_s += frame.lost_s
            if pace.wants(frame.time):
                yield replace(frame, lost_s=lost_s)
                lost_s = 0.0
            self.tap(frame)
