"""Find somewhere to save tonight's game, even when the usual file cannot be used."""

from contextlib import closing, suppress
from pathlib import Path

from companion.errors import InputError
from companion.storage.database import StorageError
from companion.storage.exchange import export_json, import_json
from companion.storage.games import FILE_NAME, SavedGames
from companion.words import Message, Words

_SPARE_NAME = "spare-games.sqlite3"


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
                import_json(games, export_json(strays), _SPARE_NAME)
                all_moved = not strays.unreadable()
            if all_moved:
                spare.unlink()
    return games, None


def _elsewhere(spare: Path, trouble: Words, readable: SavedGames | None = None) -> tuple[SavedGames, Message]:
    """The spare file, or failing that memory, starting from the games that can still be read."""
    with suppress(StorageError):
        games = SavedGames(spare)
        if not games.database.is_read_only():
            return games, Message("storage-using-spare", trouble=trouble, spare=_SPARE_NAME)
        games.close()
    games = SavedGames(None)
    if readable:
        readable.database.copy_to(games.database)
    return games, Message("storage-in-memory", trouble=trouble)
