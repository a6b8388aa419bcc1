"""Saved games out as JSON or CSV, and back in from that JSON."""

import csv
import io
import json
import os
import re
import sqlite3
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from companion.errors import InputError
from companion.record.entries import Step
from companion.record.rounds import fold
from companion.storage import upgrade
from companion.storage.database import SCHEMA_VERSION
from companion.storage.games import SavedGame, SavedGames, insert_game
from companion.storage.steps import count_steps, insert_steps, read_steps
from companion.words import Message

# About 5,000 refereed games. Importing takes about twice a file's size in memory.
MOST_IMPORT_MEGABYTES = 500
_FORMAT = "dos-companion games"


class _Export(msgspec.Struct):
    """Each game is read only when its turn comes."""

    format: str
    games: list[msgspec.Raw]
    version: Any = None


class _Game(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^[\w.-]+\Z")]
    started: datetime
    log: msgspec.Raw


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
        "rounds": [{"winner": sheet.names[line.score.winner], "points": line.score.points} for line in sheet.lines],
        "to_be_checked": game.to_be_checked,
    }


def export_json(games: SavedGames) -> Iterator[bytes]:
    """A game at a time, each on a line of its own. It is ASCII, so that no shell's pipe can garble a name."""
    yield json.dumps({"format": _FORMAT, "version": SCHEMA_VERSION})[:-1].encode() + b', "games": ['
    for place, game in enumerate(reversed(games.all())):
        whole = summary(game) | {"log": msgspec.to_builtins(games.steps(game.id))}
        yield (b",\n" if place else b"\n") + json.dumps(whole).encode()
    yield b"\n]}\n"


def export_csv(games: SavedGames) -> Iterator[bytes]:
    """One row for each player in each round."""
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a formula in the middle of a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["game", "started", "rules", "target", "round", "player", "won_round", "points", "total"])
    for game in reversed(games.all()):
        sheet, totals = game.sheet, Counter[int]()
        about = [_inert(game.id), game.started.isoformat(timespec="seconds"), sheet.rules.name, sheet.rules.target]
        for line in sheet.lines:
            totals[line.score.winner] += line.score.points
            for player in line.at_table:
                won, name = int(player == line.score.winner), _inert(sheet.names[player])
                writer.writerow([*about, line.number, name, won, line.score.points * won, totals[player]])
    yield text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def write_export(file: Path, data: Iterable[bytes]) -> None:
    """To a new file, whole or not at all: a cut-off one would pass for a backup, and be in the way of the next try."""
    try:
        stream = file.open("xb")
        try:
            with stream:
                stream.writelines(data)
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
    export, imported = _read(data, name), Imported()
    with games.database.writing() as connection:
        for place, raw in enumerate(export.games, 1):
            try:
                _import_game(connection, msgspec.json.decode(raw, type=_Game), export.version, imported)
            except InputError as error:
                raise InputError(Message("import-bad-game", place=place, name=name, trouble=error)) from None
            except (LookupError, TypeError, ValueError, AttributeError, OverflowError, msgspec.MsgspecError):
                raise InputError(Message("import-damaged-game", place=place, name=name)) from None
    return imported


def copy_games(source: SavedGames, games: SavedGames) -> None:
    """As an export and its import would."""
    with games.database.writing() as connection:
        for game in reversed(source.all()):
            _take_in(connection, game.id, game.started, source.steps(game.id), Imported())


def _read(data: bytes, name: str) -> _Export:
    text = data.decode(json.detect_encoding(data), errors="replace")
    if re.match(r'(sep=.\s+)?"?game"?\W"?started', text):
        raise InputError(Message("import-is-csv", name=name))
    try:
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError):
        export = None
    if export is None or export.format != _FORMAT:
        raise InputError(Message("import-not-an-export", name=name))
    if export.version not in range(1, SCHEMA_VERSION + 1):
        newer = isinstance(export.version, int | float) and export.version > SCHEMA_VERSION
        raise InputError(Message("import-newer" if newer else "import-no-version", name=name))
    return export


def _import_game(connection: sqlite3.Connection, game: _Game, version: int, imported: Imported) -> None:
    lines = msgspec.json.decode(game.log, type=list[upgrade.OldLine]) if version < SCHEMA_VERSION else []
    steps = upgrade.upgraded(lines) if lines else msgspec.json.decode(game.log, type=list[Step])
    if not fold(steps).sheet.seats:
        raise InputError(Message("sheet-no-players"))
    if not all(time.tzinfo and 1970 <= time.year < 3000 for time in (game.started, *(step.at for step in steps))):
        raise ValueError("no such time")
    goes_on = upgrade.compare(connection, game.id, lines, count_steps(connection, game.id)) if lines else None
    if goes_on == 0:
        imported.known += 1
        return
    if goes_on:
        connection.execute("DELETE FROM steps WHERE game = ? AND number > 1", (game.id,))
    game_id = _take_in(connection, game.id, game.started, steps, imported)
    if lines:
        upgrade.note_upgrade(connection, game_id, lines, steps)


def _take_in(
    connection: sqlite3.Connection, own_id: str, started: datetime, steps: Sequence[Step], imported: Imported
) -> str:
    game_id = own_id
    # A game that went on differently in two places is kept both ways, under an id that is the same each time.
    while (saved := read_steps(connection, game_id)) and saved[: len(steps)] != steps[: len(saved)]:
        game_id = uuid.uuid5(uuid.NAMESPACE_OID, game_id).hex
    if not saved:
        insert_game(connection, game_id, started, steps)
        imported.added += 1
        imported.both_ways += game_id != own_id
    elif len(steps) > len(saved):
        insert_steps(connection, game_id, steps[len(saved) :])
        imported.continued += 1
    else:
        imported.known += 1
    return game_id


def _check_size(size: int, name: str) -> None:
    if size > MOST_IMPORT_MEGABYTES * 10**6:
        raise InputError(Message("import-too-large", name=name, most=MOST_IMPORT_MEGABYTES))


def _inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text
