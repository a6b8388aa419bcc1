"""Turn what the tracker saw, and what the players say, into the log and into notices."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.game.cards import Card
from companion.referee import events
from companion.referee.board import NoticeBoard
from companion.referee.calls import Status, call_pile
from companion.referee.checks import check_word
from companion.referee.events import Event, Played
from companion.referee.notices import Notice, Ruling, Tone
from companion.referee.state import TableState, fold, standing, undo_target
from companion.referee.turns import Turns
from companion.table import happenings as saw
from companion.table.memory import Kind, Pile
from companion.table.tracker import Tracker
from companion.vision import Recogniser, SeenCard
from companion.vision.sources import Frame

_SPREAD = "Is a card hidden in this pile? Please spread its cards a little."


class Referee:
    """`on_event` is given each new entry of the log, and `on_call` each notice and each ruling."""

    def __init__(
        self,
        recogniser: Recogniser,
        log: Iterable[Event] = (),
        on_event: Callable[[Event], None] | None = None,
        on_call: Callable[[Notice | Ruling], None] | None = None,
    ) -> None:
        self._recogniser, self._on_event = recogniser, on_event
        self._log = list(log)
        self.state: TableState = fold(self._log)
        self._board = NoticeBoard(on_call)
        self._turns = Turns(len(self.state.players), self._record)
        self._tracker = Tracker(recogniser, max(self.state.row, default=0) + 1)
        self._corrections: dict[tuple[int, int], Card] = {}
        self._frame: Frame | None = None
        self._time = 0.0
        self._strays = 0
        self._announced: events.RoundStarted | None = None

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
        return undo_target(standing(self._log)) is not None

    def see(self, frame: Frame) -> None:
        self._frame, self._time = frame, frame.time
        happenings = self._tracker.see(frame)
        for happening in happenings:
            self._handle(happening)
        self._board.tick(frame.time, self.state, active=bool(happenings))

    def finish(self) -> None:
        """The source has ended, so every play is final. A pair that was never finished is not held against anyone."""
        for pile in self.state.row:
            self._board.settle(pile)

    def new_source(self) -> None:
        """The next frames are another view of the same game."""
        self._tracker = Tracker(self._recogniser, self._tracker.layout.next_number)
        self._board.restart_clock()
        if self.state.between_rounds:
            self._tracker.layout.forget(until_dealt=True)

    def tell(self, event: Event) -> None:
        """The players' word. One that does not fit the table raises `InputError` and changes nothing."""
        check_word(event, self.state, self.can_undo)
        event = replace(event, by_hand=True)
        layout, players, struck = self._tracker.layout, self.state.players, self._undo_target(event)
        was_between, last_player = self.state.between_rounds, self.state.player
        self._record(event)
        match event:
            case events.TableSet():
                if event.players != players:
                    self._turns = Turns(len(event.players), self._record)
                for number in [number for number, pile in self.state.row.items() if pile.play]:
                    self._call_again(number)
            case events.RoundStarted():
                self._announced = event
                if was_between and layout.piles:
                    layout.forget(until_dealt=True)
            case events.RoundEnded():
                self.finish()
                layout.forget(until_dealt=True)
            case events.RowRead():
                self._board.clear()
                layout.forget()
                self._tracker.look_again()
            case events.CardCorrected(pile=number, position=position, card=card):
                self._corrections[number, position] = card
                self._call_again(number)
            case events.PlayAllowed(pile=number):
                self._board.withdraw(number)
            case events.DiscardsMarked(pile=number):
                self._board.withdraw(number, strike=True)
                for pile in layout.piles:
                    pile.kind = (
                        Kind.DISCARDS
                        if pile.number == number
                        else Kind.LOOSE
                        if pile.kind is Kind.DISCARDS
                        else pile.kind
                    )
            case events.TurnPassed(player=player) if last_player is not None:
                self._turns.told(last_player, player)
            case events.Undone():
                self._after_undo(struck)

    def _undo_target(self, event: Event) -> Event | None:
        kept = standing(self._log) if isinstance(event, events.Undone) else []
        place = undo_target(kept)
        return None if place is None else kept[place]

    def _after_undo(self, struck: Event | None) -> None:
        self._corrections = {
            (event.pile, event.position): event.card
            for event in standing(self._log)
            if isinstance(event, events.CardCorrected) and event.pile in self.state.row
        }
        if isinstance(struck, Played) and struck.pile in self.state.row:
            self._board.withdraw(struck.pile, strike=True)
            row_pile = self.state.row[struck.pile]
            if pile := self._tracker.layout.pile(struck.pile):
                del pile.cards[1 + len(row_pile.played) :]
            if row_pile.play:
                self._board.rule(row_pile.card, row_pile.play, self._frame, pile, announce=False)

    def _record(self, event: Event) -> None:
        event = replace(event, time=self._time)
        self._log.append(event)
        if isinstance(event, events.Undone):
            self.state = fold(self._log)
        else:
            self.state.apply(event)
        if self._on_event:
            self._on_event(event)

    def _handle(self, happening: saw.Happening) -> None:
        state, side = self.state, happening.reach.side
        match happening:
            case saw.RowSeen():
                self._row_seen(happening)
            case saw.Swept():
                self._end_round()
            case saw.PileChanged() if happening.pile in state.row:
                self._pile_changed(happening)
            case saw.PileGone() if happening.pile in state.row:
                self._pile_gone(happening)
            case _ if state.between_rounds:
                pass
            case saw.PileAdded():
                self._pile_added(happening)
            case saw.PileIsDiscards(pile=number):
                self._board.withdraw(number, strike=True)
                self._record(events.DiscardsMarked(pile=number))
            case saw.CardsShown() if state.hand_size == 0:
                self._end_round()
            case saw.StockVisited() if not state.refills_due:
                self._turns.stock_visited(state, side)

    def _row_seen(self, seen: saw.RowSeen) -> None:
        if seen.dealt:
            dealer = self._announced.dealer if self._announced else self.state.winner
            if self._announced is None and (seat := self._turns.seats.known(seen.reach.side)) is not None:
                dealer = seat if dealer is None else dealer
            self._record(events.RoundStarted(dealer=dealer))
        self._corrections, self._strays = {}, 0
        self._record(events.RowRead(piles=tuple(seen.piles), cards=tuple(card.card for card in seen.piles.values())))

    def _end_round(self) -> None:
        self.finish()
        self._board.clear()
        if not self.state.between_rounds and self._announced is None:
            self._record(events.RoundEnded(winner=self.state.player if self.state.hand_size == 0 else None))

    def _pile_added(self, added: saw.PileAdded) -> None:
        state = self.state
        if state.refills_due:
            self._record(events.CardAdded(pile=added.pile, card=added.card.card, from_hand=False, player=None))
            return
        if state.hand_size == 0:
            self._end_round()
            return
        player = self._turns.actor(state, added.reach.side, placing=True)
        earned = state.placements_due or (state.rules.name == "house" and state.hand_size is None)
        self._strays = 0 if earned else self._strays + 1
        self._record(events.CardAdded(pile=added.pile, card=added.card.card, from_hand=True, player=player))
        if self._strays >= 3:
            self._end_round()
        elif not earned:
            self._board.unearned_placement(state)

    def _pile_changed(self, changed: saw.PileChanged) -> None:
        state, number = self.state, changed.pile
        pile = state.row[number]
        self._corrections = {
            key: card for key, card in self._corrections.items() if key[0] != number or key[1] < len(changed.cards)
        }
        cards = tuple(self._corrections.get((number, place), seen.card) for place, seen in enumerate(changed.cards))[1:]
        if state.between_rounds:
            # The round was taken to be over on the strength of a count. A plain match shows that it is not.
            if pile.play or not cards or call_pile(pile.card, cards, state.rules).status is not Status.LEGAL:
                return
            layout = self._tracker.layout
            self._record(
                events.RowRead(
                    piles=tuple(pile.number for pile in layout.row),
                    cards=tuple(pile.cards[0].card for pile in layout.row),
                )
            )
            pile = state.row[number]
        self._announced, self._strays = None, 0
        if cards[: len(pile.played)] != pile.played:
            self._board.settle(number)
        if not cards:
            if pile.play:
                self._board.withdraw(number)
                self._record(
                    Played(pile=number, cards=(), status=Status.LEGAL, reason="Taken back.", player=pile.play.player)
                )
            return
        for other in [other for other in state.row if other != number]:
            self._close(other)
        if pile.play is None:
            player = self._new_player(changed)
        elif pile.play.status is Status.WAITING or self._turns.seats.known(changed.reach.side) is None:
            player = pile.play.player
        else:
            player = self._turns.actor(state, changed.reach.side)
        self._rule(number, cards, player, self._doubt(changed.cards, number, changed.unclear))

    def _new_player(self, changed: saw.PileChanged) -> int | None:
        state = self.state
        before, fresh = state.player, changed.pile in state.fresh_piles
        self._board.before_play(state, self._turns.seats.known(changed.reach.side))
        player = self._turns.actor(state, changed.reach.side)
        if state.rules.name == "mattel" and fresh and player is not None and player == before:
            if self._turns.seats.known(changed.reach.side) == player:
                text = (
                    "Is it still the same turn? A card that came into the row in this turn waits for the next player."
                )
                self._board.post(Tone.QUESTION, text)
        return player

    def _pile_gone(self, gone: saw.PileGone) -> None:
        state, number = self.state, gone.pile
        pile = state.row[number]
        if not state.between_rounds:
            twinned = (*pile.played, gone.twin.card) if gone.twin else ()
            unfinished = pile.play is None or pile.play.status is Status.WAITING
            if unfinished and twinned and call_pile(pile.card, twinned, state.rules).status is Status.LEGAL:
                self._rule(
                    number, twinned, pile.play.player if pile.play else self._turns.actor(state, gone.reach.side), None
                )
            elif pile.play is None and state.hand_size != 0:
                self._board.cleared_unseen(pile.card)
            self._close(number)
        self._board.withdraw(number)
        self._record(events.Cleared(pile=number))

    def _close(self, number: int) -> None:
        """Play has moved on from this pile, so half a pair on it is now a wrong number."""
        row_pile, pile = self.state.row[number], self._tracker.layout.pile(number)
        if row_pile.play and row_pile.play.status is Status.WAITING and not row_pile.allowed:
            doubt = self._board.doubts.get(number) or (_SPREAD if pile and pile.handled else None)
            self._rule(number, row_pile.played, row_pile.play.player, doubt, final=True)
        self._board.settle(number)

    def _call_again(self, number: int) -> None:
        if play := self.state.row[number].play:
            cards = tuple(self._corrections.get((number, place), card) for place, card in enumerate(play.cards, 1))
            pile = self._tracker.layout.pile(number)
            doubt = self._doubt(pile.cards, number, unclear=False) if pile else None
            self._rule(number, cards, play.player, doubt, by_hand=True)

    def _rule(
        self, number: int, cards: tuple[Card | None, ...], player: int | None, doubt: str | None,
        final: bool = False, by_hand: bool = False,
    ) -> None:  # fmt: skip
        target = self.state.row[number].card
        call = call_pile(target, cards, self.state.rules, doubt, final)
        play = Played(
            pile=number, cards=cards, status=call.status, reason=call.reason, player=player, bonus=call.bonus,
            other_rules_allow=call.other_rules_allow, by_hand=by_hand, time=self._time,
        )  # fmt: skip
        self._record(play)
        self._board.doubts[number] = doubt
        self._board.rule(target, play, self._frame, self._tracker.layout.pile(number))

    def _doubt(self, cards: Iterable[SeenCard], number: int, unclear: bool) -> str | None:
        for place, seen in enumerate(cards):
            if seen.card and not seen.sure and (number, place) not in self._corrections:
                return f"Is that a {seen.card.name}? If so, this is no match. If not, tap the card to correct it."
        if self.state.hand_size == 0 and not self.state.row[number].play:
            return "Is the round over? If not, these cards do not match."
        return _SPREAD if unclear else None
