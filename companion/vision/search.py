"""Find cards of any size: in an overview of the picture, and then closer, but only where there is a reason."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import compress

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Picture, Pyramid
from companion.vision.detector import STRIDE, Mark, Sightings
from companion.vision.geometry import Matrix, Points, longest_stretch, overlap
from companion.vision.networks import Network
from companion.vision.pairing import Index, Outline, pair_up

Cells = NDArray[np.bool_]

# The overview shows the cards of most photos, which are from a twentieth to a quarter of their width.
_OVERVIEW_PIXELS = 640 * 360
_CHEAP_PIXELS, _BEARABLE_PIXELS = 140_000, 2_600_000
# Cards wider than this in the overview are looked at in half of it too. A card fills no less than the second size.
_LARGE_PX, _LEAST_SIDE_PX = 80, 110
# With print on this share of it, a table is patterned. It is searched until its smallest card has been this wide,
# by when one of two thirds that size would have shown.
_PATTERNED, _SMALLEST_SEEN_PX = 0.25, 36
# How wide a card must have been in a search for no closer one to be needed: one that lies alone and reads beyond
# doubt, one such in a pile, whose outline matters more, and any other.
_ALONE_PX, _IN_PILE_PX, _DOUBTED_PX = 33, 50, 72
# Cards of a known size are shrunk to this width, and looked for this far from anything that stands out.
_QUICK_PX, _QUICK_RIM_PX = 50, 10
_THERE, _FAINT_BACK, _STRONG_BACK, _BACK_PX = 0.99, 0.25, 0.68, 40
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
        backs = [mark for mark in marks if mark.is_back and mark.score > _FAINT_BACK]
        return pair_up([index for key in indices if (index := votes[key])]), backs

    prints = cache(partial(_print_in, pyramid))
    # The scales of the last search, and of the last that left out no print.
    last = everywhere = _search_overview(sightings, pyramid)
    for halvings in range(math.floor(math.log2(last / 1.2)), -1, -1):
        picture, scale = pyramid.level(halvings), 2**halvings
        outlines, backs = found(sightings.marks)
        cards, pixels = [card for card in outlines if card.presence > _THERE], picture.shape[0] * picture.shape[1]
        coarser = 2 if pixels > 8 * _CHEAP_PIXELS else 1
        printed = prints(halvings + coarser, pixels <= _BEARABLE_PIXELS, not cards and pixels <= _BEARABLE_PIXELS)
        well_seen = _well_seen(outlines, backs, last)
        cells = _cells(_without(printed, [card.corners / (scale << coarser) for card in well_seen]), coarser, picture)
        smallest_px = min((_foreshortened(card.axes) for card in cards), default=0) / everywhere
        if smallest_px > _SMALLEST_SEEN_PX and _share_searched(cells) > _PATTERNED:
            seen: set[Outline | Mark] = {*outlines, *backs}
            cells &= _cells_round([card.corners / scale for card in seen if card not in well_seen], cells)
        else:
            everywhere = scale
        if cards and not cells.any():
            break
        for left, top, right, bottom in _windows(cells):
            window = picture[top * STRIDE : bottom * STRIDE, left * STRIDE : right * STRIDE]
            sightings.search(window, scale, (left * STRIDE, top * STRIDE), cells[top:bottom, left:right])
        last = scale
    return found(sightings.marks)


def search_at_width(network: Network, pyramid: Pyramid, card_width_px: float) -> list[Mark]:
    """One pass instead of many, for cards whose size is known to within about a half."""
    sightings = Sightings(network)
    _search_all(sightings, pyramid, max(1.0, card_width_px / _QUICK_PX))
    return list(sightings.marks)


def _search_overview(sightings: Sightings, pyramid: Pyramid) -> float:
    """Also coarser scales, for cards that are too large for it. Returns the overview's scale."""
    height, width = pyramid.level(0).shape[:2]
    overview = math.sqrt(height * width / _OVERVIEW_PIXELS)
    overview = overview if overview > 1.25 else 1
    doublings = math.floor(math.log2(max(height, width) / overview / _LEAST_SIDE_PX))
    _search_all(sightings, pyramid, overview)
    for times in range(2, doublings + 1):
        _search_all(sightings, pyramid, overview * 2**times)
    if doublings > 0 and not 0 < max((mark.width_px for mark in sightings.marks), default=0) < _LARGE_PX * overview:
        _search_all(sightings, pyramid, 2 * overview)
    return overview


def _search_all(sightings: Sightings, pyramid: Pyramid, scale: float) -> None:
    halvings = math.floor(math.log2(scale))
    shrink = 2**halvings / scale
    picture = np.asarray(cv2.resize(pyramid.level(halvings), None, fx=shrink, fy=shrink), np.uint8)
    left, top, right, bottom = _busy_part(picture)
    sightings.search(picture[top:bottom, left:right], scale, (left, top))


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


def _well_seen(outlines: Sequence[Outline], backs: Sequence[Mark], scale: float) -> list[Outline | Mark]:
    """The cards that need no finer look than the one at `scale`."""
    likely = [outline for outline in outlines if outline.presence > 0.5]
    centres = [card.centre.tolist() for card in likely]

    def is_well_seen(card: Outline) -> bool:
        width_px = _foreshortened(card.axes) / scale
        if card.is_settled and _ALONE_PX <= width_px < _IN_PILE_PX:
            at, reach = card.centre.tolist(), 1.9 * card.width_px
            near = compress(likely, (math.dist(at, centre) < reach for centre in centres))
            return all(other is card or overlap(card.corners, other.corners) < 0.02 for other in near)
        return card.presence > _THERE and width_px >= (_IN_PILE_PX if card.is_settled else _DOUBTED_PX)

    strong = [back for back in backs if back.score > _STRONG_BACK and _foreshortened(back.axes) / scale > _BACK_PX]
    return [*filter(is_well_seen, likely), *strong]


def _foreshortened(axes: Matrix) -> float:
    """A card's width in the direction in which a slant has squeezed it most."""
    return abs(cv2.determinant(axes)) / max(longest_stretch(axes), 1e-6)


def _print_in(pyramid: Pyramid, halvings: int, black_too: bool, faint_too: bool) -> Picture:
    """Where a halving shows ink on paper. Grain and shadows darken all colours alike, and ink does not."""
    blue, green, red = cv2.split(_contrast(pyramid.level(halvings)))
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    printed = (most > _INK_ON_PAPER) & (faint_too or most - least > _COLOURFUL)
    if black_too:  # all that shows of a Wild DOS may be its corner
        printed |= least > _BLACK_ON_WHITE
    return printed.view(np.uint8)


def _without(printed: Picture, cards: Sequence[Points]) -> Picture:
    """The print that these cards do not explain."""
    mask = printed.copy()
    for corners in cards:
        outline, rim = corners.round().astype(np.int32), round(_RIM * math.dist(corners[0], corners[1])) + 2
        cv2.fillConvexPoly(mask, outline, 0)
        cv2.polylines(mask, [outline], True, 0, 2 * rim)
    return mask


def _cells(printed: Picture, coarser: int, picture: Picture) -> Cells:
    """For each square of `STRIDE` pixels of a picture: whether it has print. The mask is some halvings coarser."""
    # Ink is a patch, where a speck or a thin line is not.
    mask = cv2.dilate(cv2.erode(printed, np.ones((3, 3), np.uint8)), np.ones((7, 7), np.uint8))
    (rows, columns), step = (-(-side // STRIDE) for side in picture.shape[:2]), STRIDE >> coarser
    whole = np.zeros((rows * step, columns * step), np.uint8)
    whole[: mask.shape[0], : mask.shape[1]] = mask
    return np.asarray(cv2.dilate(whole, np.ones((step, step), np.uint8), anchor=(0, 0))[::step, ::step] > 0)


def _cells_round(cards: Sequence[Points], like: Cells) -> Cells:
    mask = np.zeros(like.shape, np.uint8)
    for corners in cards:
        middle = corners.mean(axis=0)
        cv2.fillConvexPoly(mask, ((middle + 1.3 * (corners - middle)) // STRIDE).astype(np.int32), 1)
    return mask > 0


def _share_searched(cells: Cells) -> float:
    return sum((right - left) * (bottom - top) for left, top, right, bottom in _windows(cells)) / cells.size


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
