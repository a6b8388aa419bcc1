"""Whether cards match a row card, and what that earns. `verdicts` puts it into words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import combinations_with_replacement, groupby

from companion.game.cards import FACES, HIGHEST_NUMBER, Card
from companion.game.rules import Rules


class Bonus(StrEnum):
    NONE = "none"
    SINGLE = "single"
    DOUBLE = "double"


class Fault(Enum):
    TOO_MANY = auto()
    WRONG_NUMBER = auto()
    MIXED_PAIR = auto()
    HASH_COLOUR = auto()


def find_fault(target: Card, cards: Sequence[Card], rules: Rules) -> Fault | None:
    """What is wrong with putting one or more cards on `target`, if anything."""
    if len(cards) > 2:
        return Fault.TOO_MANY
    if matched_number(target, cards) is None:
        return Fault.WRONG_NUMBER
    if rules.pairs_share_colour and not share_colour(cards):
        return Fault.MIXED_PAIR
    if rules.hash_needs_colour == "always" or (rules.hash_needs_colour == "alone" and len(cards) == 1):
        hashes = [card for card in cards if card.is_wild_number]
        if not share_colour([target, *hashes]):
            return Fault.HASH_COLOUR
    return None


def rules_allowing(target: Card, cards: Sequence[Card], rules: Rules) -> Rules:
    """Take over from the other rule set just those options that stand in this match's way."""
    other = rules.other
    if find_fault(target, cards, rules) is Fault.MIXED_PAIR:
        rules = replace(rules, pairs_share_colour=other.pairs_share_colour)
    if find_fault(target, cards, rules) is Fault.HASH_COLOUR:
        rules = replace(rules, hash_needs_colour=other.hash_needs_colour)
    return rules


def matched_number(target: Card, cards: Sequence[Card]) -> int | None:
    """The lowest number that both the row card and the played cards can count as."""
    lowest = sum(card.number or 1 for card in cards)
    highest = sum(card.number or HIGHEST_NUMBER for card in cards)
    number = max(lowest, target.number or 1)
    return number if number <= min(highest, target.number or HIGHEST_NUMBER) else None


def share_colour(cards: Sequence[Card]) -> bool:
    """Wild DOS shares every colour."""
    return len({card.colour for card in cards} - {None}) <= 1


def bonus_for(target: Card, cards: Sequence[Card], rules: Rules) -> Bonus:
    """What a legal match earns."""
    if not rules.has_bonuses or not share_colour([target, *cards]):
        return Bonus.NONE
    return Bonus.SINGLE if len(cards) == 1 else Bonus.DOUBLE


def matches_on(target: Card, hand: Sequence[Card], rules: Rules) -> Iterator[tuple[Card, ...]]:
    """Each different match that a hand holds for one row card."""
    held = Counter(hand)
    for first, endings in _every_match(target, rules):
        if first in held:
            for cards in endings:
                if len(cards) == 1 or held.get(cards[1], 0) > (cards[1] is first):
                    yield cards


@lru_cache(maxsize=2048)
def _every_match(target: Card, rules: Rules) -> list[tuple[Card, list[tuple[Card, ...]]]]:
    """Singles and then pairs, cheapest first, grouped by their first card. Simulations ask millions of times."""
    faces = sorted(FACES, key=lambda card: (card.points, str(card)))
    tries = [*combinations_with_replacement(faces, 1), *combinations_with_replacement(faces, 2)]
    legal = [cards for cards in tries if find_fault(target, cards, rules) is None]
    return [(first, list(group)) for first, group in groupby(legal, key=lambda cards: cards[0])]


def partners(target: Card, first: Card, rules: Rules) -> list[Card]:
    """The faces that would complete a pair of which `first` already lies on `target`."""
    return [card for card in FACES if find_fault(target, (first, card), rules) is None]
