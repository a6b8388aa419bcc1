"""Show a hand to the coach, and follow its hints through the round."""

import htpy as h

from companion.dashboard.kit.widgets import choice, name, panel
from companion.dashboard.pages.hint_asker import Asker, asker_for, choose_player
from companion.dashboard.pages.hint_cards import hand_panel, hand_title, row_panel, ways_to_show
from companion.dashboard.pages.hint_steps import step_panel
from companion.dashboard.parts.standings import colour_of
from companion.dashboard.view import View
from companion.hints.request import Phase
from companion.words import Message


def show(view: View) -> h.Node:
    asker = asker_for(view)
    if asker is None:
        return panel(Message("hint-no-seat"), h.p[Message("hint-no-seat-why")])
    # Taken once, so that a hand which the camera reads in this very moment cannot slip past "Show my hint".
    situation = asker.request.situation()
    hidden = asker.hides(situation.hand)
    if situation.phase is Phase.HAND:
        first = h.section(".panel.first-hand")[
            h.div(".fan", aria_hidden="true")[[h.span(".card.back") for _ in range(5)]],
            h.h2[hand_title(asker)],
            h.p[Message("hint-show-hand")],
            ways_to_show(view, asker, situation, "main"),
        ]
        return [
            _players(view, asker),
            h.div(".columns.wide-left")[first, row_panel(view, asker, situation)] if situation.row else first,
        ]
    lit = None if hidden else asker.lit(situation)
    return [
        _players(view, asker),
        h.div(".columns")[
            step_panel(view, asker, situation, hidden),
            h.div[
                situation.phase is not Phase.ROW and row_panel(view, asker, situation, lit.piles if lit else ()),
                hand_panel(view, asker, situation, hidden, lit.cards if lit else ()),
            ],
        ],
    ]


def _players(view: View, asker: Asker) -> h.Node:
    sheet = view.night.now.sheet
    if sheet is None or asker.holder.on_own_phone:
        return None
    return h.div(".buttons.hint-for")[
        h.h2[Message("hint-for")],
        [
            h.span(class_=colour_of(seat.player))[
                choice(name(seat.name), view.tap(choose_player, view, seat.player), seat.player == asker.holder.player)
            ]
            for seat in sheet.seats
            if seat.playing
        ],
    ]
