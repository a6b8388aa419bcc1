"""Who has how many points, and who has won."""

import htpy as h

from companion.dashboard.kit.widgets import name
from companion.dashboard.view import View
from companion.game.sheet import Sheet
from companion.storage.games import SavedGame
from companion.words import Message


def rules_title(sheet: Sheet) -> Message:
    return Message("standings-rules", rules=sheet.rules.title, target=sheet.rules.target)


def ranking(sheet: Sheet) -> list[tuple[int, int]]:
    """Each player and their total, the leader first."""
    return sorted(sheet.totals.items(), key=lambda entry: -entry[1])


def totals_line(sheet: Sheet) -> h.Element:
    return h.p(".totals")[
        [h.span[name(sheet.names[player]), " ", h.b[total]] for player, total in sheet.totals.items()]
    ]


def progress(sheet: Sheet, player: int) -> h.Element:
    share = min(100, round(100 * sheet.totals[player] / sheet.rules.target))
    return h.span(".progress")[h.i(style=f"width: {share}%")]


def outcome(sheet: Sheet) -> Message:
    if winners := [sheet.names[player] for player in sheet.winners]:
        return Message("standings-won", winners=winners)
    return Message("standings-no-winner" if sheet.over else "standings-unfinished")


def when_started(game: SavedGame) -> Message:
    at = game.started.astimezone()
    month = Message("standings-month", month=at.month)
    return Message("standings-date", day=at.day, month=month, year=at.year, time=f"{at:%H:%M}")


def about_game(game: SavedGame) -> Message:
    sheet = game.sheet
    return Message("standings-about", date=when_started(game), rules=rules_title(sheet), rounds=len(sheet.rounds))


def rematch(view: View, game_id: str) -> None:
    view.night.rematch(game_id)
    to_table(view)


def resume(view: View, game_id: str) -> None:
    view.night.resume(game_id)
    to_table(view)


def to_table(view: View) -> None:
    view.running.watch_last_source()
    view.go("table")
