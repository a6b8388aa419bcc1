"""The end of a game: the winner on the whole screen, with a recap."""

from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, name
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.standings import outcome, ranking, rematch
from companion.dashboard.view import View
from companion.game.sheet import Sheet
from companion.review.highlights import Highlight, recap
from companion.review.rounds import review_game
from companion.words import Message

_CONFETTI = 24


@dataclass
class _Celebrated:
    """The ending that this device has been shown, and the recap of the sheet as it then was."""

    ending: object = None
    sheet: Sheet | None = None
    moments: list[Highlight] = field(default_factory=list)


def winner_screen(view: View) -> h.Node:
    """A banner, while the game is over. Each device gets the whole screen once for each ending."""
    sheet, celebrated = view.night.sheet, view.kept(_Celebrated)
    if sheet is None or not sheet.over:
        celebrated.ending = None
        return None
    ending = (view.night.game_id, sheet.winners)
    if sheet.winners and celebrated.ending != ending and view.dialog is None:
        celebrated.ending = ending
        view.open(_celebration)
    again = bool(sheet.winners) and button(Message("winner-recap"), view.tap(view.open, _celebration))
    return h.section(".winner")[h.h2[h.span(aria_hidden="true")["★"], outcome(sheet)], buttons(_next_game(view), again)]


def _celebration(view: View) -> h.Node:
    night, celebrated = view.night, view.kept(_Celebrated)
    if (sheet := night.sheet) is None or not sheet.winners or night.game_id is None:
        return None
    if celebrated.sheet is not sheet:
        night.flush()
        celebrated.sheet, celebrated.moments = sheet, recap(review_game(night.games, night.game_id))
    may_review = view.visitor.role != "seat" and not view.running.in_demo
    return h.div(".celebration")[
        h.div(".confetti", aria_hidden="true")[
            [h.i(style=f"--n: {piece}; --late: {piece * piece * 7 % 23}") for piece in range(_CONFETTI)]
        ],
        h.div(".star", aria_hidden="true")["★"],
        h.h2[outcome(sheet)],
        h.ol(".ranking")[[h.li[name(sheet.names[player]), " ", h.b[total]] for player, total in ranking(sheet)]],
        h.ul(".moments")[
            [h.li[h.p[moment.text], spread([drawn(card) for card in moment.cards])] for moment in celebrated.moments]
        ],
        buttons(
            _next_game(view),
            may_review and button(Message("winner-review"), view.tap(view.go, "review", night.game_id)),
        ),
    ]


def _next_game(view: View) -> h.Node:
    return view.visitor.role != "seat" and [
        button(Message("rematch"), view.tap(rematch, view, view.night.game_id), "main"),
        button(Message("new-game"), view.tap(view.go, "new")),
    ]
