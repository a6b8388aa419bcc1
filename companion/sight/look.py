"""What lay where at one time: a small value with no pixels, which depends on the frames alone.

Places are in card widths on the table as from overhead, with x to the right and y down as the camera first saw them.
A card that lies still keeps its place when the camera moves. Angles are in degrees, clockwise from the x axis.
"""

import math
from enum import StrEnum
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from companion.game.cards import Card
from companion.vision.geometry import CENTRE, OUTLINE, Points, project

Spot = tuple[float, float]
Shape = Annotated[tuple[Spot, ...], Meta(min_length=1)]  # a polygon


class Spotted(Struct, frozen=True, array_like=True):
    """One card as it was last read. `card` is None for a back.

    `angle` is 0 for an upright card, and `size` is 1 for one on the table and more for one that is held up.
    `indices` counts those of its two that were read.
    It keeps its `id`, and the time `since` it was first read so, while it is read with this face in this very pose,
    even if it was hidden in between. It is `moving` if most of it was changing when it was read.
    `over` holds the ids of the cards that it was seen to lie on. Once a card on or beside another has been read whole
    with no arm near, `alone` says whether its border is even all round or a hidden card sticks out, if that shows.
    """

    card: Card | None
    x: float
    y: float
    angle: int = 0
    confidence: float = 1.0
    indices: int = 2
    size: float = 1.0
    id: int = 0
    since: float = 0.0
    moving: bool = False
    over: tuple[int, ...] = ()
    alone: bool | None = None

    @property
    def at(self) -> Spot:
        return self.x, self.y

    @property
    def corners(self) -> Points:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return np.asarray((OUTLINE - CENTRE) * self.size @ np.array([[cos, sin], [-sin, cos]]) + self.at)


class Arm(Struct, frozen=True, array_like=True):
    """Something that reaches over the table, with whatever it holds.

    `hand` is its far end. `side` is the direction from the middle of the view to the shoulder, or None if only a
    hand shows. Two arms that touch have a hand and a side each, and the same `outline`.
    """

    hand: Spot
    side: int | None
    outline: Shape
    moving: bool = True


class Fault(StrEnum):
    """Why the picture cannot be read, or not well."""

    DARK = "dark"
    BLURRED = "blurred"
    SMALL = "small"  # the cards are
    GLARE = "glare"
    SLANTED = "slanted"
    GREY = "grey"
    ADRIFT = "adrift"  # the view has jumped and the table has not been found again yet: nothing is placed
    HURRIED = "hurried"  # a time-lapse


class Seen(StrEnum):
    """How far a look can be trusted at one spot."""

    PLAINLY = "plainly"  # what is not among the look's cards is not there
    COVERED = "covered"  # by an arm; a card may still have been read between the fingers
    UNREAD = "unread"  # it has changed since it was read, so its cards are those of before
    OUT_OF_VIEW = "outside"


class View(Struct, frozen=True, array_like=True):
    """Where the table lies in the picture. `to_picture` is a 3x3 map to pixels, row by row.

    Places can be compared between looks whose views have the same `number`. It changes only if the view has jumped
    and the table could not be found again.
    """

    width: int = 1280
    height: int = 720
    to_picture: Annotated[tuple[float, ...], Meta(min_length=9, max_length=9)] = (80, 0, 640, 0, 80, 360, 0, 0, 1)
    number: int = 0

    def in_picture(self, points: Points) -> Points:
        return project(np.reshape(self.to_picture, (3, 3)), points)

    def shows(self, spot: Spot) -> bool:
        (x, y), (a, b, c, d, e, f, g, h, i) = spot, self.to_picture
        depth = g * x + h * y + i
        return 0 <= a * x + b * y + c <= self.width * depth and 0 <= d * x + e * y + f <= self.height * depth


class Look(Struct, frozen=True, array_like=True):
    """`cards` and `backs` are the latest reading of each part of the table, whether made now or carried over.

    A card that a reading misses is left out at once, even if an arm is the cause: ask `seen` before missing it.
    `read` holds the ids that were read in this look, and `unread` the parts that have changed since their reading.

    `gap_s` is how long the table went unseen before this look. It is 0 between ordinary looks, even on a slow
    computer. `cut` is true if much may have changed unseen: after a gap, after a jump of the view, or where frames
    were lost though the clock ran on.
    """

    time: float
    cards: tuple[Spotted, ...] = ()
    backs: tuple[Spotted, ...] = ()
    arms: tuple[Arm, ...] = ()
    read: tuple[int, ...] = ()
    unread: tuple[Shape, ...] = ()
    view: View = View()
    fault: Fault | None = None
    gap_s: float = 0.0
    cut: bool = False
    damaged: bool = False  # the gap is a part of a file that could not be decoded

    def seen(self, spot: Spot) -> Seen:
        """
        >>> look = Look(0.0, arms=(Arm((0, 0), 90, ((-1, -1), (1, -1), (1, 5), (-1, 5))),))
        >>> [look.seen(spot).value for spot in ((0, 2), (3, 0), (30, 0))]
        ['covered', 'plainly', 'outside']
        """
        if not self.view.shows(spot):
            return Seen.OUT_OF_VIEW
        if any(is_inside(arm.outline, spot) for arm in self.arms):
            return Seen.COVERED
        if any(is_inside(shape, spot) for shape in self.unread):
            return Seen.UNREAD
        return Seen.PLAINLY


def is_inside(shape: Shape, spot: Spot) -> bool:
    (x, y), (last_x, last_y), inside = spot, shape[-1], False
    for next_x, next_y in shape:
        if (next_y > y) != (last_y > y) and x < last_x + (y - last_y) * (next_x - last_x) / (next_y - last_y):
            inside = not inside
        last_x, last_y = next_x, next_y
    return inside


def shape_of(points: Points, digits: int = 1) -> Shape:
    """Values are rounded as they are made, so that a recording is small and replays exactly."""
    return tuple((round(x, digits), round(y, digits)) for x, y in points.tolist())
