"""Choose which parts of a frame to read, and read them. Differences between frames save work but veto nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.table.motion import Mask, Motion
from companion.table.steady import Look
from companion.vision import Reading, Recogniser, SeenCard
from companion.vision.geometry import CARD_HEIGHT, Points, area, project, width_of
from companion.vision.reading import among_dos_cards

# The whole frame is read this often, whatever seems to move.
_WHOLE_EVERY_S = 4.0
# Cards of every size are searched for this often while none is found, which costs several whole readings.
_SEARCH_EVERY_S = 3.0
_FIRST_SEARCH_EVERY_S = 0.7
# In card widths: how far from a pile a card may land on it, and the margin that keeps a card whole in a cut-out.
_AROUND_WIDTHS, _MARGIN_WIDTHS = 0.3, 0.6
# Shares of a real card's area below which one is a print: level with it, and so many card widths nearer.
_PRINTED, _PRINTED_NEARER, _NEARER_WIDTHS = 0.62, 0.78, 1.5

Box = tuple[int, int, int, int]


@dataclass(frozen=True, eq=False)
class Readings:
    """What was read in one look, in the table's coordinates. `boxes` are the parts of the picture that were read."""

    look: Look
    boxes: Sequence[Box] = ()
    cards: Sequence[SeenCard] = ()
    backs: Sequence[Points] = ()
    covers: Sequence[tuple[SeenCard, SeenCard]] = ()
    whole: bool = False

    def includes(self, corners: Points) -> bool:
        """Whether as much of this outline as the camera sees was read."""
        if self.whole or not self.boxes:
            return self.whole
        points = self.look.in_picture(corners).clip(0, self.look.picture.shape[1::-1])
        (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        return any(box[0] <= left and box[1] <= top and right <= box[2] and bottom <= box[3] for box in self.boxes)


@dataclass(frozen=True)
class Attention:
    """Outlines that are `due` to be read, piles that are `watched` for movement, and outlines that go `along`."""

    due: Sequence[Points]
    watched: Sequence[Sequence[Points]]
    along: Sequence[Points]
    has_row: bool


class Looking:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.card_px: float | None = None
        self._finer = 1.0
        self._real: Points | None = None
        self._unread: Mask | None = None
        self._whole_at = self._searched_at = self._found_at = -math.inf

    def read(self, look: Look, motion: Motion, attention: Attention) -> Readings:
        """Beside what has the tracker's attention, whatever was put down is read."""
        unread = motion.moving if self._unread is None else self._unread | motion.moving
        self._unread = unread
        since_search = look.time - self._searched_at
        if self.card_px is None:
            if since_search < (_FIRST_SEARCH_EVERY_S if unread.any() else _SEARCH_EVERY_S):
                return Readings(look)
            return self._read_whole(look, None)
        # Until a row bears the size out, the camera may still be being set up.
        patience_s = _WHOLE_EVERY_S + 0.5 if attention.has_row else _SEARCH_EVERY_S
        if min(since_search, look.time - self._found_at) > patience_s:
            return self._read_whole(look, None)
        if look.time - self._whole_at > _WHOLE_EVERY_S:
            return self._read_whole(look, self.card_px)
        if not attention.due and not unread.any() and not motion.put_down.any():
            return Readings(look)
        wanted = motion.mask_of(attention.due)
        stirred = motion.grow(unread, _AROUND_WIDTHS * self.card_px)
        for outlines in attention.watched:
            if ((pile := motion.mask_of(outlines)) & stirred).any():
                wanted |= pile
        wanted |= motion.grow(motion.put_down, _AROUND_WIDTHS * self.card_px)
        self._unread = None
        boxes = self._boxes(motion, wanted | motion.mask_of(attention.along), look) if wanted.any() else []
        return self._read_boxes(look, boxes, self.card_px)

    def read_all_next(self) -> None:
        self._whole_at = -math.inf

    def measure(self, outlines: Sequence[Points]) -> None:
        """Take the cards' size from these."""
        if outlines:
            self._real = max(outlines, key=area)
            self.card_px = float(np.median([width_of(corners) for corners in outlines]))
            # Seen at a slant, a numeral has fewer pixels from top to bottom.
            flat = np.median([area(corners) / (CARD_HEIGHT * width_of(corners) ** 2) for corners in outlines])
            self._finer = float(np.clip(1.0 / np.sqrt(flat), 1.0, 1.4))

    def _read_whole(self, look: Look, card_px: float | None) -> Readings:
        self._unread, self._whole_at = None, look.time
        height, width = look.picture.shape[:2]
        readings = replace(self._read_boxes(look, [(0, 0, width, height)], card_px), whole=True)
        if card_px is None:
            self._searched_at = look.time
            outlines = [*(card.corners for card in readings.cards if card.sure), *readings.backs]
            self.measure([corners for corners in outlines if not any(_is_print(corners, at) for at in outlines)])
        return readings

    def _read_boxes(self, look: Look, boxes: Sequence[Box], card_px: float | None) -> Readings:
        cards, backs, covers = list[SeenCard](), list[Points](), list[tuple[SeenCard, SeenCard]]()
        to_table = np.linalg.inv(look.to_picture)
        zoom = math.sqrt(abs(np.linalg.det(look.to_picture)))
        for left, top, right, bottom in boxes:
            part = look.picture[top:bottom, left:right]
            reading = self._recogniser.read(part, card_width_px=card_px and card_px * zoom / self._finer)
            reading = _mapped(among_dos_cards(reading), to_table @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]]))
            cards += reading.cards
            backs += reading.backs
            covers += [(reading.cards[upper], reading.cards[lower]) for upper, lower in reading.covers]
        if card_px:
            # What is the wrong size is held up to the camera, or is no card at all.
            cards = [card for card in cards if 0.6 < width_of(card.corners) / card_px < 1.6]
            cards = [card for card in cards if self._real is None or not _is_print(card.corners, self._real)]
        if any(card.sure for card in cards):
            self._found_at = look.time
        return Readings(look, boxes, cards, backs, covers)

    def _boxes(self, motion: Motion, wanted: Mask, look: Look) -> list[Box]:
        assert self.card_px
        grown = motion.grow(wanted, _MARGIN_WIDTHS * self.card_px).view(np.uint8).copy()
        # Filling the boxes until they stay apart keeps a card from being read twice.
        while True:
            outlines, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
            rectangles = [cv2.boundingRect(outline) for outline in outlines]
            if all(len(outline) <= 4 for outline in outlines):
                break
            for x, y, width, height in rectangles:
                grown[y : y + height, x : x + width] = 1
        limits = np.tile(look.picture.shape[1::-1], 2)
        corners = [np.array([x, y, x + width, y + height]) / motion.scale for x, y, width, height in rectangles]
        return [tuple(np.minimum(box.round(), limits).astype(int).tolist()) for box in corners]


def _is_print(corners: Points, real: Points) -> bool:
    """Whether a card is too small beside a real one, as those on the box are. Distance would put it higher up."""
    nearer = (corners[:, 1].mean() - real[:, 1].mean()) / width_of(real)
    return nearer > -1 and area(corners) < (_PRINTED_NEARER if nearer > _NEARER_WIDTHS else _PRINTED) * area(real)


def _mapped(reading: Reading, matrix: Points) -> Reading:
    return replace(
        reading,
        cards=tuple(mapped(card, matrix) for card in reading.cards),
        backs=tuple(project(matrix, back) for back in reading.backs),
    )


def mapped(card: SeenCard, matrix: Points) -> SeenCard:
    keypoints = tuple(project(matrix, points) for points in card.keypoints)
    return replace(card, corners=project(matrix, card.corners), keypoints=keypoints)
