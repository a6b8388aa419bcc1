"""Tell which of two overlapping cards lies on top."""

from collections.abc import Sequence

import numpy as np

from companion.game.cards import Card
from companion.vision.crops import Picture
from companion.vision.geometry import (
    CARD_HEIGHT,
    CENTRE,
    Points,
    card_to_picture,
    depth_inside,
    on_card,
    overlap,
    project,
    within,
)
from companion.vision.reading import SeenCard

_GRID = np.array([(x, y) for x in np.linspace(0.02, 0.98, 33) for y in np.linspace(0.02, CARD_HEIGHT - 0.02, 51)])
_INKS_BGR = {"red": (0.2, 0.2, 0.85), "green": (0.3, 0.6, 0.15), "blue": (0.7, 0.4, 0.1), "yellow": (0.2, 0.82, 0.95)}
_BLACK = (0.15, 0.15, 0.15)


def find_covers(picture: Picture, cards: Sequence[SeenCard]) -> frozenset[tuple[int, int]]:
    """(upper, lower) for each overlap whose order shows."""
    covers = set()
    touching = [pair for pair in _neighbours(cards) if overlap(*(cards[n].corners for n in pair)) > 0.05]
    for first, second in touching:
        # An index that can be seen within another card's outline must lie on top of it.
        lead = float(_shows_within(cards[first], cards[second])) - _shows_within(cards[second], cards[first])
        if not lead:
            others = {n for pair in touching if first in pair for n in pair} - {first, second}
            lead = _better_likeness(picture, cards[first], cards[second], [cards[n] for n in others])
        if abs(lead) > 0.25:
            covers.add((first, second) if lead > 0 else (second, first))
    return frozenset(covers)


def _neighbours(cards: Sequence[SeenCard]) -> list[list[int]]:
    """The pairs whose upright boxes meet: a quick way to rule out most others."""
    corners = np.reshape([card.corners for card in cards], (-1, 4, 2))
    starts_before_end = (corners.min(axis=1)[:, None] < corners.max(axis=1)).all(axis=2)
    return list(np.argwhere(np.triu(starts_before_end & starts_before_end.T, 1)).tolist())


def _shows_within(card: SeenCard, other: SeenCard) -> bool:
    margin = 0.06 * np.linalg.norm(other.corners[1] - other.corners[0])
    return any(depth_inside(other.corners, keypoints[0]) > margin for keypoints in card.keypoints)


def _better_likeness(picture: Picture, first: SeenCard, second: SeenCard, others: Sequence[SeenCard]) -> float:
    """From -1 to 1: how much more the overlap looks like the first card than like the second."""
    points = project(card_to_picture(first.corners), _GRID)
    x, y = np.round(points).astype(int).T
    in_picture = (x >= 0) & (x < picture.shape[1]) & (y >= 0) & (y < picture.shape[0])
    shared = in_picture & within(second.corners, points, 0.02)
    for other in others:
        shared &= ~within(other.corners, points, -0.03)
    if shared.sum() < 30:
        return 0.0
    paper = np.percentile(picture[y[in_picture], x[in_picture]], 92, axis=0)
    seen = picture[y[shared], x[shared]] / np.maximum(paper, 1)
    printed = [_printed(card.card, on_card(card.corners, points[shared])) for card in (first, second)]
    contrast = np.linalg.norm(printed[0] - printed[1], axis=1)
    telling = contrast > 0.3
    if telling.sum() < 20:
        return 0.0
    misses = [np.linalg.norm(seen - colours, axis=1)[telling] for colours in printed]
    return float(np.mean((misses[1] - misses[0]) / contrast[telling]))


def _printed(card: Card | None, points: Points) -> Points:
    """The colours of a DOS card at some points of it, its numerals aside; NaN where they cannot be said."""
    colours = np.ones((len(points), 3))
    in_field = (np.abs(points - CENTRE) < CENTRE - 0.068).all(axis=1)
    in_circle = np.linalg.norm(points - CENTRE, axis=1) < 0.46
    colours[in_field & ~in_circle] = np.nan if card is None else _INKS_BGR[card.colour] if card.colour else _BLACK
    if card is None or card.is_wild_dos:
        colours[in_circle] = np.nan
    return colours
