"""Rule on the cards that lie on each pile, as they come, change and go."""

from collections.abc import Iterable, Sequence

from companion.game.cards import Card
from companion.referee import events
from companion.referee.board import NoticeBoard
from companion.referee.calls import Status, call_pile
from companion.referee.events import Played
from companion.referee.log import Log
from companion.referee.turns import Turns
from companion.table import happenings as saw
from companion.table.tracker import Tracker
from companion.vision import SeenCard

_SPREAD = "Is a card hidden in this pile? Please spread its cards a little."


class Plays:
    def __init__(self, log: Log, board: NoticeBoard, turns: Turns, tracker: Tracker) -> None:
        self._log, self._board, self._turns, self._tracker = log, board, turns, tracker
        # The players' corrections, by the pile and the position in it.
        self._faces: dict[tuple[int, int], Card] = {}

    def changed(self, seen: saw.PileChanged) -> None:
        state, number = self._log.state, seen.pile
        pile = state.row[number]
        self._faces = {at: card for at, card in self._faces.items() if at[0] != number or at[1] < len(seen.cards)}
        if pile.card is None and seen.cards[0].card:
            self._log.add(events.CardCorrected(pile=number, position=0, card=seen.cards[0].card))
        cards = self._corrected(number, [card.card for card in seen.cards[1:]])
        if pile.play and pile.play.status is Status.LEGAL and len(pile.played) == 2 and cards == pile.played[:1]:
            return  # a good pair is being picked up card by card
        if cards[: len(pile.played)] != pile.played:
            self._board.settle(number)
        if not cards:
            if pile.play:
                self._board.withdraw(number)
                player = pile.play.player
                self._log.add(Played(pile=number, cards=(), status=Status.LEGAL, reason="Taken back.", player=player))
            return
        for other in [other for other in state.row if other != number]:
            self._close(other)
        self._rule(number, cards, self._player(seen), self._doubt(number, seen.cards, seen.unclear))

    def gone(self, seen: saw.PileGone) -> None:
        state, number = self._log.state, seen.pile
        pile = state.row[number]
        with_twin = (*pile.played, seen.twin.card) if seen.twin else ()
        unfinished = pile.play is None or pile.play.status is Status.WAITING
        if pile.play is None and state.is_stalled:
            pass  # the main piles are being dealt afresh
        elif unfinished and with_twin and call_pile(pile.card, with_twin, state.rules).status is Status.LEGAL:
            player = pile.play.player if pile.play else self._turns.actor(seen.reach.side)
            self._rule(number, with_twin, player, None)
        elif pile.play is None and state.hand_size != 0 and not self._tracker.layout.winding_up:
            self._board.cleared_unseen(pile.card)
        self._close(number)
        self._board.withdraw(number)

    def correct(self, word: events.CardCorrected) -> None:
        self._faces[word.pile, word.position] = word.card
        self.rule_again(word.pile)

    def rule_again(self, number: int) -> None:
        """After the players have changed a card or the rules."""
        if play := self._log.state.row[number].play:
            pile = self._tracker.layout.pile(number)
            doubt = self._doubt(number, pile.cards, unclear=False) if pile else None
            self._rule(number, self._corrected(number, play.cards), play.player, doubt, by_hand=True)

    def undone(self, struck: events.Event | None) -> None:
        row = self._log.state.row
        corrections = [event for event in self._log.standing if isinstance(event, events.CardCorrected)]
        self._faces = {(event.pile, event.position): event.card for event in corrections if event.pile in row}
        if isinstance(struck, Played) and struck.pile in row:
            self._board.withdraw(struck.pile, strike=True)
            if pile := self._tracker.layout.pile(struck.pile):
                del pile.cards[1 + len(row[struck.pile].played) :]
            if play := row[struck.pile].play:
                self._board.rule(row[struck.pile].card, play, self._tracker.picture_of(struck.pile), announce=False)

    def _player(self, seen: saw.PileChanged) -> int | None:
        state, side = self._log.state, seen.reach.side
        play, known = state.row[seen.pile].play, self._turns.seats.known(side)
        if play:
            return play.player if play.status is Status.WAITING or known is None else self._turns.actor(side)
        self._board.before_play(state, known, seen.pile)
        return self._turns.actor(side)

    def _close(self, number: int) -> None:
        """Play has moved on from this pile, so half a pair on it is now a wrong number."""
        row_pile, pile = self._log.state.row[number], self._tracker.layout.pile(number)
        if row_pile.play and row_pile.play.status is Status.WAITING and not row_pile.allowed:
            doubt = self._board.doubts.get(number) or (_SPREAD if pile and pile.handled else None)
            self._rule(number, row_pile.played, row_pile.play.player, doubt, final=True)
        self._board.settle(number)

    def _rule(
        self, number: int, cards: tuple[Card | None, ...], player: int | None, doubt: str | None,
        final: bool = False, by_hand: bool = False,
    ) -> None:  # fmt: skip
        target = self._log.state.row[number].card
        call = call_pile(target, cards, self._log.state.rules, doubt, final)
        play = Played(
            pile=number, cards=cards, status=call.status, reason=call.reason, player=player, bonus=call.bonus,
            other_rules_allow=call.other_rules_allow, by_hand=by_hand, time=self._log.time,
        )  # fmt: skip
        self._log.add(play)
        self._board.doubts[number] = doubt
        self._board.rule(target, play, self._tracker.picture_of(number))

    def _corrected(self, number: int, played: Iterable[Card | None]) -> tuple[Card | None, ...]:
        return tuple(self._faces.get((number, position), card) for position, card in enumerate(played, 1))

    def _doubt(self, number: int, cards: Sequence[SeenCard], unclear: bool) -> str | None:
        for position, seen in enumerate(cards):
            # Three cards are no match whatever their faces, so it is enough that each is a card.
            clear = seen.sure or (len(cards) > 3 and seen.confidence > 0.55)
            if seen.card and not clear and (number, position) not in self._faces:
                return f"Is that a {seen.card.name}? If so, this is no match. If not, tap the card to correct it."
        state = self._log.state
        if state.hand_size == 0 and not state.row[number].play:
            return "Is the round over? If not, these cards do not match."
        return _SPREAD if unclear else None
