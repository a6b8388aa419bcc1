"""What a plain Streamlit page needs to show our words, cards and files."""

import re

import htpy as h
import streamlit as st

from companion.dashboard.kit.tab import Attributes
from companion.words import Words, say

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Within a link, an emoji's name or an arrow, which are all found after escapes are undone.
_WITHIN_A_SIGN = re.compile(r"(?<=[:@<>~=])(?=\S)|(?<=-)(?=[->])|(?<=www)(?=\.)", re.IGNORECASE)
# An empty element parts them, and unlike an invisible letter it is not copied with the text.
NOTHING = ":gray[]"


def text(words: Words) -> str:
    """For a label or a heading. Streamlit reads those as Markdown, which would garble a name such as `*Ann*`."""
    return NOTHING.join(_PUNCTUATION.sub(r"\\\g<0>", part) for part in _WITHIN_A_SIGN.split(say(words)))


def html(*children: h.Node, fitted: bool = False) -> None:
    """Show drawn cards, notes and the like. Nothing in them can be tapped. What is `fitted` can stand among buttons."""
    if any(children):
        st.html(str(h.div(".dos")[children]), width="content" if fitted else "stretch")


def download(label: Words, link: Attributes, look: str = "") -> None:
    """A button for `View.download`.

    `st.download_button` deletes a file that it has made on demand two redraws later, fetched or not.
    """
    html(h.a(link, class_=["download", look])[label], fitted=True)
