"""The first screen."""

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.sources import demo_button, use_phone
from companion.dashboard.parts.standings import rules_title, to_table, totals_line
from companion.dashboard.view import View
from companion.game.notation import parse_cards
from companion.game.sheet import Sheet
from companion.words import Message

_FAN = parse_cards("R7 G3 W2 Y# B10")
# Strokes on a 24 by 24 grid.
_SIGNS = {
    "learn": "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
    "phone": "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM12 8a3 3 0 1 0 .01 0M11 19h2",
    "no-camera": "M5 4v16M10 4v16M15 4v16M20 4v16M2 17L23 7",
}


def show(view: View) -> h.Node:
    now = view.running.real_night.now  # the demo's game is nobody's
    return [
        h.div(".welcome")[
            h.div(".fan", aria_hidden="true")[[drawn(card) for card in _FAN]],
            h.div[h.h1[Message("home-title")], h.p(".lead")[Message("home-lead")]],
        ],
        _waiting_game(view, now.sheet, now.record.round.number)
        if now.sheet and not now.sheet.over
        else button(Message("new-game"), view.tap(view.go, "new"), "main start"),
        h.div(".ways-in")[
            _way_in("learn", view.tap(view.go, "learn")),
            view.at_laptop and _way_in("phone", view.tap(use_phone, view)),
            _way_in("no-camera", view.tap(_play_without_camera, view)),
        ],
        buttons(
            button(Message("practice-title"), view.tap(view.go, "practice")),
            button(Message("menu-ask"), view.tap(view.go, "ask")),
            demo_button(view),
        ),
    ]


def _waiting_game(view: View, sheet: Sheet, number: int) -> h.Node:
    return h.section(".panel.waiting-game")[
        h.div[
            h.h2[Message("home-waiting")],
            totals_line(sheet),
            h.p(".quiet")[Message("home-so-far", rules=rules_title(sheet), round=number)],
        ],
        buttons(
            button(Message("home-resume"), view.tap(_resume, view), "main"),
            button(Message("new-game"), view.tap(view.go, "new")),
        ),
    ]


def _way_in(way: str, tap: Attributes) -> h.Node:
    return h.button(".way-in", tap, type="button", aria_labelledby=f"way-{way}", aria_describedby=f"about-{way}")[
        h.svg(viewBox="0 0 24 24", aria_hidden="true")[h.Element("path")(d=_SIGNS[way])],
        h.b(id=f"way-{way}")[Message(f"home-way-{way}")],
        h.span(id=f"about-{way}")[Message(f"home-about-{way}")],
    ]


def _resume(view: View) -> None:
    view.running.leave_demo()
    to_table(view)


def _play_without_camera(view: View) -> None:
    view.running.watch(None)
    sheet = view.night.now.sheet
    view.go("table" if sheet and not sheet.over else "new")
