"""Turn what the tracker saw, and what the players say, into the log and into notices."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.referee import events
from companion.referee.board import NoticeBoard
from companion.referee.calls import Status, call_pile
from companion.referee.checks import check_word
from companion.referee.events import Event
from companion.referee.log import Log
from companion.referee.notices import Notice, Ruling
from companion.referee.plays import Plays
from companion.referee.state import TableState
from companion.referee.turns import Turns
from companion.table import happenings as saw
from companion.table.memory import Pile
from companion.table.tracker import Tracker
from companion.vision import Recogniser
from companion.vision.sources import Frame

# So many cards added to the row with no reason are hands being laid out for scoring.
_LAID_OUT = 3


class Referee:
    """`on_event` is given each new entry of the log, and `on_call` each notice and each ruling."""

    def __init__(
        self,
        recogniser: Recogniser,
        log: Iterable[Event] = (),
        on_event: Callable[[Event], None] | None = None,
        on_call: Callable[[Notice | Ruling], None] | None = None,
    ) -> None:
        self._log = Log(log, on_event)
        self._board = NoticeBoard(on_call)
        self._turns = Turns(self._log)
        numbers = [event.pile for event in self._log.standing if isinstance(event, events.CardAdded)]
        self._tracker = Tracker(recogniser, max([0, *numbers, *self.state.row]) + 1)
        self._plays = Plays(self._log, self._board, self._turns, self._tracker)
        self._unearned = 0
        self._announced: events.RoundStarted | None = None

    @property
    def state(self) -> TableState:
        return self._log.state

    @property
    def notices(self) -> list[Notice]:
        return self._board.notices

    @property
    def rulings(self) -> deque[Ruling]:
        return self._board.rulings

    @property
    def piles(self) -> list[Pile]:
        return self._tracker.layout.piles

    @property
    def can_undo(self) -> bool:
        return self._log.undo_target is not None

    def see(self, frame: Frame) -> None:
        self._log.time = self._board.time = frame.time
        happenings = self._tracker.see(frame)
        for happening in happenings:
            self._handle(happening)
        if happenings and self.state.between_rounds and self._tracker.layout.following and not self._tracker.layout.row:
            self._tracker.layout.await_deal()
        self._board.tick(self.state, active=bool(happenings))

    def finish(self) -> None:
        """No more cards will come, so every play is final. A pair that was never finished is no foul."""
        for pile in self.state.row:
            self._board.settle(pile)

    def new_source(self) -> None:
        """The next frames are another view of the same game."""
        self._tracker.restart()
        self._board.clear()
        if self.state.between_rounds:
            self._tracker.layout.await_deal()

    def tell(self, event: Event) -> None:
        """The players' word. One that does not fit the table raises `InputError` and changes nothing."""
        check_word(event, self.state, self.can_undo)
        layout, before, struck = self._tracker.layout, replace(self.state), self._log.undo_target
        self._log.add(replace(event, by_hand=True))
        match event:
            case events.TableSet():
                if event.players != before.players:
                    self._turns.reseat()
                for number in self.state.row:
                    self._plays.rule_again(number)
            case events.RoundStarted():
                self._announced = event
                if before.between_rounds and layout.following:
                    layout.await_deal()
            case events.RoundEnded():
                self.finish()
                self._board.clear()
                layout.await_deal()
            case events.RowRead():
                self._board.clear()
                layout.forget()
                self._tracker.look_again()
            case events.CardCorrected():
                self._plays.correct(event)
            case events.PlayAllowed(pile=number):
                self._board.withdraw(number)
            case events.DiscardsMarked(pile=number):
                self._board.withdraw(number, strike=True)
                layout.mark_discards(number)
            case events.TurnPassed(player=player) if before.player is not None:
                self._turns.told(before.player, player)
            case events.Undone():
                self._plays.undone(struck)

    def _handle(self, happening: saw.Happening) -> None:
        state = self.state
        if state.between_rounds and isinstance(happening, saw.PileChanged):
            self._resume_on_plain_match(happening)
        match happening:
            case saw.RowSeen():
                self._row_seen(happening)
            case saw.Swept():
                self._end_round()
            case _ if state.between_rounds:
                pass
            case saw.PileChanged(pile=number) if number in state.row:
                self._announced, self._unearned = None, 0
                self._plays.changed(happening)
            case saw.PileGone(pile=number) if number in state.row:
                self._plays.gone(happening)
                self._log.add(events.Cleared(pile=number))
            case saw.PileAdded() | saw.CardsShown() if state.hand_size == 0 and not self._is_refill(happening):
                self._end_round()
            case saw.CardsShown() if state.hand_size == 1 and state.matched:
                self._end_round()
            case saw.PileAdded():
                self._pile_added(happening)
            case saw.PileIsDiscards(pile=number):
                self._board.withdraw(number, strike=True)
                self._log.add(events.DiscardsMarked(pile=number))
            case saw.StockVisited() if not state.expects_refill:
                self._turns.stock_visited(happening.reach.side)

    def _row_seen(self, seen: saw.RowSeen) -> None:
        if seen.dealt:
            dealer = self._announced.dealer if self._announced else self._turns.dealer(seen.reach.side)
            self._log.add(events.RoundStarted(dealer=dealer))
            self._turns.dealt(dealer, seen.reach.side)
        self._unearned = 0
        self._log.add(events.RowRead(piles=tuple(seen.piles), cards=tuple(card.card for card in seen.piles.values())))

    def _end_round(self) -> None:
        self.finish()
        self._board.clear()
        if not self.state.between_rounds and self._announced is None:
            self._log.add(events.RoundEnded(winner=self.state.player if self.state.hand_size == 0 else None))

    def _resume_on_plain_match(self, seen: saw.PileChanged) -> None:
        """The round was taken to be over on the strength of a count, and play shows that it is not."""
        target, *cards = (card.card for card in seen.cards)
        if cards and call_pile(target, cards, self.state.rules).status is Status.LEGAL:
            row = self._tracker.layout.row
            numbers, faces = tuple(pile.number for pile in row), tuple(pile.cards[0].card for pile in row)
            self._log.add(events.RowRead(piles=numbers, cards=faces))

    def _is_refill(self, happening: saw.Happening) -> bool:
        return isinstance(happening, saw.PileAdded) and self.state.refills_due > 0

    def _pile_added(self, added: saw.PileAdded) -> None:
        state = self.state
        if state.expects_refill:
            self._log.add(events.CardAdded(pile=added.pile, card=added.card.card, from_hand=False, player=None))
            return
        may_have_drawn = self._turns.visits_since_play > 0
        player = self._turns.actor(added.reach.side, placing=True)
        if player is None:
            earned = True  # with no players named, turns are not followed
        elif state.rules.name == "house":
            # Draws are inferred, so a count that is one out is more likely wrong than the player.
            earned = state.hand_size is None or (state.hand_size <= 3 and not state.placed)
        else:
            earned = state.placements_due > 0 or (may_have_drawn and not state.matched and not state.placed)
        self._unearned = 0 if earned else self._unearned + 1
        self._log.add(events.CardAdded(pile=added.pile, card=added.card.card, from_hand=True, player=player))
        if state.rules.name == "house" and player is not None and earned and state.hand_size != 1:
            self._log.add(events.HandSizeSet(player=player, size=1))
        if self._unearned >= _LAID_OUT:
            self._end_round()
        elif not earned:
            self._board.unearned_placement(state)
