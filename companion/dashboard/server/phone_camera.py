"""A phone's camera page as a source of frames."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from io import BytesIO

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.vision.sources import Frame, SourceLostError
from companion.words import Message

MOST_BYTES = 3 * 10**6
LONGEST_PX = 1920
MOST_A_SECOND = 30
_SHORTEST_PX = 120
_SILENT_S = 3.0


class PhoneCamera:
    """The server hands it each frame, and it keeps only the newest."""

    live = True
    name = Message("camera-a-phone")

    def __init__(self) -> None:
        self._newest: Frame | None = None
        self._sender, self._heard_at = "", -_SILENT_S
        self._connected_at = 0.0
        self._arrivals: deque[float] = deque(maxlen=MOST_A_SECOND)
        self._arrived = threading.Condition()

    @property
    def is_connected(self) -> bool:
        return time.monotonic() - self._heard_at < _SILENT_S

    @property
    def connected_for_s(self) -> float:
        return time.monotonic() - self._connected_at

    def accepts(self, sender: str) -> bool:
        """One phone at a time, until it falls silent. Two would show the referee two tables by turns."""
        if not self.is_connected:
            self._connected_at = time.monotonic()
        elif sender != self._sender:
            return False
        self._sender, self._heard_at = sender, time.monotonic()
        return True

    def has_room(self) -> bool:
        """Counts a frame against the limit, if it is within it."""
        now = time.monotonic()
        if len(self._arrivals) == MOST_A_SECOND and now - self._arrivals[0] < 1:
            return False
        self._arrivals.append(now)
        return True

    def receive(self, jpeg: bytes) -> None:
        frame = Frame(_decode(jpeg), time.monotonic())
        with self._arrived:
            self._newest = frame
            self._arrived.notify_all()

    def frames(self, every_s: float = 0.0) -> Iterator[Frame]:
        """Each frame is decoded as it arrives, so none is worth leaving out."""
        start, self._newest = time.monotonic(), None
        while True:
            with self._arrived:
                frame = self._arrived.wait_for(lambda: self._newest, _SILENT_S)
                self._newest = None
            if frame is None:
                raise SourceLostError(Message("camera-phone-silent"))
            yield Frame(frame.picture, frame.time - start)


def _decode(jpeg: bytes) -> Picture:
    """Pillow tells the size before it decodes, and refuses a cut-off file, which OpenCV would fill with grey."""
    try:
        with JpegImageFile(BytesIO(jpeg)) as image:
            if max(image.size) > LONGEST_PX or min(image.size) < _SHORTEST_PX:
                raise InputError(Message("sender-wrong-size", least=_SHORTEST_PX, most=LONGEST_PX))
            return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise InputError(Message("sender-broken")) from None
