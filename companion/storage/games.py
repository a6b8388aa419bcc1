"""Saved games and settings."""

import json
import re
import shutil
import sqlite3
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.game.sheet import Sheet
from companion.record.entries import Step
from companion.record.figures import Figures, figures_of
from companion.record.rounds import Record, fold
from companion.storage.database import Database, StorageError
from companion.storage.steps import count_steps, insert_steps, read_steps
from companion.words import Message

FILE_NAME = "games.sqlite3"
# A game only grows, so its last step tells whether it has changed.
_LAST_STEPS = """
    SELECT id, started, (SELECT number || data FROM steps WHERE game = id ORDER BY number DESC LIMIT 1)
    FROM games ORDER BY rowid"""


@dataclass(frozen=True)
class SavedGame:
    """What a list of games needs, from one reading of its record. `to_be_checked` counts rounds."""

    id: str
    started: datetime
    sheet: Sheet
    to_be_checked: int
    figures: Mapping[str, Figures]


class SavedGames:
    """Any thread may call any method. A write is durable when it returns, or raises `StorageError`."""

    def __init__(self, path: Path | None, copy_of: "SavedGames | None" = None) -> None:
        self.database = Database(path)
        if copy_of:
            copy_of.database.copy_to(self.database)
        self._listed: tuple[object, list[SavedGame], list[Message]] = (None, [], [])
        self._known: dict[tuple[str, str], SavedGame] = {}
        # Pages ask for settings all the time, and must not wait for a write. Only the dashboard changes them.
        with self.database.reading() as connection:
            self._settings: dict[str, str] = dict(connection.execute("SELECT name, value FROM settings"))

    def close(self) -> None:
        self.database.close()

    def start(self, steps: Sequence[Step]) -> str:
        """A new game, and its id."""
        game_id = uuid.uuid4().hex
        with self.database.writing() as connection:
            insert_game(connection, game_id, steps[0].at, steps)
        return game_id

    def append(self, game_id: str, steps: Sequence[Step]) -> None:
        """All of them are saved, or none."""
        with self.database.writing() as connection:
            insert_steps(connection, game_id, steps)

    def delete(self, game_id: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
            others = connection.execute("SELECT 1 FROM games WHERE substr(id, 3) = ?", (game_id[2:],)).fetchone()
        if not others and (folder := film_folder(self.database.path, game_id)):
            shutil.rmtree(folder, ignore_errors=True)

    def length(self, game_id: str) -> int:
        with self.database.reading() as connection:
            return count_steps(connection, game_id)

    def steps(self, game_id: str) -> list[Step]:
        with self.database.reading() as connection:
            return read_steps(connection, game_id)

    def record(self, game_id: str) -> Record:
        if not (steps := self.steps(game_id)):
            raise InputError(Message("saved-game-gone"))
        return fold(steps)

    def find(self, game_id: str) -> SavedGame:
        with self.database.reading() as connection:
            record = self.record(game_id)
            (started,) = connection.execute("SELECT started FROM games WHERE id = ?", (game_id,)).fetchone()
        at = datetime.fromisoformat(started).astimezone(UTC)
        return SavedGame(game_id, at, record.sheet, len(record.to_be_checked), figures_of(record))

    def all(self) -> list[SavedGame]:
        """The newest first."""
        return self._list()[0]

    def unreadable(self) -> list[Message]:
        """Why each game that `all` leaves out could not be read. Such games stay in the file."""
        return self._list()[1]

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

    def _list(self) -> tuple[list[SavedGame], list[Message]]:
        with self.database.reading() as connection:
            # Pages ask twice a second, so look only after a write, by any process, and read only the games that grew.
            stamp = (connection.total_changes, connection.execute("PRAGMA data_version").fetchone())
            if stamp != self._listed[0]:
                known, troubles = {}, []
                for game_id, started, last in connection.execute(_LAST_STEPS).fetchall():
                    try:
                        known[game_id, last] = self._known.get((game_id, last)) or self.find(game_id)
                    except StorageError:
                        raise
                    except ValueError as error:
                        cause = error if isinstance(error, InputError) else str(error)
                        troubles.append(Message("saved-game-unreadable", started=started, cause=cause))
                self._known = known
                self._listed = (stamp, sorted(known.values(), key=lambda game: game.started)[::-1], troubles)
            return self._listed[1:]


def film_folder(database: Path | None, game_id: str) -> Path | None:
    """Where `films` would keep what goes with this game. An imported id must never name another folder."""
    return database.parent / "films" / game_id[2:] if database and re.fullmatch("[0-9a-f]{32}", game_id) else None


def insert_game(connection: sqlite3.Connection, game_id: str, started: datetime, steps: Sequence[Step]) -> None:
    connection.execute("INSERT INTO games VALUES (?, ?)", (game_id, started.isoformat(timespec="milliseconds")))
    insert_steps(connection, game_id, steps)
