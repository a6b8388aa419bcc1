"""The Streamlit script. One custom component shows the header and the pages that are played with, and sends taps back.

Streamlit's own widgets cannot draw cards. They serve the plain pages, of tables, charts and files, under that header.
"""

import time
from pathlib import Path

import streamlit as st

from companion.dashboard.frame import draw
from companion.dashboard.kit import component
from companion.dashboard.kit.plain import text
from companion.dashboard.kit.tab import device_language
from companion.dashboard.server.downloads import Downloads
from companion.dashboard.server.guard import NO_LINK, PASS_HEADER, visitor_with
from companion.dashboard.server.links import Visitor
from companion.dashboard.server.running import Running
from companion.dashboard.site_map import PAGES, may_open
from companion.dashboard.view import View
from companion.dashboard.voice import cues
from companion.errors import InputError
from companion.words import say, speaking

_STATIC = Path(__file__).with_name("static")
_REDRAW_S = 0.4


def show_page() -> None:
    st.set_page_config(page_title="DOS Companion", page_icon=str(_STATIC / "icon.svg"), layout="wide")
    running, visitor = Running.current, _visitor()
    language = device_language(st.context.cookies, st.context.headers, st.context.locale)
    if running is None or visitor is None:
        st.text(say(NO_LINK, language))
        return
    if "view" not in st.session_state or st.session_state.view.visitor.device != visitor.device:
        st.session_state.update(view=View(running, visitor, language), address=None)
        if _address()[0] not in ("", "home"):
            running.watch_as_before()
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
    return PAGES[view.page].plain and (view.page, view.about, view.language, dict(view.answered))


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
    view.kept(Downloads)  # a device with a page open is not forgotten, so that its links go on working
    view.page = may_open(view, view.page)
    if visitor is None or _plain_state(view) != st.session_state.plain:
        st.rerun()
    with speaking(view.language):
        sounds = cues(view)
        html = draw(view, {str(cue["name"]): str(cue["words"]) for cue in sounds})
        component.show(view, html, sounds, PAGES[view.page].plain, _STATIC)
    _write_address(view)


def _write_address(view: View) -> None:
    """Only when it would open something else, so that Back leaves the dashboard from its first page."""
    page, about = st.session_state.address
    if (may_open(view, page or ("table" if view.running.in_demo else "")), about) != (view.page, view.about):
        others = {name: value for name, value in st.query_params.items() if name != "about"}
        st.query_params.from_dict(others | {"page": view.page} | ({"about": view.about} if view.about else {}))
        st.session_state.address = (view.page, view.about)
