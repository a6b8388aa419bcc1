"""Follow the camera's movement, so that a card that lies still keeps its place on the table."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture
from companion.vision.geometry import Matrix, project

_MOST_CORNERS = 56
_FEWEST_CORNERS, _ALL_BUT = 6, 10
# In pixels of the thumbnail: how exactly optical flow finds a corner again.
_SLACK_PX = 0.5
_LEAST_MOVE_PX, _SWAY_PX = 0.2, 3.0
_SAME_LEVELS = 6  # of 255: a corner that has moved by that much changes by more
# Corners are chosen anew this often, since cards come and go.
_KEY_LASTS_S = 2.0
# Corners that all lie within this share of the picture's width may be on one moving hand.
_LEAST_SPREAD = 0.12
_CLEARLY_BETTER = 0.95  # a camera that was still has moved only if that leaves no more than this of the change
_AROUND = np.arange(9)[:, None]


class Steadier:
    """Works on thumbnails, by optical flow from a key picture."""

    def __init__(self) -> None:
        self._key: NDArray[np.uint8] | None = None
        self._fitted: NDArray[np.uint8] | None = None
        self._corners = np.zeros((0, 2), np.float32)
        self._round_corners = np.zeros((9, 0), int)  # the pixels, counted line by line
        self._from_key: Matrix = np.eye(3)
        self._keyed_at = self._moved_at = -_KEY_LASTS_S

    def follow(self, thumbnail: Picture, time: float, steady: Callable[[], NDArray[np.bool_]]) -> Matrix | None:
        """How the picture has moved since the last one, or None if it has not. `steady` masks what to go by."""
        grey = np.asarray(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), np.uint8)
        if time - self._keyed_at < _KEY_LASTS_S and self._lies_still(grey):
            return None
        self._fitted, contrast = grey, _local_contrast(grey)
        swaying, step = time - self._moved_at < _KEY_LASTS_S / 2, None
        (from_key, lost), better = self._fit(contrast, swaying), 1 if swaying else _CLEARLY_BETTER
        if from_key is not None and self._misfit(contrast, from_key) < better * self._misfit(contrast, self._from_key):
            self._moved_at = time
            step, self._from_key = from_key @ np.linalg.inv(self._from_key), from_key
        if lost or time - self._keyed_at > _KEY_LASTS_S:
            free = cv2.resize(steady().view(np.uint8), grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
            found = cv2.goodFeaturesToTrack(contrast, _MOST_CORNERS, 0.05, thumbnail.shape[1] / 64, mask=free)
            self._corners = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2).astype(np.float32)
            self._key, self._from_key, self._keyed_at = contrast, np.eye(3), time
        x, y = project(self._from_key, self._corners.astype(float)).round().astype(int).T
        self._round_corners = (y + _AROUND // 3 - 1) * grey.shape[1] + x + _AROUND % 3 - 1
        return step

    def _lies_still(self, grey: NDArray[np.uint8]) -> bool:
        """Whether most corners look just as they did when last followed, which is far quicker to tell."""
        if self._fitted is None or len(self._corners) < _FEWEST_CORNERS:
            return False
        change = cv2.absdiff(grey, self._fitted).take(self._round_corners, mode="clip").max(axis=0)
        return bool(np.count_nonzero(change <= _SAME_LEVELS) > 0.4 * len(change))

    def _misfit(self, contrast: NDArray[np.uint8], from_key: Matrix) -> float:
        """Corners on a card or two can mislead about the rest of the picture, where the cloth's pattern then tells."""
        assert self._key is not None
        key = cv2.warpAffine(self._key, from_key[:2], contrast.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        return float(cv2.norm(cv2.blur(key, (3, 3)), cv2.blur(contrast, (3, 3)), cv2.NORM_L1))

    def _fit(self, contrast: NDArray[np.uint8], swaying: bool) -> tuple[Matrix | None, bool]:
        """The map from the key picture if it has changed, and whether the key is of no more use."""
        if self._key is None or len(self._corners) < _FEWEST_CORNERS:
            return None, True
        expected = project(self._from_key, self._corners.astype(float)).astype(np.float32)
        found, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._key, contrast, self._corners, expected.copy(), winSize=(9, 9), maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03), flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )  # fmt: skip
        kept = followed.ravel().astype(bool)
        is_unmoved = np.hypot(*(found - expected)[kept].T) < _LEAST_MOVE_PX
        unmoved = int(is_unmoved.sum())
        if 2 * unmoved >= len(kept):
            return None, False
        if kept.sum() < _FEWEST_CORNERS:
            return None, False
        fit, agreeing = cv2.estimateAffinePartial2D(self._corners[kept], found[kept], ransacReprojThreshold=_SLACK_PX)
        if fit is None:
            return None, False
        agreed = np.flatnonzero(kept)[agreeing.ravel().astype(bool)]
        # A camera takes everything along. A hand that is picked up may have most of the corners, but not all.
        stayed = int((is_unmoved & ~agreeing.ravel().astype(bool)).sum())
        if len(agreed) < max(_FEWEST_CORNERS, 2 * unmoved, _ALL_BUT * stayed):
            return None, False
        if np.ptp(found[agreed], axis=0).max() > _LEAST_SPREAD * contrast.shape[1]:
            return np.vstack([fit, (0, 0, 1)]), 5 * len(agreed) < 3 * len(kept)
        # One card alone cannot show a turn, and is believed only if the camera is known to sway.
        x, y = (found - expected)[agreed].mean(axis=0)
        if swaying and math.hypot(x, y) < _SWAY_PX:
            return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ self._from_key, False
        return None, False


def _local_contrast(grey: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Brightness as a share of its surroundings', which a lamp or a soft shadow does not change."""
    lifted = cv2.add(grey, np.array([6.0]))
    return np.asarray(cv2.divide(lifted, cv2.blur(lifted, (9, 9)), scale=110), np.uint8)
