"""`dos-companion games list|export|import`"""

import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common import JsonOption, answer, complain
from companion.errors import InputError

if TYPE_CHECKING:
    from companion.storage.games import SavedGames

app = typer.Typer(help="List, export or import saved games.", rich_markup_mode=None)


@app.command("list")
def list_games(as_json: JsonOption = False) -> None:
    """Show the saved games, the newest first."""
    from companion.storage.exchange import summary

    with closing(_open()) as games:
        for game in games.all():
            fields = summary(game)
            totals = ", ".join(f"{player['name']} {player['total']}" for player in fields["players"])
            won = f"won by {' and '.join(fields['winners'])}" if fields["winners"] else "no winner"
            about = f"{game.started.astimezone():%Y-%m-%d %H:%M}  {fields['rules']} to {fields['target']}"
            answer(as_json, fields, f"{about}  {totals}  ({won if fields['over'] else 'unfinished'})")
        if not games.all() and not as_json:
            print("No games have been saved yet.")


@app.command("export")
def export_games(
    file: Annotated[Path | None, typer.Argument(help="A new .json or .csv file. Default: standard output.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write CSV, whatever the file is called.")] = False,
) -> None:
    """Write all saved games as JSON, which can be imported, or as CSV, for a spreadsheet."""
    from companion.storage.exchange import export_csv, export_json

    with closing(_open()) as games:
        data = export_csv(games) if as_csv or (file and file.suffix.lower() == ".csv") else export_json(games)
    if file is None:
        sys.stdout.buffer.write(data)
        return
    try:
        with file.open("xb") as stream:
            stream.write(data)
    except FileExistsError:
        raise InputError(f"{file} exists already. Choose another name, or delete it first.") from None


@app.command("import")
def import_games(
    file: Annotated[Path, typer.Argument(help="A JSON file made by `games export`.")], as_json: JsonOption = False
) -> None:
    """Add the games in an export. Those that are here already are not added twice."""
    from companion.storage.exchange import import_json

    data = file.read_bytes()
    with closing(_open(create=True)) as games:
        imported = import_json(games, data, str(file))
    answer(as_json, asdict(imported), str(imported))


def _open(create: bool = False) -> "SavedGames":
    from companion.storage.games import FILE_NAME, SavedGames
    from companion.storage.home import home_folder

    path = home_folder() / FILE_NAME
    games = SavedGames(path if create or path.exists() else None)
    for trouble in games.unreadable():
        complain(trouble)
    return games
