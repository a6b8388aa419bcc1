"""Everybody's hands and hints. They stay in memory, outside the record, and the referee never sees them."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.errors import InputError
from companion.hints.request import Game, HintRequest
from companion.hints.showing import Showing
from companion.vision import Reading, SeenCard
from companion.words import Message


@dataclass(frozen=True)
class Holder:
    """Whose hand it is: a game and a player's number, which a new name does not change, or neither.

    A hand given on a player's own phone is another than one given at a shared screen.
    """

    game_id: str | None
    player: int | None
    on_own_phone: bool


class Hands:
    """While there is a `showing`, the shared picture is hidden and the referee is given none.

    `read` gives the cards in the camera's newest picture, and `row` those that are known to lie on the table.
    """

    def __init__(self, game: Game, read: Callable[[], Reading | None], row: Callable[[], Sequence[SeenCard]]) -> None:
        self.showing: Showing | None = None
        self._game, self._read, self._row = game, read, row
        self._shown_by: Holder | None = None
        self._requests: dict[Holder, HintRequest] = {}
        self._lock = threading.Lock()

    def of(self, holder: Holder) -> HintRequest:
        return self._requests.get(holder) or self._requests.setdefault(holder, HintRequest(self._game, holder.player))

    def being_shown(self, holder: Holder) -> Showing | None:
        return self.showing if self._shown_by == holder else None

    def show_to_camera(self, holder: Holder) -> None:
        with self._lock:
            if self.showing:
                raise InputError(Message("hint-camera-busy"))
            self.showing, self._shown_by = Showing(self._read, self._row(), self.of(holder).hand.take_seen), holder
            threading.Thread(target=self._watch, args=(self.showing,), name="showing", daemon=True).start()

    def stop_showing(self) -> None:
        if showing := self.showing:
            showing.stop()

    def _watch(self, showing: Showing) -> None:
        try:
            showing.watch()
        finally:
            self.showing = None
