"""Say why a hand has no match."""

from itertools import combinations

from companion.coach.words import name_cards
from companion.game.cards import Card
from companion.game.matching import matched_number
from companion.game.turn import Turn
from companion.game.verdicts import a_number

MOST_ROW_CARDS_EXPLAINED = 3


def explain_no_match(turn: Turn) -> str:
    """For a hand that fits nothing in the row: what each row card needs, and the nearest miss."""
    targets = list(dict.fromkeys(card for pile, card in enumerate(turn.row) if pile not in turn.matched_piles))
    needs = dict.fromkeys(_needs(turn, target) for target in targets[:MOST_ROW_CARDS_EXPLAINED])
    misses = [miss for target in targets if (miss := _near_miss(turn, target))]
    return " ".join(["Nothing in your hand matches the row.", *needs, *misses[:1]])


def _needs(turn: Turn, target: Card) -> str:
    if target.number is None:
        return f"The {target.name} takes any number card."
    if target.number == 1:
        return f"The {target.name} needs a 1."
    if len(turn.hand) == 1:
        return f"The {target.name} needs {a_number(target.number)}."
    pair = "two cards of one colour" if turn.rules.pairs_share_colour else "two cards"
    return f"The {target.name} needs {a_number(target.number)}, or {pair} that add up to {target.number}."


def _near_miss(turn: Turn, target: Card) -> str | None:
    """With no match in the hand, cards whose numbers fit can be wrong only in colour."""
    for card in turn.hand:
        if matched_number(target, [card]):
            return f"Your {card.name} can go alone only on a {card.colour} card."
    for pair in combinations(turn.hand, 2):
        if turn.rules.pairs_share_colour and not any(card.is_wild_number for card in pair):
            total = matched_number(target, pair)
            if total:
                return f"Your {name_cards(pair)} add up to {total}, but they are not the same colour."
    return None
