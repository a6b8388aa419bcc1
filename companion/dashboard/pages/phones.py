"""QR codes that let phones in."""

import time
from functools import lru_cache

import htpy as h
import segno

from companion.dashboard.parts.widgets import button, buttons, choice, confirming, name, note, panel
from companion.dashboard.server.phones import home_addresses
from companion.dashboard.view import View

_HELP_AFTER_S = 30.0


def show(view: View) -> h.Node:
    phones, links = view.running.phones, view.running.links
    if phones.address is None:
        return [
            h.h1["Use a phone"],
            panel(
                None,
                h.p["A phone on the same Wi-Fi can keep score, photograph cards and ask for hints in private."],
                h.p["Only a phone that has scanned one of your codes gets in. Use a network that you trust."],
                phones.trouble and note(phones.trouble, "bad"),
                buttons(button("Show the QR codes", view.tap(phones.switch_on), "main")),
            ),
        ]
    sheet = view.running.real_night.sheet
    names = [seat.name for seat in sheet.seats] if sheet else []
    revoke = confirming(view, "Every phone will have to scan a new code.", "Revoke them all", links.revoke_all)
    stuck = not phones.has_been_reached and time.monotonic() - phones.opened_at > _HELP_AFTER_S
    return [
        h.h1["Scan with the phone's camera"],
        h.div(".codes")[[_code(view, phones.address, holder) for holder in (None, *names)]],
        not names and note("Start a game, and each player gets a code of their own."),
        buttons(button("Stop using phones", view.tap(phones.switch_off)), button("Revoke all links", revoke)),
        phones.has_been_reached and note("A phone has reached this computer.", "good"),
        panel("No phone has connected yet", _help(view, phones.address))
        if stuck
        else h.details(".panel")[h.summary["The phone does not connect"], _help(view, phones.address)],
    ]


def _code(view: View, address: tuple[str, int], holder: str | None) -> h.Node:
    links = view.running.links
    link = f"http://{address[0]}:{address[1]}/join/{links.token(holder)}"
    revoke = confirming(view, "A phone that has this link will lose it.", "Revoke it", links.revoke, holder)
    return h.section(".panel.code")[
        h.h2["Host" if holder is None else name(holder)],
        h.p(".quiet")[
            "Scores, corrects and undoes. Pass it round." if holder is None else "A private seat, for hints."
        ],
        h.img(src=_qr_code(link), alt=f"QR code for {holder or 'the host'}"),
        h.details[h.summary["The link"], h.code[link]],
        buttons(button("Revoke", revoke, "small")),
    ]


@lru_cache(maxsize=32)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).png_data_uri(scale=6, border=4)


def _help(view: View, address: tuple[str, int]) -> h.Node:
    others = home_addresses()
    return [
        h.ul[
            h.li["Put the phone on the same Wi-Fi as this computer. Guest networks and VPNs keep devices apart."],
            h.li[
                "Windows: in Windows Security, under Firewall, choose Allow an app through firewall, and tick Python "
                "for private networks. The Wi-Fi itself must be set to Private."
            ],
            h.li["macOS: in System Settings, under Network, Firewall, Options, allow incoming connections for Python."],
            h.li[f"Linux with ufw: sudo ufw allow {address[1]}/tcp"],
        ],
        len(others) > 1
        and [
            h.p["This computer is on several networks. Try another of its addresses:"],
            buttons(
                [choice(host, view.tap(view.running.phones.switch_on, host), host == address[0]) for host in others]
            ),
        ],
    ]
