"""Who deals a game's first round."""

from random import Random

from companion.game.cards import full_deck
from companion.game.rules import Rules


def first_dealer(rules: Rules, players: int, rng: Random) -> int:
    """A seat, counted from 0."""
    return rng.randrange(players) if rules.name == "house" else _cut_for_deal(players, rng)


def _cut_for_deal(players: int, rng: Random) -> int:
    """The highest card deals, wilds counting 0. Players who tie draw again."""
    seats = list(range(players))
    while len(seats) > 1:
        drawn = [0 if card.is_wild_dos else card.number or 0 for card in rng.sample(full_deck(), len(seats))]
        seats = [seat for seat, number in zip(seats, drawn, strict=True) if number == max(drawn)]
    return seats[0]
