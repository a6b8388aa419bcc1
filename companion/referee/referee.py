"""Turn what the tracker saw, and what the players say, into the log and into notices. It needs no picture."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from companion.game.cards import Card
from companion.referee import events, questions, taps, undo
from companion.referee.board import NoticeBoard
from companion.referee.calls import Status, call_pile
from companion.referee.checks import check_word
from companion.referee.events import Event
from companion.referee.log import Log
from companion.referee.notices import Notice, Ruling
from companion.referee.plays import Plays
from companion.referee.state import TableState
from companion.referee.tapped import TappedMoves
from companion.referee.turns import Turns
from companion.table import happenings as saw
from companion.words import Message

Word = Event | taps.Tap

# A hand of two cards may have been counted as this many.
_MISCOUNTED_AS = 5
_NOT_UNDONE = (
    events.TableSet, events.RoundStarted, events.RoundEnded, events.RowRead, events.Paused, events.Resumed,
    events.Undone,
)  # fmt: skip


class Referee:
    """`on_event` is given each new entry of the log, and `on_call` each notice and each ruling."""

    def __init__(
        self,
        log: Iterable[Event] = (),
        on_event: Callable[[Event], None] | None = None,
        on_call: Callable[[Notice | Ruling], None] | None = None,
    ) -> None:
        self._log = Log(log, on_event)
        self._board = NoticeBoard(on_call)
        self._turns = Turns(self._log)
        self._plays = Plays(self._log, self._board, self._turns)
        self._tapped = TappedMoves(self._log, self._board, self._plays)
        # The players have said who deals, and no card has been played since.
        marks = (e for e in reversed(self._log.standing) if isinstance(e, events.RoundStarted | events.Played))
        last = next(marks, None)
        self._announced = last if isinstance(last, events.RoundStarted) and last.by_hand else None
        # What has been seen since the round was taken to be over, in case it is not.
        self._set_aside: list[saw.Happening] = []

    @property
    def state(self) -> TableState:
        return self._log.state

    @property
    def log(self) -> Sequence[Event]:
        return self._log.all

    @property
    def notices(self) -> list[Notice]:
        return self._board.notices

    @property
    def rulings(self) -> deque[Ruling]:
        return self._board.rulings

    @property
    def undoable(self) -> list[Event]:
        return self._log.undoable

    @property
    def undo(self) -> Message | None:
        """What an undo would take back."""
        return undo.describe(self.undoable, self.state)

    @property
    def row_as_read(self) -> dict[int, tuple[Card | None, ...]]:
        """Each pile from the bottom up, as the camera would read it again: without the players' corrections."""
        return {
            number: (pile.read_as, *(pile.as_read(pile.played) or self._plays.undone_on(number)))
            for number, pile in self.state.row.items()
        }

    def see(self, happenings: Sequence[saw.Happening], time: float) -> None:
        self._log.time = self._board.time = time
        for happening in happenings:
            self._handle(happening)
        self._plays.tick()
        self._board.tick(self.state, active=bool(happenings))

    def lose_sight(self) -> None:
        self._plays.lose_sight()

    def finish(self) -> None:
        """No more cards will come, so every play is final. A pair that was never finished gets no verdict."""
        for number, pile in self.state.row.items():
            if pile.play and pile.play.status is not Status.WAITING:
                self._board.settle(number)

    def tell(self, word: Word) -> None:
        """The players' word. One that does not fit the table raises `InputError` and changes nothing."""
        check_word(word, self.state, bool(self.undoable))
        with self._log.by_hand(undoable=not isinstance(word, _NOT_UNDONE)):
            if isinstance(word, Event):
                self._told(word)
            elif isinstance(word, taps.Dismiss):
                self._board.dismiss(word.notice)
            elif isinstance(word, taps.AsSeen):
                self._plays.confirm(word.pile)
            else:
                self._announced = None
                self._tapped.make(word)

    def _told(self, event: Event) -> None:
        state, struck = self.state, self.undoable
        was_over, was_on_turn, rules = state.between_rounds, state.player, state.rules
        if isinstance(event, events.RowRead) and not event.piles:
            # Reading the table again changes nothing by itself, but says that the round goes on.
            if was_over:
                self._play_on()
            return
        if isinstance(event, events.DiscardsMarked):
            event = self._with_top_card(event)
        if isinstance(event, events.TableSet) and state.seats_after(event) != list(range(len(state.players))):
            self._log.add(event)
            self._turns.reseat()
        else:
            self._log.add(event)
        match event:
            case events.TableSet() if event.rules != rules:
                for number in [number for number, pile in state.row.items() if not pile.allowed]:
                    self._plays.rule_again(number)
            case events.RoundStarted():
                self._announced = event
                if was_over and state.row:
                    self._log.add(events.RowRead())
            case events.RoundEnded():
                self.finish()
                self._board.clear()
            case events.CardCorrected():
                self._plays.correct(event)
            case events.PlayAllowed(pile=number):
                self._board.withdraw(number, strike=False)
                self._board.notices = [
                    notice for notice in self.notices if notice.pile is not None or not notice.repeats_ruling
                ]
            case events.DiscardsMarked(pile=number):
                self._board.unask(number)
                self._board.withdraw(number, strike=True)
            case events.TurnPassed(player=player) if was_on_turn is not None and player is not None:
                self._turns.told(was_on_turn, player)
            case events.Undone():
                self._plays.undone(struck)

    def _handle(self, happening: saw.Happening) -> None:
        state = self.state
        match happening:
            case saw.RowSeen():
                self._row_seen(happening)
            case saw.Swept() if not state.is_stalled:
                self._end_round()
                self._set_aside = []
            case _ if state.between_rounds:
                self._set_aside.append(happening)
                if isinstance(happening, saw.PileChanged) and self._is_plain_match(happening):
                    self._resume()
            case saw.PileChanged(pile=number) if number in state.row:
                self._announced = self._announced if happening.revised else None
                self._plays.changed(happening)
            case saw.PileGone(pile=number) if number in state.row:
                self._plays.gone(happening)
                self._log.add(events.Cleared(pile=number))
            case saw.PileBack(pile=number, place=place):
                self._board.unask(number)
                self._log.add(events.Restored(pile=number, place=place))
            case saw.RowOrdered(piles=piles) if set(piles) == set(state.row) and piles != tuple(state.row):
                self._log.add(events.RowRead(piles=piles, cards=tuple(state.row[pile].card for pile in piles)))
            case saw.PileAdded() | saw.CardsShown() if state.hand_size == 0 and not self._is_refill(happening):
                self._end_round()
                self._set_aside = [happening]
            case saw.CardsShown():
                self._plays.shown_at = self._log.time
            case saw.PileAdded():
                self._pile_added(happening)
            case saw.PileIsDiscards(pile=number):
                self._board.unask(number)
                self._board.withdraw(number, strike=True)
                self._log.add(self._with_top_card(events.DiscardsMarked(pile=number)))
            case saw.StockVisited() if not state.expects_refill:
                self._turns.stock_visited(happening.side)

    def _with_top_card(self, marked: events.DiscardsMarked) -> events.DiscardsMarked:
        return replace(marked, top=marked.top or self.row_as_read.get(marked.pile, [None])[-1])

    def _row_seen(self, seen: saw.RowSeen) -> None:
        if seen.dealt and not (self.state.is_stalled and not self.state.between_rounds):
            dealer = self._announced.dealer if self._announced else self._turns.dealer(seen.side)
            self._log.add(events.RoundStarted(dealer=dealer))
            self._turns.dealt(dealer, seen.side, seen.stock_in_view)
        self._set_aside, self._plays.shown_at = [], -math.inf
        self._log.add(events.RowRead(piles=tuple(seen.piles), cards=tuple(face.card for face in seen.piles.values())))

    def _end_round(self) -> None:
        self.finish()
        self._board.clear()
        if not self.state.between_rounds and self._announced is None:
            self._log.add(events.RoundEnded(winner=self.state.player if self.state.hand_size == 0 else None))

    def _is_plain_match(self, seen: saw.PileChanged) -> bool:
        target, *cards = (face.card for face in seen.faces)
        legal = bool(cards) and call_pile(target, cards, self.state.rules).status is Status.LEGAL
        return (
            legal
            and not seen.revised
            and not seen.unclear
            and seen.pile
            in self.state.row
            | {happening.pile: None for happening in self._set_aside if isinstance(happening, saw.PileAdded)}
        )

    def _resume(self) -> None:
        """The round was taken to be over on the strength of a count, and play shows that it is not."""
        state = self.state
        if state.player is not None and state.hand_size == 0:
            self._log.add(events.HandSizeSet(player=state.player, size=1))
        set_aside, self._set_aside = self._set_aside, []
        self._play_on()
        for happening in set_aside:
            if not isinstance(happening, saw.CardsShown):
                self._handle(happening)

    def _play_on(self) -> None:
        row = self.state.row
        self._log.add(events.RowRead(piles=tuple(row), cards=tuple(pile.card for pile in row.values())))

    def _is_refill(self, happening: saw.Happening) -> bool:
        return isinstance(happening, saw.PileAdded) and self.state.refills_due > 0

    def _pile_added(self, added: saw.PileAdded) -> None:
        state, card = self.state, added.face.card
        if state.expects_refill:
            self._log.add(events.CardAdded(pile=added.pile, card=card, from_hand=False, player=None, place=added.place))
            if state.player is not None and state.hand_size == 0:  # nobody refills once a player is out
                self._log.add(events.HandSizeSet(player=state.player, size=1))
            return
        may_have_drawn = self._turns.visits_since_play > 0
        player = self._turns.actor(added.sides, placing=True)
        if player is None:
            earned = True  # with no players named, turns are not followed
        elif state.rules.has_two_card_rule:
            # Draws are inferred, so a count that is a little out is more likely wrong than the player.
            earned = state.hand_size is None or (state.hand_size <= _MISCOUNTED_AS and not state.placed)
        else:
            first_move = not state.matched and not state.placed
            if first_move and not state.drawn and not added.after_gap:
                self._log.add(events.Drew(player=player))  # the camera may have missed it, or cannot see the stock
            earned = state.placements_due > 0 or (first_move and may_have_drawn)
        self._log.add(events.CardAdded(pile=added.pile, card=card, from_hand=True, player=player, place=added.place))
        if state.rules.has_two_card_rule and player is not None and earned and state.hand_size != 1:
            self._log.add(events.HandSizeSet(player=player, size=1))
        if not earned and not added.after_gap:
            self._board.ask_later(questions.was_it_due(added.pile, card, state), added.pile)
