"""Cards by their numeral alone, since colour never scores."""

from collections.abc import Callable, Hashable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.parts.cards import drawn
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.record.count import KEYS
from companion.words import Message, say


def drawn_rank(card: Card, tap: Attributes | None = None, look: str = "") -> h.Element:
    """As `drawn`, with no colour."""
    if card.is_wild_dos:
        return drawn(card, tap, look)
    attributes = {"class": f"card rank {look}".strip(), "aria-label": card.rank}
    face = h.b[card.rank]
    return h.button(attributes, tap, type="button")[face] if tap else h.span(attributes, role="img")[face]


def rank_keys(view: View, function: Callable[..., object], *arguments: Hashable, last: h.Node = None) -> h.Element:
    """Eleven large keys. The card that one stands for is the function's last argument."""

    def key(card: Card) -> h.Element:
        wild = card.points != card.number
        label = say(card) if card.is_wild_dos else card.rank
        return h.button(
            view.tap(function, *arguments, card), class_=["key", wild and "wild"], type="button", aria_label=label
        )[h.b["DOS" if card.is_wild_dos else card.rank], wild and h.small[card.points]]

    return h.div(".keys", role="group", aria_label=say(Message("count-keys")), data_repeats=True)[
        [key(card) for card in KEYS], last
    ]
