"""What each device has under way. A reload starts a new tab's session, but the device is still the same."""

import threading
import time
from typing import Any, TypeVar

Kept = TypeVar("Kept")
# Photos are among what is kept, so it must not pile up.
_MOST_DEVICES = 24
_FORGOTTEN_S = 3 * 3600


class Devices:
    def __init__(self) -> None:
        self._devices: dict[str, tuple[float, dict[type, Any]]] = {}
        self._lock = threading.RLock()

    def kept(self, device: str, kind: type[Kept]) -> Kept:
        with self._lock:
            things = self._things(device)
            if kind not in things:
                things[kind] = kind()
            kept: Kept = things[kind]
            return kept

    def forget(self, device: str, kind: type) -> None:
        with self._lock:
            self._things(device).pop(kind, None)

    def _things(self, device: str) -> dict[type, Any]:
        now = time.monotonic()
        recent = {name: held for name, held in self._devices.items() if now - held[0] < _FORGOTTEN_S}
        _, things = recent.pop(device, (now, {}))
        self._devices = dict([*recent.items(), (device, (now, things))][-_MOST_DEVICES:])
        return things
