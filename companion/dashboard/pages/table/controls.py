"""The buttons that are always within reach."""

import htpy as h

from companion.dashboard.kit.widgets import button
from companion.dashboard.pages.score import start_scoring
from companion.dashboard.pages.table import corrections
from companion.dashboard.pages.table.glance import Glance
from companion.dashboard.parts.sheet_changes import removing
from companion.dashboard.view import View
from companion.referee import events, taps
from companion.words import Message


def controls(glance: Glance) -> h.Node:
    view = glance.view
    more = button(Message("more"), view.tap(view.open, corrections.more), "small more")
    turn, game = _turn(glance), (glance.is_host or glance.may_tap) and [_undo(glance), _main(glance)]
    return h.div(".controls")[[h.div[turn, more], h.div[game]] if turn else h.div[game, more]]


def _turn(glance: Glance) -> h.Node:
    view, state = glance.view, glance.state
    if not state.players or state.between_rounds or glance.is_over:
        return None
    next_player = view.tap(_pass_turn, view, glance.on_turn)
    if glance.is_host:
        drawer = _likely_drawer(glance)
        return [
            button(Message("turn-drew", name=state.players[drawer]), corrections.drawing(glance, drawer), "small"),
            button(Message("turn-next"), next_player, "small"),
        ]
    if not glance.may_tap or (seat := glance.own_seat) is None:
        return None
    return [
        button(Message("turn-i-drew"), corrections.drawing(glance, seat), "small"),
        button(Message("turn-mine-ends"), next_player, "small", disabled=glance.on_turn != seat),
    ]


def _likely_drawer(glance: Glance) -> int:
    """With no camera, cards that are owed are settled by the next tap."""
    state = glance.state
    owing = (seat for seat, draws in enumerate(state.draws_owed) if draws and not glance.by_hand)
    return next(owing, 0 if state.player is None else (state.player + state.so_far.has_begun) % len(state.players))


def _pass_turn(view: View, shown: int | None) -> None:
    """From the player who was `shown` on turn, so that two phones that both tap pass it only once."""
    glance, tell = Glance.of(view), view.night.table.tell
    if glance.on_turn != shown:
        return
    if shown is None or shown != glance.state.player:
        tell(events.TurnPassed(player=shown or 0))
    if shown is not None:
        tell(taps.Pass() if glance.by_hand else events.TurnPassed(player=(shown + 1) % len(glance.state.players)))


def _undo(glance: Glance) -> h.Node:
    sheet = glance.sheet
    if what := glance.snapshot.undo:
        return button(what, glance.telling(events.Undone()), "small undo")
    if glance.is_host and sheet and sheet.rounds and not glance.view.night.tally:
        what = Message("undo-score", round=len(sheet.rounds))
        return button(what, removing(glance.view, sheet.rounds[-1].round_id), "small undo")
    return button(Message("undo"), {}, "small undo", disabled=True)


def _main(glance: Glance) -> h.Node:
    view = glance.view
    if not glance.is_host or glance.is_over:
        return None
    if glance.sheet is None:
        return button(Message("new-game"), view.tap(view.go, "new"), "main")
    return button(Message("scores-go-on" if view.night.tally else "count-start"), view.tap(start_scoring, view), "main")
