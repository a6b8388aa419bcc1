"""Set up: the camera, the phones and the deck check, under one tab."""

from collections.abc import Callable

import htpy as h

from companion.dashboard.pages import camera, deck, phones
from companion.dashboard.view import View
from companion.words import Message, say

_SECTIONS: dict[str, tuple[Message, Callable[[View], h.Node]]] = {
    "camera": (Message("setup-camera"), camera.show),
    "phones": (Message("setup-phones"), phones.show),
    "deck": (Message("setup-deck"), deck.show),
}


def show(view: View) -> h.Node:
    """Each section is a page of its own, so that it can be gone to. Only the deck check is for phones too."""
    if not view.at_laptop:
        return deck.show(view)
    current = view.page if view.page in _SECTIONS else "camera"
    menu = [
        h.button(view.tap(view.go, name), type="button", aria_current="page" if name == current else None)[title]
        for name, (title, _) in _SECTIONS.items()
    ]
    return [h.nav(".sections", aria_label=say(Message("setup-sections")))[menu], _SECTIONS[current][1](view)]
