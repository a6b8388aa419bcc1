"""Learn which side of the picture each player's arm comes from, with no calibration.

Players sit clockwise in their order, so the sides that arms come from need only be turned to fit the names.
The seating is fitted anew to everything seen so far, so that one stray arm does not spoil the evening.
"""

from dataclasses import dataclass, field
from itertools import combinations

_LEARNING_RATE = 0.2
# In degrees: how far one player's reaches stray from their mean. At a large table it is less.
_SAME_SIDE_DEGREES = 30.0
# How much it counts against a seating that its players are spaced unevenly by half a place.
_UNEVEN = 0.25
# What each arm adds for a side being a player's at all, and how many arms count at most.
_SEEN, _MOST_SEEN = 0.6, 12
_NEWCOMER_TRUST = 0.4


def _between(first: float, second: float) -> float:
    """Degrees from the first direction to the second, the short way round."""
    return (second - first + 180) % 360 - 180


@dataclass(eq=False)
class _Side:
    """`votes` are for the seats that arms from here were expected to be."""

    degrees: float
    seen: int = 0
    votes: dict[int, float] = field(default_factory=dict)


class Seats:
    def __init__(self, count: int) -> None:
        self._count = count
        self._sides: list[_Side] = []
        self._seating: dict[_Side, int] = {}

    def known(self, degrees: float | None) -> int | None:
        """The player who has been seen at this side before, if any."""
        if degrees is None or not self._seating:
            return None
        side = min(self._seating, key=lambda side: abs(_between(side.degrees, degrees)))
        return self._seating[side] if self._is_at(side, degrees) else None

    def identify(self, degrees: float | None, expected: int, trust: float = 0.0) -> int | None:
        """Whose arm this is, given whose it would be if play went in order, and any reason to `trust` that."""
        if degrees is None:
            return None
        side = min(self._sides, key=lambda side: abs(_between(side.degrees, degrees)), default=None)
        if side is None or not self._is_at(side, degrees):
            rare = sorted(self._sides, key=lambda side: (side in self._seating, side.seen))
            self._sides = [*rare[max(0, len(rare) - self._count - 1) :], side := _Side(degrees)]
        side.seen += 1
        side.degrees = (side.degrees + max(_LEARNING_RATE, 1 / side.seen) * _between(side.degrees, degrees)) % 360
        # Who is expected follows from who was thought to play last, so as a rule it tells only about a newcomer.
        side.votes[expected] = side.votes.get(expected, 0) + (trust or _NEWCOMER_TRUST * (side.seen == 1))
        self._fit()
        if side in self._seating:
            return self._seating[side]
        # An arm between two players' sides is one of theirs, and the order of play tells which.
        beside = sorted(self._seating, key=lambda other: abs(_between(other.degrees, degrees)))[:2]
        seats = [self._seating[other] for other in beside]
        return expected if expected in seats else seats[0]

    def rename(self, seat: int, really: int) -> None:
        """The arm taken for one player is another's. The order round the table stays."""
        for side in self._sides:
            side.votes = {(other + really - seat) % self._count: votes for other, votes in side.votes.items()}
        self._seating = {side: (other + really - seat) % self._count for side, other in self._seating.items()}

    def _is_at(self, side: _Side, degrees: float) -> bool:
        return abs(_between(side.degrees, degrees)) < min(_SAME_SIDE_DEGREES, 140 / self._count)

    def _fit(self) -> None:
        sides = sorted(self._sides, key=lambda side: side.degrees)
        seated = min(len(sides), self._count)
        seatings = (
            {side: (seat + turn) % self._count for side, seat in zip(chosen, (0, *seats), strict=True)}
            for size in range(max(1, seated - 1), seated + 1)
            for chosen in combinations(sides, size)
            for seats in combinations(range(1, self._count), size - 1)
            for turn in range(self._count)
        )
        self._seating = max(seatings, key=self._merit)

    def _merit(self, seating: dict[_Side, int]) -> float:
        sides, place = list(seating), 360 / self._count
        uneven = sum(
            ((later.degrees - side.degrees) % 360 / place - (seating[later] - seating[side]) % self._count) ** 2
            for side, later in zip(sides, [*sides[1:], sides[0]], strict=True)
        )
        support = sum(_SEEN * min(side.seen, _MOST_SEEN) + side.votes.get(seat, 0) for side, seat in seating.items())
        return support - 4 * _UNEVEN * uneven
