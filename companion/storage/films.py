"""Games that were scored from a film, and what is kept beside them: where the film is, and its looks. No picture.

Such a game's id is its place in the film, followed by most of the film's fingerprint. So one film never makes a game
twice, and each game finds its film's folder.
"""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from companion.record.rounds import Record
from companion.storage.database import StorageError
from companion.storage.games import SavedGames, film_folder, insert_game
from companion.words import Message

LOOKS_NAME = "film.looks"
_NOTES_NAME = "film.json"


class Trouble(msgspec.Struct, frozen=True):
    """A stretch of a film that could not be followed. `words` say why, by language."""

    from_s: float
    to_s: float
    words: dict[str, str]


class Film(msgspec.Struct, frozen=True):
    """`clearest` has the second that best shows each move and each round's hands, by `picture_name`."""

    name: str
    path: str
    fingerprint: str
    troubles: tuple[Trouble, ...] = ()
    clearest: dict[str, float] = {}


def game_id_in(fingerprint: str, place: int) -> str:
    return f"{place:02x}{fingerprint[2:]}"


def picture_name(game_id: str, round_id: int, move_id: int | None = None) -> str:
    return f"{game_id[:2]}/{round_id}/{move_id or ''}"


def games_in(games: SavedGames, fingerprint: str) -> list[str]:
    """The ids of the film's games that are saved, in the order in which they were played."""
    with games.database.reading() as connection:
        ids = [game_id for (game_id,) in connection.execute("SELECT id FROM games ORDER BY id")]
    return [game_id for game_id in ids if re.fullmatch(f"..{fingerprint[2:]}", game_id)]


def film_of(games: SavedGames, game_id: str) -> Film | None:
    """None for any other game, and for one that was scored on another computer."""
    try:
        folder = film_folder(games.database.path, game_id)
        return msgspec.json.decode((folder / _NOTES_NAME).read_bytes(), type=Film) if folder else None
    except (OSError, msgspec.DecodeError):
        return None


def looks_file(games: SavedGames, game_id: str) -> Path | None:
    folder = film_folder(games.database.path, game_id)
    return folder / LOOKS_NAME if folder and (folder / LOOKS_NAME).is_file() else None


def save_film(games: SavedGames, film: Film, records: Sequence[Record] = (), looks: Path | None = None) -> list[str]:
    """All its games or none, unless it has some already. Returns their ids."""
    if folder := film_folder(games.database.path, game_id_in(film.fingerprint, 0)):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / _NOTES_NAME).write_bytes(msgspec.json.encode(film))
            if looks:
                shutil.copyfile(looks, folder / LOOKS_NAME)
        except OSError as error:
            raise StorageError(Message("storage-not-saved", file=str(folder), cause=error.strerror)) from None
    with games.database.writing() as connection:
        for place, record in enumerate(() if games_in(games, film.fingerprint) else records):
            insert_game(connection, game_id_in(film.fingerprint, place), record.steps[0].at, record.steps)
    return games_in(games, film.fingerprint)
