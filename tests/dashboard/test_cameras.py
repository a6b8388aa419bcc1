"""Which camera is on, who sees its pictures, and what is saved about it."""

import shutil
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from markupsafe import escape
from starlette.requests import Request

from companion.dashboard.frame import draw
from companion.dashboard.pages import camera
from companion.dashboard.server import routes
from companion.dashboard.server.cameras import fit_to_save
from companion.dashboard.server.guard import PASS_HEADER
from companion.dashboard.server.links import LAPTOP, Visitor
from companion.dashboard.server.running import Running
from companion.dashboard.site_map import PAGES
from companion.dashboard.view import View
from companion.game.rules import HOUSE
from companion.game.seating import Chair
from companion.storage.games import FILE_NAME, SavedGames
from companion.vision import sources
from companion.vision.sources import Camera, Frame, Stream, VideoFile
from companion.words import Message
from tests.dashboard_server import wait_until
from tests.dashboard_tab import Tab
from tests.table_stream import table_picture

COLOUR, INFRARED = Camera(0, "Lid", "usb-1"), Camera(2, "Lid #2", "usb-3")
ADDRESS = "rtsp://ann:s3cret@127.0.0.1:1/live"


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Starts the companion, without its server, on a laptop whose cameras all show one table."""
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    picture = table_picture("R7", "B4")

    def frames(self, every_s=0.0):
        while True:
            yield Frame(picture.copy(), time.monotonic())
            time.sleep(0.2)

    for kind in (Camera, Stream):
        monkeypatch.setattr(kind, "frames", frames)
    for name in ("companion.vision.sources", "companion.dashboard.server.running"):
        monkeypatch.setattr(f"{name}.list_cameras", lambda: [COLOUR, INFRARED])

    def starter():
        if Running.current:
            Running.current.close()
        running = Running.current = Running()
        if running.night.now.sheet is None:
            running.night.new_game([Chair("Ann"), Chair("Bo")], HOUSE)
        return running

    monkeypatch.setattr(Running, "current", None)
    yield starter
    Running.current.close()


def test_the_same_of_two_namesakes_comes_back_with_no_tap_whatever_its_number(restart, monkeypatch):
    restart().watch(INFRARED)
    swapped = [Camera(0, "Lid", "usb-3"), Camera(1, "Lid #2", "usb-1")]
    monkeypatch.setattr(sources, "list_cameras", lambda: swapped)
    running = restart()
    assert running.night.now.camera.source is None
    assert "<form" not in str(camera.step(View(running, LAPTOP)))
    assert running.night.now.camera.source == swapped[0]


@pytest.mark.parametrize("kind", ["webcam", "stream", "phone"])
def test_off_is_off_until_a_person_switches_on(restart, monkeypatch, kind):
    def listening(running):
        running.phones.camera_listener = SimpleNamespace()  # test_phone_camera.py has the real one
        monkeypatch.setattr(running.phones, "switch_on", lambda camera: None)
        return running

    running = listening(restart())
    running.watch({"webcam": COLOUR, "stream": Stream(ADDRESS), "phone": running.phone_camera}[kind])
    table = Tab(running, "table")
    table.tap("More")
    table.tap("Play without the camera")
    for _ in range(2):
        for by_itself in (running.watch_phone_again, running.watch_as_before, running.watch_last_source):
            by_itself()
        running.start_demo()
        running.leave_demo()
        assert (running.night.now.camera.source, running.camera_is_missing) == (None, False)
        running = listening(restart())
    running.watch(running.last_source)
    assert running.night.now.camera.source is not None


def test_after_a_restart_an_open_page_gets_its_camera_back_or_says_that_it_is_off(restart, open_page, monkeypatch):
    restart().watch(COLOUR)
    running = restart()
    open_page("")
    assert running.night.now.camera.source is None
    open_page("scores")
    assert running.night.now.camera.source == COLOUR

    Tab(running, "table").tap("More", "Pause")
    running = restart()
    open_page("table")
    assert running.night.now.camera.source is None
    running.watch(COLOUR)

    tomorrow = time.time() + 13 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    running = restart()
    open_page("table")
    table = Tab(running, "table")
    assert (running.night.now.camera.source, "The camera is off." in table.text) == (None, True)
    table.tap("Switch it on")
    assert (running.night.now.camera.source, "The camera is off." in table.text) == (COLOUR, False)

    running.watch(VideoFile(Path("gone.mp4")))
    running = restart()
    open_page("table")
    assert "The camera is off." in Tab(running, "table").text


@pytest.fixture
def running():
    """`open_page` asks for one, and here `restart` makes it."""


def test_no_page_or_route_gives_a_phone_the_cameras_picture(restart):
    running = restart()
    running.watch(COLOUR)
    wait_until(lambda: running.night.now.table.row, "the row")
    host = Visitor("host")
    assert "red 7" in [button.attributes.get("aria-label") for button in Tab(running, "table", host).look().buttons]

    score = Tab(running, "scores")
    score.tap("Score the round")
    score.tap("Ann")
    score.tap(str(Message("count-from-camera")))

    def pages_with_pictures(visitor):
        drawn = {name: draw(Tab(running, name, visitor).view, {}) for name, page in PAGES.items() if not page.plain}
        signs = ("/dos/picture", "<canvas", escape(str(Message("cards-from-camera"))))
        return {name for name, html in drawn.items() if any(sign in html for sign in signs)}

    assert pages_with_pictures(LAPTOP) >= {"table", "score", "ask", "devices", "deck"}
    assert pages_with_pictures(host) == pages_with_pictures(Visitor("seat", "bo")) == set()

    def status(route, token, address=""):
        scope = {"type": "http", "headers": [(PASS_HEADER.encode(), f"device/{token}".encode())], "query_string": b""}
        return route(Request(scope | {"path_params": {"name": address.rpartition("/")[2]}})).status_code

    still, own_photo = View(running, LAPTOP).picture_address(b"room"), View(running, host).picture_address(b"hand")
    for token, statuses in (("this computer", [200, 200, 200]), (running.links.token(None), [403, 404, 200])):
        stills = [status(routes.still_picture, token, address) for address in (still, own_photo)]
        assert [status(routes.live_picture, token), *stills] == statuses


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        (ADDRESS, "rtsp://127.0.0.1:1/live"),
        ("http://ann:a/b@c#d@127.0.0.1:1/video", "http://127.0.0.1:1/video"),
        ("http://127.0.0.1:1/video.cgi?usr=ann&pwd=s3cret", "http://127.0.0.1:1/video.cgi"),
        ("rtsp://127.0.0.1:1/user=ann_password=s3cret_channel=1.sdp", "rtsp://127.0.0.1:1"),
        ("http://127.0.0.1:1/?action=stream", "http://127.0.0.1:1/?action=stream"),
        ("ftp://ann:s3cret@127.0.0.1", ""),
        ("Lid\nusb-1", "Lid\nusb-1"),
    ],
)
def test_no_login_is_fit_to_save(typed, saved):
    assert fit_to_save(typed) == saved


def test_a_password_is_kept_in_memory_alone_and_those_saved_before_are_wiped(restart, tmp_path):
    def files_with_it():
        return [path.name for path in tmp_path.iterdir() if path.is_file() and b"s3cret" in path.read_bytes()]

    with closing(SavedGames(tmp_path / FILE_NAME)) as games:
        games.remember("source", ADDRESS)
    shutil.copy(tmp_path / FILE_NAME, tmp_path / "spare-games.sqlite3")
    # With the usual file damaged, the spare one stays.
    (tmp_path / FILE_NAME).rename(tmp_path / "old-games.sqlite3")
    (tmp_path / FILE_NAME).write_bytes(b"damaged")
    assert len(files_with_it()) == 2
    running = restart()
    assert (files_with_it(), running.last_source) == ([], Stream("rtsp://127.0.0.1:1/live"))
    assert (tmp_path / FILE_NAME).read_bytes() == b"damaged"

    running.watch(Stream(ADDRESS))
    running.watch(None)
    assert (files_with_it(), running.last_source) == ([], Stream(ADDRESS))
