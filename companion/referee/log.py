"""The log of a table as it is written, what still stands of it, and the state that this folds to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.referee import events
from companion.referee.events import Event, Played
from companion.referee.state import TableState

_UNDOABLE = (
    Played, events.Drew, events.TurnPassed, events.HandSizeSet, events.CallMissed, events.PlayAllowed,
    events.CardCorrected,
)  # fmt: skip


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
        if isinstance(event, events.Undone):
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
        return [self.standing[place] for place in _undo_places(self.standing)]


def standing(log: Iterable[Event]) -> list[Event]:
    """The events that no undo has struck out."""
    kept: list[Event] = []
    for event in log:
        if isinstance(event, events.Undone):
            places = _undo_places(kept)
            del kept[places.start : places.stop]
        else:
            kept.append(event)
    return kept


def fold(log: Iterable[Event]) -> TableState:
    state = TableState()
    for event in standing(log):
        state.apply(event)
    return state


def _undo_places(kept: list[Event]) -> range:
    """The positions that an undo would strike out. It stops at the deal, or a change of players or rules."""
    for place in reversed(range(len(kept))):
        last, first = kept[place], place
        if isinstance(last, events.RoundStarted | events.TableSet):
            break
        if last.step:
            while first and kept[first - 1].step == last.step:
                first -= 1
        elif not isinstance(last, _UNDOABLE):
            continue
        elif isinstance(last, Played) and last.by_hand and isinstance(kept[place - 1], events.CardCorrected):
            first -= 1  # in a game saved without steps, a correction and the call that it led to
        return range(first, place + 1)
    return range(0)
