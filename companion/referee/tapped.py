"""Log the moves that are tapped in where no camera follows. Nothing is inferred, and nothing asked."""

from companion.game.cards import Card
from companion.referee import events, taps
from companion.referee.board import NoticeBoard
from companion.referee.log import Log
from companion.referee.plays import Plays


class TappedMoves:
    def __init__(self, log: Log, board: NoticeBoard, plays: Plays) -> None:
        self._log, self._board, self._plays = log, board, plays

    def make(self, move: taps.Move) -> None:
        log = self._log
        match move:
            case taps.SetRow(cards=cards):
                self._set_row(cards)
            case taps.Play(pile=pile, cards=cards, player=player):
                self._plays.tapped(pile, cards, self._take_turn(player) if cards else None)
            case taps.Clear(pile=pile, refill=refill):
                self._plays.refilled(pile, refill)
                self._board.settle(pile)
                self._board.withdraw(pile)
                log.add(events.Cleared(pile=pile))
                if refill:
                    self._refill(refill)
            case taps.Refill(card=card):
                self._refill(card)
            case taps.Place(card=card, player=player):
                player = self._take_turn(player)
                log.add(events.CardAdded(pile=self._new_number(), card=card, from_hand=True, player=player))
            case taps.Draw(player=player):
                player = self._take_turn(player)
                self._settle_draws()
                log.add(events.Drew(player=player))
        # No clock runs without a camera, so what would have lapsed in a moment goes with the next move.
        self._board.notices = [notice for notice in self._board.notices if notice.pile is not None]
        if isinstance(move, taps.Pass) or (not isinstance(move, taps.SetRow) and self._turn_is_over(move)):
            state = log.state
            self._pass_to(None if state.player is None else (state.player + 1) % len(state.players))

    def _set_row(self, cards: tuple[Card, ...]) -> None:
        """Row cards that stay keep their piles."""
        state = self._log.state
        free = (
            {} if state.between_rounds else {number: pile.card for number, pile in state.row.items() if not pile.play}
        )
        piles: list[int] = []
        for card in cards:
            kept = next((number for number in free if free[number] == card and number not in piles), None)
            piles.append(min(self._new_number(), min(piles, default=0) - 1) if kept is None else kept)
        for number in set(state.row) - set(piles):
            self._board.settle(number)
            self._board.withdraw(number)
        self._log.add(events.RowRead(piles=tuple(piles), cards=cards))

    def _refill(self, card: Card) -> None:
        place = self._log.state.last_place
        self._log.add(events.CardAdded(pile=self._new_number(), card=card, from_hand=False, player=None, place=place))

    def _new_number(self) -> int:
        """Below 0, so that it is none that the camera gives."""
        return -len(self._log.all) * 100 - 1

    def _take_turn(self, player: int | None) -> int | None:
        if player is not None and player != self._log.state.player:
            self._pass_to(player)
        return self._log.state.player

    def _pass_to(self, player: int | None) -> None:
        self._settle_draws()
        self._log.add(events.TurnPassed(player=player))

    def _settle_draws(self) -> None:
        """Cards that are owed are in the hands' sizes already, and nobody taps them in."""
        for seat, owed in enumerate(list(self._log.state.draws_owed)):
            for _ in range(owed):
                self._log.add(events.Drew(player=seat))

    def _turn_is_over(self, move: taps.Move) -> bool:
        state = self._log.state
        so_far = state.so_far
        if isinstance(move, taps.Draw):
            return state.rules.has_two_card_rule and state.hand_size == 2 and not state.matched
        return so_far.is_over and not so_far.uncleared and not state.refills_due and state.hand_size != 0
