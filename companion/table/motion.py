"""Cheap frame differences: what moves now, and what differs from the table as it last lay at rest."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture
from companion.vision.geometry import Points

Mask = NDArray[np.bool_]

_WIDTH = 240
_MOST_VOTES = 40
_SPECK = np.ones((2, 2), np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Motion:
    """Works on a thumbnail. Masks are of its size; points and lengths are in the frame's pixels."""

    def __init__(self, picture: Picture, time: float) -> None:
        self.frame_shape = picture.shape
        self.scale = _WIDTH / picture.shape[1]
        self._size = (_WIDTH, max(2, round(picture.shape[0] * self.scale)))
        self._now = self._shrink(picture)
        self._rest, self._last_move, self._usual = self._now.copy(), self._now.copy(), self._now.copy()
        self._votes = np.zeros(self._now.shape[:2], np.int16)
        self.moved_at = np.full(self._now.shape[:2], time)
        self.moving: Mask = np.zeros(self._now.shape[:2], bool)
        self.changed: Mask = self.moving.copy()
        self._threshold = self._least_difference()

    def update(self, picture: Picture, time: float) -> None:
        small = self._shrink(picture)
        # Flicker and automatic exposure change the whole picture by one factor, which is no event.
        ratios = (self._rest[4::8, 4::8].reshape(-1, 3) + 4.0) / (small[4::8, 4::8].reshape(-1, 3) + 4.0)
        gain = np.median(ratios, axis=0)
        self._now = np.asarray(cv2.transform(small, np.diag(gain)), np.uint8)
        # Against the last movement rather than the last frame, so that a slow hand adds up.
        self.moving = self._differs(self._last_move)
        if self.moving.any():
            cv2.copyTo(self._now, self.moving.view(np.uint8), self._last_move)
            self.moved_at[self.moving] = time
        if np.abs(np.log(gain)).max() > 0.3:
            # The lamp was switched: carry on in the new light.
            self._rest, self._last_move, self._usual = (
                np.asarray(cv2.transform(old, np.diag(1 / gain)), np.uint8)
                for old in (self._rest, self._last_move, self._usual)
            )
            self._now, self._threshold = small, self._least_difference()
        self.changed = self._differs(self._rest)

    def accept(self, where: Mask) -> None:
        """Take what is there now as the table at rest."""
        cv2.copyTo(self._now, where.view(np.uint8), self._rest)
        self.changed = self.changed & ~where
        # A running majority vote, so that an arm taken for the table once does not become its usual look.
        agrees = ~self._differs(self._usual)
        self._votes = np.clip(self._votes + np.where(agrees, 1, -1) * where, 0, _MOST_VOTES)
        cv2.copyTo(self._now, (where & (agrees | (self._votes == 0))).view(np.uint8), self._usual)
        self._threshold = self._least_difference()

    def is_vacated(self, blob: Mask) -> bool:
        """Whether a change is something gone rather than something come.

        Either the table there looks as it usually does, or the change's outline was an edge and is none now.
        """
        if self._differs(self._usual)[blob].mean() < 0.3:
            return True
        outline = cv2.morphologyEx(blob.view(np.uint8), cv2.MORPH_GRADIENT, _NEIGHBOURS)
        before, now = (
            sum(cv2.mean(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS), outline))
            for picture in (self._rest, self._now)
        )
        return now < 0.35 * before

    def mask_of(self, outlines: Iterable[Points], margin_px: float = 0) -> Mask:
        mask = np.zeros(self.moving.shape, np.uint8)
        for corners in outlines:
            cv2.fillConvexPoly(mask, np.round((corners * self.scale - 0.5) * 8).astype(np.int32), 1, shift=3)
        return self.grow(mask.view(bool), margin_px)

    def grow(self, mask: Mask, margin_px: float) -> Mask:
        reach = round(margin_px * self.scale)
        if not reach:
            return mask
        return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))).view(bool)

    def box_around(self, mask: Mask, margin_px: float) -> tuple[int, int, int, int]:
        """Left, top, right and bottom in the frame. They may run past its right and lower edges."""
        x, y, width, height = (value / self.scale for value in cv2.boundingRect(mask.view(np.uint8)))
        left, top = max(0, round(x - margin_px)), max(0, round(y - margin_px))
        return left, top, round(x + width + margin_px), round(y + height + margin_px)

    def blobs(self, mask: Mask, least_area_px: float) -> list[Mask]:
        """The connected parts of a mask that are at least that large."""
        least = least_area_px * self.scale**2
        if np.count_nonzero(mask) < least:
            return []
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
        return [labels == label for label in range(1, count) if stats[label, cv2.CC_STAT_AREA] >= least]

    def _shrink(self, picture: Picture) -> Picture:
        # Averaging the whole frame would cost more than everything else here together.
        double = cv2.resize(picture, (2 * self._size[0], 2 * self._size[1]), interpolation=cv2.INTER_LINEAR)
        return np.asarray(cv2.resize(double, self._size, interpolation=cv2.INTER_AREA), np.uint8)

    def _differs(self, other: Picture) -> Mask:
        # Colour counts: an arm can be exactly as bright as green felt.
        difference = np.maximum.reduce(cv2.split(cv2.absdiff(self._now, other)))
        over = (difference > self._threshold).view(np.uint8)
        return np.asarray(cv2.dilate(cv2.erode(over, _SPECK), _SPECK, anchor=(0, 0))).view(bool)

    def _least_difference(self) -> int:
        return max(11, round(0.075 * float(self._rest[::3, ::3].max())))
