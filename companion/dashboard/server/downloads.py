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
        self._stills: dict[str, tuple[bytes, bool]] = {}
        self._newest: tuple[Frame | None, dict[tuple[int, ...], bytes]] = (None, {})
        self._lock = threading.Lock()

    def address(self, jpeg: bytes, for_phones: bool = False) -> str:
        """Only somebody who has been shown the address can know it. `for_phones` is never for the camera's."""
        name = hashlib.sha256(jpeg + bytes([for_phones])).hexdigest()[:32]
        with self._lock:
            self._stills.pop(name, None)
            self._stills[name] = (jpeg, for_phones)
            if len(self._stills) > _KEPT:
                del self._stills[next(iter(self._stills))]
        return f"/dos/picture/{name}"

    def still(self, name: str, sees_camera: bool) -> bytes | None:
        jpeg, for_phones = self._stills.get(name, (None, False))
        return jpeg if sees_camera or for_phones else None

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
