"""QR codes that let players' phones in."""

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, confirming, name, note, panel
from companion.dashboard.parts.qr_codes import connection_help, qr_code
from companion.dashboard.server.network import Listener
from companion.dashboard.view import View
from companion.words import Message


def show(view: View) -> h.Node:
    phones, links = view.running.phones, view.running.links
    trouble = phones.trouble and note(phones.trouble, "bad")
    if (listener := phones.listener) is None:
        return panel(
            Message("phones-title"),
            h.p[Message("phones-about")],
            h.p(".quiet")[Message("phones-who-gets-in")],
            trouble,
            buttons(button(Message("phones-show-codes"), view.tap(phones.switch_on), "main")),
        )
    sheet = view.running.real_night.now.sheet
    names = [seat.name for seat in sheet.seats] if sheet else []
    renew = confirming(view, Message("phones-renew-all-why"), Message("phones-renew-all-yes"), links.revoke_all)
    return [
        h.h2[Message("phones-scan")],
        trouble,
        h.div(".codes")[[_code(view, listener, holder) for holder in (None, *names)]],
        not names and note(Message("phones-no-game")),
        buttons(
            button(Message("phones-stop"), view.tap(view.running.stop_using_phones)),
            button(Message("phones-renew-all"), renew),
        ),
        phones.has_been_reached and note(Message("phones-reached"), "good"),
        connection_help(view, listener),
    ]


def _code(view: View, listener: Listener, holder: str | None) -> h.Node:
    links = view.running.links
    renew = confirming(view, Message("phones-renew-why"), Message("phones-renew-yes"), links.revoke, holder)
    described = Message("phones-host-code") if holder is None else Message("phones-seat-code", name=holder)
    return h.section(".panel.code")[
        h.h2[Message("phones-host") if holder is None else name(holder)],
        h.p(".quiet")[Message("phones-host-can" if holder is None else "phones-seat-can")],
        qr_code(f"{listener.origin}/join/{links.token(holder)}", described),
        buttons(button(Message("phones-renew"), renew, "small")),
    ]
