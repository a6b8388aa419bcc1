"""Rule on a single picture, which has no memory of how the cards got there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.referee.calls import Call, Status, call_pile
from companion.table.piles import SeenPile, find_piles
from companion.vision.reading import Reading, SeenCard


class Role(StrEnum):
    ROW = "row"
    HAND = "hand"
    DISCARDS = "discards"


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
    by_stock = _beside_stock(reading, piles)
    ruled = []
    for pile in piles:
        given = next((role for card, role in told.items() if card in pile.cards), None)
        role = given or _guess_role(pile, pile is by_stock, rules)
        call = None
        if role is Role.ROW and len(pile.cards) > 1:
            call = _call(pile, rules, _doubt(pile, role_told=given is not None, by_stock=pile is by_stock))
        ruled.append(PhotoPile(role, pile.cards, call))
    return ruled


def _with_bottom(pile: SeenPile, lowest: list[SeenCard]) -> SeenPile:
    if not any(card in lowest for card in pile.cards):
        return pile
    return SeenPile(tuple(sorted(pile.cards, key=lambda card: card not in lowest)), bottom_sure=True)


def _call(pile: SeenPile, rules: Rules, doubt: str | None = None) -> Call:
    return call_pile(pile.cards[0].card, [seen.card for seen in pile.cards[1:]], rules, doubt)


def _beside_stock(reading: Reading, piles: list[SeenPile]) -> SeenPile | None:
    """The pile that lies where discards usually do, if there is a row of two without it."""
    if len(piles) < 3 or not reading.backs:
        return None
    gaps = [min(np.linalg.norm(back.mean(axis=0) - pile.centre) for back in reading.backs) for pile in piles]
    nearest = piles[int(np.argmin(gaps))]
    return nearest if min(gaps) < 2.2 * nearest.card_width_px else None


def _guess_role(pile: SeenPile, by_stock: bool, rules: Rules) -> Role:
    if len(pile.cards) < 3:
        return Role.ROW
    # A match can fall into the shape of a fan, so three cards that make one are taken for one.
    if pile.is_fan and (len(pile.cards) > 3 or _call(pile, rules).status is not Status.LEGAL):
        return Role.HAND
    if len(pile.cards) > 3 and by_stock:
        return Role.DISCARDS
    return Role.HAND if len(pile.cards) > 4 else Role.ROW


def _doubt(pile: SeenPile, role_told: bool, by_stock: bool) -> str | None:
    if unsure := [seen.card.name for seen in pile.cards if seen.card and not seen.sure]:
        return f"Is that a {unsure[0]}? If so, this is no match. If not, tap the card to correct it."
    if not role_told and by_stock:
        return "Is this the discard pile? If it is a row card, these cards do not match it."
    if not role_told and len(pile.cards) > 3:
        return "Is this a hand or the discard pile? If it is a row card: a match is never three cards."
    if not pile.bottom_sure:
        return "Which of these cards is the row card? Tap it, or spread the cards a little."
    return None
