"""One dashboard for each data folder, so that a game has one writer and the camera one owner."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.words import Message

_STARTING_S = 15


class AlreadyRunningError(Exception):
    def __init__(self, address: str) -> None:
        self.address, self.message = address, Message("launch-already-running", address=address)
        super().__init__(self.message)


class FolderLock:
    """The system frees the lock however the process ends. A folder that cannot be written to goes unguarded."""

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "running.lock", thread_local=False)
        self._address_file = folder / "running-at.txt"
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock.acquire(timeout=0)
            self._address_file.unlink(missing_ok=True)
        except Timeout:
            raise AlreadyRunningError(self._await_address()) from None
        except OSError:
            pass

    def announce(self, address: str) -> None:
        with suppress(OSError):
            self._address_file.write_text(address)

    def release(self) -> None:
        self._lock.release()

    def _await_address(self) -> str:
        """The other one may still be starting."""
        deadline = time.monotonic() + _STARTING_S
        while time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                if address := self._address_file.read_text():
                    return address
            time.sleep(0.1)
        return "http://127.0.0.1:8501"
