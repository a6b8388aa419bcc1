"""Drawn cards. Each carries its colour as a word and as a shape too."""

from collections.abc import Callable, Hashable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.view import View
from companion.game.cards import FACES, Card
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


def spread(*children: h.Node) -> h.Element:
    return h.div(".spread")[children]


def picker(view: View, function: Callable[..., object], *arguments: Hashable) -> h.Element:
    """All 41 faces. The one that is tapped is the function's last argument."""
    return h.div(".picker", role="group", aria_label=say(Message("choose-a-card")), data_repeats=True)[
        [drawn(card, view.tap(function, *arguments, card)) for card in FACES]
    ]
