"""An evening with phones: their links, and listening for them on the home network."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from typing import Any

from starlette.types import ASGIApp

from companion.dashboard.server.certificate import certificate_for
from companion.dashboard.server.links import Links
from companion.dashboard.server.network import Listener, home_addresses, listen, router_of
from companion.errors import InputError
from companion.storage.games import SavedGames
from companion.words import Message, Words

EVENING_S = 12 * 3600
_CHECK_S = 3.0
_SAVED_EVERY_S = 60


def is_this_evening(then: object) -> bool:
    """By the wall clock, which runs on while the computer sleeps."""
    return isinstance(then, int | float) and abs(time.time() - then) < EVENING_S


class Phones:
    """`listener` serves the dashboard, and `camera_listener` only the camera page, over HTTPS.

    An evening begins when somebody asks for it, and is saved, so that it outlasts a restart. It ends when they say
    so, after 12 hours without a tap, or on another network: then every link is revoked and `on_end` is called.
    Opening and shutting wait for the event loop, so call them from any thread but its own.
    """

    def __init__(self, games: SavedGames, folder: Path, links: Links, on_end: Callable[[], None]) -> None:
        self.listener: Listener | None = None
        self.camera_listener: Listener | None = None
        self.trouble: Words | None = None
        self.opened_at = 0.0
        self.has_been_reached = False
        self._games, self._folder, self._links, self._on_end = games, folder, links, on_end
        self._saved: dict[str, Any] = games.setting("phones", {})
        self._used_at = self._saved.get("used_at")
        self._keeper: asyncio.Task[None] | None = None
        self._stopping = False
        self._lock = threading.RLock()

    async def attach(self, app: ASGIApp, camera_app: ASGIApp, port: int, switch_on: bool) -> None:
        self._app, self._camera_app, self._usual_port = app, camera_app, port
        self._loop = asyncio.get_running_loop()
        await asyncio.to_thread(self._check, switch_on)
        self._keeper = asyncio.create_task(self._keep_checking())

    def switch_on(self, host: str | None = None, camera: bool = False) -> None:
        """`host` is which of the computer's addresses to use."""
        with self._lock:
            self._check()
            addresses = home_addresses()
            if not addresses:
                raise InputError(Message("phones-no-network"))
            if host or self._saved.get("on") is not True or self._saved.get("host") not in addresses:
                self._begin(addresses, host)
            if camera:
                self._remember(camera=True)
            self._open()

    def switch_off(self) -> None:
        with self._lock:
            self._shut()
            self._used_at = self.trouble = None
            self._on_end()
            try:
                self._remember(on=False, camera=False)
            finally:
                self._links.revoke_all()

    def note_tap(self) -> None:
        """On any device. It does not bring back an evening that has run out while the computer slept."""
        if is_this_evening(self._used_at):
            self._used_at = time.time()

    async def shut_down(self) -> None:
        self._stopping = True
        if self._keeper:
            self._keeper.cancel()
        await asyncio.to_thread(self._shut)

    async def _keep_checking(self) -> None:
        """The Wi-Fi may come up after the program does, or change, and Windows may close a port."""
        while True:
            await asyncio.sleep(_CHECK_S)
            await asyncio.to_thread(self._check)

    def _check(self, switch_on: bool = False) -> None:
        with self._lock:
            try:
                if self._saved.get("on") is True and not self._stopping:
                    self._go_on(home_addresses())
                if switch_on and self._saved.get("on") is not True:
                    self._begin(home_addresses(), None)
                    self._go_on(home_addresses())
            except InputError as error:
                self.trouble = error.message

    def _begin(self, addresses: list[str], host: str | None) -> None:
        """At the address that was used last, whenever the computer has it."""
        if self._saved.get("on") is not True:
            self._links.revoke_all()
        host = host or next(
            (address for address in (self._saved.get("host"), *addresses) if address in addresses), None
        )
        self._used_at = time.time()
        self._remember(on=True, used_at=self._used_at, host=host, addresses=addresses, router="")

    def _go_on(self, addresses: list[str]) -> None:
        if not is_this_evening(self._used_at):
            return self.switch_off()
        if addresses and not self._saved.get("host"):  # it was asked for before the Wi-Fi was up
            self._begin(addresses, None)
        if self._saved.get("host") not in addresses:
            # Addresses that the computer had all along, such as a virtual machine's, are no other network.
            if any(address not in self._saved.get("addresses", ()) for address in addresses):
                return self.switch_off()
            raise InputError(Message("phones-no-network"))
        # Many homes give out the same addresses, so the router is compared too.
        known, router = self._saved.get("router"), router_of(self._saved["host"])
        if known and router and router != known:
            return self.switch_off()
        self._open()
        if (router and not known) or abs(self._used_at - self._saved["used_at"]) > _SAVED_EVERY_S:
            self._remember(router=known or router, used_at=self._used_at)
        return None

    def _open(self) -> None:
        saved, host = self._saved, self._saved["host"]
        if self.listener is None or self.listener.host != host:
            self._shut()
            self.opened_at, self.has_been_reached = time.monotonic(), False
        if not all(listener.is_open for listener in (self.listener, self.camera_listener) if listener):
            self._shut()
        if self.listener is None:
            self.listener = Listener(self._app, self._loop, listen(host, _ports(saved.get("port"), self._usual_port)))
            self._remember(port=self.listener.port)
        if self.camera_listener is None and saved.get("camera") is True:
            certificate = certificate_for(host, self._folder)
            listening = listen(host, _ports(saved.get("camera_port"), self.listener.port + 1))
            self.camera_listener = Listener(self._camera_app, self._loop, listening, certificate)
            self._remember(camera_port=self.camera_listener.port)
        self.trouble = None

    def _remember(self, **settings: Any) -> None:
        self._saved = self._saved | settings
        self._games.remember("phones", self._saved)

    def _shut(self) -> None:
        with self._lock:
            listeners, self.listener, self.camera_listener = (self.listener, self.camera_listener), None, None
            wait([listener.shut() for listener in listeners if listener])


def _ports(saved: object, usual: int) -> list[int]:
    return [port for port in (saved, usual) if type(port) is int and 0 < port < 2**16]
