"""Follow a source with nobody at the keyboard, and report it line by line."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.live.feed import Feed
from companion.referee import events
from companion.referee.calls import Status
from companion.referee.notices import Notice, Ruling
from companion.referee.referee import Referee
from companion.vision import Recogniser
from companion.vision.sources import Frame, Source, notice_cameras


@dataclass(frozen=True)
class Line:
    """One thing to report: `fields` for programs and `text` for people."""

    fields: dict[str, Any]
    text: str


class Reporter:
    def __init__(
        self,
        recogniser: Recogniser,
        rules: Rules,
        players: tuple[str, ...],
        show: Callable[[Line], None],
        on_event: Callable[[events.Event], None] | None = None,
    ) -> None:
        self._show = show
        self._time = 0.0
        self._row: list[str] = []
        self.referee = Referee(recogniser, on_event=on_event, on_call=self._on_call)
        self.referee.tell(events.TableSet(rules=rules, players=players))
        if players:
            self.referee.tell(events.TurnPassed(player=0))

    def see(self, frame: Frame) -> None:
        self._time = frame.time
        self.referee.see(frame)
        state = self.referee.state
        places = {pile.number: pile.centre[0] for pile in self.referee.piles}
        if state.between_rounds or not state.row.keys() <= places.keys():
            return
        row = [_written(state.row[number].card) for number in sorted(state.row, key=places.__getitem__)]
        if sorted(row) != sorted(self._row):
            self._row = row
            self._report("row", f"Row: {' '.join(row) or 'empty'}", cards=row)

    def _on_call(self, call: Notice | Ruling) -> None:
        if isinstance(call, Notice):
            self._report(call.tone, f"{call.tone.capitalize()}: {call.text}", text=call.text)
        # What could not be made out has been asked about, and is neither legal nor illegal.
        elif call.final and call.play.status is not Status.DOUBTFUL:
            play, players = call.play, self.referee.state.players
            player = None if play.player is None else players[play.player]
            cards, target, legal = (
                [_written(card) for card in play.cards],
                _written(call.target),
                play.status is Status.LEGAL,
            )
            who, verdict = f"{player}: " if player else "", "Legal" if legal else "Not legal"
            text = f"{who}{' '.join(cards)} on {target}. {verdict}. {play.reason}"
            self._report(
                "play",
                text,
                target=target,
                cards=cards,
                legal=legal,
                bonus=play.bonus,
                reason=play.reason,
                player=player,
            )

    def _report(self, event: str, words: str, /, **fields: Any) -> None:
        self._show(Line({"event": event, "time": round(self._time, 2), **fields}, words))


def follow(
    source: Source, recogniser: Recogniser, rules: Rules, players: tuple[str, ...],
    show: Callable[[Line], None], warn: Callable[[str], None],
) -> None:  # fmt: skip
    """A file runs as fast as it can, to its end; a live source until Ctrl-C."""
    reporter = Reporter(recogniser, rules, players, show)
    with suppress(KeyboardInterrupt):
        for frame in _live_frames(source, warn) if source.live else source.frames():
            reporter.see(frame)
    reporter.referee.finish()


def _live_frames(source: Source, warn: Callable[[str], None]) -> Iterator[Frame]:
    feed, frame, trouble = Feed(source), None, None
    try:
        while not feed.ended:
            notice_cameras()
            newer = feed.next_frame(frame, 0.5)
            if feed.trouble != trouble:
                trouble = feed.trouble
                warn(trouble or "The picture is back.")
            if newer:
                yield (frame := newer)
    finally:
        feed.stop()


def _written(card: Card | None) -> str:
    return str(card or "unknown")
