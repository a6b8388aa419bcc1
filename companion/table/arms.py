"""Follow arms: which side each came from, and whether it went to the stock. They say who acted, never what lies."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.table.motion import Mask, Motion
from companion.vision.geometry import Matrix, Points, project

_MEMORY_S = 8.0
# An elbow that has rested for longer than this is not the arm that is playing.
_ACTIVE_S = 1.0
_ANGLES = np.linspace(0, math.tau, 72, endpoint=False)
_RAYS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
# In card widths from a card: the stretch over which a forearm is straight, and where it has left the hand behind.
_FOREARM_WIDTHS = np.linspace(0.7, 5.5, 17)
_WRIST = slice(3, 6)
# Shoulders are taken to lie on a circle round the picture's middle, of this radius in picture widths.
_SHOULDERS = 0.62
# Fingers that lift and come down again within this are one visit.
_ONE_VISIT_S = 0.3
_ON_STOCK_SHARE = 0.15
_LEAST_VOTES = 0.015  # as from one look at a third of a forearm
_TRAIL_FLOOR, _TRAIL_VOTES = 0.3, 0.1
# Directions whose cosine is above this are one arm. Another arm counts if it has this share of the votes.
_ONE_ARM, _RIVAL_SHARE, _MOST_ARMS = 0.85, 0.15, 2
_SAME_SIDE_DEGREES = 40
# A card from the stock reaches the row within this.
_CARRIED_S = 1.4


@dataclass(frozen=True)
class _Moment:
    time: float
    arms: Mask
    to_thumbnail: Matrix


@dataclass
class StockVisit:
    """`stopped` counts the looks in a row in which the arm ended at the stock; `passed`, those in which it did not."""

    began: float
    ended: float
    stopped: int = 0
    longest_stop: int = 0
    passed: int = 0
    stopped_at: float = -math.inf
    side: float = 0.0

    @property
    def is_real(self) -> bool:
        return self.longest_stop >= (2 if self.passed else 1)


class Arms:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque()
        self._movements: deque[_Moment] = deque()
        self._card_px = 1.0  # in the thumbnail
        self._to_thumbnail: Matrix = np.eye(3)
        self._size: tuple[int, ...] = ()
        self._visits: deque[StockVisit] = deque(maxlen=8)
        self._told_until = -math.inf

    def update(self, motion: Motion, time: float, card_px: float, stock: Points | None) -> None:
        self._card_px, self._to_thumbnail = card_px * motion.scale, motion.to_thumbnail
        self._size = motion.arms.shape[::-1]
        for moments in (self._moments, self._movements):
            while moments and moments[0].time < time - _MEMORY_S:
                moments.popleft()
        if motion.moving.any():
            self._movements.append(_Moment(time, motion.moving, motion.to_thumbnail))
        if not motion.arms.any():
            return
        active = motion.arms & motion.grow(motion.moved_at > time - _ACTIVE_S, 0.5 * card_px)
        self._moments.append(_Moment(time, active, motion.to_thumbnail))
        if stock is not None and (area := motion.mask_of([stock])).any() and active[area].mean() > _ON_STOCK_SHARE:
            self._over_stock(self._moments[-1], stock.mean(axis=0))

    def sides_at(self, point: Points, since: float, until: float, came_from: Points | None = None) -> list[float]:
        """Where the arms came from that reached for a point between two times, in degrees clockwise.

        The likeliest is first, which of two is the one nearer to where its card `came_from`.
        """
        moments = [moment for moment in self._moments if since <= moment.time <= until]
        covers = [self._cover(moment, point) for moment in moments]
        votes = sum((whole**3 * (0.3 + at_wrist) for whole, at_wrist in covers), np.zeros(len(_ANGLES)))
        # An arm of the table's colour may not show, but the card that it holds leaves a trail.
        trail = self._trail(point, since, until)
        votes = votes * (_TRAIL_FLOOR + trail) if votes.max() >= _LEAST_VOTES else trail**3 * _TRAIL_VOTES
        if votes.max() < _LEAST_VOTES * _TRAIL_FLOOR:
            return [] if came_from is None or not self._size else [self._side(came_from - point, point)]
        # What was there already, such as a hand of cards that is held near the row, is not the arm that came.
        earlier = next((moment for moment in reversed(self._moments) if moment.time < since), None)
        if earlier and since - earlier.time < _ONE_VISIT_S:
            votes *= 1 - 0.8 * self._cover(earlier, point)[0]
        if came_from is not None:
            way = came_from - point
            votes *= 0.1 + np.maximum(0, _RAYS @ way / math.hypot(*way)) ** 4
        sides, least = list[float](), _RIVAL_SHARE * votes.max()
        while len(sides) < _MOST_ARMS and votes.max() >= least:
            peak = _RAYS @ _RAYS[votes.argmax()] > _ONE_ARM
            sides.append(self._side((votes[peak] ** 2) @ _RAYS[peak], point))
            votes = votes * ~peak
        return sides

    def came_to(self, point: Points, since: float, until: float) -> bool:
        """Whether any arm was seen to reach towards a point."""
        moments = (moment for moment in reversed(self._moments) if since <= moment.time <= until)
        return any(self._cover(moment, point)[0].max() > 0.4 for moment in moments)

    def crosses(self, point: Points, time: float) -> bool:
        """Whether an arm lies across a point just now, with its hand well beyond."""
        if not self._moments or self._moments[-1].time < time:
            return False
        whole, at_wrist = self._cover(self._moments[-1], point)
        return bool(whole.max() > 0.8 and (at_wrist[_RAYS @ _RAYS[whole.argmax()] < -0.9] == 1).any())

    def came_from_stock(self, arrived: float, since: float = -math.inf, sides: Sequence[float] = ()) -> bool:
        """Whether a card that came to rest at this time, by an arm from one of these `sides`, was from the stock."""
        return any(
            visit.longest_stop >= 2
            and since < visit.began < arrived - 0.2
            and arrived - _CARRIED_S < visit.stopped_at < arrived
            and (not sides or any(abs((side - visit.side + 180) % 360 - 180) < _SAME_SIDE_DEGREES for side in sides))
            for visit in self._visits
        )

    def take_stock_visits(self, before: float) -> Sequence[StockVisit]:
        """Those that were over by then, each once."""
        visits = [visit for visit in self._visits if self._told_until < visit.began and visit.ended < before]
        self._told_until = max([self._told_until, *(visit.began for visit in visits)])
        return [visit for visit in visits if visit.is_real]

    def _trail(self, point: Points, since: float, until: float) -> Points:
        """For each direction from a point, the share of a forearm's length along which something moved."""
        moves = [moment for moment in self._movements if since <= moment.time <= until]
        if not moves:
            return np.zeros(len(_ANGLES))
        moved = np.logical_or.reduce([moment.arms for moment in moves])
        return self._cover(_Moment(until, moved, moves[-1].to_thumbnail), point)[0]

    def _side(self, back: Points, point: Points) -> float:
        """Where an arm enters the picture depends on what it reaches for. Where it points `back` to does not."""
        back = back / math.hypot(*back)
        offset = project(self._to_thumbnail, point) - np.array(self._size) / 2
        ahead = float(offset @ back)
        length = math.sqrt(max(0.0, ahead**2 - offset @ offset + (_SHOULDERS * max(self._size)) ** 2)) - ahead
        x, y = offset + back * length
        return math.degrees(math.atan2(y, x)) % 360

    def _over_stock(self, moment: _Moment, stock: Points) -> None:
        if not self._visits or moment.time - self._visits[-1].ended > _ONE_VISIT_S:
            self._visits.append(StockVisit(moment.time, moment.time))
        visit = self._visits[-1]
        visit.ended = moment.time
        whole, at_wrist = self._cover(moment, stock)
        # An arm that passes over the stock shows on two sides of it.
        beyond = at_wrist[_RAYS @ _RAYS[whole.argmax()] < -0.3]
        if (beyond > 0.6).sum() >= 2:
            visit.stopped, visit.passed = 0, visit.passed + 1
        elif whole.max() > 0.5:
            visit.stopped, visit.stopped_at = visit.stopped + 1, moment.time
            visit.side = self._side(_RAYS[whole.argmax()], stock)
            visit.longest_stop = max(visit.longest_stop, visit.stopped)

    def _cover(self, moment: _Moment, point: Points) -> tuple[Points, Points]:
        """For each direction from a point, the share that lies on an arm: of a forearm's length, and at the wrist."""
        spots = project(moment.to_thumbnail, point) + _RAYS[:, None] * _FOREARM_WIDTHS[:, None] * self._card_px
        x, y = np.round(spots).astype(int).transpose(2, 0, 1)
        height, width = moment.arms.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        # An arm that reaches the picture's edge goes on beyond it.
        on_arm = moment.arms[y.clip(0, height - 1), x.clip(0, width - 1)]
        return (on_arm & inside).sum(axis=1) / np.maximum(inside.sum(axis=1), 3), on_arm[:, _WRIST].mean(axis=1)
