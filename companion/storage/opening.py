"""Find somewhere to save tonight's game, even when the usual file cannot be used."""

from contextlib import closing, suppress
from pathlib import Path

from companion.errors import InputError
from companion.storage.database import StorageError
from companion.storage.exchange import export_json, import_json
from companion.storage.games import FILE_NAME, SavedGames

_SPARE_NAME = "spare-games.sqlite3"


def open_for_play(folder: Path) -> tuple[SavedGames, str | None]:
    """The saved games, and a warning if they are not the usual ones."""
    spare = folder / _SPARE_NAME
    try:
        games = SavedGames(folder / FILE_NAME)
    except StorageError as error:
        try:
            return SavedGames(spare), f"{error} Until then, games are saved beside it, in {_SPARE_NAME}."
        except StorageError:
            return SavedGames(None), f"{error} Nothing is being saved: export your games under History before you stop."
    with suppress(InputError, OSError):  # the spare file stays, for another try at the next start
        if spare.exists():
            with closing(SavedGames(spare)) as strays:
                import_json(games, export_json(strays), _SPARE_NAME)
                all_moved = not strays.unreadable()
            if all_moved:
                spare.unlink()
    return games, None
