"""The log of a table as it is written, and the state that it folds to."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.referee.events import Event, Undone
from companion.referee.state import fold, standing, undo_target


class Log:
    """New events are stamped with `time` and handed to `on_event`. `standing` leaves out what was undone."""

    def __init__(self, earlier: Iterable[Event] = (), on_event: Callable[[Event], None] | None = None) -> None:
        self.time = 0.0
        self.standing = standing(earlier)
        self.state = fold(self.standing)
        self._on_event = on_event

    def add(self, event: Event) -> None:
        event = replace(event, time=self.time)
        if isinstance(event, Undone):
            self.standing = standing([*self.standing, event])
            self.state = fold(self.standing)
        else:
            self.standing.append(event)
            self.state.apply(event)
        if self._on_event:
            self._on_event(event)

    @property
    def undo_target(self) -> Event | None:
        place = undo_target(self.standing)
        return None if place is None else self.standing[place]
