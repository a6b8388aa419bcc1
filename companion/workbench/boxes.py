"""Ordinary YOLO labels: boxes round whole cards or round their corner indices, whose classes are card names."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.errors import InputError
from companion.game.cards import Card
from companion.vision import SeenCard
from companion.vision.geometry import CARD_HEIGHT, Points, card_to_picture, project, width_of
from companion.vision.labels import label_file, read_rows
from companion.vision.own_detector import card_named
from companion.words import Message

# In card widths: the most that a box round an index measures, and how far its middle lies from where one is expected.
_CORNER_BOX, _FROM_INDEX = 0.7, 0.3
_INDICES = np.array([(0.2, 0.22), (0.8, CARD_HEIGHT - 0.22)])
_LEAST_SHARED = 0.3


@dataclass(frozen=True, eq=False)
class Box:
    """From its top left to its bottom right corner, in pixels."""

    card: Card | None
    low: Points
    high: Points


def read_boxes(picture_path: Path, names: Mapping[int, str], width: int, height: int) -> list[Box]:
    """A polygon or a turned box counts as the box around it. Backs are left out."""
    boxes = []
    for class_id, *numbers in read_rows(picture_path):
        try:
            name = names[int(class_id)]
            points = np.array(numbers[:4] if len(numbers) == 5 else numbers, float).reshape(-1, 2) * (width, height)
            if len(points) < 3:
                middle, span = points
                points = np.array([middle - span / 2, middle + span / 2])
        except (ValueError, KeyError):
            raise InputError(Message("data-bad-box", path=str(label_file(picture_path)))) from None
        if name.lower() != "back":
            boxes.append(Box(card_named(name), points.min(axis=0), points.max(axis=0)))
    return boxes


def card_at_corner(box: Box, cards: Sequence[SeenCard]) -> SeenCard | None:
    """The card that has its index in this box, if the box is that small."""
    middle, size = (box.low + box.high) / 2, max(box.high - box.low)
    gaps = {
        seen: min(math.dist(middle, index) for index in project(card_to_picture(seen.corners), _INDICES)) / width
        for seen in cards
        if size < _CORNER_BOX * (width := width_of(seen.corners))
    }
    near = [seen for seen in gaps if gaps[seen] < _FROM_INDEX]
    return min(near, key=lambda seen: gaps[seen] - 0.15 * (seen.card == box.card), default=None)


def card_filling(box: Box, cards: Sequence[SeenCard]) -> SeenCard | None:
    """The card that this box lies round. Among overlapping cards, one that has its name comes first."""
    shares = {seen: _shared(box, seen) for seen in cards}
    near = [seen for seen in cards if shares[seen] > _LEAST_SHARED]
    return max(near, key=lambda seen: shares[seen] + 0.3 * (seen.card == box.card), default=None)


def are_round_corners(pictures: Sequence[tuple[Sequence[Box], Sequence[SeenCard]]]) -> bool:
    """A data set does not say which kind its boxes are, but the cards that were found in it show that."""
    corners = sum(card_at_corner(box, cards) is not None for boxes, cards in pictures for box in boxes)
    return corners > sum(card_filling(box, cards) is not None for boxes, cards in pictures for box in boxes)


def count_cards(boxes: Sequence[Box], cards: Sequence[SeenCard], round_corners: bool) -> Counter[Card]:
    """Two corner boxes are one card if they lie on one that was found, or if they are of one face and on none."""
    if not round_corners:
        return Counter(box.card for box in boxes if box.card)
    placed = [(box.card, card_at_corner(box, cards)) for box in boxes if box.card]
    missed = Counter(card for card, seen in placed if seen is None)
    found = Counter(card for card, seen in set(placed) if seen)
    return found + Counter({card: math.ceil(count / 2) for card, count in missed.items()})


def _shared(box: Box, seen: SeenCard) -> float:
    """Intersection over union, with the upright box around the card."""
    low, high = seen.corners.min(axis=0), seen.corners.max(axis=0)
    both = np.prod(np.maximum(np.minimum(high, box.high) - np.maximum(low, box.low), 0))
    return float(both / max(np.prod(high - low) + np.prod(box.high - box.low) - both, 1e-6))
