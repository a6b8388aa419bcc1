"""Tell from the cards that were asked for which misread ones can be named without a player's help."""

from collections import Counter
from collections.abc import Sequence

from companion.game.cards import Card, Colour
from companion.vision import SeenCard

# An odd ink or lamp makes a colour pass for its neighbour, never for its opposite.
_OPPOSITES = ({Colour.RED, Colour.GREEN}, {Colour.BLUE, Colour.YELLOW})


def settle(read: Sequence[SeenCard], asked: Sequence[Card]) -> dict[SeenCard, Card]:
    """The face of each card that is beyond doubt. A layout has each rank once, and odd decks mostly confuse colours."""
    if are_other_cards(read, asked):
        return {}
    times = Counter(seen.card for seen in read)
    settled = {seen: seen.card for seen in read if seen.card and seen.card in asked and times[seen.card] == 1}
    missing = {card.rank: card for card in asked if card not in settled.values()}
    ranks = {seen: face.rank for seen in read if seen not in settled and (face := seen.card or seen.nearest)}
    alone = Counter(ranks.values())
    by_rank = {seen: missing[rank] for seen, rank in ranks.items() if rank in missing and alone[rank] == 1}
    # A sure blue 5 may really lie there in place of the green 5. If another green card reads blue too, it is the ink.
    confusions = Counter((seen.card.colour, card.colour) for seen, card in by_rank.items() if seen.card)
    for seen, card in by_rank.items():
        if not (seen.card and seen.sure) or confusions[seen.card.colour, card.colour] > 1:
            settled[seen] = card
    match [seen for seen in read if seen not in settled], [card for card in asked if card not in settled.values()]:
        case [last], [card] if last.card is None and last.nearest is None and len(last.keypoints) == 2:
            settled[last] = card
    return settled


def are_other_cards(read: Sequence[SeenCard], asked: Sequence[Card]) -> bool:
    """Whether they are plainly not those asked for, as when the last layout is still lying there."""
    strangers = [seen.card for seen in read if seen.sure and seen.card and seen.card not in asked]
    colours = {card.rank: card.colour for card in asked}
    opposite = sum({card.colour, colours.get(card.rank)} in _OPPOSITES for card in strangers)
    return opposite > 1 or 2 * len(strangers) > len(read)
