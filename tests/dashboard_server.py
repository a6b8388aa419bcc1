"""A real dashboard in a process of its own, on loopback, with a data folder of its own."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from companion.storage.exchange import summary
from companion.storage.games import FILE_NAME, SavedGames

ROOT = Path(__file__).resolve().parent.parent
# The guard takes whatever arrives at this address for another device, yet it never leaves the machine.
PHONE_ADDRESS = "127.0.0.2"
PATIENCE_S = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def let_phones_in(games, **more):
    """As if the QR codes had been shown a moment before the companion last stopped."""
    games.remember("phones", {"on": True, "used_at": time.time()} | more)


def request(port, path, host="127.0.0.1", method="GET", body=None, headers=None):
    """The response, with its `body` read."""
    connection = http.client.HTTPConnection(host, port, timeout=PATIENCE_S)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.body = b"" if response.status == 101 else response.read()
        return response
    finally:
        connection.close()


class Dashboard:
    def __init__(self, home, launcher="command"):
        self.home, self.launcher, self.port = home, launcher, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._log = home / "output.txt"

    @property
    def environment(self):
        ours = {"DOS_COMPANION_HOME": str(self.home), "DOS_COMPANION_PHONE_ADDRESS": PHONE_ADDRESS}
        return os.environ | ours | {"WAKEPY_FAKE_SUCCESS": "1", "PYTHONPATH": str(ROOT)}

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def command(self, port, *options):
        if self.launcher == "streamlit":
            return [sys.executable, "-m", "streamlit", "run", str(ROOT / "streamlit_app.py"), f"--server.port={port}"]
        return [sys.executable, "-m", "companion", "--no-browser", "--port", str(port), *options]

    def start(self, *options):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(self.port, *options),
                cwd=self.home,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # A shell that runs the tests in the background would have its children ignore Ctrl-C.
                preexec_fn=None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        wait_until(self._answers, "the dashboard to start")
        return self

    def saved_games(self):
        with closing(SavedGames(self.home / FILE_NAME)) as games:
            return [summary(game) for game in games.all()]

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return request(self.port, "/dos/alive").status == 204
        except OSError:
            return False
