"""The SQLite file: opening it without harm, and writing to it durably."""

import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import InputError
from companion.storage.steps import STEPS_TABLE
from companion.storage.upgrade import UPGRADES_TABLE, keep_copy, upgrade_database
from companion.words import Message

SCHEMA_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"DOSC")
_SCHEMA = (
    "CREATE TABLE games (id TEXT PRIMARY KEY NOT NULL, started TEXT NOT NULL)",
    STEPS_TABLE,
    UPGRADES_TABLE,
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
                _create(path)
            self._connection = _connect(path)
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
            if not self.path:
                connection.executescript(";".join(_SCHEMA))
            application = connection.execute("PRAGMA application_id").fetchone()[0]
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if application == _APPLICATION_ID and version > SCHEMA_VERSION:
                raise StorageError(Message("storage-newer", file=str(self.path)))
            if (
                application != _APPLICATION_ID
                or version < 1
                or connection.execute("PRAGMA quick_check").fetchone()[0] != "ok"
            ):
                raise self._damaged()
            # A power cut must not undo a commit; macOS needs asking twice. A deleted game leaves no names behind.
            for setting in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {setting}")
            if self.path and version < SCHEMA_VERSION:
                self._upgrade_file(self.path)

    def _upgrade_file(self, path: Path) -> None:
        """One that cannot be written to is left as it is, and an upgraded copy in memory is read instead."""
        with suppress(StorageError, OSError, sqlite3.Error):
            if not self.is_read_only():
                keep_copy(path)
                return self._upgrade()
        with closing(self._connection) as on_disk:
            self._connection = _connect(None)
            on_disk.backup(self._connection)
        self._upgrade()
        self._connection.execute("PRAGMA query_only = ON")
        return None

    def _upgrade(self) -> None:
        with self.writing() as connection:
            if connection.execute("PRAGMA user_version").fetchone()[0] < SCHEMA_VERSION:  # or another process was first
                upgrade_database(connection)
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _damaged(self) -> StorageError:
        return StorageError(Message("storage-damaged", file=str(self.path)))


def _connect(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file can only be one that has lost its games."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not path.exists():
        unfinished = path.with_suffix(f".{uuid.uuid4().hex}.part")
        unfinished.touch()
        try:
            with closing(_connect(unfinished)) as connection:
                connection.executescript(";".join(["BEGIN", *_SCHEMA, "COMMIT"]))
            if not path.exists():
                unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    path.open("rb").close()  # the system says better than SQLite why it cannot be opened
