"""Saved games and settings."""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from companion.errors import InputError
from companion.game.entries import Entry
from companion.game.sheet import Sheet, fill_in
from companion.referee.events import Event
from companion.storage.codec import TABLE_PREFIX, decode, encode, kind_of
from companion.storage.database import Database, StorageError
from companion.words import Message

FILE_NAME = "games.sqlite3"
_COUNT = "count:"
# A log only grows, so its last line tells whether it has changed.
_LAST_LINES = """
    SELECT id, started, (SELECT number || at FROM entries WHERE game = id ORDER BY number DESC LIMIT 1)
    FROM games ORDER BY rowid"""


class Line(NamedTuple):
    """One row of a game's log, as it is saved. `data` is JSON."""

    at: str
    kind: str
    data: str

    @classmethod
    def of(cls, addition: Entry | Event) -> Self:
        """Stamped with the time now."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        return cls(now, kind_of(type(addition)), json.dumps(encode(addition)))

    def read(self) -> Entry | Event:
        try:
            data = json.loads(self.data)
        except (ValueError, TypeError):
            raise InputError(Message("saved-entry-damaged", kind=repr(self.kind))) from None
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
        self._listed: tuple[object, list[SavedGame], list[Message]] = (None, [], [])
        self._sheets: dict[tuple[str, str], SavedGame] = {}
        # Pages ask for settings all the time, and must not wait for a write. Only the dashboard changes them.
        with self.database.reading() as connection:
            self._settings: dict[str, str] = dict(connection.execute("SELECT name, value FROM settings"))

    def close(self) -> None:
        self.database.close()

    def start(self, first: Entry) -> SavedGame:
        sheet, line = fill_in([first]), Line.of(first)
        game = SavedGame(uuid.uuid4().hex, datetime.fromisoformat(line.at), sheet)
        with self.database.writing() as connection:
            insert_game(connection, game.id, line.at, [line])
        return game

    def append(self, game_id: str, additions: Iterable[Entry | Event]) -> None:
        self.append_lines(game_id, [Line.of(addition) for addition in additions])

    def append_lines(self, game_id: str, lines: Sequence[Line]) -> None:
        """All of them are saved, or none."""
        with self.database.writing() as connection:
            insert_lines(connection, game_id, lines)

    def delete(self, game_id: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
            connection.execute("DELETE FROM settings WHERE name = ?", (_COUNT + game_id,))
        self._settings.pop(_COUNT + game_id, None)

    def all(self) -> list[SavedGame]:
        """The newest first."""
        return self._list()[0]

    def unreadable(self) -> list[Message]:
        """Why each game that `all` leaves out could not be read. Such games stay in the file."""
        return self._list()[1]

    def find(self, game_id: str) -> SavedGame:
        with self.database.reading() as connection:
            row = connection.execute("SELECT started FROM games WHERE id = ?", (game_id,)).fetchone()
            if row is None:
                raise InputError(Message("saved-game-gone"))
            sheet = sheet_from(self.lines(game_id, sheet_only=True))
        return SavedGame(game_id, datetime.fromisoformat(row[0]).astimezone(UTC), sheet)

    def lines(self, game_id: str, sheet_only: bool = False) -> list[Line]:
        query = "SELECT at, kind, data FROM entries WHERE game = ? AND NOT (? AND kind LIKE ?) ORDER BY number"
        with self.database.reading() as connection:
            return [Line(*row) for row in connection.execute(query, (game_id, sheet_only, TABLE_PREFIX + "%"))]

    def log(self, game_id: str) -> list[Entry | Event]:
        """Entries and events, in order. An event that cannot be read is skipped: no score depends on it."""
        log = []
        for line in self.lines(game_id):
            try:
                log.append(line.read())
            except InputError:
                if not line.kind.startswith(TABLE_PREFIX):
                    raise
        return log

    def table_events(self, game_id: str) -> list[Event]:
        """What the referee logged."""
        return [event for event in self.log(game_id) if isinstance(event, Event)]

    def setting(self, name: str, default: Any) -> Any:
        with suppress(KeyError, ValueError, TypeError):
            if type(value := json.loads(self._settings[name])) is type(default):
                return value
        return default

    def remember(self, name: str, value: Any) -> None:
        """None forgets it."""
        with self.database.reading():  # held until the copy in memory agrees with the file
            with self.database.writing() as connection:
                connection.execute("DELETE FROM settings WHERE name = ?", (name,))
                if value is not None:
                    connection.execute("INSERT INTO settings VALUES (?, ?)", (name, json.dumps(value)))
            self._settings[name] = json.dumps(value)

    def count_in_progress(self, game_id: str) -> dict[str, Any]:
        """Empty unless a round of this game is being scored."""
        count: dict[str, Any] = self.setting(_COUNT + game_id, {})
        return count

    def keep_count(self, game_id: str, count: dict[str, Any] | None) -> None:
        self.remember(_COUNT + game_id, count)

    def _list(self) -> tuple[list[SavedGame], list[Message]]:
        with self.database.reading() as connection:
            # Pages ask twice a second, so look only after a write, by any process, and read only the games that grew.
            stamp = (connection.total_changes, connection.execute("PRAGMA data_version").fetchone())
            if stamp != self._listed[0]:
                sheets, troubles = {}, []
                for game_id, started, last in connection.execute(_LAST_LINES).fetchall():
                    try:
                        sheets[game_id, last] = self._sheets.get((game_id, last)) or self.find(game_id)
                    except StorageError:
                        raise
                    except ValueError as error:
                        cause = error if isinstance(error, InputError) else str(error)
                        troubles.append(Message("saved-game-unreadable", started=started, cause=cause))
                self._sheets = sheets
                self._listed = (stamp, sorted(sheets.values(), key=lambda game: game.started)[::-1], troubles)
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
