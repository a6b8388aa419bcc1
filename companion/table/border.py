"""Tell whether anything lies on a card, from its white border. That holds in any light, and for any colour of skin."""

import numpy as np

from companion.table.steady import Look
from companion.vision.geometry import CENTRE, OUTLINE, Points, card_to_picture, project

# In card widths inside the edge. One of them is on the border, though the outline is a little off.
_INSETS = (0.01, 0.035, 0.06)
_ALONG = np.linspace(0.1, 0.9, 12)[:, None]
# A shadow leaves at least this share of the border's whiteness; a finger hides more than this share of its length.
_SHADED, _FINGER = 0.55, 0.05


def _ring(inset: float) -> Points:
    corners = OUTLINE + inset * np.sign(CENTRE - OUTLINE)
    return np.vstack(
        [start + _ALONG * (end - start) for start, end in zip(corners, np.roll(corners, -1, 0), strict=True)]
    )


_RINGS = np.stack([_ring(inset) for inset in _INSETS])


def border_shows(corners: Points, look: Look) -> bool:
    whiteness = look.colours_at(project(card_to_picture(corners), _RINGS)).min(axis=2).max(axis=0)
    return bool((whiteness < _SHADED * np.sort(whiteness)[-len(whiteness) // 4]).mean() < _FINGER)
