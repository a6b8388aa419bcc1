"""Rule on a single picture, which has no memory of how the cards got there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.record.entries import Status
from companion.referee.calls import Call, call_pile
from companion.vision.piles import SeenPile, find_piles
from companion.vision.reading import Reading, SeenCard
from companion.vision.roles import Role, arrange
from companion.words import Message


@dataclass(frozen=True, eq=False)
class PhotoPile:
    """`cards` run from the bottom up. Only a row card with something on it has a `call`."""

    role: Role
    cards: tuple[SeenCard, ...]
    call: Call | None


def corrected(reading: Reading, faces: Mapping[int, Card | None]) -> Reading:
    """The reading with some cards, by their position in it, named by a player."""
    cards = tuple(
        replace(seen, card=faces[place], confidence=1.0) if place in faces else seen
        for place, seen in enumerate(reading.cards)
    )
    return replace(reading, cards=cards)


def rule_on_photo(
    reading: Reading, rules: Rules, roles: Mapping[int, Role] | None = None, bottoms: frozenset[int] = frozenset()
) -> list[PhotoPile]:
    """The piles from left to right.

    The players' word comes by positions in `reading.cards`: `roles` says what the pile that holds a card
    is, and `bottoms` which cards lie lowest in theirs.
    """
    told = {reading.cards[place]: role for place, role in (roles or {}).items()}
    lowest = [reading.cards[place] for place in bottoms]
    piles = [_with_bottom(pile, lowest) for pile in find_piles(reading)]
    given = {pile: role for pile in piles for card, role in told.items() if card in pile.cards}
    # A match can fall into the shape of a fan, so three cards that make one are taken for one.
    matches = [pile for pile in piles if len(piles) == 1 and pile.is_fan and _call(pile, rules).status is Status.LEGAL]
    table = arrange(piles, reading.backs, dict.fromkeys(matches, Role.ROW) | given)
    ruled = []
    for pile in piles:
        call = None
        if table.roles[pile] is Role.ROW and len(pile.cards) > 1:
            call = _call(pile, rules, _doubt(pile, role_told=pile in given, by_stock=pile is table.maybe_discards))
        ruled.append(PhotoPile(table.roles[pile], pile.cards, call))
    return ruled


def _with_bottom(pile: SeenPile, lowest: list[SeenCard]) -> SeenPile:
    if not any(card in lowest for card in pile.cards):
        return pile
    return SeenPile(tuple(sorted(pile.cards, key=lambda card: card not in lowest)), bottom_sure=True)


def _call(pile: SeenPile, rules: Rules, doubt: Message | None = None) -> Call:
    return call_pile(pile.cards[0].card, [seen.card for seen in pile.cards[1:]], rules, doubt)


def _doubt(pile: SeenPile, role_told: bool, by_stock: bool) -> Message | None:
    if unsure := [seen.card for seen in pile.cards if seen.card and not seen.sure]:
        return Message("ask-is-it", card=unsure[0])
    if not role_told and by_stock:
        return Message("ask-photo-discards")
    if not role_told and len(pile.cards) > 3:
        return Message("ask-photo-hand")
    if not pile.bottom_sure:
        return Message("ask-photo-lowest")
    return None
