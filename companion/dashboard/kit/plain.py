"""What a plain Streamlit page needs to show our words and cards."""

import re

import htpy as h
import streamlit as st

from companion.words import Words, say


def text(words: Words) -> str:
    """For a label or a heading. Streamlit reads those as Markdown, which would garble a name such as `*Ann*`."""
    # Links, emoji and arrows are found after escapes are undone, so a word joiner breaks them up as well.
    unlinked = re.sub(r"(?<=[:@<>~=-])(?=\S)|(?<=www)(?=\.)", "\u2060", say(words), flags=re.IGNORECASE)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", unlinked)


def html(*children: h.Node) -> None:
    """Show drawn cards, notes and the like. Nothing in them can be tapped."""
    st.html(str(h.div(".dos")[children]))
