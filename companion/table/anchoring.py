"""Check the camera's movement against the cards themselves, which optical flow can lose in a dim or shaken picture."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from companion.table.looking import Readings, mapped
from companion.table.lying import LyingCard, indices_of
from companion.table.motion import Motion
from companion.vision.geometry import Points, project

# In card widths: the greatest slip that is looked for, how closely two cards must agree on it, how far apart they
# must lie for no one hand to have moved both, and the least that is worth putting right.
_FURTHEST, _AGREED, _APART, _LEAST = 1.0, 0.06, 1.1, 0.015
# A slip of more than so many card widths is a knock, which may turn the camera by so many radians.
_KNOCKED, _TURNED = 0.25, 0.08


def anchored(
    readings: Readings, believed: Collection[LyingCard], stock: Points | None, motion: Motion, card_px: float
) -> Readings:
    """The readings, moved back onto the known cards if those have all slipped the same way."""
    slips = [
        (min((now - old for now in indices_of(seen) for old in indices_of(card.seen)), key=_length), card.centre)
        for seen in readings.cards
        for card in believed
        if seen.card == card.card and card.look and not card.buried
    ]
    if stock is not None:
        slips += [(back.mean(axis=0) - stock.mean(axis=0), stock.mean(axis=0)) for back in readings.backs]
    slips = [(slip, at) for slip, at in slips if _length(slip) < _FURTHEST * card_px]
    agreeing = max(
        ([other for other in slips if _agree(slip, other, card_px)] for slip in slips),
        key=lambda group: (len(group), -_length(group[0][0])),
        default=[],
    )
    if not agreeing or np.ptp([at for _, at in agreeing], axis=0).max() < _APART * card_px:
        return readings
    shift = np.median([slip for slip, _ in agreeing], axis=0)
    if _length(shift) < _LEAST * card_px:
        return readings
    back = np.array([[1, 0, -shift[0]], [0, 1, -shift[1]], [0, 0, 1]])
    cards = {seen: mapped(seen, back) for seen in readings.cards}
    return replace(
        readings,
        look=motion.correct(readings.look, shift),
        cards=list(cards.values()),
        backs=[project(back, corners) for corners in readings.backs],
        covers=[(cards[upper], cards[lower]) for upper, lower in readings.covers if upper in cards and lower in cards],
    )


def _agree(first: tuple[Points, Points], second: tuple[Points, Points], card_px: float) -> bool:
    """A camera that is knocked also turns, so cards that lie far apart slip a little differently."""
    knocked = min(_length(first[0]), _length(second[0])) > _KNOCKED * card_px
    turned = _TURNED * math.dist(first[1], second[1]) if knocked else 0.0
    return math.dist(first[0], second[0]) < _AGREED * card_px + turned


def _length(step: Points) -> float:
    return math.hypot(*step)
