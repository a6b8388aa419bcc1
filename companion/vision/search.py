"""Find cards of any size: from the coarsest halving of a picture to the finest, but only where there is a reason."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture, Pyramid
from companion.vision.detector import STRIDE, Mark, Sightings, halvings_to_search
from companion.vision.geometry import Matrix, Points, longest_stretch, overlap
from companion.vision.networks import Network
from companion.vision.pairing import Index, Outline, pair_up

Cells = NDArray[np.bool_]

# A halving up to the first size is searched whole, and up to the second too while no card has been found.
_CHEAP_PIXELS, _BEARABLE_PIXELS = 140_000, 2_600_000
# How wide a card must have been in a halving for no finer one to be needed: one that lies alone and reads beyond
# doubt, one such in a pile, whose outline matters more, and any other.
_ALONE_PX, _IN_PILE_PX, _DOUBTED_PX = 33, 50, 72
# Cards of a known size are shrunk to this width, and looked for this far from anything that stands out.
_QUICK_PX, _QUICK_RIM_PX = 50, 10
_THERE, _STRONG_BACK = 0.99, 0.75
# In card widths: room for the error of an outline. A card that shows its index sticks out further.
_RIM = 0.12
# Brightness as a logarithm, so that contrast does not depend on the light. A step of 60 is a factor of e.
_LOGARITHM = np.round(60 * np.log((np.arange(256) + 8) / 8)).astype(np.uint8)
_INK_ON_PAPER, _COLOURFUL, _BLACK_ON_WHITE = 20, 14, 65


def search(
    network: Network, pyramid: Pyramid, read_indices: Callable[[Sequence[Mark]], list[Index]]
) -> tuple[list[Outline], list[Mark]]:
    """The outlines of the face-up cards, and the marks of the backs."""
    sightings, votes = Sightings(network), dict[bytes, Index | None]()

    @cache
    def found(marks: tuple[Mark, ...]) -> tuple[list[Outline], list[Mark]]:
        """Only the marks that are new or have moved are read."""
        indices = {mark.keypoints.tobytes(): mark for mark in marks if not mark.is_back}
        new = {key: mark for key, mark in indices.items() if key not in votes}
        read = {index.mark: index for index in read_indices(list(new.values()))}
        votes.update({key: read.get(mark) for key, mark in new.items()})
        return pair_up([index for key in indices if (index := votes[key])]), [mark for mark in marks if mark.is_back]

    for halvings in halvings_to_search(pyramid):
        picture, scale = pyramid.level(halvings), 2**halvings
        pixels = picture.shape[0] * picture.shape[1]
        if pixels <= _CHEAP_PIXELS or (
            pixels <= _BEARABLE_PIXELS and not any(card.presence > _THERE for card in found(sightings.marks)[0])
        ):
            sightings.search(picture, scale)
            continue
        cells = _cells_with_print(pyramid, halvings, list(_well_seen(*found(sightings.marks), 2 * scale)))
        for left, top, right, bottom in _windows(cells):
            window = picture[top * STRIDE : bottom * STRIDE, left * STRIDE : right * STRIDE]
            sightings.search(window, scale, (left * STRIDE, top * STRIDE), cells[top:bottom, left:right])
    return found(sightings.marks)


def search_at_width(network: Network, pyramid: Pyramid, card_width_px: float) -> list[Mark]:
    """One pass instead of many, for cards whose size is known to within about a half."""
    scale = max(1.0, card_width_px / _QUICK_PX)
    halvings = math.floor(math.log2(scale))
    shrink = 2**halvings / scale
    picture = np.asarray(cv2.resize(pyramid.level(halvings), None, fx=shrink, fy=shrink), np.uint8)
    left, top, right, bottom = _busy_part(picture)
    sightings = Sightings(network)
    sightings.search(picture[top:bottom, left:right], scale, (left, top))
    return list(sightings.marks)


def _busy_part(picture: Picture) -> tuple[int, int, int, int]:
    """The box outside which there is only bare table. A small or a blank picture is searched whole."""
    height, width = picture.shape[:2]
    if height * width > _CHEAP_PIXELS:
        # The median takes out grain and the joints of planks.
        blue, green, red = cv2.split(_contrast(np.asarray(cv2.medianBlur(Pyramid(picture).level(1), 3), np.uint8)))
        stands_out = cv2.max(cv2.max(blue, green), red) > _INK_ON_PAPER
        x, y, across, down = (2 * side for side in cv2.boundingRect(stands_out.view(np.uint8)))
        if across:
            rim = _QUICK_RIM_PX
            return max(0, x - rim), max(0, y - rim), x + across + rim, y + down + rim
    return 0, 0, width, height


def _well_seen(outlines: Sequence[Outline], backs: Sequence[Mark], scale: float) -> Iterator[Points]:
    """The cards that need no finer look than the one at `scale`."""
    likely = [outline for outline in outlines if outline.presence > 0.5]
    for card in likely:
        width_px = _foreshortened(card.axes) / scale
        if card.is_settled and width_px < _IN_PILE_PX:
            alone = all(other is card or overlap(card.corners, other.corners) < 0.02 for other in likely)
            needs_px = _ALONE_PX if alone else _IN_PILE_PX
        else:
            needs_px = _IN_PILE_PX if card.is_settled else _DOUBTED_PX
        if card.presence > _THERE and width_px >= needs_px:
            yield card.corners
    yield from (
        back.corners for back in backs if back.score > _STRONG_BACK and _foreshortened(back.axes) / scale > _IN_PILE_PX
    )


def _foreshortened(axes: Matrix) -> float:
    """A card's width in the direction in which a slant has squeezed it most."""
    return float(abs(np.linalg.det(axes))) / max(longest_stretch(axes), 1e-6)


def _cells_with_print(pyramid: Pyramid, halvings: int, known: Sequence[Points]) -> Cells:
    """For each square of `STRIDE` pixels of a halving: whether it shows ink on paper that no known card explains.

    Grain and shadows darken all colours alike, and ink does not.
    """
    height, width = pyramid.level(halvings).shape[:2]
    coarser = 2 if height * width > 8 * _CHEAP_PIXELS else 1
    scale = 2 ** (halvings + coarser)
    blue, green, red = cv2.split(_contrast(pyramid.level(halvings + coarser)))
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    printed = (most > _INK_ON_PAPER) & (most - least > _COLOURFUL)
    if height * width <= _BEARABLE_PIXELS:  # all that shows of a Wild DOS may be its corner
        printed |= least > _BLACK_ON_WHITE
    mask = printed.astype(np.uint8)
    for corners in known:
        outline = (corners / scale).round().astype(np.int32)
        rim = round(_RIM * float(np.linalg.norm(corners[1] - corners[0])) / scale) + 2
        cv2.fillConvexPoly(mask, outline, 0)
        cv2.polylines(mask, [outline], True, 0, 2 * rim)
    # Ink is a patch, where a speck or a thin line is not.
    mask = np.asarray(cv2.erode(mask, np.ones((3, 3), np.uint8)), np.uint8)
    cells = np.zeros((-(-height // STRIDE), -(-width // STRIDE)), bool)
    rows, columns = np.nonzero(cv2.dilate(mask, np.ones((7, 7), np.uint8)))
    cells[rows * 2**coarser // STRIDE, columns * 2**coarser // STRIDE] = True
    return cells


def _contrast(picture: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(cv2.LUT(picture, _LOGARITHM), cv2.MORPH_GRADIENT, np.ones((5, 5))), np.uint8)


def _windows(cells: Cells) -> list[tuple[int, int, int, int]]:
    """Boxes, in cells, that do not overlap and that hold each true cell with its neighbours."""
    covered, count = np.asarray(cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)), np.uint8), -1
    while True:
        parts = cv2.connectedComponentsWithStats(covered, connectivity=4)[2][1:, :4].tolist()
        boxes = [(left, top, left + width, top + height) for left, top, width, height in parts]
        if len(boxes) == count:
            return boxes
        count = len(boxes)
        for left, top, right, bottom in boxes:
            covered[top:bottom, left:right] = 1
