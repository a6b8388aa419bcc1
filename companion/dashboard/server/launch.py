"""Start the dashboard, from the command line or under `streamlit run`."""

import asyncio
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from companion.dashboard.server.camera_app import CAMERA_APP
from companion.dashboard.server.folder_lock import AlreadyRunningError
from companion.dashboard.server.guard import Guard
from companion.dashboard.server.routes import ROUTES
from companion.dashboard.server.running import Running
from companion.dashboard.shell import show_page
from companion.errors import InputError
from companion.vision.sources import notice_cameras
from companion.words import Message, say

# An installed program has no `.streamlit/config.toml`, which repeats these.
SETTINGS = {
    "browser.gatherUsageStats": False,
    # Without this, Streamlit may ask outside services for the computer's address.
    "browser.serverAddress": "127.0.0.1",
    "client.toolbarMode": "minimal",
    "client.showErrorDetails": "none",
    "logger.hideWelcomeMessage": True,
    # The page is drawn twice a second, and collecting garbage each time would cost more than drawing it.
    "runner.postScriptGC": False,
    # One run at a time in each tab, so that its taps are answered in order.
    "runner.fastReruns": False,
    "server.address": "127.0.0.1",
    # A phone that is locked, or taking a photo, comes back to what it was doing.
    "server.disconnectedSessionTTL": 3600,
    "server.headless": True,
    "server.fileWatcherType": "none",
    "theme.base": "dark",
    "theme.backgroundColor": "#10243a",
    "theme.secondaryBackgroundColor": "#1b3756",
    "theme.textColor": "#f6f8fb",
    "theme.baseRadius": "12px",
    "theme.primaryColor": "#ffd23f",
}

MIDDLEWARE = [Middleware(Guard)]


@asynccontextmanager
async def lifespan(
    app: st.App, running: Running | None = None, lan: bool = False, open_browser: bool = False
) -> AsyncIterator[None]:
    """This runs on the main thread, once the port is open."""
    try:
        running = running or Running()
    except (AlreadyRunningError, InputError) as error:
        print(say(error), file=sys.stderr, flush=True)
        signal.raise_signal(signal.SIGTERM)  # an exception here would be shown as a traceback
        yield
        return
    port = st.get_option("server.port")
    address = f"http://127.0.0.1:{port}"
    noticing = asyncio.create_task(_keep_noticing_cameras())
    try:
        await running.phones.attach(app, CAMERA_APP, port, switch_on=lan)
        running.folder_lock.announce(address)
        Running.current = running
        print(say(Message("launch-address", address=address)), flush=True)
        if lan or running.phones.listener:
            print(say(running.phones.trouble or Message("launch-phones", address=address)), flush=True)
        if open_browser:
            page = "/?page=devices" if lan else ""
            threading.Thread(target=webbrowser.open, args=(address + page,), daemon=True).start()
        yield
    finally:
        noticing.cancel()
        await running.phones.shut_down()
        Running.current = None
        running.close()


async def _keep_noticing_cameras() -> None:
    while True:
        notice_cameras()
        await asyncio.sleep(1)


def launch(port: int | None, open_browser: bool, lan: bool, demo: bool) -> None:
    """Serve until Ctrl-C. If the dashboard is running already, open that one instead."""
    try:
        running = Running()
    except AlreadyRunningError as first:
        print(say(first))
        if open_browser:
            webbrowser.open(first.address + ("/?page=devices" if lan else "/?page=table"))
        return
    try:
        if port is not None:
            _check_free(port)
        if demo:
            running.start_demo()
    except InputError:
        running.close()
        raise
    serving = partial(lifespan, running=running, lan=lan, open_browser=open_browser)
    app = st.App(show_page, routes=ROUTES, middleware=MIDDLEWARE, lifespan=serving)
    with suppress(KeyboardInterrupt):
        app.run(config=SETTINGS | ({} if port is None else {"server.port": port}))


def _check_free(port: int) -> None:
    with socket.socket() as probe:
        if os.name != "nt":  # on Windows this would let two programs share the port
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError as error:
            raise InputError(Message("launch-port-taken", port=port, cause=error.strerror)) from None
