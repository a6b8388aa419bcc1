"""Read a hand that is held up to the shared camera, and keep it from everybody else until it is taken down."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from companion.game.cards import Card
from companion.hints.held_cards import held_up
from companion.hints.shared_table import SharedTable
from companion.vision import SeenCard
from companion.vision.piles import find_piles

_WAIT_S = 30.0
_LONGEST_S = 120.0
_GLANCE_S = 0.25


class Showing:
    """`table` gives whichever table is being watched, since the game may be switched while the hand is up."""

    def __init__(self, table: Callable[[], SharedTable], on_read: Callable[[Sequence[SeenCard]], None]) -> None:
        self.waiting_for_cards = True
        self._table, self._on_read = table, on_read
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def watch(self) -> None:
        """Returns once the hand has been held up and taken down, or the wait has been stopped."""
        on_table = [seen for pile in self._table().snapshot().piles for seen in pile.cards]
        if read := self._table().read_now():
            # Whatever else lies flat and apart, such as the discard pile, is no part of the hand either.
            flat = [pile for pile in find_piles(read[1]) if len(pile.cards) < 3]
            on_table += [seen for pile in flat for seen in pile.cards]
        held, steady = self._await_hand(on_table)
        if steady:
            self._on_read(held)
            self.waiting_for_cards = False
        # Cards that could not be read steadily are just as private.
        if held:
            self._await_lowering(on_table, _faces(held))

    def _await_hand(self, on_table: Sequence[SeenCard]) -> tuple[list[SeenCard], bool]:
        """The cards last in view, and whether they were read alike twice running."""
        before: list[SeenCard] = []
        for held in self._glances(on_table, _WAIT_S):
            if any(seen.card for seen in held) and _faces(held) == _faces(before):
                return held, True
            before = held
        return before, False

    def _await_lowering(self, on_table: Sequence[SeenCard], faces: Counter[Card | None]) -> None:
        glances_without = 0
        for held in self._glances(on_table, _LONGEST_S):
            # One of its cards may have gone straight on the row.
            in_view = (_faces(held) & faces).total() > (faces.total() > 1)
            glances_without = 0 if in_view else glances_without + 1
            if glances_without == 3:
                return

    def _glances(self, on_table: Sequence[SeenCard], seconds: float) -> Iterator[list[SeenCard]]:
        """A gap in the picture says nothing about the hand, so it is waited out."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self._stopped.wait(_GLANCE_S):
            if read := self._table().read_now():
                yield held_up(read[1], on_table)


def _faces(cards: Sequence[SeenCard]) -> Counter[Card | None]:
    return Counter(seen.card for seen in cards)
