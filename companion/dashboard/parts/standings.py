"""Who has how many points, and who has won."""

import htpy as h

from companion.dashboard.parts.widgets import button, buttons, name
from companion.dashboard.view import View
from companion.game.sheet import Sheet

RULE_NAMES = {"house": "Pairs are one colour", "mattel": "The sheet in the box"}


def rules_title(sheet: Sheet) -> str:
    mixed = sheet.rules.name == "house" and not sheet.rules.pairs_share_colour
    return f"{'House rules, any pair' if mixed else RULE_NAMES[sheet.rules.name]}, to {sheet.rules.target}"


def totals_line(sheet: Sheet) -> h.Element:
    return h.p(".totals")[
        [h.span[name(sheet.names[player]), " ", h.b[total]] for player, total in sheet.totals.items()]
    ]


def progress(sheet: Sheet, player: int) -> h.Element:
    share = min(100, round(100 * sheet.totals[player] / sheet.rules.target))
    return h.span(".progress")[h.i(style=f"width: {share}%")]


def outcome(sheet: Sheet) -> str:
    winners = [sheet.names[player] for player in sheet.winners]
    if not winners:
        return "Ended with no winner" if sheet.over else "Not finished"
    return f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share'} the game!"


def winner_banner(view: View, sheet: Sheet) -> h.Element:
    again = button("Rematch", view.tap(rematch, view, view.night.game_id), "main")
    return h.section(".winner")[
        h.h2[h.span(aria_hidden="true")["★ "], outcome(sheet)],
        view.visitor.role != "seat" and buttons(again, button("New game", view.tap(view.go, "new"))),
    ]


def rematch(view: View, game_id: str) -> None:
    view.night.rematch(game_id)
    to_table(view)


def resume(view: View, game_id: str) -> None:
    view.night.resume(game_id)
    to_table(view)


def to_table(view: View) -> None:
    view.running.watch_last_source()
    view.go("table")
