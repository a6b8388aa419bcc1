"""What both launchers give to `st.App`."""

import asyncio
import signal
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from companion.dashboard.server.camera_app import CAMERA_APP
from companion.dashboard.server.guard import Guard
from companion.dashboard.server.only_one import AlreadyRunningError
from companion.dashboard.server.routes import ROUTES
from companion.dashboard.server.running import Running
from companion.errors import InputError
from companion.vision.sources import notice_cameras
from companion.words import Message, say

__all__ = ["MIDDLEWARE", "ROUTES", "lifespan"]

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
        running.only_one.announce(address)
        Running.current = running
        print(say(Message("launch-address", address=address)), flush=True)
        if lan or running.phones.door:
            print(say(running.phones.trouble or Message("launch-phones", address=address)), flush=True)
        if open_browser:
            page = "/?page=phones" if lan else ""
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
