"""Cameras, against stand-ins that behave as the sources of OpenCV's back ends do."""

import sys
import threading
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision import sources
from companion.vision.sources import Camera, Pace, SourceLostError, camera_by_identity, find_source, list_cameras


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Webcam:
    """As V4L2 and AVFoundation: `grab` waits for the next picture, at 30 a second. None is a second without one."""

    backend = cv2.CAP_V4L2

    def __init__(self, pictures, clock):
        self.pictures, self.clock = iter(pictures), clock
        self.settings, self.holders, self.most_holders, self.converted = {}, 0, 0, 0

    def open(self, index, backend):
        self.index = index
        self.holders += 1
        self.most_holders = max(self.most_holders, self.holders)
        return self

    def isOpened(self):  # noqa: N802
        return True

    def set(self, name, value):
        self.settings[name] = value

    def wait(self):
        self.picture = next(self.pictures, None)
        self.clock.sleep(1 if self.picture is None else 1 / 30)
        return self.picture is not None

    grab = wait

    def retrieve(self):
        self.converted += 1
        return True, self.picture

    def release(self):
        self.holders -= 1


class DirectShow(Webcam):
    """`grab` only says that it is plugged in. `retrieve` waits, and fills in a blank picture even when it fails."""

    backend = cv2.CAP_DSHOW
    grabs = 0

    def grab(self):
        self.grabs += 1
        assert self.grabs < 1000, "it spins without waiting for a picture"
        return True

    def retrieve(self):
        return (True, self.picture) if self.wait() else (False, np.zeros((48, 64, 3), np.uint8))


def changing(count=200):
    return [np.full((48, 64, 3), 30 + n, np.uint8) for n in range(count)]


@pytest.fixture
def cameras(monkeypatch):
    connected = [
        SimpleNamespace(index=0, name="Lid Camera", path=""),
        SimpleNamespace(index=2, name="USB Webcam", path=""),
    ]
    monkeypatch.setattr(sources, "enumerate_cameras", lambda backend: connected)
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="linux"))
    return connected


@pytest.fixture
def plug_in(cameras, monkeypatch):
    def plug_in(pictures, kind=Webcam):
        webcam = kind(pictures, Clock())
        monkeypatch.setattr(sources, "time", webcam.clock)
        monkeypatch.setattr(sources, "_BACKEND", kind.backend)
        monkeypatch.setattr(cv2, "VideoCapture", webcam.open)
        return webcam

    return plug_in


def test_cameras_are_found_by_number_or_name(cameras):
    assert find_source("2") == find_source("usb") == Camera(2, "USB Webcam")
    with pytest.raises(InputError, match=r"0 \(Lid Camera\), 2 \(USB Webcam\)"):
        find_source("nothing.mp4")


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_namesakes_are_told_apart_whatever_their_numbers_become(cameras, monkeypatch, tmp_path, platform):
    def connect(*sockets):
        """Linux's paths go by number, and its links by socket. Other systems' paths go by socket."""
        cameras.clear()
        for index, socket in enumerate(sockets):
            path = str(tmp_path / f"video{index}") if platform == "linux" else socket
            cameras.insert(0, SimpleNamespace(index=index, name="Lid Camera", path=path))
        links = [
            SimpleNamespace(name=name, resolve=lambda n=n: tmp_path / f"video{n}") for n, name in enumerate(sockets)
        ]
        monkeypatch.setattr(sources, "_LINUX_SOCKETS", SimpleNamespace(glob=lambda pattern: links))

    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform=platform))
    connect("colour", "infrared")
    colour, infrared = list_cameras()
    assert (colour.name, infrared.name, camera_by_identity("Lid Camera")) == ("Lid Camera", "Lid Camera #2", colour)
    connect("infrared", "colour")
    assert [camera_by_identity(camera.identity).index for camera in (colour, infrared)] == [1, 0]
    connect("another socket")
    assert (camera_by_identity(colour.identity).index, camera_by_identity(infrared.identity)) == (0, None)


def test_a_camera_is_asked_for_full_hd_found_again_by_name_and_released(plug_in):
    webcam = plug_in(changing())
    with closing(Camera(5, "USB Webcam").frames()) as frames:
        next(frames)
    assert (webcam.index, webcam.settings[cv2.CAP_PROP_FRAME_WIDTH], webcam.holders) == (2, 1920, 0)


@pytest.mark.parametrize("kind", [Webcam, DirectShow])
def test_a_busy_camera_says_so_and_gives_no_blank_picture(plug_in, kind):
    plug_in([], kind)
    with pytest.raises(SourceLostError, match="Close other programs"):
        next(Camera(0, "Lid Camera").frames())


def test_an_unplugged_camera_says_so(cameras):
    with pytest.raises(SourceLostError, match="Plug it in"):
        next(Camera(0, "Another").frames())


@pytest.mark.parametrize("kind", [Webcam, DirectShow])
def test_a_camera_may_be_slow_to_wake_and_gives_the_rate_asked_for(plug_in, kind):
    webcam = plug_in([None, None, *changing()], kind)
    with closing(Camera(0, "Lid Camera").frames(every_s=0.1)) as frames:
        times = [frame.time for frame in islice(frames, 21)]
    assert times[-1] - times[0] == pytest.approx(2.0, abs=0.04)
    assert webcam.converted <= 21


def test_a_camera_that_repeats_one_picture_has_frozen(plug_in):
    plug_in([np.full((48, 64, 3), 90, np.uint8)] * 300)
    with pytest.raises(SourceLostError, match="frozen"):
        list(Camera(0, "Lid Camera").frames())


def test_a_camera_is_opened_again_only_once_it_has_been_released(plug_in):
    webcam, got = plug_in(changing()), []
    first, second = Camera(0, "Lid Camera").frames(), Camera(0, "Lid Camera").frames()
    next(first)
    waiting = threading.Thread(target=lambda: got.append(next(second)))
    waiting.start()
    waiting.join(0.1)
    first.close()
    waiting.join()
    second.close()
    assert (len(got), webcam.most_holders) == (1, 1)


def test_macos_is_asked_for_permission_when_a_camera_is_chosen_without_lighting_one(plug_in, monkeypatch):
    webcam, questions = plug_in(changing()), []
    device = SimpleNamespace(
        authorizationStatusForMediaType_=lambda media: status,
        requestAccessForMediaType_completionHandler_=lambda media, answered: questions.append(media),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="darwin"))
    for status, advice in [(0, "Allow"), (2, "System Settings")]:  # noqa: B007 - the stand-in reads it
        with pytest.raises(SourceLostError, match=advice):
            next(Camera(0, "Lid Camera").frames())
    assert (questions, webcam.most_holders) == (["vide"], 0)
    status = 3
    with closing(Camera(0, "Lid Camera").frames()) as frames:
        assert next(frames).picture.shape == (48, 64, 3)


@pytest.mark.parametrize(("rate", "picked"), [(8, 80), (10, 100), (15, 100), (29.97, 100), (60, 100)])
def test_ten_frames_a_second_are_picked_from_any_rate(rate, picked):
    pace = Pace(0.1)
    assert sum(pace.wants(round(n / rate, 3)) for n in range(int(10 * rate))) == picked


def test_picking_twice_gives_the_frames_of_picking_once():
    times = np.cumsum(np.random.default_rng(0).exponential(0.05, 500))
    assert list(filter(Pace(1 / 8).wants, filter(Pace(1 / 16).wants, times))) == list(filter(Pace(1 / 8).wants, times))
