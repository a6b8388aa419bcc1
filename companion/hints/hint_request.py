"""One player asking the coach: their hand, and the table as it lies unless they say otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.coach.advice import Advice
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.turn import Turn
from companion.hints.coaching import advice_for, open_row, opponents_of
from companion.hints.hands import Hand, Holder
from companion.live.night import GameNight
from companion.referee.state import TableState

_LONGEST_ROW = 12


@dataclass(eq=False)
class Asking:
    """What the player says about the row and their turn holds until the table itself moves on."""

    holder: Holder
    own_row: list[Card] | None = None
    _own_so_far: tuple[bool, bool] | None = None
    _table_then: object = None

    def hand(self, night: GameNight) -> Hand:
        return night.hands.of(self.holder, self._seat(night.table.snapshot().state))

    def row(self, night: GameNight) -> list[Card]:
        state = self._table(night)
        if self.own_row is not None:
            return self.own_row
        return open_row(state) if night.source else []

    def so_far(self, night: GameNight) -> tuple[bool, bool]:
        """Whether the player has drawn, and whether they have matched, in this turn."""
        state = self._table(night)
        # Under `mattel`, a match that has been cleared away and paid for was the end of that turn.
        finished = state.rules.name == "mattel" and state.matched and _is_cleared(state) and not state.placements_due
        placed_last = state.placed and not state.placements_due
        on_turn = self._is_on_turn(state) and not finished and not placed_last
        return self._own_so_far or ((state.drawn, state.matched) if on_turn else (False, False))

    def advice(self, night: GameNight) -> Advice | None:
        """None until there is both a row and a hand."""
        state, row, hand = self._table(night), self.row(night), self.hand(night).cards
        if not row or not hand:
            return None
        drawn, matched = self.so_far(night)
        placing = state.rules.name == "mattel" and matched and self._is_on_turn(state) and _is_cleared(state)
        due = min(state.placements_due, len(hand)) if placing and state.matched else 0
        turn = Turn(rules=night.rules, row=tuple(row), hand=hand, drawn=drawn, matched=matched, bonus_cards_due=due)
        opponents = opponents_of(state, self._seat(state))
        return advice_for(turn, opponents if night.source else (None,) * len(opponents))

    def tell_so_far(self, night: GameNight, drawn: bool, matched: bool) -> None:
        self._table(night)
        self._own_so_far = (drawn, matched)

    def follow_table(self) -> None:
        self.own_row = None

    def clear_row(self) -> None:
        self.own_row = []

    def change_row(self, night: GameNight, place: int | None, card: Card | None) -> None:
        """With no `place` the card is added, and with no `card` the one there is taken away."""
        row = _changed(self.row(night), place, card)
        if len(row) > _LONGEST_ROW:
            raise InputError(f"The coach takes a row of up to {_LONGEST_ROW} cards.")
        self.own_row = row

    def change_hand(self, night: GameNight, place: int | None, card: Card | None) -> None:
        """As `change_row`."""
        hand = self.hand(night)
        checked = set() if place is None else set(hand.cards[place : place + 1])
        night.hands.set(self.holder, _changed(hand.cards, place, card), hand.unsure - checked)

    def _seat(self, state: TableState) -> int | None:
        return state.players.index(self.holder.name) if self.holder.name in state.players else None

    def _is_on_turn(self, state: TableState) -> bool:
        return state.player is not None and state.player == self._seat(state)

    def _table(self, night: GameNight) -> TableState:
        state = night.table.snapshot().state
        now = (night.game_id, len(night.sheet.rounds) if night.sheet else 0, open_row(state), state.player)
        if now != self._table_then:
            self.own_row, self._own_so_far, self._table_then = None, None, now
        return state


def _is_cleared(state: TableState) -> bool:
    return not any(pile.play for pile in state.row.values())


def _changed(cards: Sequence[Card], place: int | None, card: Card | None) -> list[Card]:
    place = len(cards) if place is None else place
    return [*cards[:place], *([card] if card else []), *cards[place + 1 :]]
