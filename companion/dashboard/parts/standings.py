"""Who has how many points, and who has won."""

from collections.abc import Callable, Iterable

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import name
from companion.dashboard.view import View
from companion.game.sheet import Sheet
from companion.storage.games import SavedGame
from companion.words import Message

_COLOURS = 8


def rules_title(sheet: Sheet) -> Message:
    return Message("standings-rules", rules=sheet.rules.title, target=sheet.rules.target)


def ranking(sheet: Sheet) -> list[tuple[int, int]]:
    """Each player and their total, the leader first."""
    return sorted(sheet.totals.items(), key=lambda entry: -entry[1])


def totals_line(sheet: Sheet) -> h.Element:
    return h.p(".totals")[
        [
            h.span(class_=colour_of(player))[name(sheet.names[player]), " ", h.b[total]]
            for player, total in sheet.totals.items()
        ]
    ]


def to_go(sheet: Sheet, player: int) -> Message:
    return Message("result-to-go", points=sheet.rules.target - sheet.totals[player])


def colour_of(player: int) -> str:
    """A class that sets `--own`. A person keeps it for the whole game."""
    return f"colour-{player % _COLOURS}"


def scoreboard(
    sheet: Sheet,
    players: Iterable[int],
    *,
    lit: int | None = None,
    about: Callable[[int], h.Node] = lambda player: None,
    tap: Callable[[int], Attributes | None] = lambda player: None,
    just_won: int | None = None,
) -> h.Element:
    """A lane for each player, which their rounds fill towards the target. The round with the id `just_won` grows."""

    def lane(player: int) -> h.Element:
        won = [
            h.i(class_={"just-won": line.round_id == just_won}, style=f"--share: {line.score.points / goal:.3f}")[
                h.small[line.score.points]
            ]
            for line in sheet.lines
            if line.score.winner == player
        ]
        away = Message("table-has-left" if sheet.has_left(player) else "table-sits-out")
        content = [
            h.span(".who")[name(sheet.names[player])],
            h.span(".held")[about(player) if player in sheet.players else away],
            h.b(".total")[totals[player]],
            h.span(".track", aria_hidden="true")[won],
        ]
        marks = {"class": f"player {colour_of(player)}"} | ({"aria-current": "true"} if player == lit else {})
        return (h.button(marks, action, type="button") if (action := tap(player)) else h.div(marks))[content]

    totals = sheet.totals
    goal = max(sheet.rules.target, *totals.values())
    lanes = [lane(player) for player in players]
    return h.div(class_=["scoreboard", len(lanes) > 4 and "many"], style=f"--players: {len(lanes)}")[lanes]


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
    return Message("standings-about", date=when_started(game), rules=rules_title(sheet), rounds=len(sheet.lines))


def rematch(view: View, game_id: str) -> None:
    view.night.rematch(game_id)
    to_table(view)


def resume(view: View, game_id: str) -> None:
    view.night.resume(game_id)
    to_table(view)


def to_table(view: View) -> None:
    view.running.watch_last_source()
    view.go("table")
