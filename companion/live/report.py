"""Follow a source with nobody at the keyboard, and report what happens, one thing at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.live.feed import Feed
from companion.live.follower import Follower
from companion.referee import events
from companion.referee.calls import Status
from companion.referee.notices import Notice, Ruling
from companion.table.tracker import LOOK_EVERY_S
from companion.vision import Recogniser
from companion.vision.sources import CutOffError, Frame, Source, notice_cameras
from companion.words import Message, Words, say

# Damaged spots that follow each other more closely are reported as one.
_ONE_DAMAGE_S = 5.0


@dataclass(frozen=True)
class Bulletin:
    """One thing to report: `fields` for programs and `text` for people."""

    fields: dict[str, Any]
    text: Message


class Reporter:
    def __init__(
        self,
        recogniser: Recogniser,
        rules: Rules,
        players: tuple[str, ...],
        show: Callable[[Bulletin], None],
        on_event: Callable[[events.Event], None] | None = None,
    ) -> None:
        self._show = show
        self.time = 0.0
        self._row: list[str] = []
        self._trouble: Words | None = None
        self._last_frame: Frame | None = None
        self._damaged_at = -_ONE_DAMAGE_S
        self.follower = Follower(recogniser, on_event=on_event, on_call=self.on_call)
        self.referee = self.follower.referee
        self.follower.tell(events.TableSet(rules=rules, players=players))
        if players:
            self.follower.tell(events.TurnPassed(player=0))

    def see(self, frame: Frame) -> None:
        self.time, self._last_frame = frame.time, frame
        if frame.lost_s:
            if frame.time - self._damaged_at >= _ONE_DAMAGE_S:
                self.report_trouble(Message("trouble-damaged"))
            self._damaged_at = frame.time
        self.follower.see(frame)
        if self.follower.trouble and self.follower.trouble != self._trouble:
            self.report_trouble(self.follower.trouble)
        self._trouble, state = self.follower.trouble, self.referee.state
        row = [_written(pile.card) for pile in state.row.values()]
        if not state.between_rounds and sorted(row) != sorted(self._row):
            self._row = row
            self._report("row", Message("watch-row", cards=row), cards=row)

    def finish(self) -> None:
        """The last plays become final. A source that ends before any row was found says why."""
        self.referee.finish()
        if (
            self._last_frame
            and not self._trouble
            and not self._row
            and (why := self.follower.why_blind(self._last_frame))
        ):
            self.report_trouble(why)

    def report_trouble(self, text: Words) -> None:
        self._report("trouble", Message("watch-trouble", text=text), text=say(text))

    def on_call(self, call: Notice | Ruling) -> None:
        if isinstance(call, Notice):
            self._report(call.tone, Message("watch-notice", tone=call.tone, text=call.text), text=say(call.text))
        # What could not be made out has been asked about, and half a pair that is taken back in time is no play.
        elif call.final and call.play.status in (Status.LEGAL, Status.ILLEGAL):
            play, players = call.play, self.referee.state.players
            player = None if play.player is None else players[play.player]
            cards, target = [_written(card) for card in play.cards], _written(call.target)
            legal = play.status is Status.LEGAL
            text = Message("watch-play", cards=cards, target=target, legal=legal, reason=call.reason)
            self._report(
                "play", Message("watch-player", name=player, play=text) if player else text,
                target=target, cards=cards, legal=legal, bonus=play.bonus, reason=say(call.reason), player=player,
            )  # fmt: skip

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
