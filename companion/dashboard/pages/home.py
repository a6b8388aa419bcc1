"""The first screen."""

from collections.abc import Callable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages.camera import start_demo
from companion.dashboard.parts.cards import fan
from companion.dashboard.parts.standings import rematch, resume, rules_title, totals_line
from companion.dashboard.view import View
from companion.words import Message

# Strokes on a 24 by 24 grid.
_SIGNS = {
    "learn": "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
    "ask": "M6 3h12v18H6zM9.5 10a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2.2M12 17v.01",
    "demo": "M12 2a10 10 0 1 0 .01 0M10 8l6 4-6 4z",
}


def show(view: View) -> h.Node:
    return [
        h.div(".welcome")[
            fan(),
            h.div[h.h1[Message("home-title")], h.p(".lead")[Message("home-lead")]],
        ],
        _last_game(view) or button(Message("new-game"), view.tap(view.go, "new"), "main start"),
        h.div(".ways-in")[
            _way_in("learn", view.tap(view.go, "learn")),
            _way_in("ask", view.tap(view.go, "ask")),
            view.at_laptop and _way_in("demo", view.tap(start_demo, view)),
        ],
    ]


def _last_game(view: View) -> h.Node:
    """One tap goes on with it, or starts another like it, with the same camera."""
    now = view.running.real_night.now  # the demo's game is nobody's
    if (sheet := now.sheet) is None:
        return None
    so_far = Message("home-so-far", rules=rules_title(sheet), round=now.record.round.number)
    onwards = Message("home-again" if sheet.over else "home-resume")
    return h.section(".panel.waiting-game")[
        h.div[
            h.h2[Message("home-last-time" if sheet.over else "home-waiting")],
            totals_line(sheet),
            h.p(".quiet")[rules_title(sheet) if sheet.over else so_far],
        ],
        buttons(
            button(onwards, view.tap(_play, view, rematch if sheet.over else resume, now.game_id), "main"),
            button(Message("new-game"), view.tap(view.go, "new")),
        ),
    ]


def _play(view: View, take_to_table: Callable[[View, str], None], game_id: str) -> None:
    view.running.leave_demo()
    take_to_table(view, game_id)


def _way_in(way: str, tap: Attributes) -> h.Node:
    return h.button(".way-in", tap, type="button", aria_labelledby=f"way-{way}", aria_describedby=f"about-{way}")[
        h.svg(viewBox="0 0 24 24", aria_hidden="true")[h.Element("path")(d=_SIGNS[way])],
        h.b(id=f"way-{way}")[Message(f"home-way-{way}")],
        h.span(id=f"about-{way}")[Message(f"home-about-{way}")],
    ]
