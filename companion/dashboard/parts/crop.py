"""One card of a photo, close up."""

import htpy as h

from companion.dashboard.parts.picture import svg
from companion.dashboard.view import View
from companion.vision.geometry import Points
from companion.vision.pictures import Still
from companion.words import Message, say

# The side of the square that is shown, in the card's own extents.
_SIDE = 1.25


def crop(view: View, still: Still | None, corners: Points | None) -> h.Node:
    if still is None or corners is None:
        return None
    low, high = corners.min(axis=0), corners.max(axis=0)
    side = max(high - low) * _SIDE
    left, top = (low + high - side) / 2
    window = f"{left:.0f} {top:.0f} {side:.0f} {side:.0f}"
    return svg["svg"](".crop", viewBox=window, role="img", aria_label=say(Message("count-crop")))[
        h.Element("image")(href=view.picture_address(still.jpeg), width=still.size[0], height=still.size[1]),
        svg["polygon"](points=" ".join(f"{x:.0f},{y:.0f}" for x, y in corners)),
    ]
