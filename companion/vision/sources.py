"""Where frames come from: cameras, streams and video files."""

import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from companion.errors import InputError
from companion.vision import stream_addresses
from companion.vision.crops import Picture
from companion.vision.video_clock import VideoClock
from companion.words import Message

# On Windows the default back end, MSMF, can take minutes to open a camera.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_TIMEOUT_MS = 4000
_FROZEN_S = 5.0
# DirectShow keeps one state for each camera, so releasing an old capture would stop a new one as well.
_IN_USE: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, `time` seconds after its source started.

    `lost_s` is how much of a damaged file could not be played since the frame before.
    """

    picture: Picture
    time: float
    lost_s: float = 0.0


class SourceLostError(InputError):
    """A live source gave no picture. The message says what to do; trying again may work."""


class CutOffError(InputError):
    """A video file ended before its stated length. Every frame that it has was given first."""


class Source(Protocol):
    """A `live` source runs by the wall clock and is reconnected when lost; any other simply ends."""

    @property
    def name(self) -> str | Message: ...

    @property
    def live(self) -> bool: ...

    def frames(self, every_s: float = 0.0) -> Iterator[Frame]:
        """Open the source and yield its frames. Closing the iterator releases it.

        One frame in `every_s` is all that is wanted, so the source may spare itself the work of the others.
        """


class Pace:
    """Picks one frame in `every_s`, on average, from frames that come at any rate."""

    def __init__(self, every_s: float) -> None:
        self._every_s = every_s
        self._due = -np.inf

    def wants(self, seconds: float) -> bool:
        if seconds < self._due - 0.001:  # files round their times to the millisecond
            return False
        behind = seconds - self._due >= self._every_s
        self._due = (seconds if behind else self._due) + self._every_s
        return True


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    live: bool = True

    def frames(self, every_s: float = 0.0) -> Generator[Frame, None, None]:
        with self._opened() as capture:
            pace, last_sample = Pace(every_s), b""
            start = answered = changed = time.monotonic()
            while capture.isOpened() and time.monotonic() - answered < _TIMEOUT_MS / 1000:
                grabbed, now = capture.grab(), time.monotonic()
                wanted = grabbed and pace.wants(now - start)
                # DirectShow's `grab` returns at once. There only `retrieve` waits for a picture, and only its answer
                # tells that the camera is busy: `read` would hand over a blank picture as a good one.
                if wanted or (grabbed and _BACKEND == cv2.CAP_DSHOW):
                    grabbed, picture = capture.retrieve()
                if not grabbed:
                    time.sleep(0.05)  # a camera that is waking up fails a few times
                    continue
                answered = now
                if wanted:
                    sample = picture[::23, ::23]
                    # A sensor's noise never repeats, unless its lens is covered and all is black.
                    if sample.tobytes() != last_sample or sample.max() < 24:
                        changed, last_sample = now, sample.tobytes()
                    elif now - changed > _FROZEN_S:
                        raise SourceLostError(Message("camera-frozen", name=self.name))
                    yield Frame(np.asarray(picture, np.uint8), now - start)
        raise SourceLostError(Message("camera-busy", name=self.name))

    @contextmanager
    def _opened(self) -> Iterator[cv2.VideoCapture]:
        # An unplugged camera may come back under another number, and its old one may be another camera's.
        same = [camera.index for camera in list_cameras() if camera.name == self.name]
        if not same:
            raise SourceLostError(Message("camera-unplugged", name=self.name))
        if sys.platform == "darwin":
            _ask_macos_for_the_camera()
        if not _IN_USE[self.name].acquire(timeout=_TIMEOUT_MS / 1000):
            raise SourceLostError(Message("camera-frozen", name=self.name))
        try:
            with _capturing(self.index if self.index in same else same[0], _BACKEND) as capture:
                # Webcams start at 640x480, and most give more only as MJPG. They choose the nearest size they have.
                # Some back ends need the format set before the size, others after it.
                capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
                capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
                capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
                capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
                yield capture
        finally:
            _IN_USE[self.name].release()


@dataclass(frozen=True)
class Stream:
    address: str
    live: bool = True

    @property
    def name(self) -> str:
        """Only the host and port, since any other part of an address may hold a password."""
        return stream_addresses.host_and_port(self.address)

    def frames(self, every_s: float = 0.0) -> Generator[Frame, None, None]:
        # These two take effect only when passed on opening, and only with FFmpeg or GStreamer.
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
        pace, started = Pace(every_s), False
        with _capturing(self.address, cv2.CAP_FFMPEG, limits) as capture:
            start = time.monotonic()
            while capture.grab():
                started, seconds = True, time.monotonic() - start
                if pace.wants(seconds) and (retrieved := capture.retrieve())[0]:
                    yield Frame(np.asarray(retrieved[1], np.uint8), seconds)
        if started:
            raise SourceLostError(Message("stream-stopped", name=self.name))
        raise SourceLostError(stream_addresses.why_no_picture(self.address))


@dataclass(frozen=True)
class VideoFile:
    path: Path
    live: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    def frames(self, every_s: float = 0.0) -> Generator[Frame, None, None]:
        """Damaged stretches are skipped. A file that is cut off ends with `CutOffError`."""
        with _capturing(str(self.path.resolve()), cv2.CAP_FFMPEG) as capture:
            clock, pace, played = VideoClock(capture, self.path), Pace(every_s), False
            while clock.grab():
                # `retrieve` converts the colours, which for HDR costs many times what decoding does.
                if pace.wants(clock.seconds) and (retrieved := capture.retrieve())[0]:
                    played = True
                    yield Frame(np.asarray(retrieved[1], np.uint8), clock.seconds, clock.take_lost_s())
        if not played:
            raise InputError(Message("video-unplayable", name=self.name))
        if length_s := clock.unreached_length_s():
            raise CutOffError(
                Message("video-cut-off", name=self.name, reached=_minutes(clock.seconds), length=_minutes(length_s))
            )


def list_cameras() -> list[Camera]:
    """The connected cameras, without opening any."""
    try:
        return [Camera(info.index, info.name) for info in enumerate_cameras(_BACKEND)]
    except OSError:
        return []


def notice_cameras() -> None:
    """Call every second or so, on the main thread: macOS tells no other that a camera has come or gone."""
    if sys.platform == "darwin":
        from Foundation import NSDate, NSRunLoop

        NSRunLoop.currentRunLoop().runUntilDate_(NSDate.date())


def find_source(text: str) -> Source:
    """A video file's path, a stream's address, or a camera's number or part of its name."""
    text = text.strip().strip("\"'")
    if text and os.path.isfile(path := os.path.expanduser(text)):  # noqa: PTH111, PTH113 - pathlib raises on odd names
        return VideoFile(Path(path))
    if address := stream_addresses.parse(text):
        return Stream(address)
    cameras = list_cameras()
    for camera in cameras:
        if text == str(camera.index) or (text and not text.isdecimal() and text.casefold() in camera.name.casefold()):
            return camera
    connected = ", ".join(f"{camera.index} ({camera.name})" for camera in cameras)
    raise InputError(Message("source-unknown", text=text, count=len(cameras), cameras=connected))


@contextmanager
def _capturing(what: str | int, backend: int, *settings: list[int]) -> Iterator[cv2.VideoCapture]:
    capture = cv2.VideoCapture(what, backend, *settings)
    try:
        yield capture
    finally:
        capture.release()


def _ask_macos_for_the_camera() -> None:
    """OpenCV can ask only from the main thread, and only by switching a camera on."""
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    not_asked, allowed = 0, 3  # AVAuthorizationStatus
    status = AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo)
    if status == not_asked:
        AVCaptureDevice.requestAccessForMediaType_completionHandler_(AVMediaTypeVideo, lambda granted: None)
        raise SourceLostError(Message("camera-asking"))
    if status != allowed:
        raise SourceLostError(Message("camera-forbidden"))


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
