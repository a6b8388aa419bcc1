"""Set up and play positions in the players' notation."""

from random import Random

from companion.game import parse_card, parse_cards
from companion.game.round import Round
from companion.game.turn import Match, Place, Turn

TENS = "Y10 " * 12


def table(rules, row, *hands, stock=TENS):
    hands = [parse_cards(hand) for hand in hands]
    return Round(rules, hands=hands, row=parse_cards(row), stock=parse_cards(stock), rng=Random(0))


def turn_of(rules, row, hand, **moment):
    return Turn(rules=rules, row=tuple(parse_cards(row)), hand=tuple(parse_cards(hand)), **moment)


def match(round_, cards, on):
    round_.play(Match(round_.row.index(parse_card(on)), tuple(parse_cards(cards))))


def place(round_, cards):
    round_.play(Place(tuple(parse_cards(cards))))


def written(cards):
    return " ".join(map(str, cards))
