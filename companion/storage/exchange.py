"""Saved games out as JSON or CSV, and back in from that JSON."""

import csv
import io
import json
import re
import uuid
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from companion.errors import InputError
from companion.storage.database import SCHEMA_VERSION
from companion.storage.games import Line, SavedGame, SavedGames, insert_game, insert_lines, sheet_from

_FORMAT = "dos-companion games"


@dataclass
class Imported:
    added: int = 0
    continued: int = 0
    known: int = 0

    def __str__(self) -> str:
        return f"Games added: {self.added}. Brought up to date: {self.continued}. Already here: {self.known}."


def summary(game: SavedGame) -> dict[str, Any]:
    """A game's outcome, for other programs. An import ignores it and works from the log."""
    sheet = game.sheet
    return {
        "id": game.id,
        "started": game.started.isoformat(timespec="milliseconds"),
        "rules": sheet.rules.name,
        "target": sheet.rules.target,
        "over": sheet.over,
        "winners": [sheet.names[player] for player in sheet.winners],
        "players": [{"name": sheet.names[player], "total": total} for player, total in sheet.totals.items()],
        "rounds": [{"winner": sheet.names[scored.winner], "points": scored.points} for scored in sheet.rounds],
    }


def export_json(games: SavedGames) -> bytes:
    exported = [summary(game) | {"log": [_as_json(line) for line in games.lines(game.id)]} for game in games.all()]
    return json.dumps({"format": _FORMAT, "version": SCHEMA_VERSION, "games": exported[::-1]}, indent=1).encode()


def export_csv(games: SavedGames) -> bytes:
    """One row for each player in each round."""
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a formula in the middle of a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["game", "started", "rules", "target", "round", "player", "won_round", "points", "total"])
    for game in reversed(games.all()):
        sheet, totals = game.sheet, dict.fromkeys(game.sheet.totals, 0)
        about = [_inert(game.id), game.started.isoformat(timespec="seconds"), sheet.rules.name, sheet.rules.target]
        for number, scored in enumerate(sheet.rounds, 1):
            totals[scored.winner] += scored.points
            for player, total in totals.items():
                won = int(player == scored.winner)
                writer.writerow([*about, number, _inert(sheet.names[player]), won, scored.points * won, total])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def import_json(games: SavedGames, data: bytes, name: str) -> Imported:
    """Add every game in an export, or none. No saved entry is ever changed or dropped."""
    try:
        export = json.loads(data)
    except (ValueError, RecursionError):
        export = None
    if not isinstance(export, dict) or export.get("format") != _FORMAT or not isinstance(export.get("games"), list):
        raise InputError(f"{name} is not a JSON export of DOS Companion's games, or it is cut off.")
    if export.get("version") != SCHEMA_VERSION:
        raise InputError(f"{name} is from a newer DOS Companion. Update the program to import it.")
    arrivals = [_checked(game, f"Game {place} in {name}") for place, game in enumerate(export["games"], 1)]
    imported = Imported()
    with games.database.writing() as connection:
        for game_id, started, lines in arrivals:
            # A game that went on differently in two places is kept both ways, under an id that is the same each time.
            while (saved := games.lines(game_id)) and saved[: len(lines)] != lines[: len(saved)]:
                game_id = uuid.uuid5(uuid.NAMESPACE_OID, game_id).hex
            if not saved:
                insert_game(connection, game_id, started, lines)
                imported.added += 1
            elif len(lines) > len(saved):
                insert_lines(connection, game_id, lines[len(saved) :])
                imported.continued += 1
            else:
                imported.known += 1
    return imported


def _as_json(line: Line) -> dict[str, Any]:
    try:
        return {"at": line.at, "kind": line.kind, "data": json.loads(line.data)}
    except ValueError:  # a damaged event of the referee's must not keep the scores from being exported
        return {"at": line.at, "kind": line.kind, "data": None}


def _checked(game: Any, which: str) -> tuple[str, str, list[Line]]:
    try:
        lines = [Line(line["at"], line["kind"], json.dumps(line["data"])) for line in game["log"]]
        times = [datetime.fromisoformat(time) for time in (game["started"], *(line.at for line in lines))]
        words = (game["id"], *(line.kind for line in lines))
        if not all(1971 <= time.year < 3000 for time in times) or not all(re.fullmatch(r"[\w.-]+", w) for w in words):
            raise ValueError
        sheet_from(lines)
    except InputError as error:
        raise InputError(f"{which} cannot be imported. {error}") from None
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{which} cannot be imported: its id, dates or log are missing or damaged.") from None
    return game["id"], game["started"], lines


def _inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text
