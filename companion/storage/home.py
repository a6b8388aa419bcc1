"""The folder that holds saved games and settings, and its spare file for when the usual one cannot be used."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path

import platformdirs

from companion.errors import InputError
from companion.storage.database import StorageError
from companion.storage.exchange import copy_games
from companion.storage.games import FILE_NAME, SavedGames
from companion.storage.store_python import lasting_folder
from companion.words import Message, Words

_SPARE_NAME = "spare-games.sqlite3"


def home_folder() -> Path:
    if chosen := os.environ.get("DOS_COMPANION_HOME"):
        return Path(chosen).expanduser()
    usual = platformdirs.user_data_path("dos-companion", appauthor=False)
    return lasting_folder(usual) if sys.platform == "win32" else usual


def open_for_play(folder: Path) -> tuple[SavedGames, Message | None]:
    """The saved games, and a warning if they are not the usual ones."""
    spare = folder / _SPARE_NAME
    try:
        games = SavedGames(folder / FILE_NAME)
    except StorageError as error:
        return _elsewhere(spare, error.message)
    if games.database.is_read_only():
        with closing(games):
            return _elsewhere(spare, Message("storage-read-only", file=str(folder / FILE_NAME)), games)
    with suppress(InputError, OSError):  # the spare file stays, for another try at the next start
        if spare.exists():
            with closing(SavedGames(spare)) as strays:
                copy_games(strays, games)
                if being_played := strays.setting("open_game", ""):
                    games.remember("open_game", being_played)
                all_moved = not strays.unreadable()
            if all_moved:
                spare.unlink()
    return games, None


def open_for_reading(folder: Path) -> tuple[SavedGames, list[Words]]:
    """The games of both files, which stay where they are, and what is wrong with either."""
    paths = [path for path in (folder / FILE_NAME, folder / _SPARE_NAME) if path.exists()]
    if len(paths) < 2:
        games = SavedGames(next(iter(paths), None))
        return games, [*games.unreadable()]
    games, troubles = SavedGames(None), list[Words]()
    for path in paths:
        try:
            with closing(SavedGames(path)) as part:
                copy_games(part, games)
                troubles += part.unreadable()
        except StorageError as error:
            troubles.append(error.message)
    return games, troubles


def _elsewhere(spare: Path, trouble: Words, readable: SavedGames | None = None) -> tuple[SavedGames, Message]:
    """The spare file, or failing that memory, starting from the games that can still be read."""
    with suppress(StorageError):
        games = SavedGames(spare)
        if not games.database.is_read_only():
            return games, Message("storage-using-spare", trouble=trouble, spare=_SPARE_NAME)
        games.close()
    return SavedGames(None, copy_of=readable), Message("storage-in-memory", trouble=trouble)
