"""What moves and where arms lie, from thumbnails compared in a way that light and shadows do not disturb.

It saves readings and tells a hidden pile from one that has gone. It never decides which cards lie on the table.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.steady import Look, Steadier
from companion.vision.crops import Picture
from companion.vision.geometry import Matrix, Points, project, width_of

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]

_THUMBNAIL_PX = 240
# In 8-bit levels: a thumbnail that differs by no more than this from the last shows nothing new.
_SAME_LEVELS = 6
# A colour differs if no brighter or darker shade of the old one comes within the noise plus this share of it.
_TINT_SHARE = 0.03
# The noise is taken to be these 8-bit levels plus so many times the picture's median change.
_LEAST_NOISE_LEVELS, _NOISE_MARGIN = 2.5, 2.5
# Something narrow differs if it is lighter or darker than its surroundings by this share.
_NARROW_SHARE, _WIDEST_ARM_WIDTHS = 0.1, 1.3
# Shadows and lamp bands stay within these factors of brightness.
_DARKEST_SHADE, _BRIGHTEST_SHADE = 0.3, 2.6
# In natural logarithms: a step between neighbouring pixels that is too steep for a soft shadow.
_EDGE_STEP = 0.2
# What is put down in mid-table is part of it after a moment; what reaches in from the edge, only after long.
_SETTLES_S, _FURNITURE_S = 0.1, 15.0
_RESTED_S = 0.55  # longer than a hand stays to lay a card
_RIM_SHARE = 0.06
# No arms cover this share of the picture: the light or the view has changed.
_EVERYTHING = 0.5
# In square card widths.
_LEAST_ARM_CARDS, _LEAST_PUT_DOWN_CARDS = 0.3, 0.15
# A card that is brought stirs the table within so many card widths, in the time just before it lands.
_ON_ITS_WAY_WIDTHS, _ON_ITS_WAY_S = 1.5, 0.45
# Shares of an area: what moves when a card has come, and by chance.
_CAME, _STILL = 0.3, 0.02
_SQUARE = np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3), np.float32)
_LOG = np.log(np.arange(256, dtype=np.float32) + 16) * 64
_LOG_LEVELS = (_LOG - _LOG[0]).astype(np.uint8)


@dataclass
class _Sketch:
    """A thumbnail's colours, and how steep an edge runs through each pixel."""

    colours: Floats
    edges: Floats


class Motion:
    """`put_down` is what has just become part of the table, or left it. `landmarks` are cards known to lie still.

    Masks are of the thumbnail's size. Points and lengths are in the table's coordinates.
    """

    def __init__(self, picture: Picture, time: float) -> None:
        self.frame_shape = picture.shape
        self.scale = _THUMBNAIL_PX / max(picture.shape[:2])
        self._size = (max(8, round(picture.shape[1] * self.scale)), max(8, round(picture.shape[0] * self.scale)))
        self._from_picture = np.array(
            [[self.scale, 0, self.scale / 2 - 0.5], [0, self.scale, self.scale / 2 - 0.5], [0, 0, 1]]
        )
        self._thumbnail = self._shrink(picture)
        self._now, self._rest = _sketch(self._thumbnail), _sketch(self._thumbnail)
        self._before_rest = self._rest.colours.copy()
        self._steadier = Steadier()
        self.moving: Mask = np.zeros(self._thumbnail.shape[:2], bool)
        self.arms, self.put_down, self._come = self.moving.copy(), self.moving.copy(), self.moving.copy()
        self._rim = ~self.moving
        rim = max(2, round(_RIM_SHARE * min(self._size)))
        self._rim[rim:-rim, rim:-rim] = False
        self.moved_at = np.full(self.moving.shape, time - 1)
        self._moved_before = self.moved_at
        self._shaken_at, self._looked_at = -1.0, time
        self.landmarks: Sequence[Points] = ()
        self._steadier.follow(self._thumbnail, time, self._steady)

    @property
    def to_thumbnail(self) -> Matrix:
        return np.asarray(self._steadier.to_thumbnail @ self._from_picture)

    def update(self, picture: Picture, time: float, card_px: float) -> Look:
        thumbnail, self.put_down = self._shrink(picture), np.zeros_like(self.moving)
        self._moved_before = self.moved_at.copy()
        if cv2.norm(thumbnail, self._thumbnail, cv2.NORM_INF) <= _SAME_LEVELS:
            self.moving = np.zeros_like(self.moving)
            if self._come.any():
                self._find_arms(time, card_px)
        else:
            self._thumbnail, last, self._now = thumbnail, self._now, _sketch(thumbnail)
            if (step := self._steadier.follow(thumbnail, time, self._steady)) is not None:
                self._shaken_at = time
                last, self._rest = self._carried(last, step), self._carried(self._rest, step)
            shaky = time - self._shaken_at < 0.5
            arm_px = _WIDEST_ARM_WIDTHS * card_px * self.scale
            self.moving = _differs(self._now, last, shaky, arm_px)
            self.moved_at[self.moving] = time
            self._come = _differs(self._now, self._rest, shaky, arm_px) if self._come.any() else self.moving
            self._find_arms(time, card_px)
        return self._look(picture, time)

    def correct(self, look: Look, shift: Points) -> Look:
        """The cards are all this far from their places, so the camera has moved otherwise than it seemed."""
        to_table = np.linalg.inv(self._from_picture)
        move = np.array([[1, 0, shift[0]], [0, 1, shift[1]], [0, 0, 1]])
        self._steadier.to_thumbnail = self.to_thumbnail @ move @ to_table
        return self._look(look.picture, look.time)

    def came_from_nowhere(self, corners: Points, time: float) -> bool:
        """Whether a card's place has changed in this look, though nothing had stirred near it."""
        place, near = self.mask_of([corners]), self.mask_of([corners], _ON_ITS_WAY_WIDTHS * width_of(corners))
        changed = place.any() and self.moving[place].mean() > _CAME
        return bool(changed and (self._moved_before[near] > time - _ON_ITS_WAY_S).mean() < _STILL)

    def is_shaken(self, since: float) -> bool:
        return self._shaken_at >= since

    def _look(self, picture: Picture, time: float) -> Look:
        return Look(picture, time, np.linalg.inv(self._from_picture) @ self.to_thumbnail)

    def _steady(self) -> Mask:
        """Cards have sharper corners than any cloth, and shadows do not carry them along."""
        return ~self.arms & (self.mask_of(self.landmarks, 2 / self.scale) if len(self.landmarks) > 1 else True)

    def accept(self, outlines: Iterable[Points]) -> None:
        """These are cards that lie on the table, and no arm."""
        where = self.mask_of(outlines) & self._come & ~self.moving
        self._absorb(where)
        self.arms = self.arms & ~where

    def mask_of(self, outlines: Iterable[Points], margin_px: float = 0) -> Mask:
        mask, to_thumbnail = np.zeros(self.moving.shape, np.uint8), self.to_thumbnail
        for corners in outlines:
            cv2.fillConvexPoly(mask, np.round(project(to_thumbnail, corners) * 8).astype(np.int32), 1, shift=3)
        return self.grow(mask.view(bool), margin_px)

    def grow(self, mask: Mask, margin_px: float) -> Mask:
        reach = round(margin_px * self.scale)
        if not reach:
            return mask
        return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))).view(bool)

    def _find_arms(self, time: float, card_px: float) -> None:
        self.arms = np.zeros_like(self.moving)
        if self._come.mean() > _EVERYTHING:
            self.put_down = ~self.arms
            self._absorb(self.put_down)
            return
        still_s, card_area = time - self.moved_at, (card_px * self.scale) ** 2
        if np.count_nonzero(self._come) > _LEAST_ARM_CARDS * card_area / 2:
            # An arm of the table's own colour shows only its two edges.
            bridge = np.ones((max(3, round(0.4 * card_px * self.scale)) | 1,) * 2, np.uint8)
            joined = cv2.morphologyEx(self._come.view(np.uint8), cv2.MORPH_CLOSE, bridge)
            count, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
            for label in range(1, count):
                if stats[label, cv2.CC_STAT_AREA] >= _LEAST_ARM_CARDS * card_area:
                    blob = labels == label
                    moves = np.count_nonzero(blob & self.moving) > 0.1 * card_area
                    if moves or ((blob & self._rim).any() and not self._has_left(blob)):
                        self.arms |= blob
        settled = np.where(self.arms, still_s > _FURNITURE_S, ~self._come | (still_s > _SETTLES_S))
        # Cards that are put down at the edge look like an arm that has come to rest.
        rested = self.arms & (still_s > _RESTED_S) & (still_s - (time - self._looked_at) <= _RESTED_S)
        come, self._looked_at = (settled | rested) & self._come, time
        if np.count_nonzero(come) > _LEAST_PUT_DOWN_CARDS * card_area:
            self.put_down = cv2.erode(come.view(np.uint8), _SQUARE).view(bool)
        self._absorb(settled)

    def _has_left(self, blob: Mask) -> bool:
        """Whether a change is something gone rather than something come.

        Either the table there looks as it did before, or the change's outline was an edge and is none now.
        """
        before, last = (
            cv2.norm(self._now.colours, old, cv2.NORM_L1, blob.view(np.uint8))
            for old in (self._before_rest, self._rest.colours)
        )
        if before < 0.5 * last:
            return True
        outline = cv2.morphologyEx(blob.view(np.uint8), cv2.MORPH_GRADIENT, _SQUARE)
        return cv2.mean(self._now.edges, outline)[0] < 0.7 * cv2.mean(self._rest.edges, outline)[0]

    def _absorb(self, where: Mask) -> None:
        """Take what is there now for the table at rest."""
        cv2.copyTo(self._rest.colours, (where & self._come).view(np.uint8), self._before_rest)
        cv2.copyTo(self._now.colours, where.view(np.uint8), self._rest.colours)
        cv2.copyTo(self._now.edges, where.view(np.uint8), self._rest.edges)
        self._come = self._come & ~where

    def _carried(self, sketch: _Sketch, step: Matrix) -> _Sketch:
        """An older sketch as it would look now that the camera has moved. What has come into view is as it is now."""
        colours, edges = (
            np.asarray(
                cv2.warpAffine(old, step[:2], self._size, now.copy(), borderMode=cv2.BORDER_TRANSPARENT), np.float32
            )
            for old, now in ((sketch.colours, self._now.colours), (sketch.edges, self._now.edges))
        )
        return _Sketch(colours, edges)

    def _shrink(self, picture: Picture) -> Picture:
        # Averaging the whole frame would cost more than everything else here together.
        double = cv2.resize(picture, (2 * self._size[0], 2 * self._size[1]), interpolation=cv2.INTER_LINEAR)
        return np.asarray(cv2.resize(double, self._size, interpolation=cv2.INTER_AREA), np.uint8)


def _sketch(thumbnail: Picture) -> _Sketch:
    blue, green, red = cv2.split(cv2.morphologyEx(cv2.LUT(thumbnail, _LOG_LEVELS), cv2.MORPH_GRADIENT, _SQUARE))
    return _Sketch(
        thumbnail.astype(np.float32) + 1, cv2.max(cv2.max(blue, green), red).astype(np.float32) / np.float32(64)
    )


def _differs(now: _Sketch, before: _Sketch, shaky: bool, arm_px: float) -> Mask:
    """Where the hue has changed, an edge has come, or something as narrow as an arm is lighter or darker."""
    # A lamp or the camera's white balance tints the whole picture at once.
    ratios = (now.colours[4::12, 4::12] / before.colours[4::12, 4::12]).reshape(-1, 3)
    tint = np.sort(ratios, axis=0)[len(ratios) // 2]
    old = cv2.transform(before.colours, np.diag(tint))
    bright, was_bright = cv2.transform(now.colours, _SUM), cv2.transform(old, _SUM)
    shade = np.clip(bright / was_bright, _DARKEST_SHADE, _BRIGHTEST_SHADE)
    miss = cv2.transform(cv2.absdiff(now.colours, cv2.multiply(old, cv2.merge([shade] * 3))), _SUM)
    # Where the camera has moved, an old edge may be a pixel off.
    old_edges = cv2.dilate(before.edges, _SQUARE) if shaky else before.edges
    slack = old_edges * np.float32(0.3 if shaky else 0.06)
    noise = _LEAST_NOISE_LEVELS + _NOISE_MARGIN * float(
        np.sort(sample := miss[2::8, 2::8], axis=None)[sample.size // 2]
    )
    tinted = miss > noise + bright * (_TINT_SHARE + slack)
    # A lamp's bands are the same all along a line of the picture, and heads throw shadows wider than an arm.
    shade /= np.sort(shade[:, 3::16])[:, shade.shape[1] // 32, None]
    levels = cv2.convertScaleAbs(cv2.blur(shade, (2, 2)), alpha=90)
    ground = cv2.medianBlur(
        cv2.resize(levels, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), round(arm_px / 2) | 1
    )
    ground = cv2.resize(ground, levels.shape[::-1])
    narrow = cv2.absdiff(levels, ground) > ground * (_NARROW_SHARE + 3 * slack + noise / bright)
    edged = now.edges > _EDGE_STEP + 1.3 * old_edges
    return np.asarray(cv2.medianBlur((tinted | edged | narrow).view(np.uint8), 3)).view(bool)
