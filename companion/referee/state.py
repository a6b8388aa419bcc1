"""What the referee believes: what its log folds to. It accepts unknown hands and illegal plays."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.game.round import HAND_SIZE, MISSED_CALL_CARDS
from companion.game.rules import HOUSE, Rules
from companion.game.turn import MAIN_PILES
from companion.referee import events
from companion.referee.calls import Status
from companion.referee.events import Event, Played


@dataclass
class RowPile:
    """A row card and the `play` that lies on it. An `extra` pile (`house`) is not replaced once matched."""

    card: Card | None
    play: Played | None = None
    extra: bool = False
    allowed: bool = False

    @property
    def played(self) -> tuple[Card | None, ...]:
        return self.play.cards if self.play else ()


@dataclass
class TableState:
    """`player` is whose turn it is believed to be. A hand size of None is unknown."""

    rules: Rules = HOUSE
    players: tuple[str, ...] = ()
    row: dict[int, RowPile] = field(default_factory=dict)
    player: int | None = None
    hand_sizes: list[int | None] = field(default_factory=list)
    draws_owed: list[int] = field(default_factory=list)
    between_rounds: bool = False
    winner: int | None = None
    paused: bool = False
    # This turn: what the player has done, and the piles that came into the row during it.
    drawn: bool = False
    matched: bool = False
    placed: int = 0
    bonus_cards: int = 0
    fresh_piles: set[int] = field(default_factory=set)
    turns_without_match: int = 0

    @property
    def row_cards(self) -> list[Card]:
        """The row as `hint` takes it: main piles first."""
        return [pile.card for pile in sorted(self.row.values(), key=lambda pile: pile.extra) if pile.card]

    @property
    def refills_due(self) -> int:
        return max(0, MAIN_PILES - sum(not pile.extra for pile in self.row.values()))

    @property
    def expects_refill(self) -> bool:
        """Whether the next card from the stock is for the row. Some people refill before they clear."""
        return sum(not pile.extra and not pile.play for pile in self.row.values()) < MAIN_PILES

    @property
    def is_stalled(self) -> bool:
        """Whether this is at least the last turn of the circuits that make a stall."""
        turns = (self.rules.stall_circuits or 0) * len(self.players)
        return turns > 0 and not self.matched and self.turns_without_match + 1 >= turns

    @property
    def hand_size(self) -> int | None:
        return None if self.player is None else self.hand_sizes[self.player]

    @property
    def placements_due(self) -> int:
        """Cards that the player must still put in the row in this turn, as far as is known."""
        if self.rules.name == "house":
            return int(self.hand_size == 2 and not self.placed and (self.matched or not self.drawn))
        due = (self.bonus_cards if self.matched else self.drawn) - self.placed
        return max(0, due if self.hand_size is None else min(due, self.hand_size))

    def apply(self, event: Event) -> None:
        match event:
            case events.TableSet():
                self._seat(event)
            case events.RoundStarted(dealer=dealer):
                self.hand_sizes, self.draws_owed = [HAND_SIZE] * len(self.players), [0] * len(self.players)
                self.between_rounds, self.winner = False, None
                self._begin_turn(None if dealer is None else (dealer + 1) % len(self.players))
                self.turns_without_match = 0
            case events.RoundEnded(winner=winner):
                self.between_rounds, self.winner = True, winner
            case events.RowRead(piles=piles, cards=cards):
                self.row = {pile: RowPile(card) for pile, card in zip(piles, cards, strict=True)}
                self.between_rounds = False
                self._settle_extras()
            case events.CardAdded():
                self._add(event)
            case Played() if event.pile in self.row:
                self._play(event)
            case events.Cleared(pile=pile):
                self.row.pop(pile, None)
            case events.DiscardsMarked(pile=pile):
                self.row.pop(pile, None)
                self._settle_extras()
            case events.Drew(player=player):
                self._draw(player)
            case events.TurnPassed(player=player):
                self._begin_turn(player)
            case events.HandSizeSet(player=player, size=size):
                self.hand_sizes[player] = size
            case events.CallMissed(player=player):
                self._owe(player, MISSED_CALL_CARDS)
            case events.PlayAllowed(pile=pile) if pile in self.row:
                self.row[pile].allowed = self.matched = True
            case events.CardCorrected(pile=pile, position=0, card=card) if pile in self.row:
                self.row[pile].card = card
            case events.Paused() | events.Resumed():
                self.paused = isinstance(event, events.Paused)

    def _seat(self, event: events.TableSet) -> None:
        """People keep their hands when seats or rules change."""
        turn_of = None if self.player is None else self.players[self.player]
        sizes = dict(zip(self.players, self.hand_sizes, strict=True))
        owed = dict(zip(self.players, self.draws_owed, strict=True))
        self.rules, self.players, self.winner = event.rules, event.players, None
        self.hand_sizes = [sizes.get(name) for name in event.players]
        self.draws_owed = [owed.get(name, 0) for name in event.players]
        self.player = event.players.index(turn_of) if turn_of in event.players else None
        self._settle_extras()

    def _settle_extras(self) -> None:
        for place, pile in enumerate(sorted(self.row.values(), key=lambda pile: pile.extra)):
            pile.extra = self.rules.name == "house" and place >= MAIN_PILES

    def _begin_turn(self, player: int | None) -> None:
        self.turns_without_match = 0 if self.matched else self.turns_without_match + 1
        self.player = player
        self.drawn = self.matched = False
        self.placed = self.bonus_cards = 0
        self.fresh_piles = set()

    def _add(self, event: events.CardAdded) -> None:
        self.row[event.pile] = RowPile(event.card, extra=self.rules.name == "house" and event.from_hand)
        self.fresh_piles.add(event.pile)
        if event.from_hand:
            self.placed += 1
            self._change_hand(event.player, -1)

    def _play(self, event: Played) -> None:
        pile = self.row[event.pile]
        if pile.play:
            self._count(pile.play, -1)
        self._count(event, 1)
        pile.play, pile.allowed = event if event.cards else None, False
        self.matched |= bool(event.cards) and event.status in (Status.LEGAL, Status.DOUBTFUL)

    def _count(self, play: Played, sign: int) -> None:
        """Book a play's effects or, when it is superseded, take them back."""
        self._change_hand(play.player, -sign * len(play.cards))
        self.bonus_cards = max(0, self.bonus_cards + sign * (play.bonus is not Bonus.NONE))
        if play.bonus is Bonus.DOUBLE and play.player is not None:
            for seat in set(range(len(self.players))) - {play.player}:
                self._owe(seat, sign)

    def _owe(self, seat: int, draws: int) -> None:
        # Counted at once, since the camera may never see the card being taken.
        self.draws_owed[seat] = max(0, self.draws_owed[seat] + draws)
        self._change_hand(seat, draws)

    def _draw(self, seat: int) -> None:
        if self.draws_owed[seat]:
            self.draws_owed[seat] -= 1
        else:
            self._change_hand(seat, 1)
            self.drawn |= seat == self.player

    def _change_hand(self, seat: int | None, cards: int) -> None:
        size = self.hand_sizes[seat] if seat is not None and seat < len(self.hand_sizes) else None
        if seat is not None and size is not None:
            # A player who plays from an empty hand was miscounted.
            self.hand_sizes[seat] = size + cards if size + cards >= 0 else None


_UNDOABLE = (
    Played, events.Drew, events.TurnPassed, events.HandSizeSet, events.CallMissed, events.PlayAllowed,
    events.CardCorrected,
)  # fmt: skip


def standing(log: Iterable[Event]) -> list[Event]:
    """The events that no undo has struck out."""
    kept: list[Event] = []
    for event in log:
        if not isinstance(event, events.Undone):
            kept.append(event)
        elif (place := undo_target(kept)) is not None:
            struck = kept.pop(place)
            # A correction and the new call that it led to are one step.
            if isinstance(struck, Played) and struck.by_hand and isinstance(kept[place - 1], events.CardCorrected):
                del kept[place - 1]
    return kept


def undo_target(kept: list[Event]) -> int | None:
    """The position of what an undo would strike out. It stops at the deal, or a change of players or rules."""
    for place in reversed(range(len(kept))):
        if isinstance(kept[place], events.RoundStarted | events.TableSet):
            break
        if isinstance(kept[place], _UNDOABLE):
            return place
    return None


def fold(log: Iterable[Event]) -> TableState:
    state = TableState()
    for event in standing(log):
        state.apply(event)
    return state
