"""What surrounds every page: the menu, warnings, the dialog and the latest message."""

from collections.abc import Callable
from dataclasses import dataclass

import htpy as h

from companion.dashboard.pages import (
    camera,
    deck,
    hint,
    history,
    home,
    legal,
    phones,
    photo,
    players,
    rules,
    score,
    scores,
    table,
)
from companion.dashboard.parts.widgets import button, note
from companion.dashboard.view import View
from companion.errors import InputError

_LAPTOP = ("laptop",)
_HOSTS = ("laptop", "host")
_ALL = ("laptop", "host", "seat")


@dataclass(frozen=True)
class _Page:
    show: Callable[[View], h.Node]
    roles: tuple[str, ...]
    menu: str | None = None


# A visitor starts on the first page that their role may open.
_PAGES = {
    "home": _Page(home.show, _HOSTS),
    "new": _Page(players.show_new, _HOSTS),
    "players": _Page(players.show_change, _HOSTS),
    "table": _Page(table.show, _HOSTS, "Table"),
    "score": _Page(score.show, _HOSTS),
    "hint": _Page(hint.show, _ALL, "Hint"),
    "scores": _Page(scores.show, _ALL, "Scores"),
    "legal": _Page(legal.show, _ALL, "Is this legal?"),
    "photo": _Page(photo.show, _HOSTS, "Photo"),
    "rules": _Page(rules.show, _ALL, "Rules"),
    "history": _Page(history.show, _HOSTS, "History"),
    "camera": _Page(camera.show, _LAPTOP, "Camera"),
    "deck": _Page(deck.show, _HOSTS, "Check my deck"),
    "phones": _Page(phones.show, _LAPTOP, "Use a phone"),
}


def may_open(view: View, asked: str) -> str:
    """The page asked for, or else this visitor's first."""
    allowed = [name for name, page in _PAGES.items() if view.visitor.role in page.roles]
    return asked if asked in allowed else allowed[0]


def draw(view: View) -> str:
    view.begin_drawing()
    if view.page != "hint":
        view.discard(hint.Hinting)  # whoever opens the page next must not find a hand on it
    try:
        content = h.main(f".page-{view.page}", id=f"page-{view.page}")[_PAGES[view.page].show(view)]
        return str(h.fragment[_menu(view), _warnings(view), content, _dialog(view), _message(view)])
    except InputError as error:
        return str(h.fragment[_menu(view), h.main[note(error.message, "bad")]])


def _menu(view: View) -> h.Node:
    links = [
        h.button(view.tap(view.go, name), type="button", aria_current="page" if name == view.page else None)[page.menu]
        for name, page in _PAGES.items()
        if page.menu and view.visitor.role in page.roles
    ]
    logo = h.button(".logo", view.tap(view.go, may_open(view, "home")), type="button", aria_label="Home")
    return h.header(id="menu")[logo[h.b["DOS"], h.span["Companion"]], h.nav[links]]


def _warnings(view: View) -> h.Node:
    running = view.running
    troubles = (running.storage_warning, view.night.save_trouble) if view.visitor.role in _HOSTS else ()
    offered = running.deck_offer.after_corrections and view.visitor.role in _HOSTS and view.page != "deck"
    leave = button("Leave the demo", view.tap(_leave_demo, view), "small") if view.visitor.role in _HOSTS else None
    return h.div(id="warnings")[
        [note(trouble, "bad") for trouble in troubles if trouble],
        offered and deck.offer(view, "Cards are often misread. A minute's check can teach the companion your deck."),
        running.in_demo and h.p(".bar")["A simulated game, with a few fouls. Nothing is saved.", leave],
    ]


def _leave_demo(view: View) -> None:
    view.running.leave_demo()
    view.go("home")


def _dialog(view: View) -> h.Node:
    content = view.dialog() if view.dialog else None
    if content is None:
        view.dialog = None
        return None
    close = view.tap(view.dismiss)
    return h.div(id="dialog")[
        h.div(".backdrop", close),
        h.section(".dialog", role="dialog", aria_modal="true", tabindex="-1")[
            h.button(".close", close, type="button", aria_label="Close")["✕"], content
        ],
    ]


def _message(view: View) -> h.Node:
    if not (message := view.message):
        return None
    kind, role = (".bad", "alert") if message.is_error else (".good", "status")
    return h.p(kind, view.tap(view.dismiss), id="message", role=role)[message.text]
