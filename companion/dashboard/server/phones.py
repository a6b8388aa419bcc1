"""A second door to the dashboard, on the home network. It is shut until somebody asks for it."""

import asyncio
import os
import socket
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from companion.errors import InputError
from companion.storage.games import SavedGames


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is for the dashboard's own server


def home_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest for home Wi-Fi first."""
    if chosen := os.environ.get("DOS_COMPANION_PHONE_ADDRESS"):
        return [chosen]
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(ip) for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    # Virtual machines and containers take addresses that end in .1, or start with 172.
    return sorted(usable, key=lambda ip: (ip.endswith(".1"), not ip.startswith("192.168."), ip.startswith("172.")))


class Phones:
    """Whether the door is open, and where, is saved, so that links survive a restart."""

    def __init__(self, games: SavedGames) -> None:
        self.address: tuple[str, int] | None = None
        self.trouble: str | None = None
        self.opened_at = 0.0
        self.has_been_reached = False
        self._games = games
        self._serving: tuple[_Server, Future[None]] | None = None

    def attach(self, app: ASGIApp, loop: asyncio.AbstractEventLoop, port: int, switch_on: bool) -> None:
        self._app, self._loop, self._usual_port = app, loop, port
        if switch_on or self._games.setting("phones", {}).get("on"):
            try:
                self.switch_on()
            except InputError as error:
                self.trouble = str(error)

    def switch_on(self, host: str | None = None) -> None:
        before, addresses = self._games.setting("phones", {}), home_addresses()
        if not addresses:
            raise InputError("This computer is on no home network. Connect it to the same Wi-Fi as the phones.")
        host = host or (before["host"] if before.get("host") in addresses else addresses[0])
        if self.address and self.address[0] == host:
            return
        door = _listen(host, [before.get("port", self._usual_port), self._usual_port, 0])
        address = (host, door.getsockname()[1])
        try:
            self._games.remember("phones", {"on": True, "host": host, "port": address[1]})
        except InputError:
            door.close()
            raise
        self._shut()
        config = uvicorn.Config(
            self._app,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        server = _Server(config)
        self._serving = (server, asyncio.run_coroutine_threadsafe(server.serve([door]), self._loop))
        self.address, self.trouble, self.opened_at, self.has_been_reached = address, None, time.monotonic(), False

    def switch_off(self) -> None:
        self._shut()
        self._games.remember("phones", self._games.setting("phones", {}) | {"on": False})

    async def shut_down(self) -> None:
        if closing := self._shut():
            await asyncio.wrap_future(closing)

    def _shut(self) -> Future[None] | None:
        serving, self._serving, self.address = self._serving, None, None
        if serving is None:
            return None
        serving[0].should_exit = True
        return serving[1]


def _listen(host: str, ports: list[int]) -> socket.socket:
    for port in ports:
        with suppress(OSError):
            return socket.create_server((host, port))
    raise InputError(f"The dashboard cannot listen at {host}. Check that this computer is still on the Wi-Fi.")
