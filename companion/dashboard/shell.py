"""The Streamlit script. One custom component shows each page's HTML and sends its taps back.

Streamlit's own widgets read their labels as Markdown, which would garble names, and cannot draw cards.
"""

import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from companion.dashboard.frame import draw, may_open
from companion.dashboard.parts.sounds import cues
from companion.dashboard.server.guard import NO_LINK, PASS_HEADER, visitor_with
from companion.dashboard.server.running import Running
from companion.dashboard.view import View
from companion.words import language_for, speaking

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

_STATIC = Path(__file__).with_name("static")
_REDRAW_S = 0.4


def show_page() -> None:
    st.set_page_config(page_title="DOS Companion", page_icon=str(_STATIC / "icon.svg"), layout="wide")
    running, visitor = Running.current, visitor_with(st.context.headers.get(PASS_HEADER, ""))
    if running is None or visitor is None:
        st.text(NO_LINK)
        return
    if "view" not in st.session_state or st.session_state.view.visitor != visitor:
        st.session_state.view, st.session_state.answered = View(running, visitor), {}
        st.session_state.view.language = language_for(st.context.locale)
    view: View = st.session_state.view
    if _page_in_address(view) != view.page:
        view.go(_page_in_address(view))
    _board(view)


def _page_in_address(view: View) -> str:
    return may_open(view, st.query_params.get("page", "table" if view.running.in_demo else ""))


@st.fragment(run_every=_REDRAW_S)
def _board(view: View) -> None:
    view.running.last_looked_at = time.monotonic()
    view.page = may_open(view, view.page)
    with speaking(view.language):
        data = {"html": draw(view), "cues": cues(view), "answered": st.session_state.answered}
    _component()(key="board", data=data, on_taps_change=_answer_taps)
    if _page_in_address(view) != view.page:
        st.query_params["page"] = view.page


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
