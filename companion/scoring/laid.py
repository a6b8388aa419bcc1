"""Which cards were laid on the table after some moment, and from which side: each once, wherever it went since."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import NamedTuple

from companion.game.cards import Card
from companion.sight.look import Look, Seen, Spot, Spotted
from companion.table.reaches import Reaches, Sides, is_one_arm
from companion.vision.geometry import overlap
from companion.vision.reading import SURE

_REMEMBERED_S, _HIDDEN_S = 240.0, 20.0
# A card that rests for less is on its way somewhere, or a slip of the reader. Under an arm it may still be held.
_RESTS_S, _UNDER_AN_ARM = 0.7, 0.3
# Smaller cards are pictures on the box: surely, and if no hand brought them.
_PRINTED, _SMALL = 0.82, 0.93
# In card widths: between two readings of one pose; of one place; between neighbours in a hand.
_SAME_POSE, _SAME_PLACE, _NEIGHBOURS = 0.25, 0.65, 1.9
# The share of a card that lies on a pile, for it to be part of that pile.
_ON_A_PILE = 0.25
# From a card's leaving one place to its being read in the next; from a hand's letting go to the first reading;
# and between the first readings of cards that came down together.
_MOVE_S, _LETTING_GO_S, _TOGETHER_S = 4.0, 1.5, 0.7
# No arm moves for so long while hands lie to be counted, and no card shows for so long once they are swept up.
_CALM_S, _LONGEST_SWEEP_S = 1.0, 12.0
# The logarithm of the odds that a card is out of a hand, if its face has lain elsewhere and was taken away:
# for each side of the move on which it had other company; if any arm has laid it; and if the same arm has.
_TWIN, _TWIN_OR_MOVED, _LAID_AGAIN = 2.0, -0.5, -3.0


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

    @property
    def was_held(self) -> bool:
        """Whether it has gone, and was never free of a hand: a player may hold their cards in view."""
        return self.gone_at < math.inf and self.rested_s < 1.2 * _UNDER_AN_ARM * (self.gone_at - self.first)

    @property
    def at(self) -> complex:
        return complex(*self.spotted.at)

    def distance(self, other: "Stay") -> float:
        return abs(self.at - other.at)

    def is_beside(self, other: "Stay") -> bool:
        return other is not self and other.rested_s >= _RESTS_S and self.distance(other) < _NEIGHBOURS


Way = list[Stay]  # where one card has lain, in order


@dataclass(frozen=True)
class Handful:
    """Cards that came down side by side, from left to right. None is one that was never surely read.

    `odds` has the logarithm of the odds that each is new on the table. `in_row` is where cards lay during play.
    """

    cards: tuple[Card | None, ...]
    odds: tuple[float, ...]
    time: float
    sides: Sides
    brought: bool
    small: bool
    in_row: bool


class Sweep(NamedTuple):
    """From the last calm moment with cards on the table, until it was seen to be bare."""

    start: float
    end: float


class Memory:
    """What has lain where in the last few minutes, and where hands have been."""

    def __init__(self) -> None:
        self.time = self.reached_at = self._calm_at = self._covered_at = self._bare_at = self._changed_at = 0.0
        self.cuts: list[float] = []
        self.sweeps: list[Sweep] = []
        self._stays: list[Stay] = []
        self._there: dict[int, Stay] = {}
        self._last_spots: list[Spot] = []  # of cards that show, or that an arm may hide
        self._reaches = Reaches()

    def see(self, look: Look) -> None:
        step_s, self.time = min(look.time - self.time, 0.5), look.time
        self._reaches.see(look)
        self.reached_at = look.time if any(arm.moving for arm in look.arms) else self.reached_at
        self.cuts = [*self.cuts[-9:], look.time] if look.cut else self.cuts
        self._note_clearing(look)
        cards = [card for card in look.cards if not card.moving]
        there = {card.id: self._there.pop(card.id) for card in cards if card.id in self._there}
        self._changed_at = look.time if self._there or len(there) < len(cards) else self._changed_at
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

    def _note_clearing(self, look: Look) -> None:
        spots = [card.at for card in look.cards if card.size >= _SMALL and card.confidence >= SURE]
        self._last_spots = spots or [spot for spot in self._last_spots if look.seen(spot) is Seen.COVERED]
        if look.fault or self._last_spots:
            self._covered_at = look.time
            is_calm = look.time - self.reached_at >= _CALM_S or look.time - self._changed_at >= 2 * _CALM_S
            self._calm_at = look.time if is_calm else self._calm_at
        elif look.time - self._covered_at >= _CALM_S and self._bare_at < self._covered_at:
            self._bare_at = look.time
            self.sweeps = [*self.sweeps[-9:], Sweep(max(self._calm_at, look.time - _LONGEST_SWEEP_S), look.time)]

    def _stay_of(self, card: Spotted) -> Stay:
        """A card that shows again where it lay was only hidden, unless it has been somewhere else and back."""
        self._stays = [stay for stay in self._stays if stay.gone_at > self.time - _REMEMBERED_S]
        alike = [stay for stay in self._stays if stay.spotted.card == card.card]
        left = [one for one in alike if one.rested_s >= _RESTS_S and one.gone_at <= self.time]
        for stay in alike:
            if (
                max(self._bare_at - _MOVE_S, self.time - _HIDDEN_S) < stay.gone_at <= self.time
                and math.dist(stay.spotted.at, card.at) < _SAME_POSE
                and not any(one.first > stay.last for one in left)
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
        odds: dict[Stay, float] = {}
        for stay in self._stays:
            if stay.first <= start < stay.gone_at and not stay.was_held:
                ways.append([stay])
            elif start < stay.first < end and stay.rested_s >= _RESTS_S:
                chances = [(self._odds_against_moving(way, stay, start), way[-1].distance(stay), way) for way in ways]
                odds[stay], _, way = min(chances, key=lambda chance: chance[:2], default=(math.inf, 0, []))
                if odds[stay] == -math.inf:
                    way.append(stay)
                else:
                    ways.append([stay])
        new, old = [way for way in ways if way[0].first > start], [way for way in ways if way[0].first <= start]
        while old := [way for way in new if any(_is_on(way[0], stay) for pile in old for stay in pile)]:
            new = [way for way in new if way not in old]
        for poorer, other in permutations(new, 2):
            if poorer in new and _is_misread(poorer, other):
                face, other_face = _face(poorer), _face(other)
                if face and other_face and face.points != other_face.points:
                    odds[poorer[0]] = 0  # so it is asked about
                else:
                    new.remove(poorer)
        # A sweep pushes the hands into one heap, and may pause, and brings discards to light there.
        pushed = [stay for way in new for stay in way[1:] if stay.first > end - _LONGEST_SWEEP_S]
        odds |= {
            way[0]: _LAID_AGAIN
            for way in new
            if any(_is_on(way[0], one) for one in pushed if one not in way and one.first <= way[0].first)
        }
        return [one for together in _side_by_side(new) for one in self._handful(together, odds, start)]

    def _handful(self, ways: list[Way], odds: dict[Stay, float], start: float) -> Iterator[Handful]:
        ways = sorted(ways, key=lambda way: way[0].spotted.at)
        stays = [way[0] for way in ways]
        first, last = min(stay.first for stay in stays), max(stay.first for stay in stays)
        spots, size = [stay.at for stay in stays], max(stay.spotted.size for stay in stays)
        during = first - _LETTING_GO_S, last + _TOGETHER_S
        sides, middle = self._reaches.sides(spots, *during), sum(spots) / len(spots)
        brought = any(weight >= 0.1 for _, weight in sides)
        if size >= (_PRINTED if brought else _SMALL):
            yield Handful(
                cards=tuple(map(_face, ways)),
                odds=tuple(odds[stay] for stay in stays),
                time=first,
                # The nearer to the edge cards lie, the more that tells whose they are.
                sides=(*sides, (round(math.degrees(cmath.phase(middle))), round(abs(middle) ** 2 / 150, 2))),
                brought=brought,
                small=size < _SMALL,
                in_row=any(
                    one.bare_at == stays[0].bare_at and one.first <= start and one.distance(stays[0]) < _SAME_PLACE
                    for one in self._stays
                    if one.rested_s > _RESTS_S
                ),
            )

    def _odds_against_moving(self, way: Way, now: Stay, start: float) -> float:
        """Whether a card has gone on to this place. A twin lies there too, or comes later and in other company."""
        was = way[-1]
        if was.gone_at == math.inf or was.last > now.first:
            return math.inf
        if was.spotted.card == now.spotted.card and was.distance(now) < _SAME_POSE:
            return -math.inf
        gap_s = now.first - was.gone_at
        if was.spotted.card != now.spotted.card or not _face(way):
            # A card that could not be read is shifted a little, so that it can.
            is_shifted = was.first > start and not _face(way) and abs(gap_s) < _MOVE_S and was.distance(now) < 1
            return -math.inf if is_shifted else math.inf
        if gap_s > _MOVE_S and way[0].first <= start:
            return math.inf
        went = {
            one.spotted.card
            for one in self._stays
            if abs(one.gone_at - was.gone_at) < _TOGETHER_S and was.is_beside(one)
        }
        came = {
            one.spotted.card for one in self._stays if abs(one.first - now.first) < _TOGETHER_S and now.is_beside(one)
        }
        if gap_s < _LETTING_GO_S or went & came:
            return -math.inf
        taker = self._reaches.nearest(was.at, was.gone_at - _LETTING_GO_S, was.gone_at + _TOGETHER_S)
        layer = self._reaches.nearest(now.at, now.first - _LETTING_GO_S, now.first + _TOGETHER_S)
        company = _TWIN * (bool(went) + bool(came))
        is_same_arm = taker and layer and is_one_arm(taker.pull, layer.pull)
        return company + (_LAID_AGAIN if is_same_arm else _TWIN_OR_MOVED)


def _face(way: Way) -> Card | None:
    return next((stay.spotted.card for stay in way if stay.is_sure), None)


def _is_on(stay: Stay, pile: Stay) -> bool:
    together = pile.first < stay.first + _LETTING_GO_S and pile.gone_at > stay.first - 0.3
    return together and stay.distance(pile) < 1.6 and overlap(stay.spotted.corners, pile.spotted.corners) > _ON_A_PILE


def _is_misread(poorer: Way, other: Way) -> bool:
    """Whether it is only a poorer reading of the other card. In dim light two sure readings can take turns."""
    ranks = [(bool(_face(way)), sum(stay.rested_s for stay in way), way[0].spotted.id) for way in (poorer, other)]
    if ranks[0] >= ranks[1]:
        return False
    if not _face(poorer):
        return any(one.distance(two) < _SAME_POSE for one, two in product(poorer, other))
    return any(
        one.distance(two) < _SAME_POSE / 2 and max(one.first, two.first) < min(one.last, two.last)
        for one, two in product(poorer, other)
    )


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
