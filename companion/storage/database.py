"""The SQLite file: opening it without harm, and writing to it durably."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import InputError
from companion.words import Message

SCHEMA_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"DOSC")
_SCHEMA = (
    "CREATE TABLE games (id TEXT PRIMARY KEY NOT NULL, started TEXT NOT NULL)",
    """CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
        number INTEGER NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (game, number)
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


class StorageError(InputError):
    """Saved games could not be read or written. Whatever was saved before is as it was."""


class Database:
    """One connection that any thread may use. With no `path` it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        try:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                path.open("rb" if path.exists() else "xb").close()
            self._connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            raise StorageError(Message("storage-not-opened", file=str(path), cause=cause)) from None
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._connection
            except sqlite3.OperationalError as error:
                raise StorageError(Message("storage-not-read", file=str(self.path), cause=str(error))) from None
            except (sqlite3.Error, UnicodeDecodeError):
                raise self._damaged() from None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk by the time the block has been left."""
        with self._lock:
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.Error as error:
                raise StorageError(Message("storage-not-saved", file=str(self.path), cause=str(error))) from None

    def is_read_only(self) -> bool:
        """Found by trying, since the file's folder must take a journal too. A full disk does not count: it passes."""
        with self._lock:
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                self._connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            except sqlite3.Error as error:
                return error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM"))
            finally:
                self._connection.rollback()
        return False

    def copy_to(self, other: "Database") -> None:
        with self.reading() as connection:
            connection.backup(other._connection)

    def _prepare(self) -> None:
        with self.reading() as connection:
            # SQLite takes a file of one byte for an empty one, and would write over it.
            size = self.path.stat().st_size if self.path else 0
            application = connection.execute("PRAGMA application_id").fetchone()[0]
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            fresh = size != 1 and not connection.execute("PRAGMA page_count").fetchone()[0]
            if application == _APPLICATION_ID and version > SCHEMA_VERSION:
                raise StorageError(Message("storage-newer", file=str(self.path)))
            ours = (application, version) == (_APPLICATION_ID, SCHEMA_VERSION)
            if not fresh and (not ours or connection.execute("PRAGMA quick_check").fetchone()[0] != "ok"):
                raise self._damaged()
            # A power cut must not undo a commit; macOS needs asking twice. A deleted game leaves no names behind.
            for setting in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {setting}")
        if fresh:
            with self.writing() as connection:
                if not connection.execute("PRAGMA user_version").fetchone()[0]:
                    for statement in _SCHEMA:
                        connection.execute(statement)

    def _damaged(self) -> StorageError:
        return StorageError(Message("storage-damaged", file=str(self.path)))
