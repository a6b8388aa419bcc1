"""Follow arms: where a hand has been, which side it came from, and whether it went to the stock."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from companion.table.happenings import Reach
from companion.table.motion import Mask, Motion
from companion.vision.geometry import Points

_MEMORY_S = 12.0
# Something that lies still for this long, such as an elbow or a mug, has become part of the table.
FURNITURE_S = 1.5
_PATCH_S = 0.45


@dataclass(frozen=True)
class _Sighting:
    time: float
    tip: Points
    side: float
    length_px: float
    side_known: bool


class Arms:
    def __init__(self) -> None:
        self.stock_covered_at = self._left_stock_at = -math.inf
        self._card_px = 0.0
        self._sightings: deque[_Sighting] = deque()
        self._over_stock: list[_Sighting] = []
        self._visits: list[Reach] = []

    def update(self, motion: Motion, time: float, card_px: float, stock: Points | None) -> None:
        self._card_px = card_px
        while self._sightings and self._sightings[0].time < time - _MEMORY_S:
            self._sightings.popleft()
        on_stock = motion.mask_of([] if stock is None else [stock])
        covered = np.count_nonzero(on_stock & motion.changed) > 0.15 * np.count_nonzero(on_stock)
        if covered and (motion.moving & on_stock).any():
            self.stock_covered_at = time
        for blob in motion.blobs(motion.changed, 0.5 * card_px**2) if covered or motion.moving.any() else []:
            at_stock = covered and (blob & on_stock).any() and time - self.stock_covered_at < 1
            if at_stock or (blob & motion.moving).any():
                self._sightings.append(_sight(blob, motion.scale, time))
                if at_stock:
                    self._over_stock = [*self._over_stock[-60:], self._sightings[-1]]
        if not covered and self._over_stock and stock is not None:
            self._end_stock_visit(stock.mean(axis=0), card_px)

    def reach_at(self, point: Points, card_px: float, since: float, now: float) -> Reach:
        """The latest hand to have come to a point."""
        near = [seen for seen in self._sightings if seen.time > since and math.dist(seen.tip, point) < 1.35 * card_px]
        if not near:
            return Reach(now, now, None)
        # The outline of a hand that has just let go runs on into the card, so its last sightings are the worst.
        latest = [seen for seen in near if seen.time > near[-1].time - 0.9]
        side = _side(latest)
        if side is None:
            side = _side([seen for seen in self._sightings if abs(seen.time - latest[0].time) < 0.4])
        return Reach(near[0].time, latest[len(latest) // 2].time, side)

    def take_stock_visits(self, before: float) -> list[Reach]:
        taken = [visit for visit in self._visits if visit.time < before]
        self._visits = self._visits[len(taken) :]
        return [visit for visit in taken if not self._went_further(visit)]

    def went_to_stock(self, after: float, before: float) -> bool:
        return any(after < visit.time < before for visit in self._visits)

    def forget_stock_visits(self, after: float, before: float) -> None:
        self._visits = [visit for visit in self._visits if not after < visit.time < before]

    def forget(self, since: float) -> None:
        """What looked like an arm since then was the whole picture changing."""
        self.forget_stock_visits(since, math.inf)
        self._over_stock = []

    def _went_further(self, visit: Reach) -> bool:
        """Whether the hand was on its way past the stock, to or from the row."""
        same_arm = [
            seen
            for seen in self._sightings
            if abs(seen.time - visit.time) < 0.55
            and abs((math.degrees(seen.side) - (visit.side or 0) + 180) % 360 - 180) < 25
        ]
        then = min(same_arm, key=lambda seen: abs(seen.time - visit.time), default=None)
        return then is not None and max(seen.length_px for seen in same_arm) > then.length_px + 1.8 * self._card_px

    def _end_stock_visit(self, stock: Points, card_px: float) -> None:
        sightings, self._over_stock = self._over_stock, []
        gaps = [math.dist(seen.tip, stock) / card_px for seen in sightings]
        # An arm that only passes over the stock has its hand well beyond it for much of the time.
        if min(gaps) < 1.0 and sum(gap > 1.6 for gap in gaps) <= len(gaps) // 6:
            # Fingers that lift and come down again are one visit.
            if sightings[0].time - self._left_stock_at > 0.5:
                self._visits.append(Reach(sightings[0].time, sightings[len(sightings) // 2].time, _side(sightings)))
            self._left_stock_at = sightings[-1].time


def find_intruders(motion: Motion, outlines: list[Points], card_px: float, time: float) -> tuple[Mask, Mask]:
    """Where arms lie, and where something that is no card has been put down."""
    arms, furniture = np.zeros_like(motion.changed), np.zeros_like(motion.changed)
    still_s, least = time - motion.moved_at, 0.3 * card_px**2
    foreign = motion.blobs(motion.changed & ~motion.mask_of(outlines, 0.14 * card_px), least)
    foreign = [blob for blob in foreign if not motion.is_vacated(blob)]
    rim = np.ones_like(arms)
    width = round(0.1 * len(rim))
    rim[width : -width or None, width : -width or None] = False
    # An arm that lies along the row is mostly within cards' outlines, and is an arm there too.
    wholes = motion.blobs(motion.changed, least) if foreign else []
    for blob in foreign:
        whole = next(whole for whole in wholes if (whole & blob).any())
        # An arm comes from the edge. A patch in mid-table is soon trusted, or a change of light would block a pile.
        if np.quantile(still_s[blob], 0.1) < (FURNITURE_S if (whole & rim).any() else _PATCH_S):
            arms |= whole & (still_s < FURNITURE_S)
        elif (whole & rim).any():
            furniture |= blob
    return arms, furniture


def _sight(blob: Mask, scale: float, time: float) -> _Sighting:
    height, width = blob.shape
    rows, columns = np.divmod(np.flatnonzero(blob), width)
    points = np.stack([columns, rows], axis=1).astype(float)
    to_edge = np.minimum(np.minimum(columns, width - 1 - columns), np.minimum(rows, height - 1 - rows))
    root, whole = points[to_edge <= to_edge.min() + 1].mean(axis=0), True
    if to_edge.min() > 0.1 * height:
        # An arm of the table's own colour shows only in patches, and only a long patch gives its direction.
        spreads, axes = np.linalg.eigh(np.cov(points.T))
        along = points @ axes[:, 1]
        ends = [points[along <= along.min() + 2].mean(axis=0), points[along >= along.max() - 2].mean(axis=0)]
        root, whole = max(ends, key=lambda end: math.dist(end, (width / 2, height / 2))), spreads[1] > 9 * spreads[0]
    reach = np.hypot(*(points - root).T)
    tip = points[reach >= 0.9 * reach.max()].mean(axis=0)
    # Where an arm enters the picture depends on what it reaches for. Where it points back to does not.
    back = root - points[reach <= 0.75 * reach.max() + 1].mean(axis=0)
    back /= max(float(np.hypot(*back)), 1e-6)
    offset = root - (width / 2, height / 2)
    ahead = float(offset @ back)
    shoulder = offset + back * (
        math.sqrt(max(0.0, ahead**2 - offset @ offset + (0.62 * max(width, height)) ** 2)) - ahead
    )
    return _Sighting(time, tip / scale, math.atan2(shoulder[1], shoulder[0]), float(reach.max()) / scale, whole)


def _side(sightings: list[_Sighting]) -> float | None:
    """The median direction, in degrees clockwise, of the sightings in which most of the arm shows."""
    sightings = [seen for seen in sightings if seen.side_known]
    if not sightings:
        return None
    longest = max(seen.length_px for seen in sightings)
    sides = np.array([seen.side for seen in sightings if seen.length_px > 0.6 * longest])
    mean = float(np.angle(np.exp(1j * sides).sum()))
    return math.degrees(mean + float(np.median((sides - mean + math.pi) % math.tau - math.pi))) % 360
