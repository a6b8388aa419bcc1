"""Try the models on a photo or a video, and keep what a page shows of it."""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import InputError
from companion.game.rules import Rules
from companion.live.events import Event
from companion.live.watching import Watching
from companion.vision import Recogniser, SeenCard
from companion.vision.pictures import as_jpeg, decode_picture
from companion.vision.sources import Frame, Pace, VideoFile
from companion.words import Message
from companion.workbench.drawing import annotate, tags_for
from companion.workbench.photos import JpegNames
from companion.workbench.recording import Recording, Tapped, draw_table

_SAVED_PX, _MOMENT_PX = 2560, 960
_MOST_MOMENTS = 200


@dataclass(frozen=True, eq=False)
class Shot:
    """An annotated picture and its cards. One from a video has its `time`."""

    jpeg: bytes
    cards: tuple[SeenCard, ...]
    time: float | None = None


@dataclass(eq=False)
class Trial:
    """A photo has one shot. A video has one every second or so, what the referee said, and an annotated copy."""

    name: str
    shots: list[Shot]
    events: list[Event] = field(default_factory=list)
    mp4: bytes = b""


def try_photo(recogniser: Recogniser, name: str, data: bytes) -> Trial:
    picture = decode_picture(data, name)
    reading = recogniser.read(picture)
    if reading.warning:
        raise InputError(Message("read-refused", image=name, problem=reading.warning))
    return Trial(name, [Shot(as_jpeg(annotate(picture, tags_for(reading)), _SAVED_PX), reading.cards)])


def try_video(
    recogniser: Recogniser, rules: Rules, name: str, data: bytes, reached: Callable[[float], object]
) -> Trial:
    """`reached` is told the share that is done."""
    trial = Trial(name, [])
    with TemporaryDirectory(prefix="dos-", ignore_cleanup_errors=True) as folder:
        source, saved = VideoFile(Path(folder, f"video{Path(name).suffix}"), name), Path(folder, "annotated.mp4")
        source.path.write_bytes(data)
        length_s = source.length_s
        pace = Pace(max(1, (length_s or 0) // _MOST_MOMENTS))

        def keep(frame: Frame) -> None:
            recording.add(frame)
            if pace.wants(frame.time):
                cards = tuple(seen for pile in reporter.follower.piles for seen in pile.cards)
                trial.shots.append(Shot(as_jpeg(draw_table(frame, reporter), _MOMENT_PX), cards, frame.time))
                reached(min(1, frame.time / length_s) if length_s else 0)

        watching = Watching(Tapped(source, keep), (), rules, lambda: recogniser)
        with closing(Recording(saved, source, reporter := watching.reporter)) as recording:
            trial.events += watching.events()
        trial.mp4 = saved.read_bytes()
    return trial


def as_zip(trials: Sequence[Trial]) -> bytes:
    """Each annotated photo and video, and `cards.csv` with all their cards."""
    packed, table, names = io.BytesIO(), io.StringIO(), JpegNames()
    rows = csv.writer(table)
    rows.writerow(["file", "time", "card", "confidence", "sure", *(axis + n for n in "1234" for axis in "xy")])
    with zipfile.ZipFile(packed, "w") as archive:
        for trial in trials:
            name = names.take(trial.name).removesuffix(".jpg") + (".mp4" if trial.mp4 else ".jpg")
            archive.writestr(name, trial.mp4 or trial.shots[0].jpeg)
            for shot, seen in [(each, seen) for each in trial.shots for seen in each.cards]:
                time = "" if shot.time is None else f"{shot.time:.2f}"
                figures = [f"{seen.confidence:.4f}", str(seen.sure).lower(), *seen.corners.round(1).flat]
                # A spreadsheet would take a name such as =1.jpg for a formula.
                rows.writerow([f"./{name}" if name[0] in "=+-@" else name, time, seen.card or "unknown", *figures])
        archive.writestr("cards.csv", table.getvalue().encode("utf-8-sig"))
    return packed.getvalue()
