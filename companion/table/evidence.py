"""Look closely at a place before and after a visit, for cards that show too little to be read."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from companion.table.lying import LyingCard, indices_of
from companion.table.steady import Look
from companion.vision.geometry import CARD_HEIGHT, CENTRE, Points, card_to_picture, project, within

# Outlines are measured to within a few hundredths of a card's width.
_SLACK_WIDTHS = 0.045
_STEP, _FINE_STEP = 0.035, 0.012


def _band(inner: float, outer: float, step: float) -> Points:
    """Points that lie between two distances outside a card's edge, in card widths."""
    points = np.mgrid[-outer : 1 + outer : step, -outer : CARD_HEIGHT + outer : step].reshape(2, -1).T
    outside_by = (np.abs(points - CENTRE) - CENTRE).max(axis=1)
    return np.asarray(points[outside_by > inner])


_FACE, _RING, _EDGE = _band(-1, -0.015, _STEP), _band(_SLACK_WIDTHS + 0.01, 0.24, _STEP), _band(-0.06, 0.1, _FINE_STEP)
# Fewer points than the first tell nothing; fewer than the second are a sliver, which a nudge would explain.
_FEWEST_POINTS, _SLIVER_POINTS = 16, 130
# As a share of the paper's brightness: more than shading changes a point by.
_DIFFERENT = 0.3


class Presence(Enum):
    """What is known of a card that belongs to a pile."""

    SEEN = auto()
    UNREAD = auto()  # its place looks as it did
    BURIED = auto()  # other cards hide its place
    COVERED = auto()  # an arm may hide it
    DOUBTFUL = auto()  # the edge of it that should show does not
    ABSENT = auto()


def presence(
    card: LyingCard, lower: Sequence[LyingCard], above: Sequence[Points], look: Look, covered: bool
) -> Presence:
    """`lower` are the cards that it lay on, and `above` the outlines that lie or lay over it."""
    if card.in_view:
        return Presence.SEEN
    showing = [index for other in lower if other.in_view and other.card != card.card for index in _shown(other)]
    if card.found_absent >= 2 or (showing and within(card.corners, np.array(showing), 0.1).any()):
        return Presence.ABSENT
    to_table = card_to_picture(card.corners)
    face = _clear_of(project(to_table, _FACE), above, look)
    if len(face) < _FEWEST_POINTS:
        return Presence.BURIED
    if card.look:
        ring = _clear_of(project(to_table, _RING), above, look)
        before, now, paper = _in_one_light(card.look, look, face, ring, card.corners)
        # On a white cloth, a white border that has gone looks the same as one that has stayed.
        cloth = np.median(_sample(card.look, ring), axis=0) if len(ring) else np.zeros(3)
        telling = np.abs(before - cloth).max(axis=1) > _DIFFERENT * paper
        if telling.sum() < _FEWEST_POINTS:
            return Presence.BURIED if len(face) < _SLIVER_POINTS else Presence.UNREAD
        if (np.abs(now - before).max(axis=1) < _DIFFERENT * paper)[telling].mean() > 0.62:
            return Presence.UNREAD
    if covered:
        return Presence.COVERED
    return Presence.DOUBTFUL if len(face) < _SLIVER_POINTS else Presence.ABSENT


def hides_another(card: LyingCard, lower: Sequence[LyingCard], before: Look, now: Look) -> bool:
    """Whether more paper has appeared round a card than its own outline explains."""
    ring = _clear_of(project(card_to_picture(card.corners), _RING), [], now)
    was, is_now, paper = _in_one_light(before, now, ring, ring, lower[0].corners)
    # Only what has grown brighter counts, since a shadow is no card.
    import os
    if os.environ.get("DBG"): print(f"{now.time:6.2f} hides? {card.card} {((is_now - was).max(axis=1) > 0.25 * paper).sum()}")
    return bool(((is_now - was).max(axis=1) > 0.25 * paper).sum() > 18)


def paper_changes(corners: Points, before: Look, now: Look) -> tuple[float, float]:
    """How much paper has come outside a card's old outline, and gone inside it, in square card widths.

    A nudge makes them equal.
    """
    to_table = card_to_picture(corners)
    edge, ring = (_clear_of(project(to_table, points), [], now) for points in (_EDGE, _RING))
    was, is_now, paper = _in_one_light(before, now, edge, ring, corners)
    outside = ~within(corners, edge)
    whiter = (is_now.min(axis=1) - was.min(axis=1)) / paper
    come, gone = (whiter > _DIFFERENT) & outside, whiter < -_DIFFERENT
    return float(come.sum()) * _FINE_STEP**2, float((gone & ~outside).sum()) * _FINE_STEP**2


def _shown(card: LyingCard) -> Sequence[Points]:
    """The indices that are in view, if it is known which."""
    return indices_of(card.seen) if card.open or len(card.seen.keypoints) == 1 else []


def _clear_of(points: Points, outlines: Sequence[Points], look: Look) -> Points:
    in_picture = look.in_picture(points)
    clear = ((in_picture >= 0) & (in_picture < np.array(look.picture.shape[1::-1]) - 1)).all(axis=1)
    for corners in outlines:
        clear &= ~within(corners, points, -_SLACK_WIDTHS)
    return np.asarray(points[clear])


def _in_one_light(before: Look, now: Look, points: Points, cloth: Points, card: Points) -> tuple[Points, Points, float]:
    """The points then and now, allowing for how the `cloth` has been relit; and how bright that card's paper was."""
    gain = np.ones(3)
    if len(cloth) > 30:
        gain = np.median((_sample(before, cloth[::3]) + 6) / (_sample(now, cloth[::3]) + 6), axis=0)
    paper = float(np.percentile(_sample(before, project(card_to_picture(card), _FACE[::7])), 92))
    return _sample(before, points), _sample(now, points) * gain, max(paper, 30)


def _sample(look: Look, points: Points) -> Points:
    x, y = np.round(look.in_picture(points)).astype(int).T
    height, width = look.picture.shape[:2]
    return np.asarray(look.picture[y.clip(0, height - 1), x.clip(0, width - 1)], np.float64)
