"""A round played strictly, with every card known. It serves simulation and the coach, not the referee."""

from collections.abc import Sequence
from random import Random
from typing import Self

from companion.errors import InputError
from companion.game.cards import Card, full_deck, points
from companion.game.matching import Bonus, bonus_for
from companion.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from companion.game.so_far import is_stalled
from companion.game.turn import MAIN_PILES, Action, Draw, Match, Pass, Place, Turn
from companion.words import Message

HAND_SIZE = 7
MISSED_CALL_CARDS = 2


class IllegalPlayError(InputError):
    """A well-formed play that the rules refuse. The round is left as it was."""


def check_table_size(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise InputError(Message("round-table-size", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS, players=players))


class Round:
    """Seats are numbered clockwise from 0. Cards are drawn from the front of `stock`."""

    def __init__(
        self, rules: Rules, *, hands: Sequence[Sequence[Card]], row: Sequence[Card], stock: Sequence[Card],
        rng: Random, player: int = 0,
    ) -> None:  # fmt: skip
        check_table_size(len(hands))
        self.rules, self.player = rules, player
        self.hands = [list(hand) for hand in hands]
        self.row, self.stock = list(row), list(stock)
        self.discards: list[Card] = []
        self.winner: int | None = None
        self._rng = rng
        self._turns_without_match = 0
        self._begin_turn()

    @classmethod
    def deal(cls, rules: Rules, players: int, dealer: int, rng: Random, deck: Sequence[Card] | None = None) -> Self:
        """Shuffle and deal Mattel's 108 cards, or another `deck`."""
        check_table_size(players)
        cards = list(full_deck() if deck is None else deck)
        dealt = players * HAND_SIZE
        if len(cards) < dealt + MAIN_PILES:
            raise InputError(Message("round-too-few-cards", cards=len(cards), players=players))
        rng.shuffle(cards)
        hands = [cards[seat:dealt:players] for seat in range(players)]
        row, stock = cards[dealt : dealt + MAIN_PILES], cards[dealt + MAIN_PILES :]
        return cls(rules, hands=hands, row=row, stock=stock, rng=rng, player=(dealer + 1) % players)

    @property
    def turn(self) -> Turn:
        """What the player whose turn it is can see."""
        return Turn(
            rules=self.rules,
            row=tuple(self.row),
            hand=tuple(self.hands[self.player]),
            drawn=self._drawn,
            matched=self._matched,
            matched_piles=frozenset(self._on_piles),
            bonus_cards_earned=self._bonus_cards_earned if self._on_piles else 0,
            bonus_cards_due=self._bonus_cards_due,
        )

    @property
    def opponents(self) -> tuple[int, ...]:
        """The others' hand sizes, in playing order from the player whose turn it is."""
        sizes = [len(hand) for hand in self.hands]
        return (*sizes[self.player + 1 :], *sizes[: self.player])

    @property
    def played(self) -> list[Card]:
        """Cards that lie on the row until the end of this turn (`mattel`)."""
        return [card for cards in self._on_piles.values() for card in cards]

    @property
    def points(self) -> int:
        """What the cards in hand are worth: the winner's score once the round is over."""
        return sum(points(hand) for hand in self.hands)

    def play(self, action: Action) -> None:
        """Do one thing for the player whose turn it is, and whatever the rules make follow from it."""
        if refusal := Message("round-is-over") if self.winner is not None else self.turn.refusal(action):
            raise IllegalPlayError(refusal)
        match action:
            case Match():
                self._match(action)
            case Draw():
                self._draw()
            case Place(cards):
                self._give_up(cards)
                self.row += cards
                self._end_turn()
            case Pass():
                self._stop_matching()

    @property
    def _bonus_cards_earned(self) -> int:
        return sum(bonus is not Bonus.NONE for bonus in self._bonuses)

    def _begin_turn(self) -> None:
        self._drawn = self._matched = False
        self._on_piles: dict[int, tuple[Card, ...]] = {}
        self._bonuses: list[Bonus] = []
        self._bonus_cards_due = 0

    def _match(self, match: Match) -> None:
        self._give_up(match.cards)
        self._matched = True
        if self.rules.refills_at_once:
            self.discards += [self.row.pop(match.pile), *match.cards]
            if match.pile < MAIN_PILES:
                self.row[match.pile : match.pile] = self._take(1)
        else:
            self._on_piles[match.pile] = match.cards
            self._bonuses.append(bonus_for(self.row[match.pile], match.cards, self.rules))
        if not self.hands[self.player]:
            self._stop_matching()

    def _draw(self) -> None:
        last_card = len(self.hands[self.player]) == 1
        self._deal_to(self.player, 1)
        self._drawn = True
        if last_card and self.rules.has_two_card_rule:
            self._end_turn()

    def _stop_matching(self) -> None:
        self.discards += [*(self.row[pile] for pile in self._on_piles), *self.played]
        self.row = [card for pile, card in enumerate(self.row) if pile not in self._on_piles]
        self._on_piles = {}
        self.row += self._take(MAIN_PILES - len(self.row))
        self._bonus_cards_due = min(self._bonus_cards_earned, len(self.hands[self.player]))
        if not self._bonus_cards_due:
            self._end_turn()

    def _end_turn(self) -> None:
        seats = len(self.hands)
        for step in range(1, seats):
            self._deal_to((self.player + step) % seats, self._bonuses.count(Bonus.DOUBLE))
        if not self.hands[self.player]:
            self.winner = self.player
            return
        self._turns_without_match = 0 if self._matched else self._turns_without_match + 1
        if is_stalled(self.rules, seats, self._turns_without_match):
            self._turns_without_match = 0
            self.discards += self.row[:MAIN_PILES]
            self.row[:MAIN_PILES] = self._take(MAIN_PILES)
        self.player = (self.player + 1) % seats
        self._begin_turn()

    def _give_up(self, cards: Sequence[Card]) -> None:
        hand = self.hands[self.player]
        for card in cards:
            hand.remove(card)

    def _deal_to(self, seat: int, count: int) -> None:
        self.hands[seat] += self._take(count)

    def _take(self, count: int) -> list[Card]:
        """Up to `count` cards: fewer when both the stock and the discard pile run out."""
        if count > len(self.stock):
            self._rng.shuffle(self.discards)
            self.stock, self.discards = self.stock + self.discards, []
        taken = self.stock[: max(count, 0)]
        del self.stock[: len(taken)]
        return taken
