"""The camera: which one was chosen last, and advice on its view."""

import json
import re
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from companion.dashboard.server.phones import is_this_evening
from companion.errors import InputError
from companion.live.night import GameNight
from companion.storage.database import StorageError
from companion.storage.games import SavedGames
from companion.vision import stream_addresses
from companion.vision.camera_advice import setup_advice
from companion.vision.crops import Picture
from companion.vision.sources import Camera, Source, Stream, camera_by_identity
from companion.words import Words

_PHONE = ":phone"
# Cameras also take a login in the path or the query, as in `/user=ann_password=x` or `?usr=ann&pwd=x`.
_SECRET = re.compile(r"pass|pwd|pas=|pw=|[?&]p=|auth|token|secret|key|sign|credential|login", re.IGNORECASE)
# Older advice is about another view.
_STALE_S = 20.0


class LastCamera:
    """What a person chose last, through restarts. A stream's password is kept only until the companion stops."""

    def __init__(self, games: SavedGames, phone: Source) -> None:
        self._games, self._phone = games, phone
        self._text: str = games.setting("source", "")
        self._used_at: float = games.setting("camera_used_at", 0.0)
        # Earlier versions forgot a camera that was switched off.
        self.is_on: bool = games.setting("camera_on", bool(self._text))

    @property
    def is_phone(self) -> bool:
        return self._text == _PHONE

    @property
    def was_just_in_use(self) -> bool:
        """This evening, and not paused since."""
        return is_this_evening(self._used_at)

    def find(self) -> Source | None:
        """None if it is not connected, or was a video."""
        if self.is_phone:
            return self._phone
        if "://" in self._text:
            with suppress(InputError):  # an earlier version kept the address just as it was typed
                return Stream(stream_addresses.parse(self._text.strip()) or self._text)
        return camera_by_identity(self._text) if self._text else None

    def choose(self, source: Source | None) -> None:
        """None switches off, but keeps the camera at hand."""
        self.is_on = source is not None
        if isinstance(source, Camera | Stream):
            self._text = source.identity if isinstance(source, Camera) else source.address
        elif source:
            self._text = _PHONE if source is self._phone else ""
        with suppress(StorageError):  # a full disk must not stand in the way of switching off
            self._games.remember("camera_on", self.is_on)
            self._games.remember("source", fit_to_save(self._text))
        self.note_use(self.is_on)

    def note_use(self, in_use: bool) -> None:
        self._used_at = time.time() if in_use else 0.0
        with suppress(StorageError):
            self._games.remember("camera_used_at", self._used_at)


def fit_to_save(source: str) -> str:
    """A stream's address without any part that holds a login. Any other text is left as it is."""
    if "://" not in source:
        return source
    try:
        parts = urlsplit(stream_addresses.parse(source.strip()) or "")
    except InputError:
        return ""
    path = "" if _SECRET.search(unquote(parts.path)) and "=" in unquote(parts.path) else parts.path
    query = "" if _SECRET.search(unquote(f"?{parts.query}")) else parts.query
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], path=path, query=query, fragment="").geturl()


def remove_saved_passwords(folder: Path) -> None:
    """Earlier versions saved a stream's whole address, in the games' file or its spare, which may have been copied."""
    for path in folder.glob("*.sqlite3"):
        with suppress(sqlite3.Error, ValueError, TypeError), closing(sqlite3.connect(path, timeout=1)) as file:
            (saved,) = file.execute("SELECT value FROM settings WHERE name = 'source'").fetchone()
            clean = json.dumps(fit_to_save(json.loads(saved)))
            # A damaged file is never written to.
            if clean != saved and file.execute("PRAGMA quick_check").fetchone() == ("ok",):
                file.execute("PRAGMA secure_delete = ON")  # the old bytes are overwritten
                with file:
                    file.execute("UPDATE settings SET value = ? WHERE name = 'source'", (clean,))


class CameraCheck:
    """Looking a picture over takes a moment, so it is done once for all screens, on a thread, while any asks."""

    def __init__(self) -> None:
        self._latest: tuple[Source | None, float, list[Words]] = (None, -_STALE_S, [])
        self._looking = threading.Lock()

    def advice(self, night: GameNight, fresh_s: float = 1.5) -> list[Words] | None:
        """Empty when the view is fine, and None until that is known."""
        source, looked_at, advice = self._latest
        watched = night.now.camera.source
        age = time.monotonic() - looked_at if source is watched else _STALE_S
        frame = None if night.hands.showing else night.frame
        if frame and age > fresh_s and self._looking.acquire(blocking=False):
            threading.Thread(target=self._look, args=(night, watched, frame.picture), daemon=True).start()
        return advice if age < _STALE_S else None

    def _look(self, night: GameNight, source: Source | None, picture: Picture) -> None:
        try:
            advice = setup_advice(picture, night.recogniser)
            self._latest = (source, time.monotonic(), advice)
        finally:
            self._looking.release()
