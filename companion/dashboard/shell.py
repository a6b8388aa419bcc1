"""The Streamlit script. One custom component shows the header and the pages that are played with, and sends taps back.

Streamlit's own widgets cannot draw cards. They serve the plain pages, of tables, charts and files, under that header.
"""

import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from companion.dashboard.frame import draw
from companion.dashboard.language import device_language
from companion.dashboard.parts.sounds import cues
from companion.dashboard.plain import text
from companion.dashboard.server.guard import NO_LINK, PASS_HEADER, visitor_with
from companion.dashboard.server.links import Visitor
from companion.dashboard.server.running import Running
from companion.dashboard.site_map import PAGES, may_open
from companion.dashboard.view import View
from companion.errors import InputError
from companion.words import Message, say, speaking

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

_STATIC = Path(__file__).with_name("static")
_REDRAW_S = 0.4
# What the scripts and style sheets say by themselves.
_BROWSER_WORDS = ("browser-offline", "browser-not-sent", "browser-speech-on", "browser-hash", "browser-upload")


def show_page() -> None:
    st.set_page_config(page_title="DOS Companion", page_icon=str(_STATIC / "icon.svg"), layout="wide")
    running, visitor = Running.current, _visitor()
    language = device_language(st.context.cookies, st.context.headers, st.context.locale)
    if running is None or visitor is None:
        st.text(say(NO_LINK, language))
        return
    if "view" not in st.session_state or st.session_state.view.visitor.device != visitor.device:
        st.session_state.update(view=View(running, visitor, language), answered={}, address=None)
    view: View = st.session_state.view
    if _address() != st.session_state.address:  # just opened, or the browser has gone back
        page, about = st.session_state.address = _address()
        view.go(page or ("table" if running.in_demo else ""), about)
    view.visitor, view.page = visitor, may_open(view, view.page)
    st.session_state.plain = _plain_state(view)
    _board(view)
    if PAGES[view.page].plain:
        _show_plain(view)


def _visitor() -> Visitor | None:
    return visitor_with(st.context.headers.get(PASS_HEADER, ""))


def _address() -> tuple[str, str]:
    return st.query_params.get("page", ""), st.query_params.get("about", "")


def _plain_state(view: View) -> object:
    """Whatever the part below the component depends on. When it changes, the whole script must run again."""
    return PAGES[view.page].plain and (view.page, view.about, view.language, dict(st.session_state.answered))


def _show_plain(view: View) -> None:
    with speaking(view.language), st.container(key="plain"):
        try:
            PAGES[view.page].show(view)
        except InputError as error:
            st.error(text(error.message))
    if _plain_state(view) != st.session_state.plain:
        st.rerun()


@st.fragment(run_every=_REDRAW_S)
def _board(view: View) -> None:
    view.running.last_looked_at = time.monotonic()
    visitor = _visitor()
    view.visitor = visitor or view.visitor  # a seat follows its player's new name
    view.page = may_open(view, view.page)
    if visitor is None or _plain_state(view) != st.session_state.plain:
        st.rerun()
    with speaking(view.language):
        sounds = cues(view)
        data = {
            "html": draw(view, {str(cue["name"]): str(cue["words"]) for cue in sounds}),
            "cues": sounds,
            "answered": st.session_state.answered,
            "plain": PAGES[view.page].plain,
            "language": view.language,
            "words": {code.removeprefix("browser-"): say(Message(code)) for code in _BROWSER_WORDS},
        }
    _component()(key="board", data=data, on_taps_change=_answer_taps)
    _write_address(view)


def _write_address(view: View) -> None:
    """Only when it would open something else, so that Back leaves the dashboard from its first page."""
    page, about = st.session_state.address
    if (may_open(view, page or ("table" if view.running.in_demo else "")), about) != (view.page, view.about):
        others = {name: value for name, value in st.query_params.items() if name != "about"}
        st.query_params.from_dict(others | {"page": view.page} | ({"about": view.about} if view.about else {}))
        st.session_state.address = (view.page, view.about)


def _answer_taps() -> None:
    """Streamlit may merge messages, so the browser repeats each tap until it is answered, and each counts once."""
    answered: dict[str, int] = st.session_state.answered
    for tap in st.session_state.board.get("taps") or []:
        if tap["number"] > answered.get(tap["load"], 0):
            answered[tap["load"]] = tap["number"]
            with speaking(st.session_state.view.language):
                st.session_state.view.answer(tap["name"], tap.get("value"))


@cache
def _component() -> "ComponentRenderer":
    def joined(pattern: str) -> str:
        return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob(pattern)))

    return st.components.v2.component("dos_board", css=joined("*.css"), js=joined("*.js"), isolate_styles=False)
