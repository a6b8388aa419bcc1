"""The one screen that stays open during play."""

import htpy as h

from companion.dashboard.pages.table.calls import latest_verdict, told, whose_turn
from companion.dashboard.pages.table.controls import controls
from companion.dashboard.pages.table.glance import Glance
from companion.dashboard.pages.table.picture import camera_offer, picture
from companion.dashboard.pages.table.play_by_play import play_by_play
from companion.dashboard.pages.table.row import row
from companion.dashboard.pages.table.scoreboard import scoreboard
from companion.dashboard.parts.winner import winner_screen
from companion.dashboard.view import View


def show(view: View) -> h.Node:
    glance = Glance.of(view)
    with_picture = glance.is_host and not glance.by_hand
    return [
        h.div(class_=["stage", "with-picture" if with_picture else "no-picture"])[
            whose_turn(glance),
            scoreboard(glance),
            with_picture and picture(glance),
            row(glance),
            glance.by_hand and camera_offer(view),
        ],
        h.div(".side")[
            winner_screen(view) or latest_verdict(glance), told(glance), play_by_play(glance), controls(glance)
        ],
    ]
