"""The first screen."""

import htpy as h

from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.sources import NO_CAMERA, demo_button
from companion.dashboard.parts.standings import resume, rules_title, totals_line
from companion.dashboard.parts.widgets import button, buttons, counted, note, panel
from companion.dashboard.view import View
from companion.game.notation import parse_cards

_FAN = parse_cards("R7 G3 W2 Y# B10")


def show(view: View) -> h.Node:
    night = view.night
    unfinished = night.sheet if night.sheet and not night.sheet.over else None
    no_camera = view.at_laptop and not night.source and not view.running.cameras()
    return [
        h.div(".fan", aria_hidden="true")[[drawn(card) for card in _FAN]],
        h.h1["Let's play DOS"],
        h.p(".lead")["Play as you always do. The companion checks each match, keeps the score and gives hints."],
        unfinished is not None
        and panel(
            "Your game is waiting",
            totals_line(unfinished),
            h.p(".quiet")[f"{rules_title(unfinished)}. {counted(len(unfinished.rounds), 'round')} played."],
            buttons(button("Resume", view.tap(resume, view, night.game_id), "main")),
        ),
        buttons(
            button("New game", view.tap(view.go, "new"), "" if unfinished else "main"),
            button("Read a photo", view.tap(view.go, "photo")),
            demo_button(view),
        ),
        no_camera
        and [
            note(f"{NO_CAMERA} You can still keep score, from photos or by tapping cards."),
            buttons(button("Use a phone's stream or a video", view.tap(view.go, "camera"), "small")),
        ],
    ]
