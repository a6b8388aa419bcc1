"""Follow any source to its end with nobody at the keyboard: `companion.watch`, and what the command adds to it."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, islice
from numbers import Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from companion.errors import InputError
from companion.game.round import check_table_size
from companion.game.rules import HOUSE, Rules, as_rules
from companion.live.events import Event
from companion.live.feed import Feed
from companion.live.report import Reporter
from companion.review.mistakes import Mistake, is_mistake, read_mistake
from companion.sight.look import Look
from companion.sight.recording import is_recording, read_looks
from companion.sight.seeing import LOOK_EVERY_S
from companion.storage.home import home_folder
from companion.teaching.deck import Deck
from companion.vision import Recogniser
from companion.vision.crops import Picture
from companion.vision.frames import Pixels
from companion.vision.sources import CutOffError, Frame, Pace, Source, VideoFile, find_source, notice_cameras
from companion.words import ENGLISH, LANGUAGES, Message, Words, current_language, speaking

Watched = str | PathLike[str] | int | Source | Iterable[tuple[float, Picture]] | Iterable[Look]

_FRAMES_AHEAD = 8


def watch(
    source: Watched, players: Sequence[str] | str = (), rules: Rules | str = HOUSE, *,
    model: str | PathLike[str] | None = None, language: str = ENGLISH,
) -> Generator[Event, None, None]:  # fmt: skip
    """The events of the `watch` command, as they happen. Closing the generator releases the source.

    `source` is what the command takes, a camera's number, or pairs of seconds and an 8-bit BGR picture. `players` sit
    clockwise from whoever plays first. Bad input raises `ValueError`.
    """
    if language not in LANGUAGES:
        raise InputError(Message("no-such-language", asked=str(language)[:40], languages=LANGUAGES))

    def recogniser() -> Recogniser:
        opened = Recogniser(Path(model) if model else None)
        if not model:
            Deck(opened, home_folder())  # it applies what "Check my deck" has taught
        return opened

    with speaking(language):
        return Watching(source, players, rules, recogniser).events()


class Watching:
    """`source` is None for recorded looks, which need no model. A `mistake` brings its own players and rules.

    With `hindsight` a move waits for all that bears on it. Each of `on_look` is shown every look.
    """

    def __init__(
        self, source: Watched, players: Sequence[str] | str, rules: Rules | str, recogniser: Callable[[], Recogniser],
        *, hindsight: bool = False, warn: Callable[[Words], None] = lambda trouble: None,
    ) -> None:  # fmt: skip
        names, rules = _names(players), as_rules(rules)
        self.mistake: Mistake | None = None
        self.source: Source | None = None
        self.on_look: list[Callable[[Look], object]] = []
        self._looks: Iterable[Look] = ()
        self._open(source)
        if self.mistake:
            names, rules, hindsight = self.mistake.players, self.mistake.rules, self.mistake.hindsight
        self.video = self.source if isinstance(self.source, VideoFile) else None
        began = self.video.date.astimezone(UTC) if self.video else datetime.now(UTC)
        self._warn, self._language, self._news = warn, current_language(), deque[Event]()
        self.reporter = Reporter(
            recogniser() if self.source else None, rules, names, self._news.append,
            lambda seconds: began + timedelta(seconds=seconds), hindsight,
        )  # fmt: skip

    def events(self) -> Generator[Event, None, None]:
        """A file runs as fast as it can, to its end. If looks are damaged, the error comes after what they held."""
        with closing(self._seen()) as seen:
            try:
                for one in seen:
                    yield from self._told(self._take, one)
            except CutOffError as error:
                yield from self._told(self.reporter.report_trouble, error.message)
            except InputError:
                yield from self.last_events()
                raise
        yield from self.last_events()

    def last_events(self) -> Iterator[Event]:
        """The plays that are still open become final."""
        return self._told(self.reporter.finish)

    def verdict_on_mistake(self) -> list[Message]:
        """After the last event: whether the replay still makes it."""
        if not (self.mistake and self._looks):
            return [Message("mistake-no-looks")]
        is_checked = self.mistake.wrong or self.mistake.right
        return self.mistake.shortfalls(self.reporter.games[0]) or ([Message("mistake-mended")] if is_checked else [])

    def _open(self, source: Watched) -> None:
        if isinstance(source, str | PathLike | int):
            path = Path(text := str(source) if isinstance(source, int) else fspath(source))
            if is_mistake(path):
                self.mistake, self._looks = read_mistake(path)
            elif is_recording(path):
                self._looks = read_looks(path)
            else:
                self.source = find_source(text)
        elif not isinstance(source, Iterable):
            if not hasattr(source, "frames"):
                raise InputError(Message("watch-bad-frame"))
            self.source = source
        else:
            given: Iterator[Any] = iter(source)
            first = list(islice(given, 1))
            if all(isinstance(one, Look) for one in first):
                self._looks = chain(first, given)
            else:
                self.source = _Pictures(chain(first, given))

    def _told(self, work: Callable[..., None], *arguments: object) -> Iterator[Event]:
        # Not across a yield, or the caller's own code would speak this language.
        with speaking(self._language):
            work(*arguments)
        while self._news:
            yield self._news.popleft()

    def _take(self, seen: Frame | Look | Words) -> None:
        if not isinstance(seen, Frame | Look):
            self.reporter.report_trouble(seen)
        elif look := self.reporter.follower.look(seen) if isinstance(seen, Frame) else seen:
            for show in self.on_look:
                show(look)
            self.reporter.take(look)

    def _seen(self) -> Generator[Frame | Look | Words, None, None]:
        if self.source is None:
            yield from self._looks
        elif isinstance(self.source, VideoFile):
            yield from _decoded_ahead(self.source)
        else:
            yield from self._live(self.source) if self.source.live else self.source.frames(LOOK_EVERY_S)

    def _live(self, source: Source) -> Iterator[Frame | Words]:
        feed, frame, trouble = Feed(source, every_s=LOOK_EVERY_S), None, None
        try:
            while not feed.ended:
                notice_cameras()
                newer = feed.next_frame(frame, 0.5)
                if feed.trouble != trouble:
                    trouble = feed.trouble
                    self._warn(trouble or Message("watch-picture-back"))
                    if trouble:
                        yield trouble
                if newer:
                    yield (frame := newer)
        finally:
            feed.stop()


@dataclass(frozen=True)
class _Pictures:
    """A program's own frames. Their clock may start anywhere, as `time.time()` does."""

    given: Iterable[Any]
    name: str = ""
    live: bool = False

    def frames(self, every_s: float = 0.0) -> Iterator[Frame]:
        pace, first, last = Pace(every_s), None, -math.inf
        for pair in self.given:
            match pair:
                case (Real() as seconds, np.ndarray(dtype=np.uint8, shape=(height, width, 3)) as picture) if (
                    height * width and math.isfinite(seconds) and float(seconds) >= last
                ):
                    last = float(seconds)
                case _:
                    raise InputError(Message("watch-bad-frame"))
            first = last if first is None else first
            if pace.wants(last - first):
                yield Frame(picture.copy(), last - first)  # its owner may fill the same array again


def _decoded_ahead(video: VideoFile) -> Iterator[Frame]:
    """Frames are decoded while those before are looked at. Both take very uneven times, so several wait between."""

    def decode() -> Frame | None:
        if frame := next(frames, None):
            Pixels.of(frame.pixels).small  # noqa: B018 - it is kept, and every look needs it
        return frame

    with closing(video.frames(LOOK_EVERY_S)) as frames, ThreadPoolExecutor(1) as decoder:
        coming = deque(decoder.submit(decode) for _ in range(_FRAMES_AHEAD))
        while frame := coming.popleft().result():
            coming.append(decoder.submit(decode))
            yield frame


def _names(players: Sequence[str] | str) -> tuple[str, ...]:
    given = (players.split(",") if players.strip() else ()) if isinstance(players, str) else players
    names = tuple(str(name).strip() for name in given)
    if names:
        check_table_size(len(names))
    if not all(names):
        raise InputError(Message("watch-blank-name"))
    return names
