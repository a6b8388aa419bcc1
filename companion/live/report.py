"""Follow a source with nobody at the keyboard, and report what happens, one thing at a time."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.game.seating import Chair
from companion.live.feed import Feed
from companion.live.follower import Follower
from companion.record.entries import Played, Status
from companion.record.rounds import Record, fold
from companion.referee import commands
from companion.referee.calls import call_of
from companion.referee.referee import tap
from companion.table.tracker import LOOK_EVERY_S
from companion.vision import Recogniser
from companion.vision.sources import CutOffError, Frame, Source, notice_cameras
from companion.words import Message, Words, say

# Damaged spots that follow each other more closely are reported as one.
_ONE_DAMAGE_S = 5.0
# A pair is open to a better reading for this long after its first card.
_FINAL_AFTER_S = 3.0


@dataclass(frozen=True)
class Bulletin:
    """One thing to report: `fields` for programs and `text` for people."""

    fields: dict[str, Any]
    text: Message


class Reporter:
    """`players` sit clockwise, from whoever plays first."""

    def __init__(
        self, recogniser: Recogniser, rules: Rules, players: tuple[str, ...], show: Callable[[Bulletin], None]
    ) -> None:
        self._show = show
        self.time = 0.0
        self._row: list[str] = []
        self._told: set[Hashable] = set()
        self._trouble: Words | None = None
        self._last_frame: Frame | None = None
        self._damaged_at = -_ONE_DAMAGE_S
        chairs = tuple(Chair(name, deals=seat == len(players)) for seat, name in enumerate(players, 1))
        seating = commands.SeatPlayers(chairs, rules) if chairs else commands.ChangeRules(rules)
        self.follower = Follower(recogniser, tap(fold(), seating), self._on_rematch)

    def see(self, frame: Frame) -> None:
        self.time, self._last_frame = frame.time, frame
        if frame.lost_s:
            if frame.time - self._damaged_at >= _ONE_DAMAGE_S:
                self.report_trouble(Message("trouble-damaged"))
            self._damaged_at = frame.time
        self.follower.see(frame)
        if self.follower.trouble and self.follower.trouble != self._trouble:
            self.report_trouble(self.follower.trouble)
        self._trouble, shown = self.follower.trouble, self.follower.shown
        for notice in self.follower.notices:
            if self._is_news(notice.key):
                text = Message("watch-notice", tone=notice.tone, text=notice.text)
                self._report(notice.tone, text, text=say(notice.text))
        self._report_record(self.follower.record)
        row = [_written(pile.card) for pile in shown.table.row.values()]
        if shown.round in shown.rounds and not shown.round.ended and sorted(row) != sorted(self._row):
            self._row = row
            self._report("row", Message("watch-row", cards=row), cards=row)

    def finish(self) -> None:
        """The last plays become final. A source that ends before any row was found says why."""
        self._report_record(self.follower.record, everything=True)
        if (
            self._last_frame
            and not self._trouble
            and not self._row
            and (why := self.follower.why_blind(self._last_frame))
        ):
            self.report_trouble(why)

    def report_trouble(self, text: Words) -> None:
        self._report("trouble", Message("watch-trouble", text=text), text=say(text))

    def _on_rematch(self, finished: Record, rematch: Record) -> None:
        self._report_record(finished, everything=True)
        self._told = set()

    def _report_record(self, record: Record, everything: bool = False) -> None:
        for played in record.rounds[-2:]:
            for moment in played.moves:
                play = moment.act
                lies = isinstance(play, Played) and play.pile in played.table.row and not play.taken_back
                may_grow = lies and not (played.ended or played.is_past or everything)
                if isinstance(play, Played) and may_grow:
                    has_lain = len(play.cards) > 1 and self.follower.time - (moment.step.seconds or 0) > _FINAL_AFTER_S
                    may_grow = play.status is Status.WAITING or not (has_lain or moment is not played.moves[-1])
                if isinstance(play, Played) and not may_grow and self._is_news(play.id):
                    self._report_play(play, record.sheet.names.get(-1 if play.player is None else play.player))

    def _report_play(self, play: Played, player: str | None) -> None:
        # What could not be made out has been asked about, and half a pair that is taken back in time is no play.
        if (ruling := play.ruling).status in (Status.LEGAL, Status.ILLEGAL):
            cards, target = [_written(card) for card in ruling.cards], _written(ruling.target)
            legal, reason = ruling.status is Status.LEGAL, call_of(ruling).reason
            text = Message("watch-play", cards=cards, target=target, legal=legal, reason=reason)
            self._report(
                "play", Message("watch-player", name=player, play=text) if player else text,
                target=target, cards=cards, legal=legal, bonus=ruling.bonus, reason=say(reason), player=player,
            )  # fmt: skip

    def _is_news(self, key: Hashable) -> bool:
        is_news = key not in self._told
        self._told.add(key)
        return is_news

    def _report(self, event: str, words: Message, /, **fields: Any) -> None:
        self._show(Bulletin({"event": event, "time": round(self.time, 2), **fields}, words))


def follow(
    source: Source, recogniser: Recogniser, rules: Rules, players: tuple[str, ...],
    show: Callable[[Bulletin], None], warn: Callable[[Words], None],
) -> None:  # fmt: skip
    see_through(Reporter(recogniser, rules, players, show), source, warn)


def see_through(reporter: Reporter, source: Source, warn: Callable[[Words], None]) -> None:
    """A file runs as fast as it can, to its end; a live source until Ctrl-C."""
    try:
        with suppress(KeyboardInterrupt):
            for frame in _live_frames(source, reporter, warn) if source.live else _decoded_ahead(source):
                reporter.see(frame)
    except CutOffError as error:
        reporter.report_trouble(error.message)
    reporter.finish()


def _decoded_ahead(source: Source) -> Iterator[Frame]:
    """A file's frames, each decoded while the one before is looked at."""
    frames = source.frames(LOOK_EVERY_S)
    with ThreadPoolExecutor(1) as decoder:
        coming = decoder.submit(next, frames, None)
        while frame := coming.result():
            coming = decoder.submit(next, frames, None)
            yield frame


def _live_frames(source: Source, reporter: Reporter, warn: Callable[[Words], None]) -> Iterator[Frame]:
    feed, frame, trouble = Feed(source, every_s=LOOK_EVERY_S), None, None
    try:
        while not feed.ended:
            notice_cameras()
            newer = feed.next_frame(frame, 0.5)
            if feed.trouble != trouble:
                trouble = feed.trouble
                warn(trouble or Message("watch-picture-back"))
                if trouble:
                    reporter.report_trouble(trouble)
            if newer:
                yield (frame := newer)
    finally:
        feed.stop()


def _written(card: Card | None) -> str:
    return str(card or "unknown")
