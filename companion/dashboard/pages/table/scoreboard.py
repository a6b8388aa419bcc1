"""The players: their totals and hands, who deals and whose turn it is."""

import htpy as h

from companion.dashboard.kit.widgets import name
from companion.dashboard.pages.table import corrections
from companion.dashboard.pages.table.glance import Glance
from companion.dashboard.parts.standings import progress
from companion.game.sheet import Sheet
from companion.words import Message


def scoreboard(glance: Glance) -> h.Node:
    if (sheet := glance.sheet) is None:
        return None
    players = [_player(glance, sheet, player) for player in sheet.totals]
    columns = len(players) if len(players) <= 4 else (len(players) + 1) // 2
    return h.div(class_=["scoreboard", len(players) > 4 and "many"], style=f"--columns: {columns}")[players]


def _player(glance: Glance, sheet: Sheet, player: int) -> h.Node:
    view, seat = glance.view, sheet.seat_of(player)
    in_play = seat is not None and not sheet.over
    on_turn = in_play and glance.on_turn == seat
    content = [
        h.span(".who")[name(sheet.names[player])],
        h.span(".held")[_about(glance, sheet, player)],
        h.b(".total")[sheet.totals[player]],
        progress(sheet, player),
    ]
    marks = {"aria-current": "true"} if on_turn else {}
    if in_play and glance.is_host:
        return h.button(".player", marks, view.tap(view.open, corrections.player, seat), type="button")[content]
    return h.div(".player", marks)[content]


def _about(glance: Glance, sheet: Sheet, player: int) -> h.Node:
    seat, sizes = sheet.seat_of(player), glance.state.hand_sizes
    if seat is None:
        return Message("table-has-left" if sheet.has_left(player) else "table-sits-out")
    if sheet.over:
        return None
    # A table that taps in no moves would be shown seven cards all evening.
    counted = seat < len(sizes) and (not glance.by_hand or bool(glance.deals[-1].moves))
    held = (
        counted
        and h.span[Message("table-hand-unknown") if sizes[seat] is None else Message("cards", count=sizes[seat])]
    )
    return [held, player == sheet.dealer and h.span(".dealer")[Message("table-dealer")]]
