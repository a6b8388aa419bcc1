"""Everybody's hands and hints. They stay in memory, outside the log, and the referee never sees them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.errors import InputError
from companion.hints.hint_request import HintRequest
from companion.hints.shared_table import SharedTable
from companion.hints.showing import Showing
from companion.words import Message


@dataclass(frozen=True)
class Holder:
    """Whose hand it is: a player's number, which a new name does not change, or None when there is no game.

    A hand given on a player's own phone is another than one given at a shared screen.
    """

    player: int | None
    on_own_phone: bool


class Hands:
    """`seat_of` says where a player now sits."""

    def __init__(self, table: SharedTable, seat_of: Callable[[int | None], int | None]) -> None:
        self.showing: Showing | None = None
        self._shown_by: HintRequest | None = None
        self._seat_of = seat_of
        self._lock = threading.Lock()
        self.move_to(table)

    def move_to(self, table: SharedTable) -> None:
        """Another game is open. Its players hold other cards, but a hand that is being held up stays hidden."""
        with self._lock:
            self._table = table
            self._requests: dict[Holder, HintRequest] = {}
            table.look_away(self.showing is not None)

    def of(self, holder: Holder) -> HintRequest:
        with self._lock:
            if holder not in self._requests:
                self._requests[holder] = HintRequest(self._table, partial(self._seat_of, holder.player))
            return self._requests[holder]

    def being_shown(self, holder: Holder) -> Showing | None:
        return self.showing if self._shown_by is self.of(holder) else None

    def show_to_camera(self, holder: Holder) -> None:
        """Blank the shared picture and turn the referee away until a hand has been held up and taken down."""
        request = self.of(holder)
        if self._table.frame is None:
            raise InputError(Message("hint-no-picture"))
        with self._lock:
            if self.showing:
                raise InputError(Message("hint-camera-busy"))
            self.showing, self._shown_by = Showing(lambda: self._table, request.hand.take_seen), request
            self._table.look_away(True)
            threading.Thread(target=self._watch, args=(self.showing,), name="showing", daemon=True).start()

    def stop_showing(self) -> None:
        if showing := self.showing:
            showing.stop()

    def _watch(self, showing: Showing) -> None:
        try:
            showing.watch()
        finally:
            with self._lock:
                self._table.look_away(False)
                self.showing = None
