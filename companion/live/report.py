"""Report what a follower makes of the table as events: each thing once, when it is final."""

from collections import Counter
from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from typing import Any

from companion.game.rules import Rules
from companion.game.seating import Chair
from companion.live import events
from companion.live.events import Event, TableState
from companion.live.follower import Follower
from companion.record import entries
from companion.record.entries import Played, Status
from companion.record.rounds import Moment, Record, Round, fold
from companion.referee import commands
from companion.referee.calls import call_of
from companion.referee.referee import tap
from companion.review.wording import cards_of, player_of, sentence
from companion.sight.look import Look
from companion.table.costs import COSTS, Costs
from companion.vision import Recogniser
from companion.vision.sources import Frame
from companion.words import Message, Words, say

DAMAGED = Message("trouble-damaged")
# Damaged spots that follow each other more closely are reported as one.
ONE_DAMAGE_S = 5.0
# A play that nobody clears may get another card for this long.
_MAY_GROW_S = 10.0
_NOTICES_EVERY_S = 1.0


class Reporter:
    """`players` sit clockwise, from whoever plays first. The rest is as for a `Follower`."""

    def __init__(
        self, recogniser: Recogniser | None, rules: Rules, players: tuple[str, ...], show: Callable[[Event], None],
        clock: Callable[[float], datetime] = lambda seconds: datetime.now(UTC), hindsight: bool = False,
        costs: Costs = COSTS,
    ) -> None:  # fmt: skip
        self._show = show
        self.time = self._reported_at = 0.0
        self._row: events.Cards = ()
        self._finished: list[Record] = []
        self._told: set[Hashable] = set()
        self._trouble: Words | None = None
        self._damaged_at = -ONE_DAMAGE_S
        chairs = tuple(Chair(name, deals=seat == len(players)) for seat, name in enumerate(players, 1))
        seating = commands.SeatPlayers(chairs, rules) if chairs else commands.ChangeRules(rules)
        record = tap(fold(), seating, at=clock(0))
        self.follower = Follower(recogniser, record, self._on_rematch, clock, hindsight, costs)
        self._reported = self.follower.record, self.follower.shown

    @property
    def games(self) -> list[Record]:
        """A deal after a game has been won begins another."""
        return [*self._finished, self.follower.record]

    def see(self, frame: Frame) -> None:
        if look := self.follower.look(frame):
            self.take(look)

    def take(self, look: Look) -> None:
        self.time, follower = look.time, self.follower
        if look.damaged:
            if look.time - self._damaged_at >= ONE_DAMAGE_S:
                self.report_trouble(DAMAGED)
            self._damaged_at = look.time
        if not follower.take(look):
            return
        if (trouble := follower.trouble) and trouble != self._trouble:
            self.report_trouble(trouble)
        self._trouble = trouble
        if (follower.record, follower.shown) != self._reported or self.time - self._reported_at >= _NOTICES_EVERY_S:
            self._report_news()

    def finish(self) -> None:
        """The last plays become final. A source that ends before any row was found says why."""
        self.follower.finish()
        self._report_news(everything=True)
        if self.time and not self._trouble and not self.follower.record.rounds:
            self.report_trouble(self.follower.why_blind)

    def report_trouble(self, text: Words) -> None:
        self._report(events.NoticeEvent, Message("watch-trouble", text=text), event="trouble", text=say(text))

    def _on_rematch(self, finished: Record, rematch: Record) -> None:
        self._report_record(finished, everything=True)
        self._finished.append(finished)
        self._told = set()

    def _report_news(self, everything: bool = False) -> None:
        record, shown = self._reported = self.follower.record, self.follower.shown
        self._reported_at = self.time
        self._report_record(record, everything)
        for notice in self.follower.notices:
            if self._is_news(notice.key):
                text = Message("watch-notice", tone=notice.tone, text=notice.text)
                self._report(events.NoticeEvent, text, event=notice.tone.value, text=say(notice.text))
        row = tuple(pile.card for pile in shown.table.row.values())
        if shown.round in shown.rounds and not shown.round.ended and Counter(row) != Counter(self._row):
            self._row = row
            self._report(events.RowEvent, Message("watch-row", cards=_written(row)), cards=row)

    def _report_record(self, record: Record, everything: bool) -> None:
        names = record.sheet.names
        for played in record.rounds[-2:]:
            if played.dealt and self._is_news(("round", played.id)):
                dealer = None if played.dealer is None else names[played.dealer]
                text = Message("watch-round", number=played.number, dealer=dealer or "", named=dealer is not None)
                self._report(events.RoundEvent, text, number=played.number, dealer=dealer)
            for move in played.moves:
                if move.act.id not in self._told and (everything or not self._may_grow(move, played)):
                    self._told.add(move.act.id)
                    self._report_move(move, record)
            if (score := played.score) and self._is_news(("score", played.id, score)):
                hands = tuple(
                    events.ShownHand(None if hand.player is None else names[hand.player], hand.points, hand.cards)
                    for hand in score.hands
                )
                text = Message("show-score", round=played.number, name=names[score.winner], points=score.points)
                self._report(events.ScoreEvent, text, winner=names[score.winner], points=score.points, hands=hands)

    def _may_grow(self, move: Moment, played: Round) -> bool:
        play = move.act
        if not isinstance(play, Played) or play.taken_back or play.pile not in played.table.row:
            return False
        shown = (self.follower.shown.round_with(played.id) or played).acts.get(play.id)
        is_open = play.status in (Status.WAITING, Status.DOUBTFUL) or getattr(shown, "ruling", None) != play.ruling
        is_open |= played.table.row[play.pile].play != play
        is_fresh = move is played.moves[-1] and self.time - (move.step.seconds or 0) < _MAY_GROW_S
        return (is_open or is_fresh) and not (played.ended or played.is_past)

    def _report_move(self, move: Moment, record: Record) -> None:
        play, player = move.act, player_of(move, record.sheet.names)
        if isinstance(play, entries.Drew):
            self._report(events.DrawEvent, sentence(move, record.sheet.names), player=player)
        elif isinstance(play, entries.Placed):
            self._report(events.PlaceEvent, sentence(move, record.sheet.names), player=player, cards=cards_of(move))
        # What could not be made out has been asked about, and what is taken back is no play unless it was a foul.
        elif isinstance(play, Played) and (play.is_match or play.ruling.status is Status.ILLEGAL):
            ruling = play.ruling
            cards, [target] = _written(ruling.cards), _written((ruling.target,))
            legal, reason = ruling.status is Status.LEGAL, call_of(ruling).reason
            text = Message("watch-play", cards=cards, target=target, legal=legal, reason=reason)
            self._report(
                events.PlayEvent, Message("watch-player", name=player, play=text) if player else text,
                target=ruling.target, cards=ruling.cards, legal=legal, bonus=ruling.bonus, reason=say(reason),
                player=player,
            )  # fmt: skip

    def _is_news(self, key: Hashable) -> bool:
        is_news = key not in self._told
        self._told.add(key)
        return is_news

    def _report(self, kind: type[Event], words: Message, /, **fields: Any) -> None:
        table = TableState.of(self.follower.shown)
        self._show(kind(time=round(self.time, 2), table=table, line=say(words), message=words, **fields))


def _written(cards: events.Cards) -> list[str]:
    return [str(card or "unknown") for card in cards]
