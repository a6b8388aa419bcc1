"""Find the indices and backs in a picture, whatever the size of the cards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture, Pyramid
from companion.vision.geometry import (
    BACK_BOX,
    KEYPOINT_NAMES,
    OUTLINE,
    Matrix,
    Points,
    fit_card,
    longest_stretch,
    project,
)
from companion.vision.networks import Network

_LEAST_SCORE = 0.1
# The card widths that the detector knows, and the one it measures best.
_SMALLEST_PX, _BEST_PX, _LARGEST_PX = 28, 75, 165
_TILE_PX, _TILE_OVERLAP_PX = 1920, 256
STRIDE = 32
_MOST_ANCHORS = 3000


@dataclass(frozen=True, eq=False)
class Mark:
    """An index or a back. `keypoints` are as in `KEYPOINT_NAMES`, in pixels of the whole picture."""

    is_back: bool
    score: float
    keypoints: Points

    @property
    def at(self) -> Points:
        return np.asarray(self.keypoints[0])

    @property
    def centre(self) -> Points:
        return np.asarray(self.keypoints[1])

    @cached_property
    def to_picture(self) -> Matrix:
        return fit_card(self.keypoints[1:])

    @property
    def axes(self) -> Matrix:
        return self.to_picture[:2, :2]

    @cached_property
    def width_px(self) -> float:
        return longest_stretch(self.axes)

    @cached_property
    def corners(self) -> Points:
        return project(self.to_picture, OUTLINE)


class Sightings:
    """What the detector has seen so far, in any parts of any halvings of one picture."""

    def __init__(self, network: Network, mends_backs: bool = True) -> None:
        self._network, self._mends_backs = network, mends_backs
        self._found = np.zeros((0, 3 + 2 * len(KEYPOINT_NAMES)))
        self._marks: tuple[Mark, ...] | None = None

    def search(
        self, part: Picture, scale: float, corner: tuple[int, int] = (0, 0), cells: NDArray[np.bool_] | None = None
    ) -> None:
        """`part` lies at `corner` of a halving. Marks count only in its `cells`, since its edge may cut cards."""
        found = np.vstack([self._found[:0], *_search(self._network, part, scale, self._mends_backs)])
        if cells is not None:
            column, row = np.clip(found[:, 3:5] // (scale * STRIDE), 0, np.array(cells.shape[::-1]) - 1).astype(int).T
            found = found[cells[row, column]]
        if len(found):
            found[:, 3:] += np.tile(corner, len(KEYPOINT_NAMES)) * scale
            self._found, self._marks = np.vstack([self._found, found]), None

    @property
    def marks(self) -> tuple[Mark, ...]:
        if self._marks is None:
            self._marks = tuple(_merge(self._found))
        return self._marks


def find_marks(network: Network, pyramid: Pyramid) -> list[Mark]:
    """Search all of every halving, which suits small pictures. Errors are left for the reader to learn from."""
    sightings = Sightings(network, mends_backs=False)
    for halvings in range(max(0, math.floor(math.log2(max(pyramid.level(0).shape[:2]) / 110))), -1, -1):
        sightings.search(pyramid.level(halvings), 2**halvings)
    return list(sightings.marks)


def _search(network: Network, picture: Picture, scale: float, mends_backs: bool) -> Iterator[Points]:
    """Rows of: is it a back, score, weight of its measurements, keypoints."""
    fixed = network.fixed_size
    starts = [
        range(0, max(1, side - overlap), tile - overlap)
        for side, tile in zip(picture.shape[:2], fixed or (_TILE_PX, _TILE_PX), strict=True)
        for overlap in [min(_TILE_OVERLAP_PX, tile // 2)]
    ]
    tile_height, tile_width = fixed or (_TILE_PX, _TILE_PX)
    for top, left in product(*starts):
        tile = picture[top : top + tile_height, left : left + tile_width]
        padded = (math.ceil(tile.shape[0] / STRIDE) * STRIDE, math.ceil(tile.shape[1] / STRIDE) * STRIDE)
        output = network.run_on_picture(tile, fixed or padded)
        anchors = output[:, output[4:6].max(axis=0) > _LEAST_SCORE].T.astype(np.float64)
        if not len(anchors):
            continue
        keypoints = anchors[:, 6:].reshape(-1, len(KEYPOINT_NAMES), 3)[..., :2]
        is_back = anchors[:, 5] > anchors[:, 4]
        growth = np.ones(len(anchors))
        if mends_backs and is_back.any():
            growth[is_back] = _shrinkage(anchors[is_back, 2:4], keypoints[is_back])
            keypoints += (keypoints - keypoints[:, 1:2]) * (growth - 1)[:, None, None]
        axes = _axes(keypoints)
        (a, b), (c, d) = axes.transpose(1, 2, 0)
        widths = (np.hypot(a + d, b - c) + np.hypot(a - d, b + c)) / 2  # `longest_stretch` of each
        # A negative determinant is a mirrored card, and one near zero is no card at all.
        sound = (widths > _SMALLEST_PX) & (widths < _LARGEST_PX) & (a * d - b * c > 0.15 * widths**2)
        scores = anchors[:, 4:6].max(axis=1)
        weights = scores**2 / growth**4 * np.exp(-2 * np.log(np.maximum(widths, 1) / _BEST_PX) ** 2)
        in_picture = (keypoints + np.array([left, top])) * scale - 0.5
        flat = in_picture.reshape(-1, 2 * len(KEYPOINT_NAMES))
        yield np.c_[is_back, scores, weights, flat][sound]


def _shrinkage(boxes: Points, keypoints: Points) -> NDArray[np.float64]:
    """How many times too small a back's outline is for its box.

    A back may be outlined from either end. At the angle where the detector changes ends it gives a blend of the two,
    which has the right shape but is shrunk.
    """
    spans = BACK_BOX * np.linalg.norm(_axes(keypoints), axis=2)
    return np.asarray(np.maximum(boxes.sum(axis=1) / (spans.sum(axis=1) + 1e-6), 1))


def _axes(keypoints: Points) -> NDArray[np.float64]:
    return fit_card(keypoints[:, 1:])[:, :2, :2]


def _merge(found: Points) -> list[Mark]:
    """Neighbouring anchors and scales all measure one index: their mean is better than the best of them."""
    found = found[np.argsort(-found[:, 2])[:_MOST_ANCHORS]]
    is_back, scores, weights = found[:, :3].T
    keypoints = found[:, 3:].reshape(-1, len(KEYPOINT_NAMES), 2)
    to_cards, spots = np.linalg.inv(_axes(keypoints)), np.ascontiguousarray(keypoints[:, 0].T)
    leaders = np.full(len(found), -1)
    for best in range(len(found)):
        if leaders[best] < 0:
            near = np.hypot(*to_cards[best] @ (spots - spots[:, best, None])) < (0.4 if is_back[best] else 0.13)
            leaders[near & (leaders < 0) & (is_back == is_back[best])] = best
    alike = (((keypoints - keypoints[leaders]) @ to_cards[leaders].swapaxes(1, 2)) ** 2).sum(axis=2) < 0.45**2
    bests = np.unique(leaders)
    members = (leaders == bests[:, None]) & alike.all(axis=1)
    shares = members * weights
    means = (shares / shares.sum(axis=1, keepdims=True) @ found[:, 3:]).reshape(-1, len(KEYPOINT_NAMES), 2)
    best_scores = (members * scores).max(axis=1, initial=0).tolist()
    return [Mark(bool(is_back[best]), score, mean) for best, score, mean in zip(bests, best_scores, means, strict=True)]
