"""The pictures and files that pages offer to browsers. They are held in memory, and only for a while."""

import hashlib
import threading
from collections.abc import Callable

from companion.vision.pictures import as_jpeg
from companion.vision.sources import Frame

_KEPT = 64


class Downloads(dict[str, Callable[[], bytes]]):
    """The files that one device has been offered: for each name, what makes it."""


class Pictures:
    def __init__(self) -> None:
        self._stills: dict[str, bytes] = {}
        self._newest: tuple[Frame | None, dict[tuple[int, ...], bytes]] = (None, {})
        self._lock = threading.Lock()

    def address(self, jpeg: bytes) -> str:
        """Only somebody who has been shown the address can know it."""
        name = hashlib.sha256(jpeg).hexdigest()[:32]
        with self._lock:
            self._stills.pop(name, None)
            self._stills[name] = jpeg
            if len(self._stills) > _KEPT:
                del self._stills[next(iter(self._stills))]
        return f"/dos/picture/{name}"

    def still(self, name: str) -> bytes | None:
        return self._stills.get(name)

    def live(self, frame: Frame, box: tuple[int, ...] = ()) -> bytes:
        """The part within `box`: left, top, right, bottom. It is encoded once for all the screens that show it."""
        newest = self._newest
        if newest[0] is not frame:
            newest = self._newest = (frame, {})
        if box not in newest[1]:
            part = frame.picture[box[1] : box[3], box[0] : box[2]] if len(box) == 4 else frame.picture
            # A phone that has just been turned may have no such part.
            newest[1][box] = as_jpeg(part if part.size else frame.picture, 960)
        return newest[1][box]
