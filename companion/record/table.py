"""The table at one moment of a round, as an onlooker knows it. It accepts unknown hands and illegal plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.game.round import HAND_SIZE, MISSED_CALL_CARDS
from companion.game.rules import HOUSE, Rules
from companion.game.so_far import SoFar, is_stalled
from companion.game.turn import MAIN_PILES, Turn
from companion.record import entries
from companion.record.entries import Act, Cards, Played, Status


@dataclass(frozen=True)
class Pile:
    """A row card and the plays that lie on it. `seen` is that card as the camera reads it.

    An `extra` pile is not replaced once matched, and a `fresh` one came into the row in this turn.
    """

    card: Card | None
    seen: Card | None
    plays: tuple[Played, ...] = ()
    extra: bool = False
    fresh: bool = False

    @property
    def play(self) -> Played | None:
        return self.plays[-1] if self.plays else None

    @property
    def played(self) -> Cards:
        return self.plays[-1].ruling.cards if self.plays else ()

    @property
    def status(self) -> Status | None:
        return self.plays[-1].status if self.plays else None


@dataclass(frozen=True, kw_only=True)
class Table:
    """`players` sit clockwise; with none, nobody's turn is followed. `row` is in the table's order.

    A hand size of None is unknown, and cards that are `owed` are counted in it already, since nobody may see them
    being drawn. `player` is whose turn was last begun, and `turn` counts the turns in which a move was made.
    """

    rules: Rules = HOUSE
    players: tuple[int, ...] = ()
    row: Mapping[int, Pile] = field(default_factory=dict)
    hands: Mapping[int, int | None] = field(default_factory=dict)
    owed: Mapping[int, int] = field(default_factory=dict)
    player: int | None = None
    turn: int = 0
    turns_without_match: int = 0
    # Where the last pile was cleared from, and what may top the discard pile, as the camera reads it.
    gap: int | None = None
    discarded: Cards = ()
    # Who made the last move, unless the turn has been given to somebody since.
    mover: int | None = None
    # What `player` has done in this turn.
    drawn: bool = False
    matched: bool = False
    placed: int = 0
    bonus_cards: int = 0

    @classmethod
    def dealt(cls, rules: Rules, players: tuple[int, ...], dealer: int | None) -> Self:
        table = cls(rules=rules, players=players, hands=dict.fromkeys(players, HAND_SIZE))
        return replace(table, player=table.next_to(dealer))

    def next_to(self, player: int | None) -> int | None:
        players = self.players
        return players[(players.index(player) + 1) % len(players)] if player in players else None

    @property
    def moved(self) -> bool:
        return self.mover is not None and self.mover == self.player

    @property
    def hand_size(self) -> int | None:
        return None if self.player is None else self.hands.get(self.player)

    @property
    def so_far(self) -> SoFar:
        return SoFar(
            rules=self.rules, hand_size=self.hand_size, drawn=self.drawn, matched=self.matched, placed=self.placed,
            bonus_cards=self.bonus_cards, uncleared=any(pile.plays for pile in self.row.values()),
        )  # fmt: skip

    @property
    def turn_is_over(self) -> bool:
        """Whether the rules leave `player` nothing more to do, and the row is ready for the next."""
        so_far = self.so_far
        return so_far.is_over and not so_far.uncleared and not self.refills_due and self.hand_size != 0

    @property
    def on_turn(self) -> int | None:
        return self.next_to(self.player) if self.turn_is_over else self.player

    @property
    def now(self) -> Self:
        """With the next player's turn begun, if this one is over."""
        return self._turn_of(self.on_turn) if self.turn_is_over else self

    @property
    def next_to_draw(self) -> int | None:
        """A turn has one draw, at its start, so after any move it is the next player's."""
        now = self.now
        return now.next_to(now.player) if now.so_far.has_begun else now.player

    def is_out_of_turn(self, player: int | None) -> bool:
        """Where a player may always go on matching, only the next one's move ends their turn."""
        now = self.now
        follows = now.so_far.is_probably_over and player == now.next_to(now.player)
        return now.player not in (None, player) and not follows

    @property
    def refills_due(self) -> int:
        return max(0, MAIN_PILES - sum(not pile.extra for pile in self.row.values()))

    @property
    def is_stalled(self) -> bool:
        """Whether this is at least the last turn of those that make a stall."""
        return not self.matched and is_stalled(self.rules, len(self.players), self.turns_without_match + 1)

    def is_replaced(self, number: int) -> bool:
        """Whether clearing this pile would leave the row short."""
        return sum(not pile.extra for other, pile in self.row.items() if other != number) < MAIN_PILES

    def may_match(self, pile: Pile) -> bool:
        """Whether this row card can still take a match in this turn."""
        return not pile.plays and (not pile.fresh or self.rules.may_match_fresh_cards)

    def turn_with(self, hand: Sequence[Card]) -> tuple[Turn, list[int]]:
        """This turn for a player who holds `hand`, and the numbers of the piles in that turn's row."""
        piles = sorted(self.row.items(), key=lambda entry: entry[1].extra)
        cards = {number: pile.card for number, pile in piles if pile.card}
        owed = min(max(0, self.bonus_cards - self.placed), len(hand))
        turn = Turn(
            rules=self.rules, row=tuple(cards.values()), hand=tuple(hand), drawn=self.drawn, matched=self.matched,
            matched_piles=frozenset(at for at, number in enumerate(cards) if not self.may_match(self.row[number])),
            bonus_cards_earned=owed, bonus_cards_due=owed if self.so_far.matching_is_over else 0,
        )  # fmt: skip
        return turn, list(cards)

    def seated(self, rules: Rules, players: tuple[int, ...]) -> Self:
        """People keep their hands. If it was the turn of one who leaves, it is the next player's."""
        table = replace(self, rules=rules, players=players, hands={**dict.fromkeys(players), **self.hands})
        if self.player in self.players and self.player not in players:
            start = self.players.index(self.player)
            table = table._turn_of(next((one for one in (self.players * 2)[start:] if one in players), None))
        return table._with_row(self.row)

    def after(self, act: Act, names: Mapping[int, Card]) -> Self:
        """`names` are what the row cards that were misread have turned out to be, by pile."""
        match act:
            case entries.RowSet():
                read = zip(act.piles, act.cards, strict=True)
                return self._with_row({at: self.row.get(at) or Pile(names.get(at, card), card) for at, card in read})
            case entries.TurnedUp():
                return self._with_pile(act.pile, Pile(names.get(act.pile, act.card), act.card, fresh=True), act.place)
            case entries.Named(reread=True) if act.pile in self.row:
                return replace(self, row={**self.row, act.pile: replace(self.row[act.pile], seen=act.card)})
            case entries.Cleared() if act.pile in self.row:
                pile, row = self.row[act.pile], {at: pile for at, pile in self.row.items() if at != act.pile}
                discarded = (pile.seen, *((pile.play and pile.play.seen) or pile.played))
                return replace(self, row=row, gap=list(self.row).index(act.pile), discarded=discarded)
            case entries.DiscardsMarked():
                row = {at: pile for at, pile in self.row.items() if at != act.pile}
                return replace(self._with_row(row), discarded=(act.top,))
            case entries.TurnGiven():
                return replace(self._turn_of(act.player), mover=None)
            case entries.HandSet():
                return replace(self, hands={**self.hands, act.player: act.size})
            case entries.MissedCall():
                return self._owing([act.player], MISSED_CALL_CARDS)
            case entries.Drew(owed=True, player=int(player)) if self.owed.get(player):
                return replace(self, owed={**self.owed, player: self.owed[player] - 1})
            case entries.Drew(owed=True):
                return self._handed(act.player, 1)
            case entries.Drew():
                return replace(self._moving(act.player, self.so_far.has_begun)._handed(act.player, 1), drawn=True)
            case entries.Placed():
                table = self._moving(act.player, False)._handed(act.player, -1)
                pile = Pile(names.get(act.pile, act.card), act.card, extra=self.rules.has_extra_piles, fresh=True)
                return replace(table._with_pile(act.pile, pile, act.place), placed=table.placed + 1)
            case Played():
                return self._moving(act.player, self.placed > 0 and self.turn_is_over)._played(act)
        return self

    def _played(self, play: Played) -> Self:
        bonus, row = play.ruling.bonus, dict(self.row)
        if play.pile in row:
            row[play.pile] = replace(row[play.pile], plays=(*row[play.pile].plays, play))
        table = replace(
            self._handed(play.player, -len(play.cards)),
            row=row,
            matched=self.matched or play.status in (Status.LEGAL, Status.DOUBTFUL),
            bonus_cards=self.bonus_cards + (bonus is not Bonus.NONE),
        )
        if bonus is Bonus.DOUBLE and play.player is not None:
            return table._owing([other for other in self.players if other != play.player], 1)
        return table

    def _moving(self, player: int | None, turn_was_spent: bool) -> Self:
        """A move by somebody else begins their turn, and so does one that this turn has no room for."""
        player = player if player in self.players else self.player
        table = self._turn_of(player) if player != self.player or turn_was_spent else self
        # With nobody named, each move is all that is known of its turn.
        return replace(table, mover=player, turn=table.turn + (player is None or player != table.mover))

    def _turn_of(self, player: int | None) -> Self:
        return replace(
            self,
            player=player if player in self.players else None,
            row={number: replace(pile, fresh=False) if pile.fresh else pile for number, pile in self.row.items()},
            turns_without_match=0 if self.matched else self.turns_without_match + 1,
            drawn=False, matched=False, placed=0, bonus_cards=0,
        )  # fmt: skip

    def _with_row(self, row: Mapping[int, Pile]) -> Self:
        """Of a row that is given whole, the first two piles are the main ones."""
        extras = sorted(row, key=lambda number: row[number].extra)[MAIN_PILES:] if self.rules.has_extra_piles else []
        return replace(self, row={number: replace(pile, extra=number in extras) for number, pile in row.items()})

    def _with_pile(self, number: int, pile: Pile, place: int | None) -> Self:
        piles = list(self.row.items())
        piles.insert(len(piles) if place is None else place, (number, pile))
        return replace(self, row=dict(piles))

    def _owing(self, players: Sequence[int | None], cards: int) -> Self:
        table = self
        for player in players:
            if player is not None:
                owed = {**table.owed, player: table.owed.get(player, 0) + cards}
                table = replace(table._handed(player, cards), owed=owed)
        return table

    def _handed(self, player: int | None, cards: int) -> Self:
        if player is None or (size := self.hands.get(player)) is None:
            return self
        # A player who plays from an empty hand was miscounted.
        return replace(self, hands={**self.hands, player: size + cards if size + cards >= 0 else None})
