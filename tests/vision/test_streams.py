import socket
import threading
import traceback
from base64 import b64encode
from contextlib import closing, contextmanager, suppress
from itertools import pairwise
from socketserver import StreamRequestHandler, ThreadingTCPServer

import av
import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision import stream_addresses, streams
from companion.vision.sources import SourceLostError, Stream, find_source
from tests.vision.videos import record

PASSWORD = "se/cr#et?@1+ %"
JPEG = cv2.imencode(".jpg", np.full((48, 64, 3), 90, np.uint8))[1].tobytes()


class CameraApp(StreamRequestHandler):
    """As IP Webcam with a login: a page at `/`, and the picture at `/video`."""

    def handle(self):
        if self.rfile.peek(1).startswith(b"\x16"):  # TLS
            self.wfile.write(b"HTTP/1.0 400 Bad Request\r\n\r\n")
            return
        request = b"".join(iter(lambda: self.rfile.readline().strip(), b""))
        with suppress(OSError):
            if b"RTSP/1.0" in request:
                self.wfile.write(b"RTSP/1.0 401 Unauthorized\r\nCSeq: 1\r\n\r\n")
            elif b64encode(f"ann:{PASSWORD}".encode()) not in request:
                self.wfile.write(b'HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n')
            elif request.startswith(b"GET / "):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<html>Camera</html>")
            elif request.startswith(b"GET /video "):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n%b\r\n" % JPEG * 30)
            else:
                self.wfile.write(b"HTTP/1.0 404 Not Found\r\n\r\n")


@pytest.fixture(scope="module")
def app():
    with ThreadingTCPServer(("127.0.0.1", 0), CameraApp) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}"
        server.shutdown()


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("Http://127.0.0.1:8080/Video", "http://127.0.0.1:8080/Video"),
        (' "127.0.0.1:8080/video" ', "http://127.0.0.1:8080/video"),
        ("127.0.0.1/video", "http://127.0.0.1/video"),
        ("http:/127.0.0.1:8080/video", "http://127.0.0.1:8080/video"),
        ("http//localhost:8080", "http://localhost:8080"),
        ("ann:secret@127.0.0.1:554/live", "rtsp://ann:secret@127.0.0.1:554/live"),
        ("RTSP://ann:12/3#4@127.0.0.1/live", "rtsp://ann:12%2F3%234@127.0.0.1/live"),
        ("rtsp://ann:p@ss/word@camera/live", "rtsp://ann:p%40ss%2Fword@camera/live"),
        ("rtsp://ann:p%40ss@[::1]:8554", "rtsp://ann:p%40ss@[::1]:8554"),
        ("http://127.0.0.1:81/video?user=ann@example.org", "http://127.0.0.1:81/video?user=ann@example.org"),
    ],
)
def test_addresses_are_taken_as_people_type_them(typed, address):
    assert find_source(typed) == find_source(address) == Stream(address)


@pytest.mark.parametrize("typed", ["game.mp4", "videos/game.mp4", r"C:\game.mp4", "HD Webcam", "0", "http.mp4"])
def test_a_missing_file_or_camera_is_not_taken_for_an_address(typed):
    assert stream_addresses.parse(typed) is None


@pytest.mark.parametrize("typed", ["ftp://127.0.0.1/a", "http://", "http://[bad", "http://127.0.0.1:99999/"])
def test_other_addresses_are_refused(typed):
    with pytest.raises(InputError, match="not a stream's address"):
        find_source(typed)


def test_any_password_works_and_a_stream_that_ends_says_so(app):
    with closing(find_source(f"Http://ann:{PASSWORD}@{app}/video").frames()) as frames:
        assert next(frames).picture.shape == (48, 64, 3)
        with pytest.raises(SourceLostError, match="has stopped"):
            list(frames)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("{app}/video", "asks for a name and a password"),
        ("ann:secret@{app}/video", "Check the name and the password"),
        ("rtsp://ann:secret@{app}/live", "Check the name and the password"),
        ("ann:{password}@{app}", "Add /video"),
        ("https://ann:secret@{app}/video", "Start the address with http://"),
        ("ann:{password}@{app}/password=secret", "Check the end of the address"),
    ],
)
def test_the_advice_fits_the_mistake_and_shows_no_password(app, typed, advice):
    with pytest.raises(SourceLostError, match=advice) as lost:
        next(find_source(typed.format(app=app, password=PASSWORD)).frames())
    assert app in str(lost.value)
    assert lost.value.__context__ is None
    told = repr(find_source(typed.format(app=app, password=PASSWORD))) + "".join(
        traceback.format_exception_only(lost.value)
    )
    assert "secret" not in told
    assert "se/cr" not in told


@pytest.mark.parametrize(
    "typed",
    ["ann:secret@camera/live", "camera.lan/video?password=secret", "ann:se?secret@camera", "rtsp:ann:secret@camera"],
)
def test_a_mistyped_address_is_not_repeated_with_its_password(typed):
    with pytest.raises(InputError, match="camera") as refused:
        find_source(typed)
    assert "secret" not in str(refused.value)


def test_a_port_that_sends_nothing_is_not_blamed_on_its_address(monkeypatch):
    monkeypatch.setattr(streams, "_TIMEOUT_S", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(SourceLostError, match="sends no picture"):
        next(find_source(f"127.0.0.1:{silent.getsockname()[1]}/video").frames())


def test_a_closed_port_gets_advice_about_the_app():
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    with pytest.raises(SourceLostError, match="Start the camera app"):
        next(find_source(f"127.0.0.1:{port}/video").frames())


def test_nobody_at_the_address_gets_advice_about_the_wifi(monkeypatch):
    def no_route(*arguments):
        raise TimeoutError

    monkeypatch.setattr(streams, "_TIMEOUT_S", 0.2)
    monkeypatch.setattr(socket, "create_connection", no_route)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(SourceLostError, match="Wi-Fi"):
        next(find_source(f"127.0.0.1:{silent.getsockname()[1]}/video").frames())


@contextmanager
def serving(*parts):
    """Sends the first part to one visitor, and each further part when the semaphore is released. Then it is gone."""
    go_on = threading.Semaphore(1)

    def serve():
        with server, server.accept()[0] as connection:
            connection.recv(4096)
            for part in (b"HTTP/1.0 200 OK\r\n\r\n" + parts[0], *parts[1:]):
                go_on.acquire(timeout=20)
                connection.sendall(part)

    server = socket.create_server(("127.0.0.1", 0))
    (thread := threading.Thread(target=serve, daemon=True)).start()
    yield Stream(f"http://127.0.0.1:{server.getsockname()[1]}/video"), go_on
    thread.join()


def as_parts(path, *cuts_s):
    with av.open(str(path)) as file:
        places = [packet.pos for packet in file.demux(video=0) if packet.size]
    data = path.read_bytes()
    return [data[start:end] for start, end in pairwise([0, *(places[round(10 * cut)] for cut in cuts_s), None])]


def until_received():
    for thread in threading.enumerate():
        if thread.name == "stream":
            thread.join(20)


@pytest.mark.parametrize("codec", ["mjpeg", "libx264"])
def test_a_slow_reader_gets_the_newest_picture_and_the_address_is_never_blamed_again(tmp_path, codec):
    path = record(tmp_path / "a.mkv", codec, options={"g": "20", "bf": "0"})
    with serving(*as_parts(path, 3)) as (stream, go_on), closing(stream.frames()) as frames:
        assert next(frames).picture.mean() / 20 < 3.1
        go_on.release()
        until_received()
        assert next(frames).picture.mean() / 20 == pytest.approx(9.9, abs=0.2)
    with pytest.raises(SourceLostError, match="has stopped"):
        next(stream.frames())


def test_what_cannot_be_decoded_in_time_is_given_up_until_the_next_keyframe_and_told(tmp_path, monkeypatch):
    path = record(tmp_path / "a.mkv", "libx264", options={"g": "99", "bf": "0", "sc_threshold": "0"})
    with serving(*as_parts(path, 3)) as (stream, go_on), closing(stream.frames()) as frames:
        next(frames)
        monkeypatch.setattr(streams, "_STALE_S", -1)
        go_on.release()
        until_received()
        frame = next(frames)
    assert (frame.picture.mean() / 20, frame.lost_s > 0) == (pytest.approx(9.9, abs=0.2), True)
