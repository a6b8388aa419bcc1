"""A frame, and what every source of frames promises."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

import cv2
from numpy.typing import NDArray

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.words import Message

Size = tuple[int, int]  # width and height

_SMALL_PX = 320


@dataclass(frozen=True, eq=False)
class Pixels:
    """A picture that is drawn only as large as it is needed: most frames of a video are only glanced at."""

    size: Size
    draw: Callable[[Size], Picture]

    @staticmethod
    def of(picture: "Picture | Pixels") -> "Pixels":
        if isinstance(picture, Pixels):
            return picture
        return Pixels((picture.shape[1], picture.shape[0]), partial(resized, picture))

    @cached_property
    def whole(self) -> Picture:
        return self.draw(self.size)

    @cached_property
    def small(self) -> Picture:
        """Its sides are even, so that it can be halved."""
        width, height = (2 * max(16, round(side * _SMALL_PX / 2 / max(self.size))) for side in self.size)
        return self.draw((width, height))


def resized(picture: NDArray[Any], size: Size) -> NDArray[Any]:
    if picture.shape[1::-1] == size:
        return picture
    # Halving is several times faster than averaging by any other factor.
    for times in (2, 1) if picture.shape[1] > size[0] else (1,):
        picture = cv2.resize(picture, (times * size[0], times * size[1]))
    return picture


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, `time` seconds after its source started. Frames may share one picture, if it is still.

    `lost_s` is how much could not be decoded since the frame before: of a damaged file, or of a stream in time.
    """

    pixels: Picture | Pixels
    time: float
    lost_s: float = 0.0

    @property
    def picture(self) -> Picture:
        return self.pixels.whole if isinstance(self.pixels, Pixels) else self.pixels


class SourceLostError(InputError):
    """A live source gave no picture. The message says what to do; trying again may work."""


class CutOffError(InputError):
    """A video file ended before its stated length. Every frame that it has was given first."""


class Source(Protocol):
    """A `live` source runs by the wall clock and is reconnected when lost; any other simply ends."""

    @property
    def name(self) -> str | Message: ...

    @property
    def live(self) -> bool: ...

    def frames(self, every_s: float = 0.0) -> Iterator[Frame]:
        """Open the source and yield its frames. Closing the iterator releases it.

        One frame in `every_s` is all that is wanted, so the source may spare itself the work of the others.
        """


class Pace:
    """Picks the first frame of each `every_s`, counted from zero, from frames that come at any rate.

    So picking from what a pace twice as fast has picked gives the same frames as picking from all.
    """

    def __init__(self, every_s: float) -> None:
        self._every_s = every_s
        self._due = -math.inf

    def wants(self, seconds: float) -> bool:
        seconds += 0.001  # files round their times to the millisecond
        if seconds < self._due:
            return False
        if self._every_s:
            self._due = (seconds // self._every_s + 1) * self._every_s
        return True
