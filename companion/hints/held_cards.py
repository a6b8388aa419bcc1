"""Tell the cards of a hand from the table behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.vision import Reading, SeenCard
from companion.vision.careful_reading import LIKELY, is_echo
from companion.vision.geometry import overlap
from companion.vision.pictures import Still
from companion.vision.piles import find_piles
from companion.vision.roles import Role, arrange


@dataclass(frozen=True)
class HandPhoto:
    """`held` are the cards taken for the hand, named or not. `left_out` were taken for the table."""

    still: Still
    held: tuple[SeenCard, ...]
    left_out: tuple[SeenCard, ...]


def hand_photo(still: Still) -> HandPhoto:
    """A card that was only glimpsed counts as one with no name, so that the player is asked and nothing is dropped."""
    reading = still.reading
    cards = tuple(seen for seen in reading.cards if not is_echo(seen, reading.cards))
    on_table = lying_on_table(Reading(cards=cards, backs=reading.backs))
    return HandPhoto(still, tuple(seen for seen in cards if seen not in on_table), tuple(on_table))


def is_named(seen: SeenCard) -> bool:
    return seen.card is not None and seen.confidence >= LIKELY


def lying_on_table(reading: Reading) -> list[SeenCard]:
    """The row and the discards, if the picture shows a table beside a hand. Otherwise it is all hand."""
    arrangement = arrange(find_piles(reading), reading.backs)
    hand = [pile for pile, role in arrangement.roles.items() if role is Role.HAND]
    row = [pile for pile in arrangement.row if not pile.is_fan]
    # Without the stock in view, only a row beside a fan is plainly a row.
    if not hand or (arrangement.stock is None and (len(row) < 2 or not any(len(pile.cards) > 2 for pile in hand))):
        return []
    return [seen for pile in arrangement.roles if pile not in hand and not pile.is_fan for seen in pile.cards]


def new_to_the_table(reading: Reading, on_table: Sequence[SeenCard]) -> list[SeenCard]:
    """The cards in a camera's picture that did not lie there before, however badly they are read."""
    return [
        seen
        for seen in reading.cards
        if not is_echo(seen, reading.cards)
        and not any(overlap(old.corners, seen.corners) > 0.6 and _alike(old, seen) for old in on_table)
    ]


def _alike(old: SeenCard, seen: SeenCard) -> bool:
    return old.card == seen.card or not (old.sure and seen.sure)
