"""`dos-companion games list|show|export|import`"""

import re
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, answer, complain
from companion.errors import InputError
from companion.words import Message, isolated, say

if TYPE_CHECKING:
    from companion.storage.games import SavedGames

app = typer.Typer(help="List, show, export or import saved games.", rich_markup_mode=None)


@app.command("list")
def list_games(as_json: JsonOption = False, language: LanguageOption = "en") -> None:
    """Show the saved games, the newest first, each with its ID."""
    from companion.storage.exchange import summary

    with closing(_open()) as games:
        for game in games.all():
            fields = summary(game)
            totals = ", ".join(f"{isolated(player['name'])} {player['total']}" for player in fields["players"])
            line = Message(
                "games-line",
                started=f"{game.started.astimezone():%Y-%m-%d %H:%M}",
                rules=fields["rules"],
                target=fields["target"],
                totals=totals,
                state="won" if fields["winners"] else "ended" if fields["over"] else "open",
                winners=fields["winners"],
                id=game.id,
            )
            answer(as_json, fields, line)
        if not games.all() and not as_json:
            print(say(Message("games-none")))


@app.command("show")
def show_game(
    game_id: Annotated[str, typer.Argument(metavar="ID", help="From `games list`. Its first few letters will do.")],
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Print a game's moves, with the events and fields of `watch`."""
    from companion.review.transcript import transcript

    with closing(_open()) as games:
        lines = list(transcript(games.record(_whole_id(games, game_id.strip()))))
    for told in lines:
        if as_json and told.fields:
            answer(True, told.fields, "")
        elif not as_json and told.text:
            clock = "{:3}:{:02}  ".format(*divmod(int(told.fields["time"]), 60)) if told.fields else ""
            print(clock + say(told.text))
    if not lines and not as_json:
        print(say(Message("show-nothing")))


def _whole_id(games: "SavedGames", typed: str) -> str:
    found = [game.id for game in games.all() if typed and game.id.lower().startswith(typed.lower())]
    if not found:
        raise InputError(Message("games-no-such-id", id=typed[:40]))
    if len(found) > 1 and typed not in found:
        raise InputError(Message("games-short-id", id=typed, count=len(found)))
    return typed if typed in found else found[0]


@app.command("export")
def export_games(
    file: Annotated[Path | None, typer.Argument(help="A new .json or .csv file. Default: standard output.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write CSV, whatever the file is called.")] = False,
    language: LanguageOption = "en",
) -> None:
    """Write all saved games as JSON, which can be imported, or as CSV, for a spreadsheet."""
    from companion.storage.exchange import export_csv, export_json, write_export

    ending = file.suffix.lower() if file else ""
    if not as_csv and ending not in (".json", ".csv", ".txt", ".bak") and re.fullmatch(r"\.[a-z]\w{1,6}", ending):
        raise InputError(Message("export-other-kind", file=str(file), ending=ending))
    with closing(_open()) as games:
        data = export_csv(games) if as_csv or ending == ".csv" else export_json(games)
        if file is None:
            sys.stdout.buffer.writelines(data)
        else:
            write_export(file, data)


@app.command("import")
def import_games(
    file: Annotated[Path, typer.Argument(help="A JSON file made by `games export`.")],
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Add the games in an export. Those that are here already are not added twice."""
    from companion.storage.exchange import import_json, read_export
    from companion.storage.games import FILE_NAME, SavedGames
    from companion.storage.home import home_folder

    data = read_export(file)
    with closing(SavedGames(home_folder() / FILE_NAME)) as games:
        imported = import_json(games, data, str(file))
    answer(as_json, asdict(imported), imported.message)


def _open() -> "SavedGames":
    from companion.storage.home import home_folder, open_for_reading

    games, troubles = open_for_reading(home_folder())
    for trouble in troubles:
        complain(trouble)
    return games
