from contextlib import closing
from itertools import count, islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision import sources
from companion.vision.sources import Camera, SourceLostError, Stream, VideoFile, find_source


class FakeCapture:
    def __init__(self, pictures):
        self.pictures, self.settings, self.released = iter(pictures), {}, False

    def set(self, name, value):
        self.settings[name] = value

    def read(self):
        picture = next(self.pictures, None)
        return picture is not None, picture

    def release(self):
        self.released = True


@pytest.fixture
def cameras(monkeypatch):
    connected = [SimpleNamespace(index=0, name="Lid Camera"), SimpleNamespace(index=2, name="USB Webcam")]
    monkeypatch.setattr(sources, "enumerate_cameras", lambda backend: connected)
    return connected


def plug_in(monkeypatch, pictures):
    capture = FakeCapture(pictures)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, backend: setattr(capture, "index", index) or capture)
    return capture


def test_cameras_are_found_by_number_or_name(cameras):
    assert find_source("2") == find_source("usb") == Camera(2, "USB Webcam")
    with pytest.raises(InputError, match=r"0 \(Lid Camera\), 2 \(USB Webcam\)"):
        find_source("nothing.mp4")


def test_a_camera_is_asked_for_full_hd_found_again_by_name_and_released(cameras, monkeypatch):
    capture = plug_in(monkeypatch, (np.full((48, 64, 3), n, np.uint8) for n in range(9)))
    with closing(Camera(5, "USB Webcam").frames()) as frames:
        next(frames)
    assert (capture.index, capture.settings[cv2.CAP_PROP_FRAME_WIDTH], capture.released) == (2, 1920, True)


def test_a_busy_or_unplugged_camera_says_what_to_do(cameras, monkeypatch):
    plug_in(monkeypatch, [])
    with pytest.raises(SourceLostError, match="Close other programs"):
        next(Camera(0, "Lid Camera").frames())
    with pytest.raises(SourceLostError, match="Plug it in"):
        next(Camera(0, "Another").frames())


def test_a_camera_that_repeats_one_picture_has_frozen(cameras, monkeypatch):
    plug_in(monkeypatch, [np.full((48, 64, 3), 90, np.uint8)] * 50)
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=count().__next__))
    with pytest.raises(SourceLostError, match="frozen"):
        list(Camera(0, "Lid Camera").frames())


def test_a_streams_password_is_not_shown():
    source = find_source("rtsp://ann:secret@127.0.0.1:8554/live")
    assert isinstance(source, Stream)
    assert source.name == "rtsp://127.0.0.1:8554/live"


@pytest.mark.parametrize("address", ["ftp://127.0.0.1/a", "http://", "http://[bad"])
def test_other_addresses_are_refused(address):
    with pytest.raises(InputError, match="not a stream's address"):
        find_source(address)


def test_a_file_gives_its_own_clock(tmp_path):
    path = tmp_path / "la soirée.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (64, 48))
    for _ in range(5):
        writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    assert [frame.time for frame in islice(find_source(str(path)).frames(), 3)] == pytest.approx([0, 0.1, 0.2])


def test_a_file_that_is_no_video_is_refused(tmp_path):
    (tmp_path / "a.mp4").write_text("hello")
    with pytest.raises(InputError, match="not a video"):
        list(VideoFile(tmp_path / "a.mp4").frames())
