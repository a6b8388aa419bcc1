"""Streamlit's charts, for plain pages. Each player's line has its own dashes, so no colour needs telling apart."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from companion.words import Message, say

_COLOURS = ["#ffd23f", "#7fd4ff", "#ff9e9e", "#8ff0b0", "#d0a8ff", "#ffb266", "#f6f8fb", "#5fa0ff"]
_DASHES = [[1, 0], [9, 4], [3, 3], [12, 3, 3, 3], [16, 6]]


def lines_by_player(
    points: Sequence[tuple[int, str, int]], names: Sequence[str], across: Message, up: Message, **rule: int
) -> None:
    """Each point is x, a name and y. A `rule` of x=3 or y=100 marks that place."""
    legend = {"orient": "top", "columns": 3 if len(names) != 4 else 2, "labelLimit": 90, "symbolSize": 400}
    player = {"field": "player", "type": "nominal", "title": None, "legend": legend}
    whole: dict[str, Any] = {"type": "quantitative", "axis": {"tickMinStep": 1, "format": "d"}}
    lines = {
        "mark": {"type": "line", "strokeWidth": 3, "tooltip": True, "point": len(points) <= 12 * len(names)},
        "encoding": {
            "x": whole | {"field": "x", "title": say(across), "scale": {"nice": False}},
            "y": whole | {"field": "y", "title": say(up)},
            "color": player | {"scale": {"domain": list(names), "range": _COLOURS}},
            "strokeDash": player | {"scale": {"domain": list(names), "range": _DASHES}},
        },
    }
    marks = [
        {"data": {"values": [{}]}, "mark": {"type": "rule", "color": "#b4c6da"}, "encoding": {axis: {"datum": at}}}
        for axis, at in rule.items()
    ]
    data = [{"x": x, "player": name, "y": y} for x, name, y in points]
    st.vega_lite_chart(data, {"layer": [lines, *marks], "background": "transparent"}, height=340, width="stretch")
