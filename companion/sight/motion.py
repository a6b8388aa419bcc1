"""What moves and where arms lie, from thumbnails compared in a way that light and shadows do not disturb.

It saves readings and tells a hidden pile from one that has gone. It never decides which cards lie on the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sight.steady import Steadier
from companion.vision.crops import Picture
from companion.vision.geometry import Matrix, Points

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
_SHAKY_S = 0.5
_BARE_LEVELS = 36
_RIM_SHARE = 0.06
# No arms cover this share of the picture: the light or the view has changed.
_EVERYTHING = 0.5
# In square card widths.
_LEAST_ARM_CARDS, _LEAST_PUT_DOWN_CARDS = 0.3, 0.15
_SQUARE = np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3), np.float32)
_LOG = np.log(np.arange(256, dtype=np.float32) + 16) * 64
_LOG_LEVELS = (_LOG - _LOG[0]).astype(np.uint8)


@dataclass
class Sketch:
    """A thumbnail's colours, and how steep an edge runs through each pixel."""

    colours: Floats
    edges: Floats


class Motion:
    """Masks are of the thumbnail's size. Points and lengths are in pixels of the picture.

    `arms` are the blobs that are no part of the table. `covered` is all of them.
    `put_down` is what has just become part of the table, or left it.
    """

    def __init__(self, picture: Picture, time: float) -> None:
        self.scale = _THUMBNAIL_PX / max(picture.shape[:2])
        self._size = (max(16, round(picture.shape[1] * self.scale)), max(16, round(picture.shape[0] * self.scale)))
        self._thumbnail = self._shrink(picture)
        self.now, self._rest = _sketch(self._thumbnail), _sketch(self._thumbnail)
        self._before_rest = self._rest.colours.copy()
        self._steadier = Steadier()
        self._nothing: Mask = np.zeros(self._thumbnail.shape[:2], bool)
        self.moving = self.put_down = self.covered = self._come = self._nothing
        self.arms: list[Mask] = []
        self._rim = ~self._nothing
        rim = max(2, round(_RIM_SHARE * min(self._size)))
        self._rim[rim:-rim, rim:-rim] = False
        self.moved_at = np.full(self._nothing.shape, time - _FURNITURE_S)
        self.shaken_at, self._looked_at = -np.inf, time
        self._steadier.follow(self._thumbnail, time, lambda: ~self._nothing)

    def update(self, picture: Picture, time: float, card_px: float, landmarks: Sequence[Points]) -> Matrix | None:
        """How the camera has moved, if it has. `landmarks` are the outlines of cards that lay still."""
        thumbnail, step = self._shrink(picture), None
        self.put_down = self.moving = self._nothing
        if cv2.norm(thumbnail, self._thumbnail, cv2.NORM_INF) > _SAME_LEVELS:
            self._thumbnail, last, self.now = thumbnail, self.now, _sketch(thumbnail)
            if (step := self._steadier.follow(thumbnail, time, lambda: self._steady(landmarks))) is not None:
                self.shaken_at = time
                last, self._rest = self._carried(last, step), self._carried(self._rest, step)
            shaky, arm_px = time - self.shaken_at < _SHAKY_S, _WIDEST_ARM_WIDTHS * card_px * self.scale
            self.moving = _differs(self.now, last, shaky, arm_px)
            self.moved_at[self.moving] = time
            self._come = _differs(self.now, self._rest, shaky, arm_px) if self._come.any() else self.moving
        self._find_arms(time, card_px * self.scale)
        shrink = np.array([[self.scale, 0, self.scale / 2 - 0.5], [0, self.scale, self.scale / 2 - 0.5], [0, 0, 1]])
        return None if step is None else np.asarray(np.linalg.inv(shrink) @ step @ shrink)

    def change_since(self, old: Sketch, card_px: float) -> float:
        """The share of the picture that looks otherwise than it did."""
        if old.colours.shape != self.now.colours.shape:
            return 1.0
        return float(_differs(self.now, old, True, _WIDEST_ARM_WIDTHS * card_px * self.scale).mean())

    def shows_table(self, x: NDArray[np.intp], y: NDArray[np.intp]) -> Mask:
        """Which of these changed pixels look as they did before a card lay there, or like the table round about."""
        small = cv2.resize(self._thumbnail, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_NEAREST)
        around = cv2.medianBlur(small, 9)[(y // 8).clip(max=len(small) - 1), (x // 8).clip(max=small.shape[1] - 1)]
        now = self.now.colours[y, x]
        bare, before, last = (
            np.abs(now - old) @ _SUM[0] for old in (around, self._before_rest[y, x], self._rest.colours[y, x])
        )
        return np.asarray(np.minimum(bare, before) < np.minimum(_BARE_LEVELS, last / 4))

    def accept(self, outlines: Sequence[Points], time: float) -> None:
        """These are cards that lie on the table, and no arm, wherever they have kept still."""
        if outlines and self.arms:
            self._absorb(self._mask_of(outlines) & self._come & (self.moved_at < time - _RESTED_S))

    def _mask_of(self, outlines: Sequence[Points]) -> Mask:
        mask = np.zeros(self.moving.shape, np.uint8)
        for corners in outlines:
            cv2.fillConvexPoly(mask, (corners * self.scale).astype(np.int32), 1)
        return np.asarray(cv2.dilate(mask, _SQUARE, iterations=2)).view(bool)

    def _steady(self, landmarks: Sequence[Points]) -> Mask:
        """Cards have sharper corners than any cloth, and shadows do not carry them along."""
        return ~self.covered & (self._mask_of(landmarks) if len(landmarks) > 1 else True)

    def _find_arms(self, time: float, card_px: float) -> None:
        self.arms, self.covered = [], self._nothing
        since, self._looked_at, come = self._looked_at, time, np.count_nonzero(self._come)
        if come > _EVERYTHING * self._come.size:
            self.put_down = ~self._nothing
            return self._absorb(self.put_down)
        card_area = card_px**2
        if come > _LEAST_ARM_CARDS * card_area / 2:
            # An arm of the table's own colour shows only its two edges.
            bridge = np.ones((max(3, round(0.4 * card_px)) | 1,) * 2, np.uint8)
            joined = cv2.morphologyEx(self._come.view(np.uint8), cv2.MORPH_CLOSE, bridge)
            _, labels, stats, _ = cv2.connectedComponentsWithStats(joined, ltype=cv2.CV_16U)
            for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= _LEAST_ARM_CARDS * card_area).tolist():
                blob = labels == label + 1
                moves, from_edge = np.count_nonzero(blob & self.moving) > 0.1 * card_area, (blob & self._rim).any()
                if moves or (from_edge and not self._has_left(blob)):
                    self.arms.append(blob)
                    self.covered = self.covered | blob
        settled = ~self.covered & (~self._come | (self.moved_at < time - _SETTLES_S))
        arrived = settled
        if self.arms:
            settled = settled | (self.covered & (self.moved_at < time - _FURNITURE_S))
            # Cards that are put down at the edge look like an arm that has come to rest.
            arrived = settled | (
                self.covered & (self.moved_at < time - _RESTED_S) & (self.moved_at >= since - _RESTED_S)
            )
        if np.count_nonzero(arrived := arrived & self._come) > _LEAST_PUT_DOWN_CARDS * card_area:
            self.put_down = cv2.erode(arrived.view(np.uint8), _SQUARE).view(bool)
        return self._absorb(settled)

    def _has_left(self, blob: Mask) -> bool:
        """Whether a change is something gone rather than something come.

        Either the table there looks as it did before, or the change's outline was an edge and is none now.
        """
        before, last = (
            cv2.norm(self.now.colours, old, cv2.NORM_L1, blob.view(np.uint8))
            for old in (self._before_rest, self._rest.colours)
        )
        if before < 0.5 * last:
            return True
        outline = cv2.morphologyEx(blob.view(np.uint8), cv2.MORPH_GRADIENT, _SQUARE)
        return cv2.mean(self.now.edges, outline)[0] < 0.7 * cv2.mean(self._rest.edges, outline)[0]

    def _absorb(self, where: Mask) -> None:
        """Take what is there now for the table at rest."""
        cv2.copyTo(self._rest.colours, (where & self._come).view(np.uint8), self._before_rest)
        cv2.copyTo(self.now.colours, where.view(np.uint8), self._rest.colours)
        cv2.copyTo(self.now.edges, where.view(np.uint8), self._rest.edges)
        self._come = self._come & ~where

    def _carried(self, sketch: Sketch, step: Matrix) -> Sketch:
        """An older sketch as it would look now that the camera has moved. What has come into view is as it is now."""
        colours, edges = (
            np.asarray(
                cv2.warpAffine(old, step[:2], self._size, now.copy(), borderMode=cv2.BORDER_TRANSPARENT), np.float32
            )
            for old, now in ((sketch.colours, self.now.colours), (sketch.edges, self.now.edges))
        )
        return Sketch(colours, edges)

    def _shrink(self, picture: Picture) -> Picture:
        # Averaging the whole frame would cost more than everything else here together.
        double = cv2.resize(picture, (2 * self._size[0], 2 * self._size[1]), interpolation=cv2.INTER_LINEAR)
        return np.asarray(cv2.resize(double, self._size, interpolation=cv2.INTER_AREA), np.uint8)


def _sketch(thumbnail: Picture) -> Sketch:
    blue, green, red = cv2.split(cv2.morphologyEx(cv2.LUT(thumbnail, _LOG_LEVELS), cv2.MORPH_GRADIENT, _SQUARE))
    return Sketch(
        thumbnail.astype(np.float32) + 1, cv2.max(cv2.max(blue, green), red).astype(np.float32) / np.float32(64)
    )


def _differs(now: Sketch, before: Sketch, shaky: bool, arm_px: float) -> Mask:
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
