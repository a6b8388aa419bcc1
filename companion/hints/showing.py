"""Read a hand that is held up to the shared camera, and keep it from everybody else until it is taken down."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from companion.hints.held_cards import new_to_the_table
from companion.vision import Reading, SeenCard
from companion.vision.careful_reading import LIKELY
from companion.vision.geometry import overlap, width_of
from companion.vision.piles import find_piles
from companion.vision.roles import Role, arrange

# For a hand to appear. Once one has, no clock ends the hiding.
_WAIT_S = 30.0
_READ_EVERY_S = 0.25
_READINGS_WITHOUT = 4
# A card that is this much wider than those of the row is nearer to the camera than the table is.
_RAISED = 1.25
_AT_REST = 0.9


class Showing:
    """`read` gives the cards in the newest picture, if there is one. `row` is what is known to lie on the table."""

    def __init__(
        self, read: Callable[[], Reading | None], row: Sequence[SeenCard], on_read: Callable[[Sequence[SeenCard]], None]
    ) -> None:
        self.waiting_for_cards = True
        self._read, self._on_read = read, on_read
        self._on_table = list(row)
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def watch(self) -> None:
        """Returns once the hand has been held up and taken down, none has come, or a player has stopped it."""
        if first := self._read():
            self._learn_the_table(first)
        deadline, without = time.monotonic() + _WAIT_S, 0
        before: list[SeenCard] = []
        hand: list[SeenCard] = []
        for new in self._readings():
            held = [seen for seen in new if seen.confidence >= LIKELY]
            if self.waiting_for_cards and any(seen.card for seen in held) and _alike(held, before):
                self._on_read(hand := held)
                self.waiting_for_cards = False
            # A card that cannot be read just now is as private as any.
            without = 0 if any(not self._is_played(seen, before, hand) for seen in new) else without + 1
            before = new
            if without >= _READINGS_WITHOUT and (hand or time.monotonic() > deadline):
                return

    def _learn_the_table(self, reading: Reading) -> None:
        """The hand may be up already, however few its cards."""
        piles = find_piles(reading)
        if not self._on_table and len((arrangement := arrange(piles, reading.backs)).row) > 1:
            lying = (pile for pile, role in arrangement.roles.items() if role is not Role.HAND and not pile.is_fan)
            self._on_table = [seen for pile in lying for seen in pile.cards]
        if self._on_table:
            self._on_table += [pile.cards[0] for pile in piles if len(pile.cards) == 1 and self._lies(pile.cards[0])]

    def _is_played(self, seen: SeenCard, before: Sequence[SeenCard], hand: Sequence[SeenCard]) -> bool:
        """Whether it has left the hand and come to rest on the table."""
        at_rest = any(overlap(old.corners, seen.corners) > _AT_REST for old in before)
        return (
            bool(hand) and at_rest and self._lies(seen) and not any(overlap(old.corners, seen.corners) for old in hand)
        )

    def _lies(self, seen: SeenCard) -> bool:
        widths = [width_of(lying.corners) for lying in self._on_table]
        return bool(widths) and width_of(seen.corners) < _RAISED * median(widths)

    def _readings(self) -> Iterator[list[SeenCard]]:
        """A gap in the picture says nothing about the hand, so it is waited out."""
        while not self._stopped.wait(_READ_EVERY_S):
            if reading := self._read():
                yield new_to_the_table(reading, self._on_table)


def _alike(held: Sequence[SeenCard], before: Sequence[SeenCard]) -> bool:
    return Counter(seen.card for seen in held) == Counter(seen.card for seen in before if seen.confidence >= LIKELY)
