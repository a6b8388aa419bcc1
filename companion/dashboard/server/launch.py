"""Start the dashboard from the command line."""

import os
import socket
import webbrowser
from contextlib import suppress
from functools import partial

import streamlit as st

from companion.dashboard.server.app import MIDDLEWARE, ROUTES, lifespan
from companion.dashboard.server.only_one import AlreadyRunningError
from companion.dashboard.server.running import Running
from companion.dashboard.server.settings import SETTINGS
from companion.dashboard.shell import show_page
from companion.errors import InputError
from companion.words import Message, say


def launch(port: int | None, open_browser: bool, lan: bool, demo: bool) -> None:
    """Serve until Ctrl-C. If the dashboard is running already, open that one instead."""
    try:
        running = Running()
    except AlreadyRunningError as first:
        print(say(first))
        if open_browser:
            webbrowser.open(first.address + ("/?page=phones" if lan else "/?page=table"))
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
