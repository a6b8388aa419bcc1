"""A line for each player. Each ends in a name or has dashes of its own, so no colour needs telling apart."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import htpy as h
import streamlit as st

from companion.dashboard.kit.plain import html
from companion.dashboard.kit.widgets import name
from companion.dashboard.parts.picture import svg
from companion.dashboard.parts.standings import colour_of, ranking
from companion.game.sheet import Sheet
from companion.words import Message, say

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 480, 280, 40, 340, 26, 240
_LINE_HEIGHT = 17
_LETTERS = 12
# The players' own, as in result.css.
_COLOURS = ["#5cc8ff", "#ff9a76", "#72e0a0", "#cfa5ff", "#f4e285", "#ff9ccf", "#b8e04f", "#d5dde8"]
_DASHES = [[1, 0], [9, 4], [3, 3], [14, 6]]


def totals_chart(sheet: Sheet) -> h.Node:
    if not sheet.lines:
        return None
    highest, rounds = max(sheet.rules.target, *sheet.totals.values()), len(sheet.lines)

    def x(number: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * number / rounds)

    def y(total: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * total / highest)

    marks = [svg["text"](x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 2, text_anchor="middle")[Message("scores-chart-round")]]
    for number in range(1, rounds + 1, rounds // 12 + 1):
        marks.append(svg["text"](x=x(number), y=_BOTTOM + 19, text_anchor="middle")[number])
    for level in (0, sheet.rules.target):
        marks.append(svg["line"](x1=_LEFT, x2=_RIGHT, y1=y(level), y2=y(level)))
        marks.append(svg["text"](x=_LEFT - 6, y=y(level) + 5, text_anchor="end")[level])
    ranked = ranking(sheet)
    scores, label_y = [line.score for line in sheet.lines], 0
    for place, (player, total) in enumerate(ranked):
        running = list(accumulate((won.points * (won.winner == player) for won in scores), initial=0))
        room_below = _LINE_HEIGHT * (len(ranked) - 1 - place)
        label_y = max(min(y(total) + 5, _BOTTOM + 5 - room_below), label_y + _LINE_HEIGHT)
        marks.append(
            svg["g"](class_=f"series series-{player % 4} {colour_of(player)}")[
                svg["polyline"](points=" ".join(f"{x(number)},{y(so_far)}" for number, so_far in enumerate(running))),
                svg["circle"](cx=_RIGHT, cy=y(total), r=4),
                svg["text"](x=_RIGHT + 10, y=label_y)[f"{total} ", _shortened(sheet.names[player])],
            ]
        )
    return svg["svg"](".chart", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=say(Message("scores-chart")))[
        marks
    ]


def _shortened(name: str) -> str:
    return name if len(name) <= _LETTERS else f"{name[: _LETTERS - 1]}…"


def lines_by_player(
    points: Sequence[tuple[int, int, int]], names: Mapping[int, str], across: Message, up: Message, **rule: int
) -> None:
    """For plain pages. Each point is x, a player and y. A `rule` of x=3 or y=100 marks that place."""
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
