"""The home network: which one it is, and a port on it that is served on the dashboard's own event loop."""

import asyncio
import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil
import uvicorn
from starlette.types import ASGIApp

from companion.errors import InputError
from companion.words import Message

_LINUX_NEIGHBOURS = Path("/proc/net/arp")


def home_addresses() -> list[str]:
    """This computer's addresses on private networks that are connected, the likeliest for home Wi-Fi first."""
    if chosen := os.environ.get("DOS_COMPANION_PHONE_ADDRESS", "").strip():
        return [chosen]
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        IPv4Address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in connected and address.family == socket.AF_INET
    ]
    usable = [str(ip) for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local) and _is_alive(ip)]
    # Virtual machines and containers take addresses that end in .1, or start with 172.
    return sorted(usable, key=lambda ip: (ip.endswith(".1"), not ip.startswith("192.168."), ip.startswith("172.")))


def _is_alive(address: IPv4Address) -> bool:
    """Windows lists addresses that an adapter once had, or is still asking for."""
    with suppress(OSError), socket.socket() as probe:
        probe.bind((str(address), 0))
        return True
    return False


def router_of(address: str) -> str:
    """The hardware address of the router, if the system knows it. Home routers take the .1 or the .254."""
    try:
        if sys.platform == "linux":
            neighbours = _LINUX_NEIGHBOURS.read_text()
        else:
            command = ["arp", "-a" if sys.platform == "win32" else "-an"]
            neighbours = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    network = re.escape(address.rpartition(".")[0])
    line = rf"(?<![\d.]){network}\.(1|254)\b.*?\s((?:[\da-f]{{1,2}}[:-]){{5}}[\da-f]{{1,2}})"
    # Linux lists one that has not answered yet as all zeros.
    return next((found for _, found in sorted(re.findall(line, neighbours)) if found.strip("0:")), "")


def listen(host: str, ports: list[int]) -> socket.socket:
    """On the first of `ports` that is free, or else on any."""
    for port in [*ports, 0]:
        with suppress(OSError, ValueError):
            return socket.create_server((str(IPv4Address(host)), port))
    raise InputError(Message("phones-cannot-listen", address=host))


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is for the dashboard's own server


class Listener:
    def __init__(
        self, app: ASGIApp, loop: asyncio.AbstractEventLoop, listening: socket.socket, certificate: Path | None = None
    ) -> None:
        self.host: str = listening.getsockname()[0]
        self.port: int = listening.getsockname()[1]
        self.origin = f"{'https' if certificate else 'http'}://{self.host}:{self.port}"
        self._socket = listening
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
            ssl_certfile=certificate,
        )
        self._server = _Server(config)
        self._serving = asyncio.run_coroutine_threadsafe(self._server.serve([listening]), loop)

    @property
    def is_open(self) -> bool:
        """On Windows, asyncio closes a listening socket when a caller hangs up too soon (python/cpython#93821)."""
        return self._socket.fileno() != -1

    def shut(self) -> Future[None]:
        self._server.should_exit = True
        return self._serving
