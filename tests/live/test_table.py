"""The running table on a stream that stalls and drops, and on a file played at its own pace."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import pytest

from companion.game import HOUSE
from companion.live.table import LiveTable
from companion.referee import events
from companion.render import layouts
from companion.vision import sources
from companion.vision.sources import Stream, VideoFile
from tests.scenes import lay

ROW = [layouts.pose(-0.8, -0.5), layouts.pose(0.8, -0.5)]
DEALT = lay("R7 B4", ROW).picture
FOUL = lay("R7 B4 G9", [*ROW, layouts.pose(0.9, 0)]).picture


class Phone(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if server.mode == "drop":
            return self.send_error(503)
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        server.watchers += 1
        try:
            while server.mode != "drop":
                if server.mode == "send":
                    jpeg = cv2.imencode(".jpg", server.picture)[1].tobytes()
                    self.wfile.write(
                        b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
                    )
                time.sleep(0.05)
        except OSError:
            pass
        finally:
            server.watchers -= 1
        return None

    def log_message(self, *arguments):
        pass


@pytest.fixture
def phone():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Phone)
    server.mode, server.picture, server.watchers = "send", DEALT, 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.mode = "drop"
    server.shutdown()
    server.server_close()


@pytest.fixture
def table(recogniser):
    table = LiveTable(recogniser)
    table.tell(events.TableSet(rules=HOUSE, players=("Ann", "Bo")))
    table.tell(events.RoundStarted(dealer=1))
    yield table
    table.watch(None)


def until(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def watch(table, phone):
    table.watch(Stream(f"http://127.0.0.1:{phone.server_port}/video"))
    until(lambda: len(table.snapshot().state.row) == 2)


@pytest.mark.parametrize("failure", ["stall", "drop"])
def test_a_lost_stream_is_reported_and_reconnected_with_the_game_intact(table, phone, failure, monkeypatch):
    monkeypatch.setattr(sources, "_TIMEOUT_MS", 1500)
    watch(table, phone)
    phone.mode = failure
    until(lambda: "Check" in str(table.snapshot().trouble))
    phone.picture, phone.mode = FOUL, "send"
    until(lambda: table.snapshot().notices)
    snapshot = table.snapshot()
    assert (snapshot.trouble, snapshot.notices[0].tone, snapshot.state.hand_sizes) == (None, "foul", [6, 7])


def test_pausing_releases_the_source(table, phone):
    watch(table, phone)
    table.tell(events.Paused())
    until(lambda: phone.watchers == 0)
    assert table.frame is None
    table.tell(events.Resumed())
    until(lambda: table.frame and len(table.snapshot().piles) == 2)
    assert [str(card) for card in table.snapshot().state.row_cards] == ["R7", "B4"]


def test_a_file_plays_at_its_own_pace(table, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (720, 540))
    for picture in [DEALT] * 20 + [FOUL] * 20:
        writer.write(picture)
    writer.release()
    start = time.monotonic()
    table.watch(VideoFile(tmp_path / "a.mp4"))
    until(lambda: table.snapshot().ended)
    assert time.monotonic() - start > 3.8
    until(lambda: [ruling.final for ruling in table.snapshot().rulings] == [True])
    assert table.snapshot().rulings[0].play.status == "illegal"
