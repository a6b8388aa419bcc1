"""A game: rounds scored until somebody reaches the target."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from companion.errors import InputError
from companion.game.cards import full_deck
from companion.game.round import check_table_size
from companion.game.rules import Rules


@dataclass(frozen=True)
class RoundScore:
    winner: int
    points: int


@dataclass(frozen=True, kw_only=True)
class Game:
    """Totals, the dealer and the winner all follow from `rounds`."""

    rules: Rules
    players: int
    first_dealer: int
    rounds: tuple[RoundScore, ...] = ()

    @classmethod
    def start(cls, rules: Rules, players: int, rng: Random) -> Self:
        check_table_size(players)
        dealer = rng.randrange(players) if rules.name == "house" else _cut_for_deal(players, rng)
        return cls(rules=rules, players=players, first_dealer=dealer)

    @property
    def totals(self) -> list[int]:
        return [sum(score.points for score in self.rounds if score.winner == seat) for seat in range(self.players)]

    @property
    def dealer(self) -> int:
        return self.rounds[-1].winner if self.rounds else self.first_dealer

    @property
    def winner(self) -> int | None:
        totals = self.totals
        return totals.index(max(totals)) if max(totals) >= self.rules.target else None

    def scored(self, winner: int, points: int) -> Self:
        """The game after one more round."""
        if self.winner is not None:
            raise InputError("The game is over: the target has been reached.")
        if not 0 <= winner < self.players or points < 0:
            raise InputError("A round is won by one of the players, for 0 points or more.")
        return replace(self, rounds=(*self.rounds, RoundScore(winner, points)))


def _cut_for_deal(players: int, rng: Random) -> int:
    """The highest card deals, wilds counting 0. Players who tie draw again."""
    seats = list(range(players))
    while len(seats) > 1:
        drawn = [0 if card.is_wild_dos else card.number or 0 for card in rng.sample(full_deck(), len(seats))]
        seats = [seat for seat, number in zip(seats, drawn, strict=True) if number == max(drawn)]
    return seats[0]
