"""One player asking the coach, turn after turn. What they have done in a turn is whatever the table believes."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.coach.advice import Suggestion
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.turn import Action, Draw, Pass, Turn
from companion.hints.coaching import advice_for, open_row, turn_at
from companion.hints.hand import Hand
from companion.hints.hand_notes import HandNotes
from companion.hints.remembering import Recollection, recollect
from companion.hints.shared_table import SharedTable, TableNow
from companion.hints.situation import Phase, Situation
from companion.hints.telling import Teller
from companion.referee import events
from companion.referee.log import standing
from companion.words import Message

LONGEST_ROW = 12


class HintRequest:
    """`seat` says where the player sits now: nowhere, if there is no game."""

    def __init__(self, table: SharedTable, seat: Callable[[], int | None]) -> None:
        self.hand = HandNotes(table, seat)
        self._table, self._seat, self._teller = table, seat, Teller(table)
        self._lock = threading.RLock()
        self._next_row: list[Card] = []
        self._begun_at: int | None = None
        self._ending: Suggestion | None = None
        self._last_told: tuple[object, Recollection] | None = None
        # What the player has said against or beyond the table. It lapses when the table moves on.
        self._own_row: list[Card] | None = None
        self._fewest: int | None = None
        self._drew = False
        self._turn_then: object = None
        self._row_then: object = None

    def situation(self) -> Situation:
        with self._lock:
            now = self._table.snapshot()
            self._let_lapse(now)
            hand, on_turn = self.hand.now(now), self._is_on_turn(now)
            turn = self._turn(now, hand)
            phase = self._phase(now, hand, turn)
            told = self._told(now)
            advice = (
                advice_for(turn, _with_fewest(told.opponents, self._fewest), told.shown)
                if phase is Phase.ADVICE
                else None
            )
            return Situation(
                phase=phase, hand=hand, row=turn.row, matched=turn.matched_piles, own_row=self._own_row is not None,
                next_row=tuple(self._next_row), watched=now.following, on_turn=on_turn, opponents=told.opponents,
                fewest=self._fewest, can_undo=self._teller.can_undo, turn=turn if advice else None, advice=advice,
                ending=self._ending if self._teller.can_undo else None,
            )  # fmt: skip

    def play(self, turn: Turn, actions: Sequence[Action]) -> None:
        """The player did this, in the turn that they were shown."""
        with self._lock:
            now, seat = self._table.snapshot(), self._seat()
            if self.situation().turn != turn:
                raise InputError(Message("hint-moved-on"))
            self._ending = None
            if not now.following:
                self._teller.play(seat, actions, turn_at(now.state, turn.hand)[1], len(turn.hand))
                if seat is None and self.hand.now().went_out:
                    self._teller.begin_turn(None, row=())  # with no game, nobody else ends the round
                self._end_if_over()
            elif seat is None:
                self._drew = Draw() in actions
                self.hand.expect(drawn=int(self._drew))
            elif Draw() in actions:
                self._table.tell(events.Drew(player=seat))
            else:
                self._table.tell(events.TurnPassed(player=(seat + 1) % len(now.state.players)))

    def name_refill(self, card: Card) -> None:
        with self._lock:
            if self.situation().phase is Phase.REFILL:
                self._teller.refill(self._seat(), card)
                self._end_if_over()

    def name_card(self, card: Card | None) -> None:
        """One that was drawn or could not be read. None says that there is no such card."""
        with self._lock:
            self.hand.name(card)
            self._end_if_over()

    def drew_already(self) -> None:
        """This turn's draw is in the hand that was given."""
        with self._lock:
            now, seat = self._table.snapshot(), self._seat()
            hand = self.hand.now(now)
            if not now.following:
                self._teller.draw(seat, hand.size - 1)
            elif seat is not None and self._is_on_turn(now):
                self._table.tell(events.Drew(player=seat))
            else:
                self._drew = True
            self.hand.note(hand)
            self._end_if_over()

    def end_turn(self) -> None:
        with self._lock:
            self._teller.end_turn()

    def undo(self) -> None:
        with self._lock:
            self._ending = None
            self._teller.undo()

    def tap_row(self, card: Card) -> None:
        """Add to the row with which the next turn will start."""
        self._next_row = _changed(self._next_row, None, card)

    def untap_row(self, place: int) -> None:
        self._next_row = _changed(self._next_row, place, None)

    def start_turn(self) -> None:
        """With the row that was tapped in, or else with the row as it was."""
        with self._lock:
            now = self._table.snapshot()
            self._teller.begin_turn(self._seat(), None if now.following else self._next_row or None)
            self._next_row, self._ending, self._begun_at = [], None, len(self._table.snapshot().log)

    def change_row(self, place: int | None, card: Card | None) -> None:
        """With no `place` the card is added, and with no `card` the one there is taken away."""
        with self._lock:
            situation = self.situation()
            row = _changed(situation.row, place, card)
            if situation.watched:
                self._own_row = row
            elif situation.matched or not row:
                raise InputError(Message("hint-row-in-play") if row else Message("coach-needs-cards"))
            else:
                self._teller.set_row(row)

    def follow_camera(self) -> None:
        self._own_row = None

    def tell_fewest(self, cards: int | None) -> None:
        """The smallest hand that another player holds, where the table has not been followed."""
        self._fewest = cards

    def _end_if_over(self) -> None:
        """Where nothing is left but to stop, nobody would come back to say so."""
        situation = self.situation()
        only_pass = situation.turn is not None and situation.turn.legal_actions() == [Pass()]
        if situation.advice and only_pass and not (situation.watched or situation.matched):
            self._ending = situation.advice.best
            self._teller.end_turn(same_tap=True)

    def _told(self, now: TableNow) -> Recollection:
        """A page asks several times a second, and the log seldom grows."""
        key = len(now.log), self._seat(), now.following
        if self._last_told is None or self._last_told[0] != key:
            self._last_told = key, recollect(self._seat(), now)
        return self._last_told[1]

    def _let_lapse(self, now: TableNow) -> None:
        this_turn = self._told(now).turns
        this_row = this_turn, open_row(now.state), now.following
        if this_turn != self._turn_then:
            self._turn_then, self._fewest = this_turn, None
        if this_row != self._row_then:
            self._row_then, self._own_row, self._drew = this_row, None, False

    def _is_on_turn(self, now: TableNow) -> bool:
        if (seat := self._seat()) is not None:
            return now.state.player == seat and not (now.following and now.state.so_far.is_over)
        if now.following:
            return True
        # With no game there is only this player, whose turn lasts from when they say so until it is passed.
        since = now.log[self._begun_at :]
        return self._begun_at is not None and not any(isinstance(e, events.TurnPassed) for e in standing(since))

    def _turn(self, now: TableNow, hand: Hand) -> Turn:
        state = now.state
        if self._is_on_turn(now) and not (now.following and self._seat() is None):
            turn = turn_at(state, hand.cards)[0]
        else:
            turn = Turn(rules=state.rules, row=tuple(open_row(state)), hand=hand.cards, drawn=self._drew)
        if self._own_row is not None:
            return replace(
                turn, row=tuple(self._own_row), matched_piles=frozenset(range(len(self._own_row))) & turn.matched_piles
            )
        return turn

    def _phase(self, now: TableNow, hand: Hand, turn: Turn) -> Phase:
        state, on_turn = now.state, self._is_on_turn(now)
        if not hand.size:
            return Phase.OUT if hand.went_out else Phase.HAND
        if hand.drawn or hand.unread:
            return Phase.NEW_CARD
        cleared = state.rules.refills_at_once or not state.so_far.uncleared
        if on_turn and turn.matched and cleared and state.expects_refill and self._own_row is None:
            return Phase.REFILL
        if now.following:
            return Phase.REFILL if turn.refills_due() else Phase.ADVICE
        return Phase.ADVICE if on_turn and not turn.refills_due() else Phase.ROW


def _with_fewest(opponents: tuple[int | None, ...], fewest: int | None) -> tuple[int | None, ...]:
    """It is taken to be the first player whose hand is not known."""
    sizes = list(opponents or [None])
    if fewest and None in sizes:
        sizes[sizes.index(None)] = fewest
    return tuple(sizes)


def _changed(row: Sequence[Card], place: int | None, card: Card | None) -> list[Card]:
    place = len(row) if place is None else place
    changed = [*row[:place], *([card] if card else []), *row[place + 1 :]]
    if len(changed) > LONGEST_ROW:
        raise InputError(Message("hint-row-too-long", most=LONGEST_ROW))
    return changed
