"""What moves and where arms lie, from thumbnails compared in a way that light and shadows do not disturb.

It saves readings and tells a hidden pile from one that has gone. It never decides which cards lie on the table.
"""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sight.steady import Steadier
from companion.vision.crops import Picture
from companion.vision.frames import Pixels
from companion.vision.geometry import Matrix, Points

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]

# In 8-bit levels: a thumbnail that differs by no more than this from the last shows nothing new.
_SAME_LEVELS = 6
# A colour differs if no brighter or darker shade of the old one comes within the noise plus this share of it.
_TINT_SHARE = 0.025
# The noise is taken to be these 8-bit levels plus so many times the picture's median change.
_LEAST_NOISE_LEVELS, _NOISE_MARGIN = 2.0, 2.5
# Something narrow differs if it is lighter or darker than its surroundings by this share.
_NARROW_SHARE, _WIDEST_ARM_WIDTHS = 0.08, 1.5
# Shadows and lamp bands stay within these factors of brightness.
_DARKEST_SHADE, _BRIGHTEST_SHADE = 0.3, 2.6
# So much of an old edge's height may show as change: while the camera is still, and for a while after it moved.
_STILL_SLACK, _SHAKY_SLACK, _SHAKY_S = 0.04, 0.2, 0.5
# What is put down in mid-table is part of it after a moment; what reaches in from the edge, only after long.
_SETTLES_S, _FURNITURE_S = 0.1, 15.0
RESTED_S = 0.55  # longer than a hand stays to lay a card
_RIM_SHARE, _ARM_LONG_WIDTHS = 0.06, 3.0  # an arm may not show all the way to the edge
# The table's colours each fill at least this share of the picture, and are so many times commoner than a card's.
_TABLE_SHARE, _COMMONER = 0.004, 4
# In natural logarithms: no lamp shifts one colour against another by more.
_RELIT = 0.5
# Grain is stronger than so many levels, and rises by less than an edge, in natural logarithms.
_GRAIN_LEVELS, _EDGE = 1.0, 0.3
# Shadows on a plain cloth pass for grain on less than this share of the picture. By chance, half of it is alike.
_GRAINY, _OTHER_GRAIN, _SAME_GRAIN = 0.15, 0.62, 0.8
# A pattern is stronger than this share of the brightness. What has gone had so many times the edge that is left.
_PATTERN, _GHOSTLY = 0.004, 1.5
# No arms cover this share of the picture: the light or the view has changed.
_EVERYTHING = 0.5
# In square card widths.
_LEAST_ARM_CARDS, _LEAST_PUT_DOWN_CARDS = 0.3, 0.25
_SQUARE = np.ones((3, 3), np.uint8)


class Motion:
    """Masks are of the thumbnail's size. Points and lengths are in pixels of the picture.

    `arms` are the blobs that are no part of the table, and `covered` is all of them. `put_down` outlines what has just
    become part of the table, or left it. `now` is the thumbnail, with its three colours one above the other.
    """

    def __init__(self, pixels: Pixels, time: float) -> None:
        self._thumbnail = _halved(pixels.small)
        self._size = self._thumbnail.shape[1], self._thumbnail.shape[0]
        self.scale: float = max(self._size) / max(pixels.size)
        self.now = _planes(self._thumbnail)
        self._rest = self.now.copy()
        self._nothing: Mask = np.zeros(self._thumbnail.shape[:2], bool)
        self.moving = self.covered = self._come = self._nothing
        self.arms: list[Mask] = []
        self.put_down: list[Points] = []
        self._colours: NDArray[np.float32] = np.zeros((16, 16, 16), np.float32)  # how much of the table has each
        self._rim = ~self._nothing
        rim = round(_RIM_SHARE * min(self._size))
        self._rim[rim:-rim, rim:-rim] = False
        self.moved_at = np.full(self._nothing.shape, time - _FURNITURE_S)
        self.shaken_at, self._looked_at, self._card_px = -math.inf, time, 1.0
        self.go_by(pixels, ())

    def go_by(self, pixels: Pixels, landmarks: Sequence[Points]) -> None:
        """Follow the camera by these cards, if any. No arm is known in a first picture, and a sleeve would mislead."""
        self._steadier = Steadier()
        self._steadier.follow(pixels.small, self._looked_at, lambda: self._mask_of(landmarks) | (not landmarks))

    def update(self, pixels: Pixels, time: float, card_px: float, landmarks: Iterable[Points]) -> Matrix | None:
        """How the camera has moved, if it has. `landmarks` are the outlines of cards that lay still."""
        thumbnail, step = _halved(pixels.small), None
        self.put_down, self.moving = [], self._nothing
        self._card_px = card_px * self.scale
        if cv2.norm(thumbnail, self._thumbnail, cv2.NORM_INF) > _SAME_LEVELS:
            self._thumbnail, last, self.now = thumbnail, self.now, _planes(thumbnail)
            if (step := self._steadier.follow(pixels.small, time, lambda: self._steady(list(landmarks)))) is not None:
                self.shaken_at, halved = time, _scaled(step, 0.5)
                last, self._rest = self._carried(last, halved), self._carried(self._rest, halved)
            edges, slack = _edges(self.now), _SHAKY_SLACK if time - self.shaken_at < _SHAKY_S else _STILL_SLACK
            self.moving = _differs(self.now, last, edges, slack, self._card_px)
            self.moved_at[self.moving] = time
            come = _differs(self.now, self._rest, edges, slack, self._card_px) if self._come.any() else self.moving
            self._come = come & ~_shows_through(self.now, self._rest) if come.any() else come
            self._settle(time)
        elif self._come.any():
            self._settle(time)
        self._looked_at = time
        return None if step is None else _scaled(step, 0.5 / self.scale)

    def change_since(self, old: Floats | None) -> Mask:
        """Where the picture looks otherwise than in an earlier thumbnail."""
        if old is None or old.shape != self.now.shape:
            return ~self._nothing
        if np.ptp(np.log(self.now.mean(axis=(1, 2)) / old.mean(axis=(1, 2)))) > _RELIT:
            return ~self._nothing
        return _differs(self.now, old, _edges(self.now), _SHAKY_SLACK, self._card_px)

    def has_grain_of(self, old: Floats | None) -> bool | None:
        """Whether the table's grain lies as it did in an earlier thumbnail. None if too little of it shows."""
        if old is None or old.shape != self.now.shape:
            return None
        (was, was_smooth), (now, is_smooth) = _grain(old), _grain(self.now)
        shown = was_smooth & is_smooth & (np.abs(was) > _GRAIN_LEVELS)
        pixels, alike = np.count_nonzero(shown), np.count_nonzero(shown & (was * now > 0))
        if pixels > _GRAINY / 3 * shown.size and alike > _SAME_GRAIN * pixels:
            return True
        return False if pixels > _GRAINY * shown.size and alike < _OTHER_GRAIN * pixels else None

    def shows_table(self, x: NDArray[np.intp], y: NDArray[np.intp]) -> Mask:
        """Which of these changed pixels show something gone rather than come: a rare colour has become a common one."""
        shades = (planes[:, y, x] - 1 for planes in (self.now, self._rest))
        now, was = (self._colours[tuple(shade.astype(np.uint8) >> 4)] for shade in shades)
        return np.asarray(now > np.maximum(_COMMONER * was, _TABLE_SHARE * self._come.size))

    def accept(self, outlines: Sequence[Points]) -> None:
        """These are cards that lie on the table, and no arm."""
        if outlines and (where := self._mask_of(outlines) & self._come).any():
            self._absorb(where)
            self._find_arms()

    def _mask_of(self, outlines: Sequence[Points]) -> Mask:
        mask = np.zeros(self.moving.shape, np.uint8)
        for corners in outlines:
            cv2.fillConvexPoly(mask, (corners * self.scale).astype(np.int32), 1)
        return np.asarray(cv2.dilate(mask, _SQUARE, iterations=3)).view(bool)

    def _steady(self, landmarks: Sequence[Points]) -> Mask:
        """Cards have sharper corners than any cloth, and shadows do not carry them along."""
        return ~self.covered & (self._mask_of(landmarks) if len(landmarks) > 1 else True)

    def _settle(self, time: float) -> None:
        """Sort what differs from the table at rest into arms, and things that are now part of it."""
        card_area, come = self._card_px**2, np.count_nonzero(self._come)
        if come > _EVERYTHING * self._come.size:
            self.put_down = [np.array([(0, 0), self._size]) / self.scale]
            self._absorb(~self._nothing)
            self._find_arms()
            return
        if come:
            table = (~self._come).view(np.uint8)
            self._colours = np.asarray(cv2.calcHist([self._thumbnail], [0, 1, 2], table, [16] * 3, [0, 256] * 3))
        self._find_arms()
        # The table's picture follows the light, but not right beside an arm, whose faint parts it would swallow.
        calm = cv2.dilate((self._come | self.covered).view(np.uint8), _SQUARE, iterations=3) == 0
        for plane, rest in zip(self.now, self._rest, strict=True):
            cv2.accumulateWeighted(plane, rest, 0.6, calm.view(np.uint8))
        if come:
            still_s = time - self.moved_at
            settled = self._come & (still_s > np.where(self.covered, _FURNITURE_S, _SETTLES_S))
            # Cards that are put down at the edge look like an arm that has come to rest.
            rested = self._come & (still_s > RESTED_S) & (still_s <= RESTED_S + time - self._looked_at)
            if np.count_nonzero(arrived := settled | rested) > _LEAST_PUT_DOWN_CARDS * card_area:
                blobs, _ = cv2.findContours(arrived.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
                large = (blob for blob in blobs if cv2.contourArea(blob) > _LEAST_PUT_DOWN_CARDS * card_area)
                self.put_down = [(blob[:, 0] + 0.5) / self.scale for blob in large]
            self._absorb(settled)

    def _find_arms(self) -> None:
        self.arms, self.covered, card_area = [], self._nothing, self._card_px**2
        if np.count_nonzero(self._come) < _LEAST_ARM_CARDS * card_area / 2:
            return
        # An arm of the table's own colour shows only its two edges.
        bridge = np.ones((max(3, round(0.4 * self._card_px)) | 1,) * 2, np.uint8)
        joined = cv2.morphologyEx(self._come.view(np.uint8), cv2.MORPH_CLOSE, bridge)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(joined, ltype=cv2.CV_16U)
        for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= _LEAST_ARM_CARDS * card_area).tolist():
            blob = labels == label + 1
            moves = np.count_nonzero(blob & self.moving) > 0.1 * card_area
            reaches = stats[label + 1, 2:4].max() > _ARM_LONG_WIDTHS * self._card_px or (blob & self._rim).any()
            is_arm = moves or (reaches and self.shows_table(*np.nonzero(blob)[::-1]).mean() < 0.5)
            if is_arm and not _is_ghost(blob, self.now, self._rest):
                self.arms.append(blob)
                self.covered = self.covered | blob

    def _absorb(self, where: Mask) -> None:
        """Take what is there now for the table at rest."""
        if where.any():
            for plane, rest in zip(self.now, self._rest, strict=True):
                cv2.copyTo(plane, where.view(np.uint8), rest)
            self._come = self._come & ~where

    def _carried(self, old: Floats, step: Matrix) -> Floats:
        """An older thumbnail as it would look now that the camera has moved. What has come into view is as it is."""
        carried = self.now.copy()
        for plane, into in zip(old, carried, strict=True):
            cv2.warpAffine(plane, step[:2], self._size, into, borderMode=cv2.BORDER_TRANSPARENT)
        return carried


def _halved(small: Picture) -> Picture:
    return np.asarray(cv2.resize(small, None, fx=0.5, fy=0.5), np.uint8)


def _planes(thumbnail: Picture) -> Floats:
    return np.array(cv2.split(thumbnail), np.float32) + np.float32(1)


def _scaled(step: Matrix, factor: float) -> Matrix:
    """The same movement in a picture so many times the size."""
    zoom = np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])
    return np.asarray(zoom @ step @ np.linalg.inv(zoom))


def _edges(planes: Floats) -> Floats:
    """In levels, all three colours together."""
    steps = cv2.morphologyEx(planes.reshape(-1, planes.shape[2]), cv2.MORPH_GRADIENT, _SQUARE).reshape(planes.shape)
    return np.asarray(steps[0] + steps[1] + steps[2])


def _grain(planes: Floats) -> tuple[Floats, Mask]:
    """The fine shading of wood or cloth in levels, less a lamp's bands, and where no card's or arm's edge is near."""
    grey = (planes[0] + planes[1] + planes[2]) / 3
    levels = np.log(grey)
    fine = cv2.blur(levels, (3, 3)) - cv2.blur(levels, (11, 11))
    edges = cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, _SQUARE) > _EDGE
    is_smooth = cv2.dilate(edges.view(np.uint8), _SQUARE, iterations=5) == 0
    return (fine - _middle(fine[:, ::4])[:, None]) * grey, is_smooth


def _shows_through(now: Floats, old: Floats) -> Mask:
    """Where the table's own pattern is as it was, so that nothing lies on it but light or shade."""
    new, was = (np.log(planes[0] + planes[1] + planes[2] + 30) for planes in (now, old))
    new, was = new - cv2.blur(new, (3, 3)), was - cv2.blur(was, (3, 3))
    return np.asarray(cv2.blur(new * was - (new - was) ** 2, (7, 7)) > _PATTERN**2)


def _is_ghost(blob: Mask, now: Floats, old: Floats) -> bool:
    """Whether its outline is an edge in the old picture rather than the new, as where something has been taken away."""
    outline = cv2.morphologyEx(blob.view(np.uint8), cv2.MORPH_GRADIENT, _SQUARE)
    return bool(cv2.mean(_edges(old), outline)[0] > _GHOSTLY * cv2.mean(_edges(now), outline)[0])


def _middle(samples: Floats) -> Floats:
    """The median along the last axis, without numpy's overhead."""
    return np.sort(samples)[..., samples.shape[-1] // 2]


def _differs(now: Floats, before: Floats, edges: Floats, slack: float, card_px: float) -> Mask:
    """Where the hue has changed, or something as narrow as an arm is lighter or darker."""
    # A lamp or the camera's white balance tints the whole picture at once.
    tint = _middle((now[:, 3::8, 3::8] / before[:, 3::8, 3::8]).reshape(3, -1))
    old = before * tint[:, None, None]
    bright, was_bright = now[0] + now[1] + now[2], old[0] + old[1] + old[2]
    shade = bright / was_bright
    misses = np.abs(now - old * shade.clip(_DARKEST_SHADE, _BRIGHTEST_SHADE))
    miss = misses[0] + misses[1] + misses[2]
    # Where the camera has moved, an old edge may be a little off.
    allowed = edges * slack + (_LEAST_NOISE_LEVELS + _NOISE_MARGIN * _middle(miss[2::6, 2::6].ravel()))
    tinted = miss > allowed + bright * _TINT_SHARE
    # A lamp's bands are the same all along a line, and many lines have them. An arm may lie along a few.
    sums = [np.add.reduceat(levels, range(0, levels.shape[1], 16), axis=1) for levels in (bright, was_bright)]
    lines = _middle(np.divide(sums[0], sums[1], dtype=np.float32))
    if _middle(np.abs(lines - 1)) > _NARROW_SHARE / 6:
        shade /= lines[:, None]
    # Heads throw shadows that are wider than an arm, and have no sharp edge.
    levels = cv2.convertScaleAbs(shade, alpha=100)
    ground = cv2.medianBlur(levels[1::4, 1::4], max(3, round(_WIDEST_ARM_WIDTHS * card_px / 2) | 1))
    least = allowed + bright * _NARROW_SHARE
    sharp = edges > least
    least = cv2.convertScaleAbs(least / was_bright, alpha=100)
    sharp &= cv2.absdiff(levels, cv2.blur(levels, (5, 5))) > least // 3
    narrow = cv2.absdiff(levels, cv2.resize(ground, levels.shape[::-1])) > least
    narrow &= cv2.blur(sharp.view(np.uint8) * np.uint8(255), (round(card_px * 0.7) | 1,) * 2) > 12
    return np.asarray(cv2.medianBlur((tinted | narrow).view(np.uint8), 3)).view(bool)
