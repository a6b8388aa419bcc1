"""Drawn cards, and the ways to choose one. Each carries its colour as a word and as a shape too."""

from collections.abc import Callable, Hashable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.view import View
from companion.game.cards import FACES, Card
from companion.game.notation import parse_cards
from companion.record.count import KEYS
from companion.words import Message, say


def card_name(card: Card | None) -> str:
    return say(card or Message("unknown-card"))


def drawn(card: Card | None, tap: Attributes | None = None, look: str = "") -> h.Element:
    """`look` is any of: lit, dim, unsure."""
    colour = "unknown" if card is None else card.colour.value if card.colour else "wild"
    attributes = {"class": f"card {colour} {look}".strip(), "aria-label": card_name(card)}
    word = say(Message("colour", colour=colour, form="m")) if card else ""
    face = [h.i(".pip"), h.b[card.rank if card else "?"], h.small(class_={"long": len(word) > 6})[word]]
    return h.button(attributes, tap, type="button")[face] if tap else h.span(attributes, role="img")[face]


def fan() -> h.Element:
    """For decoration."""
    return h.div(".fan", aria_hidden="true")[[drawn(card) for card in parse_cards("R7 G3 W2 Y# B10")]]


def spread(*children: h.Node) -> h.Element:
    return h.div(".spread")[children]


def picker(view: View, function: Callable[..., object], *arguments: Hashable) -> h.Element:
    """All 41 faces. The one that is tapped is the function's last argument."""
    return h.div(".picker", role="group", aria_label=say(Message("choose-a-card")), data_repeats=True)[
        [drawn(card, view.tap(function, *arguments, card)) for card in FACES]
    ]


def drawn_rank(card: Card, tap: Attributes | None = None, look: str = "") -> h.Element:
    """As `drawn`, with no colour, since colour never scores."""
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
