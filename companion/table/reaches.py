"""Follow each arm from look to look, and note where its hand stops. No card is known here."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from companion.sight.look import Look

# Where an arm may have come from, in degrees, each with its weight. Weights near 1 leave little doubt.
Sides = tuple[tuple[int, float], ...]

_REMEMBERED_S = 240.0
_FINGERS = 0.45  # from the middle of a hand to what it holds
_SLOW = 2.2  # card widths a second
_TURN_DEGREES, _ONE_ARM_DEGREES = 70, 35
_ONE_STOP, _AT_HAND = 0.7, 0.9
_LOST_S = 0.3  # an arm may go unseen for this long
_ONE_GO_S = 1.6  # a hand that carries something stops again within this


@dataclass(eq=False)
class Stop:
    """A hand paused or turned back. `before` and `after` are its neighbours in one movement of the arm.

    `weight` is low if the hand was never seen to come, as with a shadow or a thing that is taken for an arm.
    """

    at: complex
    began: float
    ended: float
    weight: float
    pull: complex = 0  # towards the shoulder
    before: "Stop | None" = None
    after: "Stop | None" = None

    def nearness(self, spot: complex) -> float:
        """From 1 down. It falls slowly, since a card can be tossed."""
        return self.weight / (1 + (abs(self.at - spot) / _AT_HAND) ** 3)

    def share_of(self, since: float, until: float) -> float:
        """A hand that left early in this time was more likely busy with the card before."""
        return 0.5 if self.ended < since + (until - since) / 4 and self.began < since else 1


class _Hand(NamedTuple):
    time: float
    at: complex
    pull: complex
    moving: bool


class _Reach:
    """One arm, from when it comes into view until it leaves."""

    def __init__(self, hand: _Hand) -> None:
        self.last, self._came_by, self._pull = hand, -hand.pull, hand.pull
        self._stop: Stop | None = None
        self._is_stopped = self._has_moved = False

    def misfit(self, hand: _Hand) -> float:
        """Below 1 if this may be the same arm. A quick hand crosses the table between two looks."""
        distance = abs(hand.at - self.last.at)
        by_side = _degrees(hand.pull, self._pull) / _ONE_ARM_DEGREES if hand.pull and self._pull else 1
        return min(0.6 + distance / 4, by_side + distance / 20)

    def go_on(self, hand: _Hand | None) -> Stop | None:
        """Whether the hand stopped shows from the look after. With no `hand` it has gone back to its shoulder."""
        last, new = self.last, None
        step = hand.at - last.at if hand else last.pull
        is_slow = hand is not None and abs(step) < _SLOW * (hand.time - last.time)
        self._has_moved |= last.moving
        if is_slow or self._is_stopped or not (step and self._came_by) or _degrees(step, self._came_by) > _TURN_DEGREES:
            stop = self._stop
            if stop is None or abs(stop.at - last.at) > _ONE_STOP or last.time - stop.ended > 2 * _LOST_S:
                before = stop if stop and last.time - stop.ended < _ONE_GO_S else None
                weight = 1 if self._has_moved and self._pull else 0.1
                stop = new = self._stop = Stop(last.at, last.time, last.time, weight, 0, before)
                if before:
                    before.after = stop
            stop.ended, stop.pull, self._has_moved = last.time, stop.pull + self._pull, False
        self.last, self._came_by, self._is_stopped = hand or last, step, is_slow
        self._pull = self.last.pull or self._pull
        return new


class Reaches:
    def __init__(self) -> None:
        self._stops: list[Stop] = []
        self._reaches: list[_Reach] = []
        self._time = 0.0

    def see(self, look: Look) -> list[Stop]:
        """The stops that are new. They last for as long as the hand stays."""
        self._time = look.time
        hands = [_hand(look.time, complex(*arm.hand), arm.side, arm.moving) for arm in look.arms]
        free, new = [] if look.cut else list(self._reaches), list[Stop | None]()
        pairs = [(misfit, reach, hand) for reach in free for hand in hands if (misfit := reach.misfit(hand)) < 1]
        for _, reach, hand in sorted(pairs, key=lambda pair: pair[0]):
            if reach in free and hand in hands:
                free.remove(reach)
                hands.remove(hand)
                new.append(reach.go_on(hand))
        gone = [reach for reach in self._reaches if look.cut or look.time - reach.last.time > _LOST_S]
        new += [reach.go_on(None) for reach in gone]
        self._reaches = [*(reach for reach in self._reaches if reach not in gone), *map(_Reach, hands)]
        if self._stops and self._stops[0].ended < look.time - 1.5 * _REMEMBERED_S:
            self._stops = [stop for stop in self._stops if stop.ended > look.time - _REMEMBERED_S]
        self._stops += filter(None, new)
        return list(filter(None, new))

    def during(self, since: float, until: float) -> Iterator[Stop]:
        """The latest first. A hand that rests there all the while is doing nothing."""
        for stop in reversed(self._stops):
            if stop.began < since - 10:
                return
            rests = stop.began < since - _ONE_GO_S and stop.ended > min(until, self._time - _LOST_S)
            if stop.began <= until and stop.ended >= since and not rests:
                yield stop

    def nearest(self, spot: complex, since: float, until: float) -> Stop | None:
        """The hand that was at a spot, if any was."""
        stops = self.during(since, until)
        stop = max(stops, key=lambda stop: stop.nearness(spot) * stop.share_of(since, until), default=None)
        return stop if stop and stop.nearness(spot) > 0.3 else None

    def sides(self, spots: list[complex], since: float, until: float) -> Sides:
        """The arms whose hands came nearest, the likeliest first."""
        arms: list[tuple[float, complex]] = []
        stops = (stop for stop in self.during(since, until) if stop.pull)
        votes = ((max(map(stop.nearness, spots)) * stop.share_of(since, until), stop.pull) for stop in stops)
        for weight, pull in sorted((vote for vote in votes if vote[0] > 0.015), key=lambda vote: -vote[0]):
            same = next((n for n, (_, other) in enumerate(arms) if is_one_arm(pull, other)), None)
            if same is None:
                arms.append((weight, weight * pull))
            else:
                arms[same] = arms[same][0], arms[same][1] + weight * pull
        return tuple((5 * round(math.degrees(cmath.phase(pull)) / 5) % 360, float(f"{w:.1g}")) for w, pull in arms)


def is_one_arm(pull: complex, other: complex) -> bool:
    return bool(pull and other) and _degrees(pull, other) < _ONE_ARM_DEGREES * 0.75


def _hand(time: float, middle: complex, side: int | None, moving: bool) -> _Hand:
    pull = 0 if side is None else cmath.rect(1, math.radians(side))
    return _Hand(time, middle - _FINGERS * pull, pull, moving)


def _degrees(one: complex, other: complex) -> float:
    return abs(math.degrees(cmath.phase(one / other)))
