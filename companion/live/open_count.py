"""The count of the round that is being scored. It is saved with its game at every change."""

from contextlib import suppress

from companion.errors import InputError
from companion.scoring.tally import Tally
from companion.storage.codec import decode_as, encode
from companion.storage.database import StorageError
from companion.storage.games import SavedGames
from companion.words import Message


class OpenCount:
    def __init__(self, games: SavedGames, game_id: str | None) -> None:
        self.tally: Tally | None = None
        self.trouble: Message | None = None
        self._games = games
        self._game_id = game_id
        if game_id and (saved := games.count_in_progress(game_id)):
            with suppress(InputError):  # one that cannot be read must not keep its game from opening
                self.tally = decode_as(Tally, saved)

    def keep(self, tally: Tally | None) -> None:
        """Counting goes on with a full disk."""
        try:
            if self._game_id:
                self._games.keep_count(self._game_id, encode(tally.to_save) if tally else None)
            self.trouble = None
        except StorageError as error:
            self.trouble = Message("night-count-unsaved", cause=error) if tally else None
        self.tally = tally
