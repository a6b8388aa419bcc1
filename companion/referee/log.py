"""The log of a table as it is written, what still stands of it, and the state that this folds to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.referee.events import Event, Undone
from companion.referee.state import fold, standing, undo_places


class Log:
    """New events are stamped with `time` and handed to `on_event`. `standing` leaves out what was undone."""

    def __init__(self, earlier: Iterable[Event] = (), on_event: Callable[[Event], None] | None = None) -> None:
        self.time = 0.0
        self.all = list(earlier)
        self.standing = standing(self.all)
        self.state = fold(self.standing)
        self._on_event = on_event
        self._step: int | None = None

    def add(self, event: Event) -> Event:
        event = replace(event, time=self.time)
        if self._step is not None:
            event = replace(event, by_hand=True, step=self._step)
        self.all.append(event)
        if isinstance(event, Undone):
            self.standing = standing([*self.standing, event])
            self.state = fold(self.standing)
        else:
            self.standing.append(event)
            self.state.apply(event)
        if self._on_event:
            self._on_event(event)
        return event

    @contextmanager
    def by_hand(self, undoable: bool) -> Iterator[None]:
        """What is added meanwhile is the players' word and, if `undoable`, one step."""
        self._step = len(self.all) + 1 if undoable else 0
        try:
            yield
        finally:
            self._step = None

    @property
    def undoable(self) -> list[Event]:
        """What an undo would strike out."""
        return [self.standing[place] for place in undo_places(self.standing)]
