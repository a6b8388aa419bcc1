"""What hints need of the running table. `live` hands it in."""

from collections.abc import Sequence
from typing import Protocol

from companion.referee.events import Event
from companion.referee.state import TableState
from companion.referee.taps import Tap
from companion.table.sight import PileInView
from companion.vision import Reading
from companion.vision.sources import Frame


class TableNow(Protocol):
    @property
    def state(self) -> TableState: ...

    @property
    def log(self) -> Sequence[Event]: ...

    @property
    def piles(self) -> Sequence[PileInView]: ...

    @property
    def following(self) -> bool: ...


class SharedTable(Protocol):
    @property
    def frame(self) -> Frame | None: ...

    def snapshot(self) -> TableNow: ...

    def tell(self, word: Event | Tap, /) -> None: ...

    def read_now(self) -> tuple[Frame, Reading] | None: ...

    def look_away(self, blind: bool) -> None: ...
