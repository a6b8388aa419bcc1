"""A frame, and what every source of frames promises."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.words import Message


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, `time` seconds after its source started. Frames may share one picture, if it is still.

    `lost_s` is how much could not be decoded since the frame before: of a damaged file, or of a stream in time.
    """

    picture: Picture
    time: float
    lost_s: float = 0.0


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
