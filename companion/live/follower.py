"""Join the story to the referee: what is seen goes into the record, and what the players say is handed back."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from msgspec.structs import replace as amended

from companion.game.seating import Chair
from companion.record import entries
from companion.record.entries import Doubt
from companion.record.rounds import Record, Round, fold
from companion.referee import commands
from companion.referee.calls import UNSURE_CARDS
from companion.referee.commands import Command
from companion.referee.notices import Notice, notices
from companion.referee.referee import see, tap
from companion.scoring.laid import Memory
from companion.scoring.shown import Ending, Shown, count_shown
from companion.sight.look import Fault, Look
from companion.sight.seeing import Eyes
from companion.sight.survey import ADVICE
from companion.table.costs import COSTS, Costs
from companion.table.in_view import PileInView, piles_in_view
from companion.table.story import Kind, Move, Phase
from companion.table.tracker import Known, KnownPile, Tracker
from companion.table.turns import Turn
from companion.vision import Recogniser
from companion.vision.sources import Frame
from companion.words import Message, Words

HIDDEN, NO_ROW, MOVED = Message("trouble-hidden"), Message("trouble-no-row"), Message("trouble-moved")
# Put between two sources' clocks, so that the change is taken for an outage.
_BETWEEN_SOURCES_S = 5.0
# How long a fault lasts before the players are told; and a row that is hidden, or has never been seen.
_FAULT_S, _HIDDEN_S, _NO_ROW_S = 3.0, 8.0, 60.0
_MOVED_S = 10.0  # how long they are told that the seats must be learnt again


class Follower:
    """`look` does the slow work and touches nothing else, so one thread may run it while another calls the rest.

    `record` holds what is final, and is what is saved. `shown` also holds the moves that may still be read otherwise.
    A deal after the game has been won is a rematch: `on_rematch` is given the finished record and the new one.
    `clock` gives the date and time of a second of the source. Recorded looks need no `recogniser`.
    """

    def __init__(
        self,
        recogniser: Recogniser | None,
        record: Record,
        on_rematch: Callable[[Record, Record], None] = lambda finished, rematch: None,
        clock: Callable[[float], datetime] = lambda seconds: datetime.now(UTC),
        hindsight: bool = False,
        costs: Costs = COSTS,
    ) -> None:
        self._eyes, self._on_rematch, self._clock = recogniser and Eyes(recogniser), on_rematch, clock
        self._clock_ahead_s, self._looked_at = 0.0, -math.inf
        self.time = self._stirred_at = self._seen_since = 0.0
        self.record, self._tracker = record, Tracker(_known(record), costs, hindsight)
        self._open: list[tuple[Move, Record]] = []  # each with the record as it would be after it
        self._played_at, self._refills = 0.0, list[float]()
        self.read_again()

    @property
    def shown(self) -> Record:
        return self._open[-1][1] if self._open else self.record

    @property
    def still_s(self) -> float:
        """For how long the camera has seen nothing happen."""
        return self.time - self._stirred_at

    @property
    def notices(self) -> list[Notice]:
        return notices(self.shown, self.still_s)

    @property
    def piles(self) -> tuple[PileInView, ...]:
        return piles_in_view(self._tracker.best, self._tracker.in_view, self._look.view) if self._look else ()

    @property
    def following(self) -> bool:
        """Whether the camera knows the row."""
        return self._look is not None and self._tracker.best.phase is not Phase.DEALING and not self.trouble

    @property
    def trouble(self) -> Words | None:
        """Why the table has not been followed for a while. A bare table between two rounds is none."""
        if self._look is None:
            return None
        if (fault := self._look.fault) and (self._was_blind or self.time - self._clear_at >= _FAULT_S):
            return ADVICE[fault] if self.time - self._clear_at >= _FAULT_S or fault is Fault.HURRIED else None
        if self.time - self._moved_at < _MOVED_S:
            return MOVED
        if self._tracker.best.phase is Phase.PLAY:
            return HIDDEN if self.time - self._row_seen_at >= (_FAULT_S if self._was_blind else _HIDDEN_S) else None
        return NO_ROW if not self.record.rounds and self.time - self._row_seen_at >= _NO_ROW_S else None

    @property
    def why_blind(self) -> Words:
        """What is wrong with a source that has shown no row, without waiting for it to last."""
        return ADVICE[self._look.fault] if self._look and self._look.fault else NO_ROW

    def read_again(self) -> None:
        """After a pause, a restart, a change of source or the players' asking: find the record's row on the table."""
        self._settle()
        self._tracker.go_on_from(_known(self.record))
        self._tracker.lose_sight()
        self._memory, self._was_blind, self._moved_at = Memory(), False, -math.inf
        self._look: Look | None = None
        self._swept_at: float | None = None
        self._counted: Shown | None = None
        self._turn_at_end = Turn()

    def see(self, frame: Frame) -> None:
        self.take(self.look(frame))

    def look(self, frame: Frame) -> Look | None:
        """None for a frame that is skipped."""
        assert self._eyes
        if frame.time + self._clock_ahead_s < self._looked_at:  # another source, whose clock has started anew
            self._clock_ahead_s = self._looked_at + _BETWEEN_SOURCES_S - frame.time
        self._looked_at = frame.time + self._clock_ahead_s
        look = self._eyes.look(replace(frame, time=self._looked_at))
        return amended(look, damaged=True) if look and frame.lost_s else look

    def take(self, look: Look | None) -> bool:
        """False if nothing can have changed."""
        if look is None:
            return False
        if self._look is None:
            self._stirred_at = self._clear_at = self._row_seen_at = self._seen_since = look.time
        before, self._look, self.time = self._look, look, look.time
        if before and before.view.number != look.view.number:  # no place or side is as it was
            self._memory, self._seen_since = Memory(), look.time
            self._moved_at = look.time if self._tracker.seating.sides else -math.inf
        self._clear_at = self._clear_at if look.fault else look.time
        # Cards do not all go at once with no hand near: the camera has been covered, or turned away.
        vanished = not (look.cards or look.backs) and self._tracker.best.phase is Phase.PLAY
        vanished &= self._was_blind or bool(before and len(before.cards) > 1 and not before.arms)
        if vanished or look.fault in (Fault.ADRIFT, Fault.HURRIED, Fault.GREY) or (look.fault and not look.cards):
            self._was_blind, self._stirred_at = True, look.time
            return True
        look, self._was_blind = amended(look, cut=True) if self._was_blind else look, False
        self._memory.see(look)
        self._row_seen_at = look.time if look.cut else self._row_seen_at
        final = self._tracker.see(look)
        if final is None:
            return False
        story = self._tracker.best
        if (not story.piles and story.phase is Phase.PLAY) or any(pile.is_seen(look.time) for pile in story.piles):
            self._row_seen_at = look.time
        self._book(final)
        self._show(self._tracker.open_moves)
        self._count()
        return True

    def finish(self) -> None:
        """The source has ended, so the best story stands."""
        self._book(self._tracker.finish())
        self._open = []
        self._count(over_at=self.time)

    def tap(self, *said: Command, keep: Callable[[Record], None] = lambda record: None) -> None:
        """The players' word, on the table as it is shown. If it does not fit, or `keep` raises, nothing changes."""
        before = self.shown
        after = tap(before, *said)
        keep(after)
        piles = {pile.number: pile for pile in self.piles}
        self._settle()
        self.record, self._stirred_at = after, self.time
        if before.table.players != after.table.players or any(
            isinstance(command, commands.GiveTurn | commands.Credit) for command in said
        ):
            self._tracker.forget_sides()
        if (known := _known(after)) != _known(before):
            self._tracker.go_on_from(known)
        for command in said:
            if isinstance(command, commands.MarkDiscards) and command.pile in piles:
                self._tracker.mark_discards(piles[command.pile].lying)

    def say(self, *said: Command) -> None:
        """As if the camera had seen it, for good."""
        self._settle()
        for command in said:
            if isinstance(command, commands.Deal):
                self._begin_rematch(self.time)
            self.record = self._after(self.record, [command], self.time)
        self._tracker.go_on_from(_known(self.record))

    def _settle(self) -> None:
        self._book(self._tracker.settle(len(self._open)))

    def _book(self, final: Sequence[Move]) -> None:
        for move in final:
            if move.kind is Kind.DEAL:
                self._count(over_at=move.time)
                self._counted, self._turn_at_end = None, Turn()
                self._begin_rematch(move.time)
            if self._open and self._open[0][0] == move:
                self.record = self._open.pop(0)[1]
            else:
                self.record, self._open = self._after(self.record, _commands(move, self.record), move.time), []
            if move.kind in (Kind.PLAY, Kind.PLACE):
                self._played_at, self._refills = move.time, []
            if move.kind is Kind.REFILL:
                self._refills.append(move.time)
            if move.kind is Kind.END:
                self._turn_at_end, self._played_at = self._tracker.best.turn, min(self._played_at, move.time - 1)
            if move.kind is Kind.PLAY_ON and self._counted:
                self._counted = Shown(None, {})
            if move.kind in (Kind.SWEEP, Kind.DEAL, Kind.PLAY_ON):
                self._swept_at = move.time if move.kind is Kind.SWEEP else None

    def _show(self, moves: Sequence[Move]) -> None:
        """The end of a round is shown only once it is sure, since every screen changes with it. So is a rematch."""
        waits = (Kind.END, Kind.DEAL) if self.record.sheet.over else (Kind.END,)
        moves = moves[: next((n for n, move in enumerate(moves) if move.kind in waits), len(moves))]
        same = 0
        while same < min(len(moves), len(self._open)) and moves[same] == self._open[same][0]:
            same += 1
        del self._open[same:]
        for move in moves[same:]:
            self._open.append((move, self._after(self.shown, _commands(move, self.shown), move.time)))
            self._stirred_at = max(self._stirred_at, move.time)

    def _after(self, record: Record, seen: Iterable[Command], time: float) -> Record:
        seen = [command for command in seen if not record.sheet.over or isinstance(command, commands.ShowHands)]
        return see(record, seen, self._clock(time), time)

    def _count(self, over_at: float | None = None) -> None:
        """Shown hands are counted until the next deal or the source's end. A count from before a restart stands."""
        played, seating = self.record.rounds[-1] if self.record.rounds else None, self._tracker.seating
        if played is None or not played.ended or not seating.players or seating.players != len(played.players):
            return
        if self._counted.is_final if self._counted else played.score or (played.count and played.count.shown):
            return
        players, mover = played.players, _last_mover(played) if played.ended.winner is None else played.ended.winner
        ending = Ending(
            last_move_at=max(self._played_at, self._seen_since),
            mover=players.index(mover) if mover in players else None,
            sizes=_fewest_held(played, self._turn_at_end, mover),
            owed=[played.table.owed.get(one, 0) for one in players],
            seating=seating, refills=self._refills, swept_at=self._swept_at or over_at, is_over=over_at is not None,
        )  # fmt: skip
        before, shown = self._counted, count_shown(self._memory, ending)
        self._counted = shown or before
        if shown is None or (before and before.gist == shown.gist):
            return

        def player(seat: int | None) -> int | None:
            return None if seat is None else players[seat]

        hands = {player(seat): cards for seat, cards in shown.hands.items()}
        snag = shown.snag and replace(shown.snag, player=player(shown.snag.player))
        said = commands.ShowHands(player(shown.winner), hands, snag)
        self.record, self._open = self._after(self.record, [said], self.time), []

    def _begin_rematch(self, time: float) -> None:
        """At a deal, if the game has been won."""
        sheet, dealer = self.record.sheet, self.record.round.dealer
        if not sheet.over or sheet.ended_early:
            return
        chairs = tuple(Chair(seat.name, None, seat.playing, seat.player == dealer) for seat in sheet.seats)
        rematch = tap(fold(), commands.SeatPlayers(chairs, sheet.rules), at=self._clock(time))
        self._on_rematch(self.record, rematch)
        self.record, self._open = rematch, []


def _commands(move: Move, record: Record) -> Iterator[Command]:
    """A move in the referee's words."""
    players, pile = record.table.players, next(iter(move.piles), 0)
    player = None if move.player is None else players[move.player]
    match move.kind:
        case Kind.DEAL:
            yield commands.Deal(None if record.rounds and record.rounds[-1].score else player)
        case Kind.FOUND if record.round.ended:
            yield commands.Deal()
        case Kind.PLAY_ON:
            yield commands.PlayOn()
        case Kind.REREAD if move.cards[0]:
            yield commands.NameRowCard(pile, move.cards[0])
        case Kind.PLAY:
            yield commands.Play(pile, move.cards, player, _doubt(move) if move.doubted else None, move.closed)
        case Kind.TAKE_BACK:
            plays = record.table.row[pile].plays if pile in record.table.row else ()
            yield from [commands.TakeBack(pile)] * max(1, sum(len(one.ruling.cards) > len(move.cards) for one in plays))
        case Kind.CLEAR:
            yield commands.Clear(pile, move.doubted)
        case Kind.REFILL:
            yield commands.Refill(move.cards[0], pile, move.place)
        case Kind.PLACE:
            yield commands.Place(move.cards[0], player, pile, move.place, move.doubted)
        case Kind.DRAW:
            yield commands.Draw(player, move.owed)
        case Kind.END:
            yield commands.EndRound(player if player is not None and record.table.hands.get(player) == 0 else None)
    if move.kind in (Kind.DEAL, Kind.FOUND, Kind.ROW, Kind.PLAY_ON):
        yield commands.SetRow(move.cards, move.piles)
    if move.kind is Kind.FOUND:
        yield from (commands.SetHand(player, None) for player in players)


def _doubt(play: Move) -> Doubt:
    if play.unsure is not None:
        return UNSURE_CARDS[play.unsure]
    if len(play.cards) == 1 and (play.closed or not play.foul):
        return Doubt.HIDDEN if play.lying[-1].alone is False else Doubt.FINISHED_UNSEEN
    return Doubt.NOT_PLAYED


def _fewest_held(played: Round, turn: Turn, mover: int | None) -> tuple[int | None, ...]:
    """By seat. The record and the story both err by draws that were never made, above all after the last move."""
    moves = [one for one in played.moves if isinstance(one.act, entries.Played | entries.Placed)]
    told = [None if size is None else size + owed for size, owed in zip(turn.hands, turn.owed, strict=True)]
    accounts = [
        played.table.hands,
        *(one.after.hands for one in moves[-1:]),
        dict(zip(played.players, told, strict=False)),
    ]
    sizes = {player: [account.get(player) for account in accounts] for player in played.players}
    # Play would have ended with anybody else's empty hand, so that was miscounted.
    return tuple(
        min((size for size in some if size or (size == 0 and mover in (player, None))), default=None)
        for player, some in sizes.items()
    )


def _last_mover(played: Round) -> int | None:
    acts = reversed(played.acts.values())
    return next((act.player for act in acts if isinstance(act, entries.Played | entries.Placed)), None)


def _known(record: Record) -> Known:
    """A round that has been scored still lies on the table until the next is dealt."""
    begun = record.round in record.rounds or not record.rounds
    played = record.round if begun else record.rounds[-1]
    table, players, ended = played.table, record.table.players, not begun or played.ended is not None

    def seat(player: int | None) -> int | None:
        return players.index(player) if player in players else None

    row = {}
    for number, pile in table.row.items():
        seen = ((pile.play and pile.play.seen) or ())[: len(pile.played)]
        read = (pile.seen, *seen, *pile.played[len(seen) :])
        row[number] = KnownPile(
            (pile.card, *pile.played), read, seat(pile.play.player if pile.play else None), pile.extra
        )
    last = (played.winner if begun else record.round.dealer) if ended else _last_mover(played)
    sizes, owed = [table.hands.get(player) for player in players], [table.owed.get(player, 0) for player in players]
    turn = Turn(
        seat(table.player), tuple(size and size - count for size, count in zip(sizes, owed, strict=True)), tuple(owed),
        table.drawn, int(table.matched), table.placed, table.bonus_cards, table.matched and not table.so_far.uncleared,
        seat(last), table.turns_without_match,
    )  # fmt: skip
    acts = [act for one in record.rounds for act in (*one.acts.values(), *one.struck.values())]
    numbers = [number for act in acts for number in getattr(act, "piles", [getattr(act, "pile", 0)])]
    return Known(record.sheet.rules, turn, row, ended, max([0, *numbers]))
