"""Doubt the cards in a photo that may be printed on a box, whatever the lid's design and whether its logo shows.

The detector and the reader see one corner at a time, and a printed corner is as good as a real one. So a third model,
the lid finder, looks at all that is round a card: a lid's colour and lettering, an edge that cuts the card off, a drawn
outline, neighbours of another size.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.crops import Picture, Pyramid
from companion.vision.geometry import Matrix, Points
from companion.vision.networks import Network
from companion.vision.pairing import Outline
from companion.vision.reading import SeenCard

VIEW_PX = 64
# In card widths: the side of the view, and its middle as seen from the card's centre, towards the index that shows.
_SPAN, _MIDDLE = 2.8, np.array([-0.05, -0.2])
# Low enough to be asked about, and high enough to count meanwhile.
_WORTH_ASKING = 0.6
_OVERLAPPING, _NEIGHBOURS_SAY, _SUREST = 1.1, 0.8, 6


def surroundings(pyramid: Pyramid, centre: Points, axes: Matrix) -> Picture:
    """A card upright amid what lies round it, brightened so that its paper is white. Training shares this code."""
    view = pyramid.upright(centre + axes @ _MIDDLE, axes, _SPAN, VIEW_PX, cv2.BORDER_CONSTANT)
    quarter = VIEW_PX // 4
    paper = np.maximum(view[quarter:-quarter, quarter:-quarter].max(axis=0).max(axis=0), 30)
    return np.asarray(cv2.transform(view, np.diag(235 / paper)), np.uint8)


def chances_of_print(finder: Network, pyramid: Pyramid, cards: Sequence[Outline]) -> dict[Outline, float]:
    """For each card, the chance that it is only printed on something."""
    if not cards:
        return {}
    logits = finder.run(np.stack([surroundings(pyramid, card.centre, card.axes) for card in cards]))[:, 0]
    # Cards that overlap are mostly all printed or all real.
    near = np.array([card.distances_to([other.centre for other in cards]) < _OVERLAPPING for card in cards])
    np.fill_diagonal(near, False)
    logits = logits + _NEIGHBOURS_SAY * near @ logits.clip(-_SUREST, _SUREST) / np.maximum(near.sum(axis=1), 1)
    return dict(zip(cards, (1 / (1 + np.exp(-logits))).tolist(), strict=True))


def doubted(seen: SeenCard, chance: float) -> SeenCard:
    """The finder is sometimes sure that a real hand is print, so it only ever raises a question."""
    return replace(seen, confidence=min(seen.confidence, _WORTH_ASKING)) if chance > 0.5 else seen
