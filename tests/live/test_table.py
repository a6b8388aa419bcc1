"""The running table on a stream that stalls and drops, and on a file played at its own pace."""

import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import pytest

from companion.game import HOUSE
from companion.game.seating import Chair
from companion.lab.render import layouts
from companion.live.night import GameNight
from companion.referee import commands
from companion.sight.seeing import looks_at
from companion.storage.games import SavedGames
from companion.vision import streams
from companion.vision.sources import Frame, Stream, VideoFile
from tests.saved_games import book, count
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
    with closing(GameNight(recogniser, SavedGames(None))) as night:
        night.new_game([Chair("Ann"), Chair("Bo", deals=True)], HOUSE)
        yield night


def until(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def watch(table, phone):
    table.watch(Stream(f"http://127.0.0.1:{phone.server_port}/video"))
    until(lambda: len(table.now.table.row) == 2)


@pytest.mark.parametrize("failure", ["stall", "drop"])
def test_a_lost_stream_is_reported_and_reconnected_with_the_game_intact(table, phone, failure, monkeypatch):
    monkeypatch.setattr(streams, "_TIMEOUT_S", 1.5)
    watch(table, phone)
    phone.mode = failure
    until(lambda: "Check" in str(table.now.trouble))
    phone.picture, phone.mode = FOUL, "send"
    until(lambda: table.now.notices)
    snapshot = table.now
    assert (snapshot.trouble, snapshot.notices[0].tone, [*snapshot.table.hands.values()]) == (None, "foul", [6, 7])


def test_pausing_releases_the_source(table, phone):
    watch(table, phone)
    table.pause()
    until(lambda: phone.watchers == 0)
    assert table.frame is None
    table.carry_on()
    until(lambda: table.frame and len(table.now.piles) == 2)
    assert [str(pile.card) for pile in table.now.table.row.values()] == ["R7", "B4"]


def test_a_file_plays_at_its_own_pace(table, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (720, 540))
    for picture in [DEALT] * 20 + [FOUL] * 20:
        writer.write(picture)
    writer.release()
    start = time.monotonic()
    table.watch(VideoFile(tmp_path / "a.mp4"))
    until(lambda: table.now.camera.ended)
    assert time.monotonic() - start > 3.8
    until(lambda: [pile.status for pile in table.now.table.row.values()] == [None, "illegal"])


def test_what_the_preview_saw_of_a_film_does_not_change_its_game(table, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (720, 540))
    for picture in [DEALT] * 8 + [FOUL] * 8:
        writer.write(picture)
    writer.release()
    alone = list(looks_at(VideoFile(tmp_path / "a.mp4").frames(), table.recogniser))

    def looks():
        now = table.now
        return table.trail.looks_of(now.game_id, now.record, now.record.round, is_on_table=True)

    table.watch(VideoFile(tmp_path / "a.mp4"))
    until(lambda: len(looks()) > 2)
    table.new_game([Chair("Ann"), Chair("Bo", deals=True)], HOUSE)
    until(lambda: table.now.camera.ended and len(looks()) >= len(alone))
    assert looks() == alone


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
    until(lambda: table.now.following)
    camera.picture = cv2.error("a driver's fault")
    until(lambda: "stopped working" in str(table.now.trouble))
    with monkeypatch.context() as patch:
        patch.setattr(table.recogniser, "read_part", lambda *_, **__: 1 / 0)
        camera.picture = FOUL
        until(lambda: "went wrong" in str(table.now.trouble))
    until(lambda: table.now.notices)
    assert (table.now.camera.ended, [*table.now.table.hands.values()]) == (False, [6, 7])


def test_no_tap_waits_for_a_reading(table, monkeypatch):
    reading, go_on, read = threading.Event(), threading.Event(), table.recogniser.read_part

    def stuck(*arguments, **options):
        reading.set()
        go_on.wait(20)
        reading.clear()
        return read(*arguments, **options)

    table.watch(Camera(DEALT))
    until(lambda: table.now.following)
    monkeypatch.setattr(table.recogniser, "read_part", stuck)
    until(reading.is_set)
    table.tell(commands.SetHand(0, 3))
    table.pause()
    table.carry_on()
    assert ([*table.now.table.hands.values()], reading.is_set()) == ([3, 7], True)
    go_on.set()
    until(lambda: table.now.following)


def test_scoring_can_be_cancelled_or_saved_in_front_of_a_camera(recogniser):
    night, camera = GameNight(recogniser, SavedGames(None)), Camera(table_picture("R7", "B4"))

    def row():
        state = night.now.table
        return [" ".join(map(str, (pile.card, *pile.played))) for pile in state.row.values()]

    with closing(night):
        night.new_game([Chair("Ann"), Chair("Bo", deals=True)], HOUSE)
        night.watch(camera)
        until(lambda: row() == ["R7", "B4"])
        camera.picture = table_picture("R7 G7", "B4")
        until(lambda: row() == ["R7 G7", "B4"])
        night.tell(commands.DropCount(1, count(night, 0, 12).count))
        until(lambda: night.now.following)
        assert (row(), [*night.now.table.hands.values()]) == (["R7 G7", "B4"], [6, 7])

        book(night, 0, 30)
        camera.picture = table_picture()
        until(lambda: not night.now.piles)
        camera.picture = table_picture("Y3", "G10")
        until(lambda: row() == ["Y3", "G10"])
        camera.picture = table_picture("Y3 B3", "G10")
        until(lambda: row() == ["Y3 B3", "G10"])
        assert len(night.now.record.round.moves) == 1
        assert ([*night.now.table.hands.values()], night.now.sheet.totals) == ([7, 6], {0: 30, 1: 0})
