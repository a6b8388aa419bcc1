"""Look closely at a card: for fingers on its border, the sliver of another card under it, and which way round it lies.

A card that comes alone whitens the table up to the same distance from its ink on every side: the width of its border.
"""

import cv2
import numpy as np

from companion.sight.motion import Floats
from companion.vision.frames import Pixels
from companion.vision.geometry import CARD_HEIGHT, CENTRE, OUTLINE, Matrix, Points, card_to_picture, project

Shot = tuple[Pixels, Matrix]  # with the map from the table to it

# The pile is looked at square on, in pixels of a hundredth of a card's width, with this much table round it.
_WIDTH, _HEIGHT, _MARGIN = 100, round(100 * CARD_HEIGHT), 40
_SLIP, _OUTLINE_ERROR = 6, 4  # how far the camera may have moved unnoticed, and a card may lie from its outline
_INSIDE, _OUTSIDE = 10, 18  # a side's profile runs from within the ink to beyond any sliver
_CORNER, _STRETCH = 12, 19  # sides are measured in stretches that average out the noise, and not where they are round
_BORDER = 7  # a change that begins further than this from the ink has nothing to do with the card
_SLIVER = 1.5  # how much wider than the usual border one side may measure by chance
_WHITER = 0.15  # of the paper's brightness: more than shading changes a stretch by
_FEWEST_STRETCHES = 3
_FEWEST_SIDES = 3  # one may lie on other paper; on a pale table, hardly any can be measured
# The large numeral is all that differs between a card's two ends. It lies within this reach, and fits by these scores.
_NUMERAL, _ALIKE, _CLEARLY = 28, 0.7, 0.12

# Three rings inside the edge, of which one is on the border though the outline is a little off.
_CORNERS = np.array([OUTLINE + inset * np.sign(CENTRE - OUTLINE) for inset in (0.01, 0.035, 0.06)])
_RINGS = np.hstack(list(np.linspace(_CORNERS, np.roll(_CORNERS, -1, axis=1), 14)[1:-1]))
# A shadow leaves at least this share of the border's whiteness; a finger hides more than this share of its length.
_SHADED, _FINGER = 0.55, 0.05
_TINTED = 0.8  # even pale skin has less than this of some colour, for its red


def is_let_go(corners: Points, shot: Shot) -> bool:
    """Whether the whole border shows. That holds in any light, and for any colour of skin."""
    picture, to_picture = shot[0].whole, shot[1]
    x, y = project(to_picture @ card_to_picture(corners), _RINGS).round().astype(int).T
    colours = picture[y.clip(0, len(picture) - 1), x.clip(0, picture.shape[1] - 1)] + np.float32(1)
    whitest = colours[np.arange(len(colours)), colours.min(axis=2).argmax(axis=1)]
    shades = whitest / np.median(whitest[whitest.min(axis=1).argsort()[len(whitest) // 2 :]], axis=0)
    is_paper = shades.min(axis=1) > np.maximum(_SHADED, _TINTED * shades[:, 2])
    return bool(is_paper.mean() > 1 - _FINGER)


def lies_alone(corners: Points, before: Shot, now: Shot) -> bool | None:
    """Whether no paper sticks out from under a card that has come since `before`. None if that cannot be told."""
    is_now = _square_on(corners, now)
    was = _in_the_light_of(is_now, _lined_up(_square_on(corners, before, _SLIP), is_now))
    paper = float(np.percentile(is_now[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], 90))
    sides = [_borders(np.rot90(was, turns) / paper, np.rot90(is_now, turns) / paper) for turns in range(4)]
    widths = [np.percentile(side, 85) for side in sides if len(side) >= _FEWEST_STRETCHES]
    if len(widths) < _FEWEST_SIDES:
        return None
    return bool(max(widths) - np.percentile(np.concatenate(sides), 40) <= _SLIVER)


def same_way_round(corners: Points, before: Shot, seen: Points, now: Shot) -> Points | None:
    """`seen`, beginning at the same corner of the card as `corners` did. None for a numeral that does not tell."""

    def numeral(corners: Points, shot: Shot, reach: int) -> Floats:
        white = np.asarray(cv2.GaussianBlur(_square_on(corners, shot), (0, 0), 1.5), np.float32)
        x, y = _MARGIN + _WIDTH // 2, _MARGIN + _HEIGHT // 2
        return white[y - reach : y + reach, x - reach : x + reach]

    was, ways = numeral(corners, before, _NUMERAL + _SLIP), [seen, np.roll(seen, 2, axis=0)]
    fits = [cv2.matchTemplate(was, numeral(way, now, _NUMERAL), cv2.TM_CCOEFF_NORMED).max() for way in ways]
    return ways[int(np.argmax(fits))] if max(fits) > max(_ALIKE, min(fits) + _CLEARLY) else None


def _square_on(corners: Points, shot: Shot, more: int = 0) -> Floats:
    """How white each point is: the least of its colours."""
    margin = _MARGIN + more
    to_picture = shot[1] @ card_to_picture(corners) @ np.array([[1, 0, -margin], [0, 1, -margin], [0, 0, _WIDTH]])
    size, flags = (_WIDTH + 2 * margin, _HEIGHT + 2 * margin), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpPerspective(shot[0].whole, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    blue, green, red = cv2.split(square)
    return np.asarray(cv2.min(cv2.min(blue, green), red), np.float32)


def _beyond(distance: int) -> Floats:
    """A mask of the table that lies so far outside the card."""
    card = np.zeros((_HEIGHT + 2 * distance, _WIDTH + 2 * distance), np.float32)
    return np.pad(card, _MARGIN - distance, constant_values=1)


def _lined_up(wider: Floats, now: Floats) -> Floats:
    """The part of an older picture that fits best round the card."""
    misfit = cv2.matchTemplate(_detail(wider), _detail(now), cv2.TM_SQDIFF, mask=_beyond(_OUTLINE_ERROR))
    # On a plain cloth every shift fits, and none is likeliest.
    away = np.hypot(*np.mgrid[-_SLIP : _SLIP + 1, -_SLIP : _SLIP + 1])
    y, x = np.unravel_index((misfit * (1 + 0.03 * away)).argmin(), misfit.shape)
    return wider[y : y + now.shape[0], x : x + now.shape[1]]


def _detail(white: Floats) -> Floats:
    levels = cv2.GaussianBlur(np.log(white + 20), (0, 0), 1.2)
    return np.asarray(levels - cv2.blur(levels, (9, 9)), np.float32)


def _in_the_light_of(now: Floats, old: Floats) -> Floats:
    lit, was_lit = (cv2.blur((white + 4) * _beyond(_OUTSIDE), (2 * _MARGIN + 1,) * 2) for white in (now, old))
    return np.asarray(old * (lit + 1e-3) / (was_lit + 1e-3), np.float32)


def _borders(was: Floats, now: Floats) -> list[float]:
    """Along the top side: from the edge of the ink to where the new paper ends, for each stretch that shows some."""
    strip = np.s_[_MARGIN + _INSIDE : _MARGIN - _OUTSIDE : -1, _MARGIN + _CORNER : -_MARGIN - _CORNER]
    old, new = (np.asarray(cv2.blur(white[strip].copy(), (_STRETCH, 1)), np.float32) for white in (was, now))
    # The centre's circle may touch the border, so the ink is found at the two ends.
    ends = _STRETCH // 2, new.shape[1] - 1 - _STRETCH // 2
    inks, borders = [_ink_edge(new[:, end]) for end in ends], []
    for column in range(ends[0], ends[1] + 1, _STRETCH // 2):
        ink = float(np.interp(column, ends, inks))
        start = int(ink) + 2
        whiter = (new - old)[start:, column]
        least = max(_WHITER, whiter.max() / 2)
        if (whiter[:_BORDER] > least).any():
            last = min(np.flatnonzero(whiter > least)[-1], len(whiter) - 2)
            fraction = np.clip((whiter[last] - least) / max(whiter[last] - whiter[last + 1], 1e-3), 0, 1)
            borders.append(float(start + last + fraction - ink))
    return borders


def _ink_edge(white: Floats) -> float:
    """Where a profile rises most steeply from ink to paper."""
    rise = np.diff(white[: _INSIDE + 3]).clip(0)
    near = int(rise[1:-1].argmax()) + np.arange(3)
    return float(np.average(near, weights=rise[near] + 1e-6)) + 0.5
