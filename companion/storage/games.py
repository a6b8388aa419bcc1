"""Saved games and settings."""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import InputError
from companion.game.entries import Entry
from companion.game.sheet import Sheet, fill_in
from companion.referee.events import Event
from companion.storage.codec import TABLE_PREFIX, decode, encode, kind_of
from companion.storage.database import Database, StorageError

FILE_NAME = "games.sqlite3"


class Line(NamedTuple):
    """One row of a game's log, as it is saved. `data` is JSON."""

    at: str
    kind: str
    data: str

    def read(self) -> Entry | Event:
        try:
            data = json.loads(self.data)
        except (ValueError, TypeError):
            raise InputError(f"An entry {self.kind!r} is damaged.") from None
        return decode(self.kind, data)


@dataclass(frozen=True)
class SavedGame:
    id: str
    started: datetime
    sheet: Sheet


class SavedGames:
    """Any thread may call any method. A write is durable when it returns, or raises `StorageError`."""

    def __init__(self, path: Path | None) -> None:
        self.database = Database(path)
        self._listed: tuple[object, list[SavedGame], list[str]] = (None, [], [])

    def close(self) -> None:
        self.database.close()

    def start(self, first: Entry) -> SavedGame:
        sheet, line = fill_in([first]), _line(first)
        game = SavedGame(uuid.uuid4().hex, datetime.fromisoformat(line.at), sheet)
        with self.database.writing() as connection:
            insert_game(connection, game.id, line.at, [line])
        return game

    def append(self, game_id: str, additions: Iterable[Entry | Event]) -> None:
        """All of them are saved, or none."""
        with self.database.writing() as connection:
            insert_lines(connection, game_id, [_line(addition) for addition in additions])

    def delete(self, game_id: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def all(self) -> list[SavedGame]:
        """The newest first."""
        return self._list()[0]

    def unreadable(self) -> list[str]:
        """Why each game that `all` leaves out could not be read. Such games stay in the file."""
        return self._list()[1]

    def find(self, game_id: str) -> SavedGame:
        with self.database.reading() as connection:
            row = connection.execute("SELECT started FROM games WHERE id = ?", (game_id,)).fetchone()
            if row is None:
                raise InputError("That game is no longer among the saved games.")
            sheet = sheet_from(self.lines(game_id, sheet_only=True))
        return SavedGame(game_id, datetime.fromisoformat(row[0]).astimezone(UTC), sheet)

    def lines(self, game_id: str, sheet_only: bool = False) -> list[Line]:
        query = "SELECT at, kind, data FROM entries WHERE game = ? AND NOT (? AND kind LIKE ?) ORDER BY number"
        with self.database.reading() as connection:
            return [Line(*row) for row in connection.execute(query, (game_id, sheet_only, TABLE_PREFIX + "%"))]

    def table_events(self, game_id: str) -> list[Event]:
        """What the referee logged. An event that cannot be read is skipped: no score depends on it."""
        events = []
        for line in self.lines(game_id):
            with suppress(InputError):
                if isinstance(event := line.read(), Event):
                    events.append(event)
        return events

    def setting(self, name: str, default: Any) -> Any:
        with self.database.reading() as connection:
            row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        with suppress(ValueError):
            if row and type(value := json.loads(row[0])) is type(default):
                return value
        return default

    def remember(self, name: str, value: Any) -> None:
        with self.database.writing() as connection:
            connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def _list(self) -> tuple[list[SavedGame], list[str]]:
        with self.database.reading() as connection:
            # Pages ask twice a second, so the sheets are filled in again only after a write, by any process.
            stamp = (connection.total_changes, connection.execute("PRAGMA data_version").fetchone())
            if stamp != self._listed[0]:
                games, troubles = [], []
                for game_id, started in connection.execute("SELECT id, started FROM games ORDER BY rowid").fetchall():
                    try:
                        games.append(self.find(game_id))
                    except StorageError:
                        raise
                    except ValueError as error:
                        troubles.append(f"The game of {started} cannot be read, and is left as it is. {error}")
                self._listed = (stamp, sorted(games, key=lambda game: game.started)[::-1], troubles)
            return self._listed[1:]


def sheet_from(lines: Iterable[Line]) -> Sheet:
    read = (line.read() for line in lines if not line.kind.startswith(TABLE_PREFIX))
    return fill_in(entry for entry in read if isinstance(entry, Entry))


def insert_game(connection: sqlite3.Connection, game_id: str, started: str, lines: Sequence[Line]) -> None:
    connection.execute("INSERT INTO games VALUES (?, ?)", (game_id, started))
    insert_lines(connection, game_id, lines)


def insert_lines(connection: sqlite3.Connection, game_id: str, lines: Sequence[Line]) -> None:
    last = connection.execute("SELECT MAX(number) FROM entries WHERE game = ?", (game_id,)).fetchone()[0] or 0
    rows = [(game_id, number, *line) for number, line in enumerate(lines, last + 1)]
    connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)


def _line(addition: Entry | Event) -> Line:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return Line(now, kind_of(type(addition)), json.dumps(encode(addition)))
