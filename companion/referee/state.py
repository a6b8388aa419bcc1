"""What the referee believes: what its log folds to. It accepts unknown hands and illegal plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.game.round import HAND_SIZE, MISSED_CALL_CARDS
from companion.game.rules import HOUSE, Rules
from companion.game.so_far import SoFar, is_stalled
from companion.game.turn import MAIN_PILES, Turn
from companion.referee import events
from companion.referee.calls import Status
from companion.referee.events import Event, Played
from companion.referee.row_pile import RowPile

_CLEARED_KEPT = 5


@dataclass
class TableState:
    """`player` is whose turn it is believed to be. A hand size of None is unknown. `row` is in the table's order."""

    rules: Rules = HOUSE
    players: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    row: dict[int, RowPile] = field(default_factory=dict)
    player: int | None = None
    hand_sizes: list[int | None] = field(default_factory=list)
    draws_owed: list[int] = field(default_factory=list)
    between_rounds: bool = False
    winner: int | None = None
    paused: bool = False
    # The cards of the last round's row, until a new one lies there.
    old_row: tuple[Card | None, ...] | None = None
    # The piles that left the row last, where the last one lay, and what may top the discard pile.
    cleared: dict[int, RowPile] = field(default_factory=dict)
    last_place: int | None = None
    discarded: tuple[Card | None, ...] = ()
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
        """Whether this is at least the last turn of those that make a stall."""
        return not self.matched and is_stalled(self.rules, len(self.players), self.turns_without_match + 1)

    @property
    def hand_size(self) -> int | None:
        return None if self.player is None else self.hand_sizes[self.player]

    @property
    def placements_due(self) -> int:
        """Cards that the player must still put in the row in this turn, as far as is known."""
        return self.so_far.placements_due

    @property
    def so_far(self) -> SoFar:
        return SoFar(
            rules=self.rules, hand_size=self.hand_size, drawn=self.drawn, matched=self.matched, placed=self.placed,
            bonus_cards=self.bonus_cards, uncleared=any(pile.play for pile in self.row.values()),
        )  # fmt: skip

    def turn(self, hand: Sequence[Card]) -> tuple[Turn, list[int]]:
        """This turn for a player who holds `hand`, and the numbers of the piles in that turn's row."""
        piles = sorted(self.row.items(), key=lambda entry: entry[1].extra)
        cards = {number: pile.card for number, pile in piles if pile.card}
        spent = {number for number, pile in piles if pile.play} | (
            set() if self.rules.refills_at_once else self.fresh_piles
        )
        owed = min(max(0, self.bonus_cards - self.placed), len(hand))
        turn = Turn(
            rules=self.rules, row=tuple(cards.values()), hand=tuple(hand), drawn=self.drawn, matched=self.matched,
            matched_piles=frozenset(place for place, number in enumerate(cards) if number in spent),
            bonus_cards_earned=owed, bonus_cards_due=owed if self.so_far.matching_is_over else 0,
        )  # fmt: skip
        return turn, list(cards)

    def apply(self, event: Event) -> None:
        match event:
            case events.TableSet():
                self._seat(event)
            case events.RoundStarted(dealer=dealer):
                self.hand_sizes, self.draws_owed = [HAND_SIZE] * len(self.players), [0] * len(self.players)
                self.between_rounds, self.winner = False, None
                self._begin_turn(None if dealer is None else (dealer + 1) % len(self.players))
                self.turns_without_match, self.cleared, self.discarded = 0, {}, ()
            case events.RoundEnded(winner=winner):
                self.between_rounds, self.winner = True, winner
                cards = tuple(card for pile in self.row.values() for card in (pile.read_as, *pile.played))
                # A round may be scored while the one before it still lies on the table.
                self.old_row = cards or self.old_row or ()
            case events.RowRead(piles=piles, cards=cards):
                self.row = {
                    pile: self.row.get(pile) or RowPile(card, read_as=card)
                    for pile, card in zip(piles, cards, strict=True)
                }
                self.between_rounds, self.old_row = False, None if piles else self.old_row
                self._settle_extras()
            case events.CardAdded():
                self._add(event)
            case Played() if event.pile in self.row:
                self._play(event)
            case events.Cleared(pile=pile) if pile in self.row:
                self.last_place, gone = list(self.row).index(pile), self.row.pop(pile)
                self.cleared = {**dict(list(self.cleared.items())[-_CLEARED_KEPT:]), pile: gone}
                self.discarded = (gone.read_as, *gone.as_read(gone.played))
            case events.Restored(pile=pile, place=place) if pile in self.cleared:
                self._insert(pile, self.cleared.pop(pile), place)
                self._settle_extras()
            case events.DiscardsMarked(pile=pile, top=top):
                if (marked := self.row.pop(pile, None)) and top:
                    self._give_back(pile, marked)
                self.discarded = (top,)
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
            case events.CardCorrected(pile=pile, position=position, card=card) if pile in self.row:
                self.row[pile].correct(position, card)
                if position == 0 and not event.by_hand:
                    self.row[pile].read_as = card
            case events.MoveCorrected():
                self._correct_move(event)
            case events.Paused() | events.Resumed():
                self.paused = isinstance(event, events.Paused)

    def seats_after(self, event: events.TableSet) -> list[int | None]:
        """For each seat of a new table, where its player sits now."""
        numbered = self.numbers and event.numbers
        old, new = (self.numbers, event.numbers) if numbered else (self.players, event.players)
        return [old.index(player) if player in old else None for player in new]

    def _insert(self, number: int, pile: RowPile, place: int | None) -> None:
        piles = list(self.row.items())
        piles.insert(len(piles) if place is None else place, (number, pile))
        self.row = dict(piles)

    def _seat(self, event: events.TableSet) -> None:
        """People keep their hands when seats, names or rules change."""
        seats = self.seats_after(event)
        self.hand_sizes = [None if seat is None else self.hand_sizes[seat] for seat in seats]
        self.draws_owed = [0 if seat is None else self.draws_owed[seat] for seat in seats]
        moved: dict[int | None, int] = {seat: now for now, seat in enumerate(seats) if seat is not None}
        self.player, self.winner = moved.get(self.player), moved.get(self.winner)
        for pile in (*self.row.values(), *self.cleared.values()):
            pile.placed_by = moved.get(pile.placed_by)
            pile.play = pile.play and replace(pile.play, player=moved.get(pile.play.player))
        self.rules, self.players, self.numbers = event.rules, event.players, event.numbers
        self._settle_extras()

    def _settle_extras(self) -> None:
        for place, pile in enumerate(sorted(self.row.values(), key=lambda pile: pile.extra)):
            pile.extra = self.rules.has_extra_piles and place >= MAIN_PILES

    def _begin_turn(self, player: int | None) -> None:
        self.turns_without_match = 0 if self.matched else self.turns_without_match + 1
        self.player = player
        self.drawn = self.matched = False
        self.placed = self.bonus_cards = 0
        self.fresh_piles = set()

    def _add(self, event: events.CardAdded) -> None:
        extra = self.rules.has_extra_piles and event.from_hand
        self._insert(event.pile, RowPile(event.card, extra=extra, read_as=event.card), event.place)
        self.old_row = None
        self.fresh_piles.add(event.pile)
        if event.from_hand:
            self.placed += 1
            self.row[event.pile].placed_by = event.player
            self._change_hand(event.player, -1)

    def _give_back(self, number: int, pile: RowPile) -> None:
        """The pile was never in the row, so none of its cards came from a hand."""
        if pile.play:
            self._count(pile.play, -1)
        if pile.placed_by is not None:
            self._change_hand(pile.placed_by, 1)
            self.placed = max(0, self.placed - (number in self.fresh_piles))

    def _play(self, event: Played) -> None:
        pile = self.row[event.pile]
        if pile.play:
            self._count(pile.play, -1)
        self._count(event, 1)
        pile.play, pile.allowed = event if event.cards else None, False
        # A correction lasts until its card leaves the table.
        pile.corrections = tuple(pair for pair in pile.corrections if pair[1] in event.cards)
        pile.hidden = tuple(card for card in pile.hidden if card in event.cards[1:])
        self.matched |= bool(event.cards) and event.status in (Status.LEGAL, Status.DOUBTFUL)

    def _correct_move(self, event: events.MoveCorrected) -> None:
        pile = self.row.get(event.call.pile) if event.call and event.lying else None
        if pile and pile.play and event.call:
            self._count(pile.play, -1)
            self._count(event.call, 1)
            pile.play = event.call
        else:
            for seat, cards in enumerate(event.hand_changes):
                self._change_hand(seat, cards)
        if event.takes_turn and event.seat in range(len(self.players)):
            self.player = event.seat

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

    def _draw(self, seat: int | None) -> None:
        if seat is not None and self.draws_owed[seat]:
            self.draws_owed[seat] -= 1
        else:
            self._change_hand(seat, 1)
            self.drawn |= seat == self.player

    def _change_hand(self, seat: int | None, cards: int) -> None:
        size = self.hand_sizes[seat] if seat is not None and seat < len(self.hand_sizes) else None
        if seat is not None and size is not None:
            # A player who plays from an empty hand was miscounted.
            self.hand_sizes[seat] = size + cards if size + cards >= 0 else None
