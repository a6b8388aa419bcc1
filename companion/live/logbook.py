"""One game's log, as it is written."""

import threading
from collections.abc import Iterable

from companion.game.entries import Entry
from companion.referee.events import Event
from companion.storage.database import StorageError
from companion.storage.games import SavedGames


class Logbook:
    """With no `game_id` the table is only being watched, and nothing is saved."""

    def __init__(self, games: SavedGames, game_id: str | None, earlier: Iterable[Event] = ()) -> None:
        self.game_id = game_id
        self.events = list(earlier)
        self.trouble: str | None = None
        self._games = games
        self._unsaved: list[Event] = []
        self._lock = threading.Lock()

    def note(self, event: Event) -> None:
        """Log what happened at the table. Play never waits for a full disk: the event is saved with the next."""
        with self._lock:
            self.events.append(event)
            if self.game_id:
                self._unsaved.append(event)
                try:
                    self._save(self.game_id)
                except StorageError as error:
                    self.trouble = f"The latest plays are not saved yet. {error}"

    def write(self, entry: Entry) -> None:
        """Save an entry of the score sheet, or raise `StorageError`."""
        with self._lock:
            if self.game_id:
                self._save(self.game_id, entry)

    def _save(self, game_id: str, *entries: Entry) -> None:
        self._games.append(game_id, [*self._unsaved, *entries])
        self._unsaved, self.trouble = [], None
