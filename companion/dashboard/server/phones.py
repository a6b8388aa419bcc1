"""The dashboard's doors on the home network. They are shut until somebody asks for them."""

import asyncio
import threading
import time
from concurrent.futures import wait
from pathlib import Path
from typing import Any

from starlette.types import ASGIApp

from companion.dashboard.server.certificate import certificate_for
from companion.dashboard.server.network import Listener, home_addresses, listen
from companion.errors import InputError
from companion.storage.games import SavedGames
from companion.words import Message, Words

_CHECK_S = 3.0


class Phones:
    """`listener` serves the dashboard, and `camera_listener` only the camera page, over HTTPS.

    Whether they are open, and where, is saved, so that links survive a restart. Opening and shutting wait for the
    event loop, so call them from any thread but its own.
    """

    def __init__(self, games: SavedGames, folder: Path) -> None:
        self.listener: Listener | None = None
        self.camera_listener: Listener | None = None
        self.trouble: Words | None = None
        self.opened_at = 0.0
        self.has_been_reached = False
        self._games, self._folder = games, folder
        saved = games.setting("phones", {})
        self._wanted, self._camera_wanted = saved.get("on") is True, saved.get("camera") is True
        self._keeper: asyncio.Task[None] | None = None
        self._lock = threading.RLock()

    async def attach(self, app: ASGIApp, camera_app: ASGIApp, port: int, switch_on: bool) -> None:
        self._app, self._camera_app, self._usual_port = app, camera_app, port
        self._loop = asyncio.get_running_loop()
        self._wanted |= switch_on
        await asyncio.to_thread(self._mend)
        self._keeper = asyncio.create_task(self._keep_open())

    def switch_on(self, host: str | None = None) -> None:
        with self._lock:
            if host:
                self._remember(host=host)
            self._open()
            self._wanted = True

    def open_for_camera(self) -> None:
        with self._lock:
            self._camera_wanted = True
            self.switch_on()

    def switch_off(self) -> None:
        with self._lock:
            self._camera_wanted = False
            self._stop()
            self._remember(on=False, camera=False)

    async def shut_down(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        await asyncio.to_thread(self._stop)

    async def _keep_open(self) -> None:
        """The Wi-Fi may come up after the program does, or change, and Windows may close a port."""
        while True:
            await asyncio.sleep(_CHECK_S)
            await asyncio.to_thread(self._mend)

    def _mend(self) -> None:
        with self._lock:
            try:
                if self._wanted:
                    self._open()
            except InputError as error:
                self.trouble = error.message

    def _open(self) -> None:
        saved, addresses = self._games.setting("phones", {}), home_addresses()
        if not addresses:
            raise InputError(Message("phones-no-network"))
        host = _best_of(addresses, saved.get("host"))
        if self.listener is None or self.listener.host != host:
            self._shut()
            self.opened_at, self.has_been_reached = time.monotonic(), False
        if not all(listener.is_open for listener in (self.listener, self.camera_listener) if listener):
            self._shut()
        if self.listener is None:
            self.listener = Listener(self._app, self._loop, listen(host, _ports(saved.get("port"), self._usual_port)))
            self._remember(on=True, port=self.listener.port)
        if self.camera_listener is None and self._camera_wanted:
            certificate = certificate_for(host, self._folder)
            listening = listen(host, _ports(saved.get("camera_port"), self.listener.port + 1))
            self.camera_listener = Listener(self._camera_app, self._loop, listening, certificate)
            self._remember(camera=True, camera_port=self.camera_listener.port)
        if self.has_been_reached and saved.get("host") != host:
            self._remember(host=host)
        self.trouble = None

    def _remember(self, **settings: Any) -> None:
        self._games.remember("phones", self._games.setting("phones", {}) | settings)

    def _stop(self) -> None:
        with self._lock:
            self._wanted = False
            self._shut()

    def _shut(self) -> None:
        doors, self.listener, self.camera_listener = (self.listener, self.camera_listener), None, None
        wait([listener.shut() for listener in doors if listener])


def _best_of(addresses: list[str], known: object) -> str:
    """The one that was chosen, or that a phone last reached, whenever the computer has it."""
    return next((address for address in addresses if address == known), addresses[0])


def _ports(saved: object, usual: int) -> list[int]:
    return [port for port in (saved, usual) if type(port) is int and 0 < port < 2**16]
