import socket
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from companion.live.camera import CameraState
from companion.live.night import GameNight
from tests.dashboard_browser import CHROMIUM, LAPTOP, QUIET, Screen
from tests.dashboard_server import PHONE_ADDRESS, Dashboard
from tests.plain_pages import open_page, running  # noqa: F401
from tests.table_stream import TableStream


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield started
        started.close()


@pytest.fixture
def open_screen(browser):
    """Opens an address on a new device. No page may raise an error or fetch anything from elsewhere."""
    screens = []

    def opener(address, device=LAPTOP):
        screens.append(Screen(browser.new_context(**device), address))
        return screens[-1]

    yield opener
    for screen in screens:
        screen.page.context.close()
        assert not screen.errors
        assert all(url.startswith(("http://127.0.0.", "blob:", "data:")) for url in screen.requests)


@pytest.fixture
def dashboard(tmp_path, request):
    """Not yet started. A test may name the launcher by indirect parametrization."""
    made = Dashboard(tmp_path, getattr(request, "param", "command"))
    yield made
    made.kill()
    assert made.process is None or "Traceback" not in made.output, made.output


@pytest.fixture
def phone_address():
    try:
        socket.create_server((PHONE_ADDRESS, 0)).close()
    except OSError:
        pytest.skip(f"This system has no loopback address {PHONE_ADDRESS} to stand in for the home network")
    return PHONE_ADDRESS


@pytest.fixture
def stream():
    made = TableStream()
    yield made
    made.close()


@pytest.fixture
def with_camera(monkeypatch):
    """Makes snapshots say that a camera is on, and whatever else is given."""

    def switch_on(**seen):
        now, camera = GameNight.now.fget, CameraState(object(), has_picture=True)
        monkeypatch.setattr(GameNight, "now", property(lambda night: replace(now(night), camera=camera, **seen)))

    return switch_on
