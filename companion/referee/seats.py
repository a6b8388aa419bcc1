"""Learn which side of the picture each player's arm comes from, with no calibration."""

_LEARNING_RATE = 0.2


def _clockwise(start: float, end: float) -> float:
    return (end - start) % 360


def _between(first: float, second: float) -> float:
    """Degrees from the first direction to the second, the short way round."""
    return (second - first + 180) % 360 - 180


class Seats:
    """Players sit clockwise in their order, so a few known sides place the others."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._sides: dict[int, float] = {}

    @property
    def count_known(self) -> int:
        return len(self._sides)

    def known(self, side: float | None) -> int | None:
        """The player who has been seen at this side before, if any."""
        if side is None or not self._sides:
            return None
        seat = self._nearest(side)
        close = abs(_between(self._sides[seat], side)) < min(32, 150 / self._count)
        return seat if close or len(self._sides) == self._count else None

    def identify(self, side: float | None, expected: int) -> int | None:
        """Whose arm this is, given whose it would be if play went in order. It learns from the answer."""
        if side is None:
            return None
        seat = self.known(side)
        if seat is None:
            seat = self._newcomer(side, expected)
        last = self._sides.get(seat, side)
        self._sides[seat] = (last + _LEARNING_RATE * _between(last, side)) % 360
        return seat

    def rename(self, seat: int, really: int) -> None:
        """The arm taken for one player is another's. The order round the table stays."""
        self._sides = {(other + really - seat) % self._count: side for other, side in self._sides.items()}

    def _nearest(self, side: float) -> int:
        return min(self._sides, key=lambda seat: abs(_between(self._sides[seat], side)))

    def _newcomer(self, side: float, expected: int) -> int:
        if not self._sides:
            return expected
        before = min(self._sides, key=lambda seat: _clockwise(self._sides[seat], side))
        after = min(self._sides, key=lambda seat: _clockwise(side, self._sides[seat]))
        steps = (after - before) % self._count or self._count
        if steps == 1:
            return self._nearest(side)
        even = (
            steps * _clockwise(self._sides[before], side) / (_clockwise(self._sides[before], self._sides[after]) or 360)
        )
        step = min(
            range(1, steps), key=lambda step: abs(step - even) + 0.3 * ((before + step) % self._count != expected)
        )
        return (before + step) % self._count
