"""Where each player sits, learnt from the sides that arms come from."""

import math
from collections import deque

import numpy as np

from companion.table.reaches import Sides

# In degrees: how far one player's reaches stray, and how far a player sits from an even share of the table.
_REACHES, _UNEVEN = 13, 25
_REMEMBERED = 15  # arms for each player
_RIGHTLY_NAMED = 4  # an arm is this many times as likely to be the named player's as another's
# The order of play is the same from every seat, so only the first moves tell who is who. Once arms of this weight have
# been seen, one that costs so much for the player it was given to is taken to be anybody's.
_KNOWN, _CONTRARY, _UNNAMED = 1.4, 3.0, -1
_NOBODYS = 0.008  # the weight of an arm that was not seen, or that points between two players


class Seating:
    """Players sit clockwise and about evenly, so the first arm tells roughly where everybody is."""

    def __init__(self, players: int) -> None:
        self.players = players
        self._seen = deque[tuple[int, int, float]](maxlen=_REMEMBERED * players)
        self._sides = self._spreads = np.zeros(0)
        self._costs: dict[tuple[Sides, float], list[float]] = {}

    @property
    def sides(self) -> tuple[int, ...]:
        """In degrees, once any arm has been seen."""
        return tuple(round(side) % 360 for side in self._sides.tolist())

    @property
    def _weight(self) -> float:
        return sum(weight for _, _, weight in self._seen)

    def learn(self, seat: int, sides: Sides) -> None:
        """The seats are fitted afresh to all arms, so one that was given to the wrong player does no lasting harm."""
        if self._weight > _KNOWN and self.cost(seat, sides, 2 * _CONTRARY) > _CONTRARY:
            seat = _UNNAMED
        self._seen += [(seat, side, weight) for side, weight in sides if weight > 0.1]
        if not self._seen:
            return
        seats, seen, weights = np.array(self._seen).T[:, :, None]
        even = np.arange(self.players) * 360 / self.players
        named = np.where(seats == np.arange(self.players), _RIGHTLY_NAMED, 1)
        self._sides = even + _mean(seen - seats * 360 / self.players, weights * (seats != _UNNAMED))
        for spread in (2 * _UNEVEN, _UNEVEN, _UNEVEN, _REACHES, _REACHES):
            odds = named * _bell(seen - self._sides, spread)
            shares = weights * odds / (odds.sum(axis=1, keepdims=True) + 12 * _NOBODYS)
            counts = shares.sum(axis=0) + (_REACHES / _UNEVEN) ** 2
            due = even + _mean(self._sides - even, counts)
            pull = (shares * _turn(seen - due)).sum(axis=0)
            self._sides, self._spreads = due + pull / counts, _REACHES * np.sqrt(1 + 1 / counts)
        self._costs = {}

    def cost(self, seat: int | None, sides: Sides, other: float) -> float:
        return 0.0 if seat is None else self.costs(sides, other)[seat]

    def costs(self, sides: Sides, other: float) -> list[float]:
        """For each seat, that it was this player's move, where another's arm would cost `other`."""
        if not sides or not self._seen:
            return [0.0] * self.players
        if (sides, other) not in self._costs:
            odds = _NOBODYS + sum(weight * _bell(side - self._sides, self._spreads) for side, weight in sides)
            floor = math.exp(-other)
            trust = min(1, self._weight)
            self._costs[sides, other] = (-trust * np.log((odds / np.max(odds) + floor) / (1 + floor))).tolist()
        return self._costs[sides, other]


def _turn(degrees: np.ndarray) -> np.ndarray:
    return np.asarray((degrees + 180) % 360 - 180)


def _bell(degrees: np.ndarray, spread: np.ndarray | float) -> np.ndarray:
    return np.asarray(np.exp(-0.5 * (_turn(degrees) / spread) ** 2))


def _mean(degrees: np.ndarray, weights: np.ndarray) -> float:
    return float(np.angle((weights * np.exp(1j * np.radians(degrees))).sum(), deg=True))
