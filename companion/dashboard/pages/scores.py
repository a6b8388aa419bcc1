"""A game's score sheet, and the ways that an evening changes. `about` names a saved game other than the open one."""

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, name, panel, submit
from companion.dashboard.pages.result import to_be_checked
from companion.dashboard.pages.score import scoring_button
from companion.dashboard.parts.charts import totals_chart
from companion.dashboard.parts.moves import hands_as_scored, line_name
from companion.dashboard.parts.sheet_changes import asking_first, change_sheet
from companion.dashboard.parts.standings import (
    colour_of,
    outcome,
    ranking,
    rematch,
    rules_title,
    scoreboard,
    when_started,
)
from companion.dashboard.view import View, needs_a_game
from companion.game.sheet import Score
from companion.record.count import parse_points
from companion.record.rounds import Record
from companion.referee import commands
from companion.words import Message, say


def show(view: View) -> h.Node:
    now = view.night.now
    if not (game_id := (view.about if view.is_host else "") or now.game_id):
        return needs_a_game(view)
    is_open = game_id == now.game_id
    record = now.record if is_open else view.night.record_of(game_id)
    sheet, waiting = record.sheet, record.to_be_checked
    main: h.Node = None
    if view.is_host and is_open and not waiting:
        again = button(Message("rematch"), view.tap(rematch, view, game_id), "main")
        main = again if sheet.over else scoring_button(view, now, "main")
    title = Message("scores-tonight") if is_open else when_started(view.night.games.find(game_id))
    dealer = record.round.dealer if is_open and not sheet.over else None
    return [
        h.div(".heading")[
            h.h1[outcome(sheet) if is_open and sheet.over else title], h.p(".quiet")[rules_title(sheet)], main
        ],
        [
            h.section(".panel.to-be-checked")[
                to_be_checked(view, game_id, record, played, "small" if place else "main")
            ]
            for place, played in enumerate(waiting)
        ],
        h.div(".columns")[
            h.div[
                scoreboard(
                    sheet,
                    dict(ranking(sheet)),
                    about=lambda player: player == dealer and h.span(".dealer")[Message("table-dealer")],
                ),
                bool(sheet.lines) and panel(Message("scores-chart"), totals_chart(sheet)),
            ],
            h.div[_rounds(view, game_id, record), view.is_host and _changes(view, game_id, record, is_open)],
        ],
    ]


def _rounds(view: View, game_id: str, record: Record) -> h.Node:
    sheet = record.sheet

    def line(title: Message, won: Score, action: h.Node) -> h.Element:
        given = [h.span[name(say(line_name(sheet, hand.player))), f" {hand.points}"] for hand in won.hands]
        return h.tr(class_=colour_of(won.winner))[
            h.td[title],
            h.td[h.b[name(sheet.names[won.winner])], len(given) > 1 and h.small(".given")[given]],
            h.td(".points")[f"+{won.points}"],
            view.is_host and h.td[action],
        ]

    rounds, removed = [], []
    for played in record.rounds:
        title = Message("scores-round", round=played.number)
        if played.is_to_be_checked:
            rounds.append(h.tr[h.td[title], h.td(".unchecked", colspan=3)[Message("check-on-sheet")]])
        elif played.score and not played.removed:
            label = {"aria-label": say(Message("scores-edit-round", round=played.number))}
            edit = view.is_host and view.tap(view.open, _edit, game_id, played.id) | label
            rounds.append(line(title, played.score, edit and button(Message("scores-edit"), edit, "small")))
        elif played.score and view.is_host:
            put_back = view.tap(change_sheet, view, game_id, commands.PutBack(played.id))
            removed.append(
                line(Message("scores-taken-off"), played.score, button(Message("scores-put-back"), put_back, "small"))
            )
    return panel(
        Message("scores-rounds"),
        h.table(".rounds")[h.tbody[rounds]] if rounds else h.p(".quiet")[Message("scores-no-rounds")],
        bool(removed)
        and h.details[
            h.summary[Message("scores-removed", rounds=len(removed))], h.table(".rounds.removed")[h.tbody[removed]]
        ],
    )


def _changes(view: View, game_id: str, record: Record, is_open: bool) -> h.Node:
    sheet, abandon = record.sheet, commands.RemoveRound(record.round.id)
    ways = (
        (is_open, Message("scores-change-table"), view.tap(view.go, "players")),
        (is_open and not sheet.over, Message("scores-abandon"), asking_first(view, game_id, abandon)),
        (not sheet.over, Message("scores-end"), asking_first(view, game_id, commands.EndGame())),
        (sheet.ended_early, Message("scores-reopen"), view.telling(commands.ReopenGame(), game_id=game_id)),
    )
    offered = [button(label, tap, "small") for fits, label, tap in ways if fits]
    return bool(offered) and panel(Message("scores-this-game"), buttons(offered))


def _edit(view: View, game_id: str, round_id: int) -> h.Node:
    record = view.night.record_of(game_id)
    played = record.round_with(round_id)
    if played is None or played.removed or (won := played.score) is None:
        return None
    winners = [
        h.option(value=str(player), selected=player == won.winner)[text] for player, text in record.sheet.names.items()
    ]
    points = h.input(".number", type="text", inputmode="numeric", name="points", value=str(won.points))
    remove = asking_first(view, game_id, commands.RemoveRound(round_id))
    return h.form(view.form(_save, view, game_id, round_id), id=f"edit-{round_id}")[
        h.h2[Message("scores-round", round=played.number)],
        hands_as_scored(record.sheet, won),
        h.label(".field")[Message("scores-won-by"), h.select(name="winner")[winners]],
        h.label(".field")[Message("scores-points"), points],
        buttons(submit(Message("scores-save"), "main"), button(Message("scores-remove"), remove)),
    ]


def _save(view: View, game_id: str, round_id: int, fields: Fields) -> None:
    points = parse_points(fields.get("points", ""))
    change_sheet(view, game_id, commands.EditScore(round_id, int(fields["winner"]), points))
