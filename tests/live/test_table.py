"""The running table on a stream that stalls and drops, and on a file played at its own pace."""

import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import pytest

from companion.game import HOUSE
from companion.lab.render import layouts
from companion.live.night import GameNight
from companion.game.seating import Chair
from companion.live.table import LiveTable
from companion.referee import events
from companion.storage.games import SavedGames
from companion.vision import streams
from companion.vision.sources import Frame, Stream, VideoFile
from tests.saved_games import count
from tests.scenes import lay
from tests.table_stream import table_picture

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
    monkeypatch.setattr(streams, "_TIMEOUT_S", 1.5)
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


class Camera:
    """A live source that shows `picture`, or raises it once if it is an exception."""

    name, live = "The camera", True

    def __init__(self, picture):
        self.picture = picture

    def frames(self, every_s=0):
        while True:
            if isinstance(self.picture, Exception):
                raise self.picture
            yield Frame(self.picture, 0)
            time.sleep(0.05)


def test_a_fault_in_the_camera_or_the_reader_is_said_and_outlived(table, monkeypatch):
    table.watch(camera := Camera(DEALT))
    until(lambda: table.snapshot().following)
    camera.picture = cv2.error("a driver's fault")
    until(lambda: "stopped working" in str(table.snapshot().trouble))
    with monkeypatch.context() as patch:
        patch.setattr(table.recogniser, "read", lambda *_, **__: 1 / 0)
        camera.picture = FOUL
        until(lambda: "went wrong" in str(table.snapshot().trouble))
    until(lambda: table.snapshot().notices)
    assert (table.snapshot().ended, table.snapshot().state.hand_sizes) == (False, [6, 7])


def test_no_tap_waits_for_a_reading(table, monkeypatch):
    reading, go_on, read = threading.Event(), threading.Event(), table.recogniser.read

    def stuck(*arguments, **options):
        reading.set()
        go_on.wait(20)
        reading.clear()
        return read(*arguments, **options)

    table.watch(Camera(DEALT))
    until(lambda: table.snapshot().following)
    monkeypatch.setattr(table.recogniser, "read", stuck)
    until(reading.is_set)
    for word in (events.HandSizeSet(player=0, size=3), events.RowRead(), events.Paused(), events.Resumed()):
        table.tell(word)
    assert (table.snapshot().state.hand_sizes, reading.is_set()) == ([3, 7], True)
    go_on.set()
    until(lambda: table.snapshot().following)


def test_scoring_can_be_cancelled_or_saved_in_front_of_a_camera(recogniser):
    night, camera = GameNight(recogniser, SavedGames(None)), Camera(table_picture("R7", "B4"))

    def row():
        state = night.table.snapshot().state
        return [" ".join(map(str, (pile.card, *pile.played))) for pile in state.row.values()]

    with closing(night):
        night.new_game([Chair("Ann"), Chair("Bo", deals=True)], HOUSE)
        night.watch(camera)
        until(lambda: row() == ["R7", "B4"])
        camera.picture = table_picture("R7 G7", "B4")
        until(lambda: row() == ["R7 G7", "B4"])
        night.start_scoring()
        night.cancel_scoring(night.tally)
        until(lambda: night.table.snapshot().following)
        assert (row(), night.table.snapshot().state.hand_sizes) == (["R7 G7", "B4"], [6, 7])

        night.save_round(count(night, 0, 30))
        logged = len(night.events)
        camera.picture = table_picture()
        until(lambda: not night.table.snapshot().piles)
        camera.picture = table_picture("Y3", "G10")
        until(lambda: row() == ["Y3", "G10"])
        camera.picture = table_picture("Y3 B3", "G10")
        until(lambda: row() == ["Y3 B3", "G10"])
        assert sum(isinstance(event, events.Played) for event in night.events[logged:]) == 1
        assert (night.table.snapshot().state.hand_sizes, night.sheet.totals) == ([7, 6], {0: 30, 1: 0})
