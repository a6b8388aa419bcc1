"""Saved games out as JSON or CSV, and back in from that JSON."""

import csv
import io
import json
import os
import re
import uuid
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.storage.database import SCHEMA_VERSION
from companion.storage.games import Line, SavedGame, SavedGames, insert_game, insert_lines, sheet_from
from companion.words import Message

# About 5,000 refereed games. Importing takes about five times a file's size in memory.
MOST_IMPORT_MEGABYTES = 500
_FORMAT = "dos-companion games"


@dataclass
class Imported:
    """`both_ways` counts those of the `added` that were here already, but had gone on differently."""

    added: int = 0
    continued: int = 0
    known: int = 0
    both_ways: int = 0

    @property
    def message(self) -> Message:
        counts = Message("import-done", added=self.added, continued=self.continued, known=self.known)
        return Message("import-both-ways", counts=counts, count=self.both_ways) if self.both_ways else counts

    def __str__(self) -> str:
        return str(self.message)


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
        sheet, totals = game.sheet, Counter[int]()
        about = [_inert(game.id), game.started.isoformat(timespec="seconds"), sheet.rules.name, sheet.rules.target]
        for number, scored in enumerate(sheet.rounds, 1):
            totals[scored.winner] += scored.points
            for player in sheet.at_table(scored.round_id):
                won, total = int(player == scored.winner), totals[player]
                writer.writerow([*about, number, _inert(sheet.names[player]), won, scored.points * won, total])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def write_export(file: Path, data: bytes) -> None:
    """To a new file, whole or not at all: a cut-off one would pass for a backup, and be in the way of the next try."""
    try:
        stream = file.open("xb")
        try:
            with stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
        except BaseException:
            file.unlink()
            raise
    except FileExistsError:
        raise InputError(Message("games-file-exists", file=str(file))) from None
    except OSError as error:
        raise InputError(Message("export-not-written", file=str(file), cause=error.strerror)) from None


def read_export(file: Path) -> bytes:
    """For `import_json`. A file that is too large is refused unread."""
    _check_size(file.stat().st_size, str(file))
    with file.open("rb") as stream:
        return stream.read(MOST_IMPORT_MEGABYTES * 10**6 + 1)  # a pipe has no size to ask for


def import_json(games: SavedGames, data: bytes, name: str) -> Imported:
    """Add every game in an export, or none. No saved entry is ever changed or dropped."""
    _check_size(len(data), name)
    try:
        export = json.loads(data)
    except (ValueError, RecursionError):
        export = None
    if not isinstance(export, dict) or export.get("format") != _FORMAT or not isinstance(export.get("games"), list):
        raise InputError(Message("import-not-an-export", name=name))
    version = export.get("version")
    if version != SCHEMA_VERSION:
        newer = isinstance(version, int | float) and version > SCHEMA_VERSION
        raise InputError(Message("import-newer" if newer else "import-no-version", name=name))
    arrivals = [_checked(game, place, name) for place, game in enumerate(export["games"], 1)]
    imported = Imported()
    with games.database.writing() as connection:
        for own_id, started, lines in arrivals:
            game_id = own_id
            # A game that went on differently in two places is kept both ways, under an id that is the same each time.
            while (saved := games.lines(game_id)) and saved[: len(lines)] != lines[: len(saved)]:
                game_id = uuid.uuid5(uuid.NAMESPACE_OID, game_id).hex
            if not saved:
                insert_game(connection, game_id, started, lines)
                imported.added += 1
                imported.both_ways += game_id != own_id
            elif len(lines) > len(saved):
                insert_lines(connection, game_id, lines[len(saved) :])
                imported.continued += 1
            else:
                imported.known += 1
    return imported


def _check_size(size: int, name: str) -> None:
    if size > MOST_IMPORT_MEGABYTES * 10**6:
        raise InputError(Message("import-too-large", name=name, most=MOST_IMPORT_MEGABYTES))


def _as_json(line: Line) -> dict[str, Any]:
    try:
        return {"at": line.at, "kind": line.kind, "data": json.loads(line.data)}
    except ValueError:  # a damaged event of the referee's must not keep the scores from being exported
        return {"at": line.at, "kind": line.kind, "data": None}


def _checked(game: Any, place: int, name: str) -> tuple[str, str, list[Line]]:
    try:
        lines = [Line(line["at"], line["kind"], json.dumps(line["data"])) for line in game["log"]]
        times = [datetime.fromisoformat(time) for time in (game["started"], *(line.at for line in lines))]
        words = (game["id"], *(line.kind for line in lines))
        if not all(1971 <= time.year < 3000 for time in times) or not all(re.fullmatch(r"[\w.-]+", w) for w in words):
            raise ValueError
        sheet_from(lines)
    except InputError as error:
        raise InputError(Message("import-bad-game", place=place, name=name, trouble=error)) from None
    except (KeyError, TypeError, ValueError):
        raise InputError(Message("import-damaged-game", place=place, name=name)) from None
    return game["id"], game["started"], lines


def _inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text
