"""Adapt the reader to one deck under one lamp, by refitting its last layer on a few corrected layouts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.game.cards import PRINTED_NUMBERS, WILD_DOS, Card, Colour
from companion.vision.crops import CENTRE_SPAN, CROP_PX, INDEX_SPAN, INKS, RANKS, Picture, Pyramid
from companion.vision.geometry import fit_card, overlap
from companion.vision.reader import Adjustment, Reader
from companion.vision.reading import SeenCard
from companion.vision.recogniser import Recogniser

# The ranks most often misread come first. Every layout holds each rank and colour, so that what is learnt
# from two of them can be tested on the third.
_RANK_ORDER = (6, 9, 10, None, *(number for number in PRINTED_NUMBERS if number not in (6, 9, 10)))
LAYOUTS = tuple(
    (WILD_DOS, *(Card(list(Colour)[(place + turn) % 4], number) for place, number in enumerate(_RANK_ORDER)))
    for turn in range(3)
)

_VIEWS_A_CROP, _VIEWS_REHEARSED = 10, 3
_STEPS, _STEP_SIZE, _PULL_TO_STOCK = 250, 0.03, 0.002


@dataclass(frozen=True, eq=False)
class Layout:
    """A picture and its cards, of so many `asked` for. Those whose face was never settled have none."""

    picture: Picture
    cards: tuple[SeenCard, ...]
    asked: int = 0

    @property
    def settled(self) -> int:
        return sum(seen.card is not None for seen in self.cards)


@dataclass(frozen=True, eq=False)
class Examples:
    """Crops of cards, and for each the positions of its rank in `RANKS` and its ink in `INKS`."""

    crops: NDArray[np.uint8]
    classes: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Adaptation:
    """Of so many `cards`, how many were read rightly and surely, each by a reader not fitted to its layout.

    Those `left_out` were not found or not settled: they taught nothing, and never count as right.
    """

    cards: int
    left_out: int
    right_before: int
    right_after: int
    examples: Examples
    adjustment: Adjustment

    @property
    def helps(self) -> bool:
        return self.right_after > self.right_before


def teach(recogniser: Recogniser, layouts: Sequence[Layout], rehearsed: Layout) -> Adaptation:
    """Learn from two or more layouts, without unlearning the cards `rehearsed`. The recogniser is left as it is."""
    cuts = [*(_cut(layout, _VIEWS_A_CROP) for layout in layouts), _cut(rehearsed, _VIEWS_REHEARSED)]
    after = 0
    for held_out, layout in enumerate(layouts):
        adjustment = fit(recogniser.reader, _join([cut for n, cut in enumerate(cuts) if n != held_out]))
        after += _count_right(recogniser.adjusted(adjustment), layout)
    return Adaptation(
        cards=sum(max(layout.asked, layout.settled) for layout in layouts),
        left_out=sum(max(layout.asked - layout.settled, 0) for layout in layouts),
        right_before=sum(_count_right(recogniser, layout) for layout in layouts),
        right_after=after,
        examples=_join(cuts),
        adjustment=fit(recogniser.reader, _join(cuts)),
    )


def fit(reader: Reader, examples: Examples) -> Adjustment:
    """The smallest change to the last layer that makes it name these examples: logistic regression, by Adam."""
    logits, features = reader.look(examples.crops)
    scale = np.sqrt(np.mean(features**2)) + 1e-6
    features = features / scale
    weights = np.zeros((features.shape[1], logits.shape[1]), np.float32)
    mean, square, rows = np.zeros_like(weights), np.zeros_like(weights), np.arange(len(logits))
    heads = slice(0, len(RANKS)), slice(len(RANKS), len(RANKS) + len(INKS))
    for step in range(_STEPS):
        errors, adjusted = np.zeros_like(logits), logits + features @ weights
        for head, truth in zip(heads, examples.classes.T, strict=True):
            odds = np.exp(adjusted[:, head] - adjusted[:, head].max(axis=1, keepdims=True))
            errors[:, head] = odds / odds.sum(axis=1, keepdims=True)
            errors[rows, head.start + truth] -= 1
        slope = features.T @ errors / len(logits) + _PULL_TO_STOCK * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights -= _STEP_SIZE * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-6)
    return np.asarray(weights / scale, np.float32)


def _cut(layout: Layout, views: int) -> Examples:
    """Each index and open centre several times over, a little off, as the detector will cut them."""
    pyramid, random = Pyramid(layout.picture), np.random.default_rng(0)
    crops, classes = [], []
    for seen in layout.cards:
        if seen.card is None:
            continue
        is_open = all(overlap(seen.corners, other.corners) < 0.1 for other in layout.cards if other is not seen)
        for keypoints in seen.keypoints:
            axes = fit_card(keypoints[1:])[:2, :2]
            parts = [(keypoints[0], INDEX_SPAN), (keypoints[1], CENTRE_SPAN)][: 1 + is_open]
            for middle, span in parts * views:
                skewed = axes @ (np.eye(2) + random.normal(0, 0.06, (2, 2)))
                crop = pyramid.crop(middle + axes @ random.normal(0, 0.035 * span, 2), skewed, span)
                crops.append(np.clip(crop * random.normal(1, 0.03, 3), 0, 255))
                classes.append((RANKS.index(seen.card.rank), INKS.index(seen.card.colour or "black")))
    return Examples(
        np.array(crops, np.uint8).reshape(-1, CROP_PX, CROP_PX, 3), np.array(classes, np.int64).reshape(-1, 2)
    )


def _join(parts: Sequence[Examples]) -> Examples:
    return Examples(np.concatenate([part.crops for part in parts]), np.concatenate([part.classes for part in parts]))


def _count_right(recogniser: Recogniser, layout: Layout) -> int:
    read = [seen for seen in recogniser.read(layout.picture).cards if seen.sure]
    return sum(
        any(seen.card == truth.card and overlap(seen.corners, truth.corners) > 0.7 for seen in read)
        for truth in layout.cards
        if truth.card
    )
