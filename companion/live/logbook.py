"""One game's log, as it is written."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from companion.game.entries import Entry
from companion.referee.events import Event
from companion.storage.database import StorageError
from companion.storage.games import Line, SavedGames
from companion.words import Message


class Logbook:
    """With no `game_id` the table is only being watched, and nothing is saved."""

    def __init__(self, games: SavedGames, game_id: str | None, earlier: Iterable[Event] = ()) -> None:
        self.game_id = game_id
        self.events = list(earlier)
        self.trouble: Message | None = None
        self._games = games
        self._unsaved: list[Line] = []
        self._closed = False
        self._writer = ThreadPoolExecutor(1, "logbook")
        # `_noting` is never held while the disk works, so the table never waits for it.
        self._noting = threading.Lock()
        self._saving = threading.Lock()

    def note(self, event: Event) -> None:
        """Log what happened at the table. It is saved a moment later or, if the disk is full, with the next."""
        with self._noting:
            self.events.append(event)
            if self.game_id and not self._closed:
                self._unsaved.append(Line.of(event))
                self._writer.submit(self.flush)

    def write(self, *entries: Entry) -> None:
        """Save entries of the score sheet, after the events that came before them, or raise `StorageError`."""
        with self._saving:
            with self._noting:
                waiting = list(self._unsaved)
            if self.game_id and (waiting or entries):
                self._games.append_lines(self.game_id, [*waiting, *map(Line.of, entries)])
                with self._noting:
                    del self._unsaved[: len(waiting)]
                self.trouble = None

    def flush(self) -> None:
        """Return once every event so far is on the disk, or `trouble` says why not."""
        try:
            self.write()
        except StorageError as error:
            self.trouble = Message("night-plays-unsaved", cause=error.message)

    def close(self) -> None:
        with self._noting:
            self._closed = True
        self._writer.shutdown(cancel_futures=True)
        self.flush()
