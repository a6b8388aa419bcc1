"""Totals by round. Each line ends in its player's name, so no colour needs telling apart."""

from itertools import accumulate

import htpy as h

from companion.dashboard.parts.picture import svg
from companion.dashboard.parts.standings import colour_of, ranking
from companion.game.sheet import Sheet
from companion.words import Message, say

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 480, 280, 40, 340, 26, 240
_LINE_HEIGHT = 17
_LETTERS = 12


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
