"""Advice on the camera's view, worked out once for every screen that shows it."""

import threading
import time

from companion.live.night import GameNight
from companion.vision.camera_advice import setup_advice
from companion.vision.crops import Picture
from companion.vision.sources import Source
from companion.words import Words

# Older advice is about another view.
_STALE_S = 20.0


class CameraCheck:
    """Looking a picture over takes a moment, so it is done on a thread, and only while somebody asks."""

    def __init__(self) -> None:
        self._latest: tuple[Source | None, float, list[Words]] = (None, -_STALE_S, [])
        self._looking = threading.Lock()

    def advice(self, night: GameNight, fresh_s: float = 1.5) -> list[Words] | None:
        """Empty when the view is fine, and None until that is known."""
        source, looked_at, advice = self._latest
        age = time.monotonic() - looked_at if source is night.now.camera.source else _STALE_S
        frame = None if night.hands.showing else night.frame
        if frame and age > fresh_s and self._looking.acquire(blocking=False):
            threading.Thread(
                target=self._look, args=(night, night.now.camera.source, frame.picture), daemon=True
            ).start()
        return advice if age < _STALE_S else None

    def _look(self, night: GameNight, source: Source | None, picture: Picture) -> None:
        try:
            advice = setup_advice(picture, night.recogniser)
            self._latest = (source, time.monotonic(), advice)
        finally:
            self._looking.release()
