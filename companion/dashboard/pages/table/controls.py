"""The buttons that are always within reach."""

import htpy as h

from companion.dashboard.pages.score import start_scoring
from companion.dashboard.pages.table import corrections
from companion.dashboard.pages.table.scene import Scene
from companion.dashboard.parts.sheet_changes import removing
from companion.dashboard.parts.widgets import button
from companion.dashboard.view import View
from companion.referee import events, taps
from companion.words import Message


def controls(scene: Scene) -> h.Node:
    view = scene.view
    more = button(Message("more"), view.tap(view.open, corrections.more), "small more")
    turn, game = _turn(scene), (scene.is_host or scene.may_tap) and [_undo(scene), _main(scene)]
    return h.div(".controls")[[h.div[turn, more], h.div[game]] if turn else h.div[game, more]]


def _turn(scene: Scene) -> h.Node:
    view, state = scene.view, scene.state
    if not state.players or state.between_rounds or scene.is_over:
        return None
    next_player = view.tap(_pass_turn, view, scene.on_turn)
    if scene.is_host:
        drawer = _likely_drawer(scene)
        return [
            button(Message("turn-drew", name=state.players[drawer]), corrections.drawing(scene, drawer), "small"),
            button(Message("turn-next"), next_player, "small"),
        ]
    if not scene.may_tap or (seat := scene.own_seat) is None:
        return None
    return [
        button(Message("turn-i-drew"), corrections.drawing(scene, seat), "small"),
        button(Message("turn-mine-ends"), next_player, "small", disabled=scene.on_turn != seat),
    ]


def _likely_drawer(scene: Scene) -> int:
    """With no camera, cards that are owed are settled by the next tap."""
    state = scene.state
    owing = (seat for seat, draws in enumerate(state.draws_owed) if draws and not scene.by_hand)
    return next(owing, 0 if state.player is None else (state.player + state.so_far.has_begun) % len(state.players))


def _pass_turn(view: View, shown: int | None) -> None:
    """From the player who was `shown` on turn, so that two phones that both tap pass it only once."""
    scene, tell = Scene.of(view), view.night.table.tell
    if scene.on_turn != shown:
        return
    if shown is None or shown != scene.state.player:
        tell(events.TurnPassed(player=shown or 0))
    if shown is not None:
        tell(taps.Pass() if scene.by_hand else events.TurnPassed(player=(shown + 1) % len(scene.state.players)))


def _undo(scene: Scene) -> h.Node:
    sheet = scene.sheet
    if what := scene.snapshot.undo:
        return button(what, scene.telling(events.Undone()), "small undo")
    if scene.is_host and sheet and sheet.rounds and not scene.view.night.tally:
        what = Message("undo-score", round=len(sheet.rounds))
        return button(what, removing(scene.view, sheet.rounds[-1].round_id), "small undo")
    return button(Message("undo"), {}, "small undo", disabled=True)


def _main(scene: Scene) -> h.Node:
    view = scene.view
    if not scene.is_host or scene.is_over:
        return None
    if scene.sheet is None:
        return button(Message("new-game"), view.tap(view.go, "new"), "main")
    return button(Message("scores-go-on" if view.night.tally else "count-start"), view.tap(start_scoring, view), "main")
