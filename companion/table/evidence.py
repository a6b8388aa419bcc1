"""Look closely at a place before and after a visit, for cards that show too little to be read."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from companion.table.lying import LyingCard, indices_of
from companion.table.steady import Look
from companion.vision.geometry import CARD_HEIGHT, CENTRE, Points, card_to_picture, overlap, project, within

# Outlines are measured to within a few hundredths of a card's width.
_SLACK_WIDTHS = 0.045
_STEP, _FINE_STEP = 0.035, 0.012


def _band(inner: float, outer: float, step: float) -> Points:
    """Points that lie between two distances outside a card's edge, in card widths."""
    points = np.mgrid[-outer : 1 + outer : step, -outer : CARD_HEIGHT + outer : step].reshape(2, -1).T
    outside_by = (np.abs(points - CENTRE) - CENTRE).max(axis=1)
    return np.asarray(points[outside_by > inner])


_FACE, _RING, _EDGE = _band(-1, -0.015, _STEP), _band(_SLACK_WIDTHS + 0.01, 0.24, _STEP), _band(-0.06, 0.1, _FINE_STEP)
_INDICES = np.array([(0.2, 0.22), (0.8, CARD_HEIGHT - 0.22)])
# Fewer points than the first tell nothing; fewer than the second are a sliver, which a nudge would explain.
_FEWEST_POINTS, _SLIVER_POINTS = 16, 130
# As a share of the paper's brightness: more than shading changes a point by.
_DIFFERENT = 0.3
_HIDES_BORDER = 0.3  # a card that covers this share of another puts ink on its border


class Presence(Enum):
    """What is known of a card that belongs to a pile."""

    SEEN = auto()
    UNREAD = auto()  # its place looks as it did
    BURIED = auto()  # other cards hide its place
    COVERED = auto()  # an arm may hide it
    DOUBTFUL = auto()  # the edge of it that should show does not
    ABSENT = auto()


def presence(
    card: LyingCard, lower: Sequence[LyingCard], above: Sequence[Points], then: Look | None, look: Look, covered: bool
) -> Presence:
    """`lower` are the cards that it lay on, and `above` the outlines that lie or lay over it. It was seen `then`."""
    if card.in_view:
        return Presence.SEEN
    if card.found_absent >= 2 or any(_shows_through(other, card, above) for other in lower):
        return Presence.ABSENT
    to_table = card_to_picture(card.corners)
    face = _clear_of(project(to_table, _FACE), above, look)
    if len(face) < _FEWEST_POINTS:
        return Presence.BURIED
    if then:
        ring = _clear_of(project(to_table, _RING), above, look)
        before, now, paper = _in_one_light(then, look, face, ring, card.corners)
        # On a white cloth, a white border that has gone looks the same as one that has stayed.
        cloth = np.median(then.colours_at(ring), axis=0) if len(ring) else np.zeros(3)
        telling = np.abs(before - cloth).max(axis=1) > _DIFFERENT * paper
        if telling.sum() < _FEWEST_POINTS:
            return Presence.BURIED if len(face) < _SLIVER_POINTS else Presence.UNREAD
        if (np.abs(now - before).max(axis=1) < _DIFFERENT * paper)[telling].mean() > 0.62:
            return Presence.UNREAD
    if covered:
        return Presence.COVERED
    should_show = len(_clear_of(project(to_table, _INDICES), above, look)) or 2 * len(face) > len(_FACE)
    return Presence.ABSENT if should_show else Presence.DOUBTFUL if then else Presence.BURIED


def paper_changes(old: Points, new: Points, before: Look, now: Look) -> tuple[float, float]:
    """How much paper has come outside a card's `old` outline, and gone outside its `new`, in square card widths.

    A nudge makes them equal.
    """
    to_table = card_to_picture(old)
    edge, ring = (_clear_of(project(to_table, points), [], now) for points in (_EDGE, _RING))
    was, is_now, paper = _in_one_light(before, now, edge, ring, old)
    whiter = (is_now.min(axis=1) - was.min(axis=1)) / paper
    come, gone = (whiter > _DIFFERENT) & ~within(old, edge, 0.01), (whiter < -_DIFFERENT) & ~within(new, edge, 0.01)
    return float(come.sum()) * _FINE_STEP**2, float(gone.sum()) * _FINE_STEP**2


def _shows_through(lower: LyingCard, card: LyingCard, above: Sequence[Points]) -> bool:
    """Whether something of a lower card is in view that this one would hide: an index, or its whole border."""
    if not lower.in_view or lower.card == card.card:
        return False
    # Other cards' white borders can pass for its own.
    bare = lower.clear and all(overlap(lower.corners, corners) < _HIDES_BORDER for corners in above)
    if bare and overlap(lower.corners, card.corners) > _HIDES_BORDER:
        return True
    # A half-covered card keeps the shape that it had when it lay open, so it is not known which index shows.
    known = lower.open or len(lower.seen.keypoints) == 1
    return known and bool(within(card.corners, np.array(indices_of(lower.seen)), 0.1).any())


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
        gain = np.median((before.colours_at(cloth[::3]) + 6) / (now.colours_at(cloth[::3]) + 6), axis=0)
    paper = float(np.percentile(before.colours_at(project(card_to_picture(card), _FACE[::7])), 92))
    return before.colours_at(points), now.colours_at(points) * gain, max(paper, 30)
