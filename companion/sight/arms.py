"""Turn the blobs that lie over the table into arms: where each hand is, and which side it comes from."""

import math
from collections import deque
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.sight.bearings import Bearings
from companion.sight.look import Arm, Spot, shape_of
from companion.sight.motion import Mask, Motion
from companion.vision.geometry import Points

# An elbow that has rested for longer than this is not the arm that is playing.
_ACTIVE_S, _LEANING_S = 0.6, 2.0
# In card widths: a hand's length; the stretch from it over which a forearm is straight; half the widest sleeve.
_HAND, _FOREARM, _SLEEVE = 1.1, (0.9, 5.5), 1.3
_ENTRY = 0.25  # the stretch at which an arm enters the picture
_WRIST = 1.6  # further from a hand than any corner of its card
# Shoulders are taken to lie on a circle of so many card widths round the middle of the view.
_SHOULDERS = 9.0
# In square card widths: the least of a forearm that shows a direction, and the least that makes a second arm.
_LEAST_FOREARM, _LEAST_SECOND_ARM = 0.3, 1.5
_LEAST_LEANING = 3.0  # and one that leans on the table
_DIRECTIONS = 36
_WITH_NEIGHBOURS = (np.arange(_DIRECTIONS) + np.array([[-1], [0], [1]])) % _DIRECTIONS
# A hand that reaches a card shows near it in the look before or after. In a time-lapse it mostly does not.
_NEAR_WIDTHS, _LEAPS, _NEXT_LOOK_S = 1.5, 5, 0.17


class Tempo:
    """Tells a time-lapse from a game, by all of it so far: a quick sweep alone looks much the same."""

    def __init__(self) -> None:
        self._looks: deque[tuple[float, Sequence[Arm], list[Spot]]] = deque(maxlen=3)
        self._visits = self._leaps = 0

    def is_hurried(self, arms: Sequence[Arm], cards: Sequence[Spot], time: float) -> bool:
        arms = [arm for arm in arms if arm.side is not None]
        long = (arm.hand for arm in arms if any(math.dist(arm.hand, spot) > _WRIST + _HAND for spot in arm.outline))
        self._looks.append((time, arms, [hand for hand in long if any(math.dist(hand, at) < _HAND for at in cards)]))
        if len(self._looks) == 3 and time - self._looks[0][0] < 2 * _NEXT_LOOK_S:
            (_, before, _), (_, _, hands), _ = self._looks
            for hand in hands[:1]:
                self._visits += 1
                self._leaps += all(math.dist(hand, arm.hand) > _NEAR_WIDTHS for arm in (*before, *arms))
        return self._leaps >= max(_LEAPS, 0.8 * self._visits)


def find_arms(motion: Motion, bearings: Bearings, time: float) -> tuple[Arm, ...]:
    return tuple(arm for blob in motion.arms for arm in _arms_in(blob, motion, bearings, time))


def _arms_in(blob: Mask, motion: Motion, bearings: Bearings, time: float) -> Iterator[Arm]:
    def on_table(pixels: Points) -> Points:
        return bearings.on_table((pixels + 0.5) / motion.scale)

    contour = max(cv2.findContours(blob.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len)
    outline = shape_of(on_table(cv2.approxPolyDP(contour, 2.0, True)[:, 0].astype(float)))
    y, x = (2 * along for along in np.nonzero(blob[::2, ::2]))
    # Where a card has just been taken, the table has changed too.
    if (arm := ~motion.shows_table(x, y)).sum() < 4:
        return
    x, y = x[arm], y[arm]
    # As complex numbers, a point's distance and direction are one call each.
    points = np.ascontiguousarray(on_table(np.stack([x, y], axis=1).astype(float))).view(complex)[:, 0]
    middle = complex(*bearings.on_table(np.array(bearings.size) / 2))
    point_area = (2 / motion.scale / bearings.card_px()) ** 2
    moved_at = motion.moved_at[y, x]
    from_edge = np.minimum(np.minimum(x, blob.shape[1] - x), np.minimum(y, blob.shape[0] - y))
    edges = from_edge / (bearings.card_px() * motion.scale)
    # One arm may reach over another that lies across the table, and they are then one blob.
    leaning = moved_at < time - _LEANING_S
    is_crossed = (
        leaning.sum() * point_area > _LEAST_LEANING
        and (~leaning).sum() * point_area > _LEAST_SECOND_ARM
        and edges[~leaning].min() < 1
    )
    for part in (~leaning, leaning) if is_crossed else (slice(None),):
        for hand, back, is_moving in _hands(points[part] - middle, edges[part], time - moved_at[part], point_area):
            spot: Spot = round((hand + middle).real, 2), round((hand + middle).imag, 2)
            yield Arm(spot, None if back is None else _side(hand, back), outline, is_moving)


def _hands(
    points: np.ndarray, edges: np.ndarray, still_s: np.ndarray, point_area: float
) -> Iterator[tuple[complex, complex | None, bool]]:
    """Each hand, the direction back along its arm, and whether it moves. `edges` are how far in the points lie."""
    # An arm may not show against the floor, so it enters wherever it is nearest to the picture's edge.
    entries, enters = points[edges <= edges.min() + _ENTRY], edges.min() < 1
    depth = np.abs(points[:, None] - entries[:: len(entries) // 16 + 1]).min(axis=1)
    free, left = still_s < still_s.min() + _ACTIVE_S, np.ones(len(points), bool)
    free |= free.sum() * point_area < _LEAST_FOREARM
    for _ in range(2):
        tip = points[np.where(free, depth, -1).argmax()]
        in_hand = np.abs(points - tip) < _HAND
        hand = complex(points[in_hand].mean())
        back = _forearm(points[left] - hand, point_area) or (hand / (abs(hand) or 1) if enters else None)
        yield hand, back, bool((still_s[in_hand] == 0).mean() > 0.15)
        along = (points - hand) / (back or 1)
        left &= (np.abs(along.imag) > _SLEEVE) | (along.real < -_SLEEVE)
        free &= left
        if back is None or (free & (depth > _HAND)).sum() * point_area < _LEAST_SECOND_ARM:
            return


def _forearm(offsets: np.ndarray, point_area: float) -> complex | None:
    """The direction from a hand in which most of its blob lies."""
    distances = np.abs(offsets)
    offsets = offsets[(distances > _FOREARM[0]) & (distances < _FOREARM[1])]
    if (np.abs(offsets) > _WRIST).sum() * point_area < _LEAST_FOREARM:
        return None
    votes = np.bincount((np.angle(offsets) / math.tau * _DIRECTIONS % _DIRECTIONS).astype(int), minlength=_DIRECTIONS)
    peak = int(votes[_WITH_NEIGHBOURS].sum(axis=0).argmax())
    rough = np.exp(1j * math.tau * (peak + 0.5) / _DIRECTIONS)
    along = offsets / rough
    back = complex(offsets[(along.real > 0) & (np.abs(along.imag) < _SLEEVE)].sum())
    return back / abs(back) if back else None


def _side(hand: complex, back: complex) -> int:
    """Where an arm enters the picture depends on what it reaches for. Where it points `back` to does not."""
    ahead = (hand * back.conjugate()).real
    length = math.sqrt(max(0.0, ahead**2 - abs(hand) ** 2 + _SHOULDERS**2)) - ahead
    shoulder = hand + back * max(length, 0)
    return round(math.degrees(math.atan2(shoulder.imag, shoulder.real))) % 360
