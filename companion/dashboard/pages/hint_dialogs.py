"""Tap in or correct the hand and the row that the coach is asked about."""

from collections.abc import Callable, Sequence

import htpy as h

from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.widgets import button, buttons
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.hints.hint_request import Asking


def tap_hand(view: View, asking: Asking) -> h.Node:
    return _tapping(view, "Tap each card that you hold", asking.hand(view.night).cards, _add_to_hand, asking)


def tap_row(view: View, asking: Asking) -> h.Node:
    return _tapping(view, "Tap each card of the row", asking.row(view.night), _add_to_row, asking)


def change_hand(view: View, asking: Asking, place: int) -> h.Node:
    return _changing(view, asking.hand(view.night).cards, asking.change_hand, place)


def change_row(view: View, asking: Asking, place: int) -> h.Node:
    return _changing(view, asking.row(view.night), asking.change_row, place)


def _tapping(
    view: View, title: str, so_far: Sequence[Card], add: Callable[[View, Asking, Card | None], None], asking: Asking
) -> h.Node:
    """`add` is given None to start again."""
    return [
        h.h2[title],
        picker(view, add, view, asking),
        h.div(".so-far")[spread([drawn(card) for card in so_far])],
        buttons(
            button("Done", view.tap(view.dismiss), "main"),
            button("Start again", view.tap(add, view, asking, None), disabled=not so_far),
        ),
    ]


def _add_to_hand(view: View, asking: Asking, card: Card | None) -> None:
    if card:
        asking.change_hand(view.night, None, card)
    else:
        view.night.hands.set(asking.holder, [])
    view.open(tap_hand, asking)


def _add_to_row(view: View, asking: Asking, card: Card | None) -> None:
    if card:
        asking.change_row(view.night, None, card)
    else:
        asking.clear_row()
    view.open(tap_row, asking)


def _changing(view: View, cards: Sequence[Card], change: Callable[..., None], place: int) -> h.Node:
    if place >= len(cards):
        return None
    return [
        h.h2[f"Change the {cards[place].name} to"],
        picker(view, change, view.night, place),
        buttons(button("Take it away", view.tap(change, view.night, place, None))),
    ]
