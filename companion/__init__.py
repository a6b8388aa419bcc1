"""DOS Companion: reads real DOS cards, rules on plays, advises and scores.

The public surface is the `dos-companion` command and the names in `__all__` here, in `companion.game` and in
`companion.vision`. Every other module and name is internal and may change.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.coach.hint import Hint, hint
    from companion.live.events import (
        DrawEvent,
        Event,
        NoticeEvent,
        PlaceEvent,
        PlayEvent,
        RoundEvent,
        RowEvent,
        ScoreEvent,
        ShownHand,
        TableState,
    )
    from companion.live.watching import watch

__all__ = [
    "DrawEvent", "Event", "Hint", "NoticeEvent", "PlaceEvent", "PlayEvent", "RoundEvent", "RowEvent", "ScoreEvent",
    "ShownHand", "TableState", "hint", "watch",
]  # fmt: skip
__version__ = "0.2.0"

# OpenCV and FFmpeg would print a line for every damaged packet and failed connection. These are read as OpenCV loads.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

# Where each public name lives, if it is no event. It is imported when first used, so that importing stays quick.
_MODULES = {"hint": "companion.coach.hint", "watch": "companion.live.watching"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(_MODULES.get(name.lower(), "companion.live.events")), name)
