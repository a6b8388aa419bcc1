"""Say why a hand has no match."""

from itertools import combinations

from companion.game.cards import Card
from companion.game.matching import matched_number
from companion.game.turn import Turn
from companion.words import Message

MOST_ROW_CARDS_EXPLAINED = 3


def explain_no_match(turn: Turn) -> list[Message]:
    """For a hand that fits nothing in the row: what each row card needs, and the nearest miss."""
    targets = list(dict.fromkeys(card for pile, card in enumerate(turn.row) if pile not in turn.matched_piles))
    misses = [miss for target in targets if (miss := _near_miss(turn, target))]
    return [*(_needs(turn, target) for target in targets[:MOST_ROW_CARDS_EXPLAINED]), *misses[:1]]


def _needs(turn: Turn, target: Card) -> Message:
    if target.number is None:
        return Message("coach-needs-any", target=target)
    if target.number == 1 or len(turn.hand) == 1:
        return Message("coach-needs-single", target=target, number=target.number)
    return Message("coach-needs", target=target, number=target.number, one_colour=turn.rules.pairs_share_colour)


def _near_miss(turn: Turn, target: Card) -> Message | None:
    """With no match in the hand, cards whose numbers fit can be wrong only in colour."""
    for card in turn.hand:
        if matched_number(target, [card]):
            return Message("coach-miss-hash", card=card)
    for pair in combinations(turn.hand, 2):
        plain = not any(card.is_wild_number for card in pair)
        if plain and (total := matched_number(target, pair)):
            return Message("coach-miss-colour", cards=pair, total=total)
    return None
