"""Which cards were laid on the table after some moment, and from which side: each once, wherever it went since."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from companion.game.cards import Card
from companion.sight.look import Arm, Look, Seen, Spot, Spotted
from companion.vision.geometry import overlap
from companion.vision.reading import SURE

_REMEMBERED_S = 240.0
# A card that rests for less is on its way somewhere, or a slip of the reader. Under an arm it may still be held.
_RESTS_S, _UNDER_AN_ARM = 0.7, 0.3
# Smaller cards are pictures on the box: surely, and if no hand brought them.
_PRINTED, _SMALL = 0.82, 0.93
# In card widths: between two readings of one pose; from a hand to what it touches; between neighbours in a hand.
_SAME_POSE, _TOUCH, _NEIGHBOURS = 0.25, 1.3, 1.9
# The share of a card that lies on a pile, for it to be part of that pile.
_ON_A_PILE = 0.25
# From a card's leaving one place to its being read in the next; from a hand's letting go to the first reading;
# and between the first readings of cards that came down together.
_MOVE_S, _LETTING_GO_S, _TOGETHER_S = 4.0, 1.5, 0.7
# No arm moves for so long while hands lie to be counted, and no card shows for so long once they are swept up.
_CALM_S, _LONGEST_SWEEP_S = 1.0, 12.0
_STRAY_DEGREES = 25  # of one player's reaches
_EDGE_PX = 25

Votes = list[tuple[float, float]]  # a side of the table in degrees, and how much speaks for it


@dataclass(eq=False)
class Stay:
    """One face in one pose, from its `first` reading to its `last`. `bare_at` is when the table was last bare."""

    spotted: Spotted
    first: float
    last: float
    bare_at: float
    gone_at: float = math.inf
    rested_s: float = 0.0
    readings: int = 0
    sure_readings: int = 0

    @property
    def is_sure(self) -> bool:
        return 3 * self.sure_readings >= self.readings

    def distance(self, other: "Stay") -> float:
        return math.dist(self.spotted.at, other.spotted.at)

    def is_beside(self, other: "Stay") -> bool:
        return other is not self and other.rested_s >= _RESTS_S and self.distance(other) < _NEIGHBOURS


Way = list[Stay]  # where one card has lain, in order


@dataclass(frozen=True)
class Handful:
    """Cards that came down side by side, from left to right. None is one that was never surely read.

    It is `plain` if it was seen to be `brought`, is no picture's size, and cannot have been moved from elsewhere.
    `in_row` is where cards lay during play.
    """

    cards: tuple[Card | None, ...]
    time: float
    votes: Votes
    brought: bool
    plain: bool
    from_stock: bool
    in_row: bool

    def shares(self, sides: Sequence[float]) -> list[float]:
        """How likely it is to have come from each of these sides."""
        odds = [_support(self.votes, side) + 1e-9 for side in sides]
        return [one / sum(odds) for one in odds]


class Sweep(NamedTuple):
    """From the last calm moment with cards on the table, until it was seen to be bare."""

    start: float
    end: float


@dataclass(frozen=True)
class _Reach:
    arm: Arm
    look: Look

    @cached_property
    def sides(self) -> list[float]:
        """Where it points back to, and where it enters the picture. Cards in the hand spoil the first."""
        outline, view = np.array(self.arm.outline), self.look.view
        pixels = view.in_picture(outline)
        entering = outline[np.minimum(pixels, (view.width, view.height) - pixels).min(axis=1) < _EDGE_PX]
        entry = [_direction(entering.mean(axis=0))] if len(entering) else []
        return entry if self.arm.side is None else [*entry, self.arm.side]


class Memory:
    """What has lain where in the last few minutes, and where hands have been."""

    def __init__(self) -> None:
        self.time = self.reached_at = self._calm_at = self._covered_at = self._bare_at = 0.0
        self.sweeps: list[Sweep] = []
        self._stays: list[Stay] = []
        self._there: dict[int, Stay] = {}
        self._reaches: list[_Reach] = []

    def see(self, look: Look) -> None:
        step_s, self.time = min(look.time - self.time, 0.5), look.time
        self._reaches += [_Reach(arm, look) for arm in look.arms]
        self.reached_at = look.time if any(arm.moving for arm in look.arms) else self.reached_at
        self._note_clearing(look)
        cards = [card for card in look.cards if not card.moving]
        there = {card.id: self._there.pop(card.id) for card in cards if card.id in self._there}
        for stay in self._there.values():
            stay.gone_at = look.time
        for card in cards:
            stay = there[card.id] = there.get(card.id) or self._stay_of(card)
            stay.spotted, stay.gone_at = card, math.inf
            if card.id in look.read or not stay.readings:
                stay.last, stay.readings = look.time, stay.readings + 1
                stay.sure_readings += card.confidence >= SURE
            stay.rested_s += step_s * (1 if look.seen(card.at) is Seen.PLAINLY else _UNDER_AN_ARM)
        self._there = there
        if self._reaches and self._reaches[0].look.time < look.time - 1.5 * _REMEMBERED_S:
            self._reaches = self._reaches_between(look.time - _REMEMBERED_S, math.inf)

    def _note_clearing(self, look: Look) -> None:
        if look.fault or any(card.size >= _SMALL and card.confidence >= SURE for card in look.cards):
            self._covered_at = look.time
            self._calm_at = look.time if look.time - self.reached_at >= _CALM_S else self._calm_at
        elif look.time - self._covered_at >= _CALM_S and self._bare_at < self._covered_at:
            self._bare_at = look.time
            self.sweeps = [*self.sweeps[-9:], Sweep(max(self._calm_at, look.time - _LONGEST_SWEEP_S), look.time)]

    def _stay_of(self, card: Spotted) -> Stay:
        """A card that shows again where it lay was only hidden, unless it has lain elsewhere meanwhile."""
        self._stays = [stay for stay in self._stays if stay.gone_at > self.time - _REMEMBERED_S]
        alike = [stay for stay in self._stays if stay.spotted.card == card.card]
        for stay in alike:
            if (
                self._bare_at - _MOVE_S < stay.gone_at <= self.time
                and math.dist(stay.spotted.at, card.at) < _SAME_POSE
                and not any(one.first > stay.last and one.rested_s >= _RESTS_S for one in alike)
            ):
                return stay
        self._stays.append(Stay(card, self.time, self.time, self._bare_at))
        return self._stays[-1]

    def stirred_at(self) -> float:
        """When a card last came to rest, or was taken away."""
        plain = [stay for stay in self._stays if stay.is_sure and stay.rested_s >= _RESTS_S]
        taken = (stay.gone_at for stay in plain if stay.gone_at < math.inf and stay.spotted.indices == 2)
        return max([0.0, *(stay.first for stay in plain), *taken])

    def is_cleared_since(self, time: float) -> bool:
        """Whether hardly a card lies where it did just before this time."""
        lain = [stay for stay in self._stays if stay.is_sure and stay.first < time - _CALM_S < stay.gone_at]
        return 4 * sum(stay.gone_at > self.time - _CALM_S and stay.spotted.size >= _PRINTED for stay in lain) <= len(
            lain
        )

    def laid_between(self, start: float, end: float) -> list[Handful]:
        """What lay there at the `start` is left out, and so is whatever joins it in a pile or comes out of one."""
        ways: list[Way] = []
        for stay in self._stays:
            if stay.first <= start < stay.gone_at:
                ways.append([stay])
            elif start < stay.first < end and stay.rested_s >= _RESTS_S:
                if way := next((way for way in ways if self._is_moved(way, stay, start)), None):
                    way.append(stay)
                else:
                    ways.append([stay])
        new, old = [way for way in ways if way[0].first > start], [way for way in ways if way[0].first <= start]
        while old := [way for way in new if any(_is_on(way[0], stay) for pile in old for stay in pile)]:
            new = [way for way in new if way not in old]
        new = [way for way in new if _face(way) or not any(_is_misread(way, other) for other in new)]
        return [handful for together in _side_by_side(new) if (handful := self._handful(together, start, end))]

    def _handful(self, ways: list[Way], start: float, end: float) -> Handful | None:
        stays = [way[0] for way in ways]
        first, last = min(stay.first for stay in stays), max(stay.first for stay in stays)
        spots, size = [stay.spotted.at for stay in stays], max(stay.spotted.size for stay in stays)
        reaches = self._reaches_between(first - _LETTING_GO_S, last + _TOGETHER_S)
        brought = any(math.dist(reach.arm.hand, spot) < _TOUCH for reach in reaches for spot in spots)
        if size < (_PRINTED if brought else _SMALL):
            return None
        middle = np.mean(spots, axis=0)
        went = [
            one.spotted.card
            for one in self._stays
            if one.first < first and start < one.gone_at < first + _LETTING_GO_S and one.rested_s >= _RESTS_S
        ]
        # What comes to light just before the end may have been stirred up by the sweep.
        may_be_moved = all(stay.spotted.card in went for stay in stays) or end - first < _MOVE_S / 2
        return Handful(
            cards=tuple(_face(way) for way in sorted(ways, key=lambda way: way[0].spotted.at)),
            time=first,
            # The nearer to the edge cards lie, the more that tells whose they are.
            votes=[*_votes(reaches, spots), (_direction(middle), float(middle @ middle) / 20)],
            brought=brought,
            plain=brought and size >= _SMALL and not may_be_moved,
            from_stock=any(
                math.dist(reach.arm.hand, back.at) < _TOUCH / 2
                for reach in self._reaches_between(first - _MOVE_S / 2, first)
                for back in reach.look.backs
            ),
            in_row=any(
                one.bare_at == stays[0].bare_at and one.first <= start and one.distance(stays[0]) < _TOUCH / 2
                for one in self._stays
                if one.rested_s > _RESTS_S
            ),
        )

    def _is_moved(self, way: Way, now: Stay, start: float) -> bool:
        """Whether a card has gone on to this place. A twin lies there too, or comes later and in other company."""
        was = way[-1]
        if was.gone_at == math.inf or was.last > now.first:
            return False
        gap_s = now.first - was.gone_at
        if was.spotted.card != now.spotted.card or not _face(way):
            # A card that could not be read is shifted a little, so that it can.
            return was.first > start and not _face(way) and abs(gap_s) < _MOVE_S and was.distance(now) < 1
        if gap_s < _LETTING_GO_S or (gap_s > _MOVE_S and way[0].first <= start):
            return gap_s < _LETTING_GO_S
        went = {
            one.spotted.card
            for one in self._stays
            if abs(one.gone_at - was.gone_at) < _TOGETHER_S and was.is_beside(one)
        }
        came = {
            one.spotted.card for one in self._stays if abs(one.first - now.first) < _TOGETHER_S and now.is_beside(one)
        }
        if went and came and went.isdisjoint(came):
            return False
        taker, layer = self._side_at(was.spotted.at, was.gone_at), self._side_at(now.spotted.at, now.first)
        if taker is None or layer is None:
            return gap_s < _MOVE_S or bool(went & came)
        return _degrees_apart(taker, layer) < 1.5 * _STRAY_DEGREES

    def _side_at(self, spot: Spot, time: float) -> float | None:
        votes = _votes(self._reaches_between(time - _LETTING_GO_S, time + _TOGETHER_S), [spot])
        return max((side for side, _ in votes), key=lambda side: _support(votes, side), default=None)

    def _reaches_between(self, start: float, end: float) -> list[_Reach]:
        first, last = (bisect_left(self._reaches, time, key=lambda reach: reach.look.time) for time in (start, end))
        return self._reaches[first:last]


def _face(way: Way) -> Card | None:
    return next((stay.spotted.card for stay in way if stay.is_sure), None)


def _is_on(stay: Stay, pile: Stay) -> bool:
    together = pile.first < stay.first + _LETTING_GO_S and pile.gone_at > stay.first - 0.3
    return together and stay.distance(pile) < 1.6 and overlap(stay.spotted.corners, pile.spotted.corners) > _ON_A_PILE


def _is_misread(unsure: Way, other: Way) -> bool:
    """Whether it is only a poorer reading of the other card."""
    ranks = [(bool(_face(way)), sum(stay.rested_s for stay in way), way[0].spotted.id) for way in (unsure, other)]
    return ranks[0] < ranks[1] and any(one.distance(two) < _SAME_POSE for one in unsure for two in other)


def _side_by_side(ways: Sequence[Way]) -> list[list[Way]]:
    groups: list[list[Way]] = []
    for way in ways:
        near = [
            group
            for group in groups
            if any(way[0].is_beside(one[0]) and way[0].first - one[0].first < _TOGETHER_S for one in group)
        ]
        groups = [*(group for group in groups if group not in near), [*(one for group in near for one in group), way]]
    return groups


def _votes(reaches: Sequence[_Reach], spots: Sequence[Spot]) -> Votes:
    """An arm counts for more, the nearer its hand came."""
    gaps = (min(math.dist(reach.arm.hand, spot) for spot in spots) for reach in reaches)
    near = [(reach, gap) for reach, gap in zip(reaches, gaps, strict=True) if gap < 3 * _TOUCH]
    return [(side, math.exp(-((gap / _NEIGHBOURS) ** 2))) for reach, gap in near for side in reach.sides]


def _support(votes: Votes, side: float) -> float:
    return sum(weight * math.exp(-0.5 * (_degrees_apart(side, one) / _STRAY_DEGREES) ** 2) for one, weight in votes)


def _direction(spot: np.ndarray) -> float:
    return math.degrees(math.atan2(spot[1], spot[0]))


def _degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)
