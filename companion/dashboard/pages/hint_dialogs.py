"""Tap in or correct the hand and the row that the coach is asked about."""

from collections.abc import Callable
from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages.hint_asker import Asker
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.words import Message


@dataclass(eq=False)
class _Tapped:
    cards: list[Card] = field(default_factory=list)


def start_tapping(view: View, asker: Asker) -> None:
    """It starts empty, so a hidden hand is never shown. That hand goes only when the first card is tapped."""
    view.page_draft(_Tapped).cards = []
    view.open(_tap_hand, asker)


def add_card(view: View, asker: Asker) -> h.Node:
    return [h.h2[Message("hint-add-to-hand")], picker(view, asker.request.hand.change, None)]


def add_to_row(view: View, asker: Asker) -> h.Node:
    return [h.h2[Message("hint-add-to-row")], picker(view, asker.request.change_row, None)]


def change_hand(view: View, asker: Asker, place: int) -> h.Node:
    hand = asker.request.hand.now()
    return None if asker.hides(hand) else _changing(view, hand.cards, asker.request.hand.change, place)


def change_row(view: View, asker: Asker, place: int) -> h.Node:
    return _changing(view, asker.request.situation().row, asker.request.change_row, place)


def _tap_hand(view: View, asker: Asker) -> h.Node:
    tapped = view.page_draft(_Tapped).cards
    if tapped and asker.hides(asker.request.hand.now()):
        return None
    return [
        h.h2[Message("hint-tap-each-held")],
        picker(view, _tap, view, asker, None),
        h.div(".so-far")[
            spread([drawn(card, view.tap(_tap, view, asker, place, None)) for place, card in enumerate(tapped)])
        ],
        buttons(
            button(Message("done"), view.tap(view.dismiss), "main"),
            bool(tapped) and h.span(".quiet")[Message("hint-tapped", count=len(tapped))],
        ),
    ]


def _tap(view: View, asker: Asker, unwanted: int | None, wanted: Card | None) -> None:
    tapped = view.page_draft(_Tapped)
    cards = [card for place, card in enumerate(tapped.cards) if place != unwanted] + ([wanted] if wanted else [])
    asker.request.hand.take_cards(cards)
    tapped.cards = cards
    asker.reveal()
    view.open(_tap_hand, asker)


def _changing(view: View, cards: tuple[Card, ...], change: Callable[..., None], place: int) -> h.Node:
    if place >= len(cards):
        return None
    return [
        h.h2[Message("hint-change-card", card=cards[place])],
        picker(view, change, place),
        buttons(button(Message("hint-take-away"), view.tap(change, place, None))),
    ]
