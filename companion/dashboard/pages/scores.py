"""The open game's score sheet, and the ways that an evening changes."""

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, confirming, name, panel, submit
from companion.dashboard.pages.score import start_scoring
from companion.dashboard.pages.score_line import line_name
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.chart import totals_chart
from companion.dashboard.parts.ranks import drawn_rank
from companion.dashboard.parts.sheet_changes import change_sheet, ending, removing
from companion.dashboard.parts.standings import progress, rules_title
from companion.dashboard.parts.winner import winner_screen
from companion.dashboard.view import View, needs_a_game
from companion.game import entries
from companion.game.entries import RoundScored
from companion.game.sheet import Sheet
from companion.scoring.tally import KEYS, parse_points
from companion.words import Message, say

_BY_RANK = {card.rank: card for card in KEYS}


def show(view: View) -> h.Node:
    if not (sheet := view.night.sheet):
        return needs_a_game(view)
    may_edit = view.visitor.role != "seat"
    ranked = sorted(sheet.totals.items(), key=lambda entry: -entry[1])
    totals = [
        h.div(".player")[
            h.span(".who")[name(sheet.names[player])],
            h.span(".held")[_standing(sheet, player)],
            h.b(".total")[total],
            progress(sheet, player),
        ]
        for player, total in ranked
    ]
    scoring = Message("scores-go-on" if view.night.tally else "count-start")
    return [
        winner_screen(view),
        h.div(".columns")[
            h.div[
                may_edit and not sheet.over and button(scoring, view.tap(start_scoring, view), "main"),
                panel(rules_title(sheet), h.div(".players")[totals]),
                bool(sheet.rounds) and panel(Message("scores-chart"), totals_chart(sheet)),
            ],
            h.div[_rounds(view, sheet, may_edit), may_edit and _changes(view, sheet)],
        ],
    ]


def _standing(sheet: Sheet, player: int) -> Message | None:
    if sheet.has_left(player):
        return Message("scores-has-left")
    if sheet.seat_of(player) is None:
        return Message("scores-sits-out")
    return Message("scores-deals") if player == sheet.dealer and not sheet.over else None


def _rounds(view: View, sheet: Sheet, may_edit: bool) -> h.Node:
    def line(title: Message, scored: RoundScored, action: h.Node) -> h.Element:
        given = [
            h.span[name(say(line_name(sheet, hand.player))), f" {hand.points}"]
            for hand in scored.hands
            if len(scored.hands) > 1
        ]
        return h.tr[
            h.td[title],
            h.td[name(sheet.names[scored.winner]), bool(given) and h.small(".given")[given]],
            h.td(".points")[f"+{scored.points}"],
            may_edit and h.td[action],
        ]

    def editing(number: int, scored: RoundScored) -> h.Node:
        label = {"aria-label": say(Message("scores-edit-round", round=number))}
        return may_edit and button(Message("scores-edit"), view.tap(view.open, _edit, scored.round_id) | label, "small")

    def putting_back(scored: RoundScored) -> h.Node:
        return button(Message("scores-put-back"), view.tap(change_sheet, view, scored), "small")

    rounds = [
        line(Message("scores-round", round=number), scored, editing(number, scored))
        for number, scored in enumerate(sheet.rounds, 1)
    ]
    removed = [
        line(Message("scores-taken-off"), scored, putting_back(scored))
        for scored in sheet.written
        if may_edit and scored.round_id in sheet.removed
    ]
    return panel(
        Message("scores-rounds"),
        h.table(".rounds")[h.tbody[rounds]] if rounds else h.p[Message("scores-no-rounds")],
        bool(removed)
        and h.details[
            h.summary[Message("scores-removed", rounds=len(removed))], h.table(".rounds.removed")[h.tbody[removed]]
        ],
    )


def _changes(view: View, sheet: Sheet) -> h.Node:
    tally = view.night.tally
    question = Message("scores-abandon-question", counting=bool(tally and not tally.is_blank))
    abandon = confirming(view, question, Message("scores-abandon-yes"), _abandon, view)
    return panel(
        Message("scores-this-game"),
        buttons(
            button(Message("scores-change-table"), view.tap(view.go, "players")),
            not sheet.over
            and [button(Message("scores-abandon"), abandon), button(Message("scores-end"), ending(view))],
            sheet.ended_early and button(Message("scores-reopen"), view.tap(view.night.write, entries.GameReopened())),
        ),
    )


def _abandon(view: View) -> None:
    view.night.abandon_round()
    view.go("table")
    view.say(Message("scores-abandoned"))


def _edit(view: View, round_id: str) -> h.Node:
    sheet = view.night.sheet
    if sheet is None or not sheet.has_round(round_id):
        return None
    number, scored = next(entry for entry in enumerate(sheet.rounds, 1) if entry[1].round_id == round_id)
    winners = [
        h.option(value=str(player), selected=player == scored.winner)[text] for player, text in sheet.names.items()
    ]
    points = h.input(".number", type="text", inputmode="numeric", name="points", value=str(scored.points))
    return h.form(view.form(_save, view, round_id), id=f"edit-{round_id}")[
        h.h2[Message("scores-round", round=number)],
        _as_counted(sheet, scored),
        h.label(".field")[Message("scores-won-by"), h.select(name="winner")[winners]],
        h.label(".field")[Message("scores-points"), points],
        buttons(submit(Message("scores-save"), "main"), button(Message("scores-remove"), removing(view, round_id))),
    ]


def _as_counted(sheet: Sheet, scored: RoundScored) -> h.Node:
    hands = [
        spread(
            h.b[name(say(line_name(sheet, hand.player))), f": {hand.points}"],
            [drawn_rank(_BY_RANK[rank]) for rank in hand.ranks if rank in _BY_RANK],
        )
        for hand in scored.hands
    ]
    return h.div(".as-counted")[hands or spread([drawn(card) for card in scored.cards])]


def _save(view: View, round_id: str, fields: Fields) -> None:
    points = parse_points(fields.get("points", ""))
    change_sheet(view, entries.RoundEdited(round_id=round_id, winner=int(fields["winner"]), points=points))
