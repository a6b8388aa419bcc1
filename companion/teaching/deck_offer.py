"""When to offer a check of the deck: before the first game, and after repeated corrections."""

from contextlib import suppress

from companion.storage.database import StorageError
from companion.storage.games import SavedGames

_MANY_CORRECTIONS = 5


class DeckOffer:
    def __init__(self, games: SavedGames) -> None:
        self._games = games
        self._answered = games.setting("deck_check_offered", False)
        self._corrections = 0

    @property
    def before_first_game(self) -> bool:
        return not self._answered and not self._games.all()

    @property
    def after_corrections(self) -> bool:
        return self._corrections >= _MANY_CORRECTIONS

    def count_correction(self) -> None:
        self._corrections += 1

    def close(self) -> None:
        """The offer was taken up or skipped."""
        self._answered, self._corrections = True, 0
        with suppress(StorageError):  # it would merely be made again at the next start
            self._games.remember("deck_check_offered", True)
