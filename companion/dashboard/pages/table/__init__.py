"""The one screen that stays open during play: a scoreboard first, then one verdict and the table."""

import htpy as h

from companion.dashboard.kit.widgets import button
from companion.dashboard.pages import mistake, result, score
from companion.dashboard.pages.table import corrections, tapping
from companion.dashboard.pages.table.calls import calls
from companion.dashboard.pages.table.play_by_play import latest_moves
from companion.dashboard.pages.table.row import picture, row
from companion.dashboard.parts.cards import fan
from companion.dashboard.parts.standings import colour_of, rules_title, scoreboard, to_go
from companion.dashboard.view import View, needs_a_game
from companion.live.snapshot import Snapshot
from companion.referee.commands import PassTurn
from companion.words import Message


def show(view: View) -> h.Node:
    now = view.night.now
    with_picture = view.sees_camera and now.camera.source is not None
    return [
        _heading(view, now),
        _scoreboard(view, now) if now.sheet else _invitation(view, now),
        result.waiting_rounds(view, now),
        not with_picture and result.camera_trouble(view, now),
        h.div(class_=["band", with_picture and "with-picture"])[
            calls(view, now), row(view, now), with_picture and picture(view, now)
        ],
        _controls(view, now),
    ]


def _is_followed(now: Snapshot) -> bool:
    """A table that taps in no cards would be shown one player's turn and seven cards each all evening."""
    played = now.record.round
    return bool(played.acts) and not played.ended and not played.count


def _heading(view: View, now: Snapshot) -> h.Node:
    if _is_bare(now):
        return None
    if (sheet := now.sheet) is None:
        title = Message("table-watching" if now.camera.source else "table-no-game")
        return h.div(".heading")[h.h1[title], h.p(".quiet")[Message("table-no-score")], result.voice_switch()]
    played, player = now.record.round, now.table.on_turn
    turn: h.Node = None
    if player is not None and _is_followed(now):
        whose = Message("table-your-turn") if player == view.player_in(now) else None
        turn = h.p(class_=["whose-turn", colour_of(player)], role="status")[
            whose or Message("table-turn", name=sheet.names[player])
        ]
    elif played.dealer is not None and not played.ended and not played.count:
        turn = h.p(class_=["whose-turn", colour_of(played.dealer)])[
            Message("table-deals", name=sheet.names[played.dealer])
        ]
    return h.div(".heading")[
        h.h1[Message("table-round", round=played.number)],
        h.p(".quiet")[rules_title(sheet)],
        turn,
        result.voice_switch(),
    ]


def _is_bare(now: Snapshot) -> bool:
    return now.sheet is None and now.camera.source is None and not now.record.round.acts


def _invitation(view: View, now: Snapshot) -> h.Node:
    return _is_bare(now) and h.div(".no-game")[fan(), needs_a_game(view)]


def _scoreboard(view: View, now: Snapshot) -> h.Node:
    sheet, table, is_followed = now.record.sheet, now.table, _is_followed(now)

    def about(player: int) -> h.Node:
        if not is_followed:
            return to_go(sheet, player)
        size = table.hands.get(player)
        held = Message("table-hand-unknown") if size is None else Message("cards", count=size)
        is_dealer = player == now.record.round.dealer
        return [h.span[held], is_dealer and h.span(".dealer")[Message("table-dealer")]]

    return scoreboard(
        sheet,
        sheet.listed,
        lit=table.on_turn if is_followed else None,
        about=about,
        tap=lambda one: view.tap(view.open, corrections.player, one) if view.is_host and one in table.players else None,
    )


def _controls(view: View, now: Snapshot) -> h.Node:
    """With a camera nobody needs to tap anything, so no button is the main one."""
    may_tap, played = tapping.may_tap(view, now), now.record.round
    has_moves = any(one.has_moves for one in now.record.rounds)
    main: h.Node = None
    if _is_bare(now):
        return None
    if view.is_host and now.sheet is None:
        main = button(Message("new-game"), view.tap(view.go, "new"), "main")
    elif view.is_host and not played.is_to_be_checked:
        main = score.scoring_button(view, now, "small" if now.camera.source else "main")
    return h.div(".controls")[
        may_tap and _is_followed(now) and h.div(".turn-taps")[_turn(view, now)],
        h.div[
            (view.is_host or may_tap) and result.undo_button(view, now),
            has_moves and button(Message("moves-open"), view.tap(view.open, latest_moves), "small"),
            mistake.mistake_button(view),
            view.is_host and button(Message("more"), view.tap(view.open, corrections.more), "small"),
            main,
        ],
    ]


def _turn(view: View, now: Snapshot) -> h.Node:
    if view.is_host:
        return corrections.turn_buttons(view, now)
    player = view.player_in(now)
    return [
        button(Message("turn-i-drew"), view.tap(tapping.in_turn, view, tapping.draw), "small"),
        button(
            Message("turn-mine-ends"), view.telling(PassTurn(player)), "small", disabled=now.table.on_turn != player
        ),
    ]
