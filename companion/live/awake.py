"""Keep the computer and its screen awake while a game is on: nobody touches the keyboard for a whole round."""

import threading
from collections.abc import Callable

from wakepy import keep

_CHECK_S = 2.0


class StayAwake:
    """A system that offers no way to stay awake is left to sleep."""

    def __init__(self, needed: Callable[[], bool]) -> None:
        self._needed = needed
        self._stopping = threading.Event()
        # Windows ties the request to a thread, so one thread both makes and ends it.
        self._thread = threading.Thread(target=self._run, name="awake", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(1.0)

    def _run(self) -> None:
        while not self._stopping.wait(_CHECK_S):
            if self._needed():
                with keep.presenting(on_fail="pass"):
                    while self._needed() and not self._stopping.wait(_CHECK_S):
                        pass
