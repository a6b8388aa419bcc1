"""Set-up, on one page: the camera, the players' phones and the deck."""

from dataclasses import dataclass

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, confirming, name, note, panel
from companion.dashboard.pages import camera
from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.qr_codes import connection_help, qr_code
from companion.dashboard.server.network import Listener
from companion.dashboard.view import View
from companion.game.notation import parse_cards
from companion.words import Message

_SOME_CARDS = parse_cards("R7 G3 B10")


@dataclass
class _Shown:
    """Whose code is on the screen. One at a time, so that nobody scans a neighbour's. None is the host's."""

    holder: str | None = None

    def choose(self, holder: str | None) -> None:
        self.holder = holder


def show(view: View) -> h.Node:
    sheet = view.night.now.sheet
    waits = sheet is None or sheet.over
    onwards = [
        waits and button(Message("new-game"), view.tap(view.go, "new"), "main"),
        button(Message("camera-to-table"), view.tap(view.go, "table"), "" if waits else "main"),
    ]
    workbench = view.at_laptop and h.button(".aside", view.tap(view.go, "workbench"), type="button")
    return h.div(".columns.wide-left")[
        panel(Message("camera-title"), camera.chooser(view, onwards)),
        h.div[view.at_laptop and _phones(view), _deck(view), workbench and workbench[Message("bench-link")]],
    ]


def _phones(view: View) -> h.Node:
    phones = view.running.phones
    trouble = phones.trouble and note(phones.trouble, "bad")
    shown = view.page_draft(_Shown)
    # While the camera's code waits to be scanned, no other is beside it.
    if (listener := phones.listener) and not camera.awaits_phone(view):
        return panel(Message("phones-title"), trouble, _codes(view, listener, shown))
    return panel(
        Message("phones-title"),
        h.p[Message("phones-about")],
        h.p(".quiet")[Message("phones-after-camera" if listener else "phones-who-gets-in")],
        not listener and [trouble, buttons(button(Message("phones-show-codes"), view.tap(phones.switch_on)))],
    )


def _codes(view: View, listener: Listener, shown: _Shown) -> h.Node:
    phones, links, sheet = view.running.phones, view.running.links, view.running.real_night.now.sheet
    names = [seat.name for seat in sheet.seats] if sheet else []
    holder = shown.holder if shown.holder in names else None
    renew = confirming(view, Message("phones-renew-why"), Message("phones-renew-yes"), links.revoke, holder)
    stop = confirming(view, Message("phones-stop-why"), Message("phones-stop-yes"), phones.switch_off)
    described = Message("phones-host-code") if holder is None else Message("phones-seat-code", name=holder)
    return [
        h.div(".buttons.holders")[
            choice(Message("phones-host"), view.tap(shown.choose, None), holder is None),
            [choice(name(player), view.tap(shown.choose, player), player == holder) for player in names],
        ],
        h.div(".scan")[
            qr_code(f"{listener.origin}/join/{links.token(holder)}", described),
            h.div[
                h.p[h.b[Message("phones-scan")]],
                h.p[Message("phones-host-can") if holder is None else Message("phones-seat-can", name=holder)],
                not names and h.p(".quiet")[Message("phones-no-game")],
                buttons(button(Message("phones-renew"), renew, "small"), button(Message("phones-stop"), stop, "small")),
            ],
        ],
        h.p(".quiet")[Message("phones-who-gets-in")],
        connection_help(view, listener),
    ]


def _deck(view: View) -> h.Node:
    deck = view.running.deck
    return h.section(".panel.my-deck")[
        h.div[
            h.h2[Message("deck-mine")],
            deck.problem and note(deck.problem, "bad"),
            h.p[Message("deck-known" if deck.taught else "deck-why")],
            buttons(button(Message("deck-title"), view.tap(view.go, "deck"))),
        ],
        h.div(".three-cards", aria_hidden="true")[[drawn(card) for card in _SOME_CARDS]],
    ]
