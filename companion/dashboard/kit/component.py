"""The one Streamlit component, which shows a page's HTML and sends taps back."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from companion.dashboard.kit.tab import Tab
from companion.words import Message, say, speaking

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

_STATIC = Path(__file__).with_name("static")
# What the scripts and style sheets say by themselves.
_BROWSER_WORDS = (
    "browser-offline",
    "browser-not-sent",
    "browser-speech-on",
    "browser-hushed",
    "browser-hash",
    "browser-upload",
)


def show(tab: Tab, html: str, cues: Sequence[Mapping[str, object]], plain: bool, static: Path) -> None:
    """`static` holds the pages' own style sheets and scripts. Below a `plain` page, Streamlit's widgets follow."""
    words = {code.removeprefix("browser-"): say(Message(code)) for code in _BROWSER_WORDS}
    data = {
        "html": html,
        "cues": cues,
        "answered": tab.answered,
        "plain": plain,
        "language": tab.language,
        "words": words,
    }
    _component(static)(key="board", data=data, on_taps_change=partial(_answer_taps, tab))


def _answer_taps(tab: Tab) -> None:
    """Streamlit may merge messages, so the browser repeats each tap until it is answered, and each counts once."""
    for tap in st.session_state.board.get("taps") or []:
        if tap["number"] > tab.answered.get(tap["load"], 0):
            tab.answered[tap["load"]] = tap["number"]
            with speaking(tab.language):
                tab.answer(tap["name"], tap.get("value"))


@cache
def _component(static: Path) -> "ComponentRenderer":
    def joined(pattern: str) -> str:
        paths = [*sorted(_STATIC.glob(pattern)), *sorted(static.glob(pattern))]
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)

    return st.components.v2.component("dos_board", css=joined("*.css"), js=joined("*.js"), isolate_styles=False)
