"""The open game's score sheet, and the ways that an evening changes."""

import htpy as h

from companion.dashboard.pages.score import start_scoring
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.chart import totals_chart
from companion.dashboard.parts.standings import progress, rules_title, winner_banner
from companion.dashboard.parts.widgets import button, buttons, confirming, name, needs_a_game, panel, submit
from companion.dashboard.view import Fields, View
from companion.game import entries
from companion.game.sheet import Sheet
from companion.scoring.tally import parse_points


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
    rounds = [
        h.tr[
            h.td[f"Round {number}"],
            h.td[name(sheet.names[scored.winner])],
            h.td(".points")[f"+{scored.points}"],
            may_edit
            and h.td[
                button(
                    "Edit",
                    view.tap(view.open, _edit, scored.round_id) | {"aria-label": f"Edit round {number}"},
                    "small",
                )
            ],
        ]
        for number, scored in enumerate(sheet.rounds, 1)
    ]
    return [
        sheet.over and winner_banner(view, sheet),
        h.div(".columns")[
            h.div[panel(rules_title(sheet), h.div(".players")[totals], totals_chart(sheet))],
            h.div[
                panel(
                    "Rounds", h.table(".rounds")[h.tbody[rounds]] if rounds else h.p["No round has been scored yet."]
                ),
                may_edit and _changes(view, sheet),
            ],
        ],
    ]


def _standing(sheet: Sheet, player: int) -> str:
    if all(seat.player != player for seat in sheet.seats):
        return "has left"
    if sheet.seat_of(player) is None:
        return "sits out"
    return "deals" if player == sheet.dealer and not sheet.over else ""


def _changes(view: View, sheet: Sheet) -> h.Node:
    night = view.night
    abandon = confirming(view, "Abandon this round? Nobody scores.", "Abandon it", _abandon, view)
    end = confirming(view, "End the game now? Whoever leads wins.", "End it", night.write, entries.GameEnded())
    return panel(
        "This game",
        buttons(
            not sheet.over and button("Score the round", view.tap(start_scoring, view), "main"),
            button("Change players or rules", view.tap(view.go, "players")),
            not sheet.over and [button("Abandon the round", abandon), button("End the game", end)],
            sheet.ended_early and button("Play on after all", view.tap(night.write, entries.GameReopened())),
        ),
    )


def _abandon(view: View) -> None:
    view.night.abandon_round()
    view.go("table")
    view.say("Nobody scores. Deal again.")


def _edit(view: View, round_id: str) -> h.Node:
    sheet = view.night.sheet
    if sheet is None or not sheet.has_round(round_id):
        return None
    number, scored = next(entry for entry in enumerate(sheet.rounds, 1) if entry[1].round_id == round_id)
    winners = [
        h.option(value=str(player), selected=player == scored.winner)[text] for player, text in sheet.names.items()
    ]
    question = f"Take round {number} off the score sheet?"
    remove = confirming(view, question, "Take it off", view.night.write, entries.RoundRemoved(round_id=round_id))
    return h.form(view.form(_save, view, round_id), id=f"edit-{round_id}")[
        h.h2[f"Round {number}"],
        spread([drawn(card) for card in scored.cards]),
        h.label(".field")["Won by", h.select(name="winner")[winners]],
        h.label(".field")[
            "Points", h.input(".number", type="text", inputmode="numeric", name="points", value=str(scored.points))
        ],
        buttons(submit("Save", "main"), button("Remove the round", remove)),
    ]


def _save(view: View, round_id: str, fields: Fields) -> None:
    points = parse_points(fields.get("points", ""))
    view.night.write(entries.RoundEdited(round_id=round_id, winner=int(fields["winner"]), points=points))
