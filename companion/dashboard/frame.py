"""What surrounds every page: the menu, warnings, the dialog and the latest message."""

import logging
from collections.abc import Mapping

import htpy as h

from companion.dashboard.kit.widgets import button, note
from companion.dashboard.menu import menu
from companion.dashboard.pages import camera, deck, result, score
from companion.dashboard.pages.score_line import Counting
from companion.dashboard.site_map import PAGES
from companion.dashboard.view import View
from companion.errors import InputError
from companion.words import Message, say

_AT_PLAY = ("table", "hint", "scores", "score")


def draw(view: View, announcements: Mapping[str, str]) -> str:
    """A screen reader reads out each announcement once, when its name first appears."""
    view.begin_drawing()
    try:
        return _framed(view, announcements)
    except InputError as error:
        trouble = error.message
    except Exception:  # the menu must stay, so that the other pages can still be reached
        if view.page not in view.failed_pages:
            logging.getLogger(__name__).exception("A page failed")
        view.failed_pages.add(view.page)
        trouble = Message("tap-failed")
    view.dialog = None
    return str(h.fragment[menu(view), h.main[note(trouble, "bad")]])


def _framed(view: View, announcements: Mapping[str, str]) -> str:
    screen, main = (view.page, None) if PAGES[view.page].plain else _main(view)
    news = h.div(id="news", aria_live="polite")[
        h.div(".unseen")[[h.p(id=f"said-{name}")[words] for name, words in announcements.items()]], _toast(view)
    ]
    content = view.dialog() if view.dialog else None
    if content is None:
        view.dialog = None
    # A modal dialog covers and silences everything outside it.
    return str(
        h.fragment[menu(view), _warnings(view, screen), main, news if content is None else _dialog(view, content, news)]
    )


def _main(view: View) -> tuple[str, h.Node]:
    """A page that follows the evening gives way to the end of a round, and is back at the next deal."""
    if view.page == "score" and Counting.of(view) is None:
        view.go("table")
    page, screen, content = PAGES[view.page], view.page, None
    if page.follows and (ending := result.ending(view)):
        screen, content = ending
    return screen, h.main(f".page-{screen}", id=f"page-{screen}", tabindex="-1")[content or page.show(view)]


def _warnings(view: View, screen: str) -> h.Node:
    running, is_host = view.running, view.is_host
    troubles = (running.storage_warning, view.night.now.save_trouble) if is_host else ()
    offered = running.deck_offer.after_corrections and is_host and view.page != "deck"
    leave = is_host and running.in_demo and button(Message("demo-leave"), view.tap(_leave_demo, view), "small")
    return h.div(id="warnings", aria_live="polite")[
        [note(trouble, "bad") for trouble in troubles if trouble],
        offered and deck.offer(view, Message("deck-offer-misread")),
        is_host and running.camera_is_missing and view.page in _AT_PLAY and camera.missing_note(view),
        screen != "score" and score.invitation(view),
        running.in_demo and h.p(".bar")[Message("demo-running"), leave],
    ]


def _leave_demo(view: View) -> None:
    view.running.leave_demo()
    view.go("home")


def _dialog(view: View, content: h.Node, news: h.Node) -> h.Node:
    close = h.button(".close", view.tap(view.dismiss), type="button", aria_label=say(Message("close")))["✕"]
    return h.dialog(".dialog", id="dialog", tabindex="-1")[close, content, news]


def _toast(view: View) -> h.Node:
    if not (message := view.message):
        return None
    kind, role = (".bad", "alert") if message.is_error else (".good", None)
    return h.p(kind, view.tap(view.dismiss), id="message", role=role)[message.text]
