"""Saved games."""

import htpy as h

from companion.dashboard.parts.chart import totals_chart
from companion.dashboard.parts.standings import outcome, rematch, resume, rules_title, totals_line
from companion.dashboard.parts.widgets import button, buttons, confirming, counted, file_button, name, note, panel
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.storage.exchange import import_json
from companion.storage.games import SavedGame
from companion.storage.records import records

_AT_A_TIME = 10


class _Listing:
    def __init__(self) -> None:
        self.length = _AT_A_TIME

    def lengthen(self) -> None:
        self.length += _AT_A_TIME


def show(view: View) -> h.Node:
    if view.running.in_demo:
        return panel("History", h.p["Leave the demo to see your saved games."])
    games, listing = view.night.games.all(), view.draft(_Listing)
    wins = [
        h.tr[
            h.td[name(record.name)],
            h.td(".points")[counted(record.wins, "win")],
            h.td[f"of {counted(record.games, 'game')}"],
        ]
        for record in records(games)
    ]
    return [
        h.h1["History"],
        [note(trouble, "bad") for trouble in view.night.games.unreadable()],
        h.div(".columns.wide-left")[
            h.div[
                [_game(view, game) for game in games[: listing.length]]
                or panel(None, h.p["No games have been saved yet."]),
                len(games) > listing.length and buttons(button("Show older games", view.tap(listing.lengthen))),
            ],
            h.div[
                bool(wins) and panel("Wins", h.table(".rounds")[h.tbody[wins]]),
                panel(
                    "Take your games with you",
                    buttons(
                        h.a(".button", href="/dos/games.csv", download=True)["Export for a spreadsheet"],
                        h.a(".button", href="/dos/games.json", download=True)["Export a backup"],
                        view.at_laptop and file_button("Import a backup", view.file(_import, view), ".json"),
                    ),
                ),
            ],
        ],
    ]


def _game(view: View, game: SavedGame) -> h.Node:
    sheet, started = game.sheet, game.started.astimezone()
    delete = confirming(view, "Delete this game for good?", "Delete it", view.night.delete, game.id)
    return h.section(".panel.game", id=f"game-{game.id}")[
        h.h2[outcome(sheet)],
        totals_line(sheet),
        h.p(".quiet")[
            f"{started.day} {started:%B %Y, %H:%M}. {rules_title(sheet)}. {counted(len(sheet.rounds), 'round')}."
        ],
        bool(sheet.rounds) and h.details[h.summary["Totals by round"], totals_chart(sheet)],
        buttons(
            button("Open", view.tap(_open, view, game.id), "small")
            if sheet.over
            else button("Resume", view.tap(resume, view, game.id), "small"),
            button("Rematch", view.tap(rematch, view, game.id), "small"),
            view.at_laptop and button("Delete", delete, "small"),
        ),
    ]


def _open(view: View, game_id: str) -> None:
    view.night.resume(game_id)
    view.go("scores")


def _import(view: View, upload: Upload) -> None:
    view.say(str(import_json(view.night.games, upload.data, upload.name)))
    view.night.reload()
