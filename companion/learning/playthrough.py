"""A round played on screen, as a value: each move gives a new one, and leaves a record of what could be seen."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Self

from companion.game.cards import Card
from companion.game.round import Round
from companion.game.turn import Action, Match, Place, Turn
from companion.words import Message, Words

# The learner's seat. The others are the computer's.
YOU = 0
Cards = tuple[Card, ...]


@dataclass(frozen=True)
class SayDos:
    """Say "DOS". On screen nobody is caught out: play waits for the call."""


Move = Action | SayDos


@dataclass(frozen=True)
class Tabletop:
    """What lies on the table. `on_row` holds, for each row card, the cards played on it."""

    row: Cards
    on_row: tuple[Cards, ...]
    hands: tuple[Cards, ...]
    player: int


@dataclass(frozen=True)
class Step:
    """One action, what its player knew, and all that followed from it."""

    seat: int
    action: Action
    turn: Turn
    opponents: tuple[int, ...]
    # The moment to show for it: a match still lies on its row card.
    scene: Tabletop
    # For each seat, the cards that came into its hand.
    drawn: tuple[Cards, ...]
    turned_up: Cards
    # Whether a stall had the row dealt again.
    new_row: bool
    callers: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Playthrough:
    _round: Round
    steps: tuple[Step, ...] = ()
    owes_call: bool = False
    _lying: tuple[Match, ...] = ()

    @property
    def turn(self) -> Turn:
        return self._round.turn

    @property
    def winner(self) -> int | None:
        return self._round.winner

    @property
    def points(self) -> int:
        return self._round.points

    @property
    def scene(self) -> Tabletop:
        return _scene(self._round.row, self._lying, self._round)

    @property
    def opponents(self) -> tuple[int, ...]:
        return self._round.opponents

    def allows_placing(self) -> bool:
        return self.refusal(Place(self.turn.hand[: self.turn.bonus_cards_due or 1])) is None

    def refusal(self, move: Move) -> Words | None:
        """Why the learner may not do this now, or None if they may."""
        if self.winner is not None:
            return Message("round-is-over")
        if isinstance(move, SayDos):
            return None if self.owes_call else Message("felt-no-call-due")
        if self.owes_call:
            return Message("felt-call-first")
        if isinstance(move, Match | Place) and not move.cards:
            return Message("felt-pick-first")
        return self.turn.refusal(move)

    def after(self, move: Move) -> Self:
        """An action is that of whoever has the turn. A call is the learner's."""
        if isinstance(move, SayDos):
            return replace(self, owes_call=False)
        before, round_ = self._round, deepcopy(self._round)
        round_.play(move)
        lying = (*self._lying, move) if isinstance(move, Match) else self._lying
        cleared = set() if round_.played else {match.pile for match in lying}
        kept = [card for pile, card in enumerate(before.row) if pile not in cleared]
        kept += move.cards if isinstance(move, Place) else ()
        hands = list(zip(before.hands, round_.hands, strict=True))
        down_to_two = [seat for seat, (old, new) in enumerate(hands) if len(new) == 2 and len(old) != 2]
        callers = down_to_two if round_.rules.has_call and round_.winner is None else []
        step = Step(
            seat=before.player,
            action=move,
            turn=self.turn,
            opponents=self.opponents,
            scene=replace(
                _scene(before.row, lying, round_) if isinstance(move, Match) else _scene(round_.row, (), round_),
                player=before.player,
            ),
            drawn=tuple(_without(new, old) for old, new in hands),
            turned_up=_without(round_.row, kept),
            new_row=bool(_without(kept, round_.row)),
            callers=tuple(seat for seat in callers if seat != YOU),
        )
        return type(self)(round_, (*self.steps, step), YOU in callers, () if cleared else lying)


def _scene(row: list[Card], lying: Iterable[Match], round_: Round) -> Tabletop:
    played = {match.pile: match.cards for match in lying}
    on_row = tuple(played.get(pile, ()) for pile in range(len(row)))
    return Tabletop(tuple(row), on_row, tuple(map(tuple, round_.hands)), round_.player)


def _without(cards: Iterable[Card], others: Iterable[Card]) -> Cards:
    return tuple((Counter(cards) - Counter(others)).elements())
