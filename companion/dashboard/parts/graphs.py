"""Streamlit's charts, for plain pages. Each player's line has its own dashes, so no colour needs telling apart."""

from collections.abc import Mapping, Sequence
from typing import Any

import htpy as h
import streamlit as st

from companion.dashboard.kit.plain import html
from companion.dashboard.kit.widgets import name
from companion.words import Message, say

# The players' own, as in result.css.
_COLOURS = ["#5cc8ff", "#ff9a76", "#72e0a0", "#cfa5ff", "#f4e285", "#ff9ccf", "#b8e04f", "#d5dde8"]
_DASHES = [[1, 0], [9, 4], [3, 3], [14, 6]]


def lines_by_player(
    points: Sequence[tuple[int, int, int]], names: Mapping[int, str], across: Message, up: Message, **rule: int
) -> None:
    """Each point is x, a player and y. A `rule` of x=3 or y=100 marks that place."""
    colours = [_COLOURS[player % len(_COLOURS)] for player in names]
    dashes = [_DASHES[player % len(_DASHES)] for player in names]
    # Vega's own legend cannot wrap.
    keys = [
        h.span(style=f"--own: {colour}; --dash: {dash}px; --gap: {gap}px")[name(text)]
        for text, colour, (dash, gap) in zip(names.values(), colours, dashes, strict=True)
    ]
    html(h.div(".legend")[keys])
    player = {"field": "player", "type": "nominal", "title": None, "legend": None}
    whole: dict[str, Any] = {"type": "quantitative", "axis": {"tickMinStep": 1, "format": "d"}}
    lines = {
        "mark": {"type": "line", "strokeWidth": 3, "tooltip": True, "point": len(points) <= 12 * len(names)},
        "encoding": {
            "x": whole | {"field": "x", "title": say(across), "scale": {"nice": False}},
            "y": whole | {"field": "y", "title": say(up)},
            "color": player | {"scale": {"domain": list(names.values()), "range": colours}},
            "strokeDash": player | {"scale": {"domain": list(names.values()), "range": dashes}},
        },
    }
    marks = [
        {"data": {"values": [{}]}, "mark": {"type": "rule", "color": "#b4c6da"}, "encoding": {axis: {"datum": at}}}
        for axis, at in rule.items()
    ]
    data = [{"x": x, "player": names[who], "y": y} for x, who, y in points]
    st.vega_lite_chart(data, {"layer": [lines, *marks], "background": "transparent"}, height=310, width="stretch")
