"""Where frames come from: cameras, streams and video files."""

import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from companion.errors import InputError
from companion.vision.crops import Picture

# FFmpeg would print a line for every damaged packet. OpenCV reads this when it first opens a video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

# On Windows the default back end, MSMF, can take minutes to open a camera.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_TIMEOUT_MS = 4000
_FROZEN_S = 5.0


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, `time` seconds after its source started."""

    picture: Picture
    time: float


class SourceLostError(InputError):
    """A live source gave no picture. The message says what to do; trying again may work."""


class Source(Protocol):
    """A `live` source runs by the wall clock and is reconnected when lost; any other simply ends."""

    @property
    def name(self) -> str: ...

    @property
    def live(self) -> bool: ...

    def frames(self) -> Iterator[Frame]:
        """Open the source and yield its frames. Closing the iterator releases it."""


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    live: bool = True

    def frames(self) -> Iterator[Frame]:
        # An unplugged camera may come back under another number, and its old one may be another camera's.
        same = [camera.index for camera in list_cameras() if camera.name == self.name]
        if not same:
            raise SourceLostError(f"{self.name} is not connected. Plug it in again, and the game carries on.")
        capture = cv2.VideoCapture(self.index if self.index in same else same[0], _BACKEND)
        # Webcams start at 640x480, and most give more only as MJPG. They choose the nearest size they have.
        # Some back ends need the format set before the size, others after it.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        trouble = (
            f"{self.name} gives no picture. Close other programs that use it, such as a video call, and allow "
            "camera access in the computer's privacy settings."
        )
        yield from _live_frames(capture, trouble, f"{self.name} has frozen. Unplug it and plug it in again.")


@dataclass(frozen=True)
class Stream:
    address: str
    live: bool = True

    @property
    def name(self) -> str:
        """The address without its password."""
        parts = urlsplit(self.address)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def frames(self) -> Iterator[Frame]:
        # These two take effect only when passed on opening, and only with FFmpeg or GStreamer.
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
        trouble = (
            f"No picture comes from {self.name}. Check the address, that the phone's camera app is open with "
            "the screen on, and that both are on the same Wi-Fi."
        )
        yield from _live_frames(cv2.VideoCapture(self.address, cv2.CAP_FFMPEG, limits), trouble, None)


@dataclass(frozen=True)
class VideoFile:
    path: Path
    live: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    def frames(self) -> Iterator[Frame]:
        capture = cv2.VideoCapture(str(self.path.resolve()), cv2.CAP_FFMPEG)
        try:
            rate = capture.get(cv2.CAP_PROP_FPS)
            step, seconds = 1 / rate if 0 < rate <= 240 else 1 / 30, None
            while (read := capture.read())[0]:
                # Phones record at a varying rate, so the file's own clock is used wherever it has one.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds = 0.0 if seconds is None else stamp if stamp > seconds else seconds + step
                yield Frame(np.asarray(read[1], np.uint8), seconds)
            if seconds is None:
                raise InputError(f"{self.name} is not a video that can be played. It may be empty or cut off.")
        finally:
            capture.release()


def list_cameras() -> list[Camera]:
    """The connected cameras, without opening any."""
    try:
        return [Camera(info.index, info.name) for info in enumerate_cameras(_BACKEND)]
    except OSError:
        return []


def find_source(text: str) -> Source:
    """A stream's address, a video file's path, or a camera's number or part of its name."""
    text = text.strip().strip('"')
    if "://" in text:
        try:
            parts = urlsplit(text)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in _STREAM_SCHEMES or not parts.hostname:
            raise InputError("That is not a stream's address. It should start with http:// or rtsp://")
        return Stream(text)
    if text and os.path.isfile(path := os.path.expanduser(text)):  # noqa: PTH111, PTH113 - pathlib raises on odd names
        return VideoFile(Path(path))
    cameras = list_cameras()
    for camera in cameras:
        if text == str(camera.index) or (text and not text.isdecimal() and text.casefold() in camera.name.casefold()):
            return camera
    connected = ", ".join(f"{camera.index} ({camera.name})" for camera in cameras) or "none"
    raise InputError(f"{text!r} is not a video file, a stream's address or a camera. Cameras connected: {connected}.")


def ask_for_camera_permission() -> None:
    """Call on the main thread before any camera is used: macOS shows its question from no other."""
    if sys.platform == "darwin":
        if cameras := list_cameras():
            cv2.VideoCapture(cameras[0].index, _BACKEND).release()
        os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "1"


def _live_frames(capture: cv2.VideoCapture, trouble: str, frozen: str | None) -> Iterator[Frame]:
    start = changed = time.monotonic()
    last_sample = b""
    try:
        while (read := capture.read())[0]:
            now, sample = time.monotonic(), read[1][::23, ::23]
            # A sensor's noise never repeats, unless its lens is covered and all is black.
            if sample.tobytes() != last_sample or sample.max() < 24:
                changed, last_sample = now, sample.tobytes()
            elif frozen and now - changed > _FROZEN_S:
                raise SourceLostError(frozen)
            yield Frame(np.asarray(read[1], np.uint8), now - start)
        raise SourceLostError(trouble)
    finally:
        capture.release()
