"""QR codes for phones, and help for when a phone does not get through."""

import time
from functools import lru_cache

import htpy as h
import segno

from companion.dashboard.kit.widgets import buttons, choice
from companion.dashboard.server.network import Listener, home_addresses
from companion.dashboard.view import View
from companion.words import Message, say

_HELP_AFTER_S = 45.0


def qr_code(link: str, described: Message) -> h.Node:
    return h.div(".qr")[
        h.img(src=_drawn(link), alt=say(described)), h.details[h.summary[Message("phones-the-link")], h.code[link]]
    ]


@lru_cache(maxsize=32)
def _drawn(link: str) -> str:
    return segno.make_qr(link).png_data_uri(scale=6, border=4)


def connection_help(view: View, listener: Listener) -> h.Node:
    phones, addresses = view.running.phones, home_addresses()
    ports = ",".join(str(each.port) for each in (listener, phones.camera_listener) if each)
    remedies = [
        h.ul[
            h.li[Message("phones-help-network")],
            h.li[Message("phones-help-windows")],
            h.li[Message("phones-help-macos")],
            h.li[Message("phones-help-linux", ports=ports)],
        ],
        len(addresses) > 1
        and [
            h.p[Message("phones-help-addresses")],
            buttons([choice(host, view.tap(phones.switch_on, host), host == listener.host) for host in addresses]),
        ],
    ]
    if not phones.has_been_reached and time.monotonic() - phones.opened_at > _HELP_AFTER_S:
        return h.div(".remedies")[h.h3[Message("phones-none-yet")], remedies]
    return h.details(".remedies")[h.summary[Message("phones-help")], remedies]
