"""Where frames come from: cameras, streams and video files."""

import os
import re
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from companion.errors import InputError
from companion.vision import stream_addresses
from companion.vision.frames import CutOffError, Frame, Pace, Source, SourceLostError
from companion.vision.streams import Stream
from companion.vision.video_file import VideoFile
from companion.words import Message

__all__ = [
    "Camera", "CutOffError", "Frame", "Pace", "Source", "SourceLostError", "Stream", "VideoFile",
    "camera_by_identity", "find_source", "list_cameras", "notice_cameras",
]  # fmt: skip

# On Windows the default back end, MSMF, can take minutes to open a camera.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_TIMEOUT_S = 4.0
_FROZEN_S = 5.0
_LINUX_SOCKETS = Path("/dev/v4l/by-path")
# DirectShow keeps one state for each camera, so releasing an old capture would stop a new one as well.
_IN_USE: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@dataclass(frozen=True)
class Camera:
    """`name` is numbered if several cameras share one. `device` is the system's lasting word for this one, if any."""

    index: int
    name: str
    device: str = field(default="", repr=False)
    live: bool = True

    @property
    def identity(self) -> str:
        """What to store, for `camera_by_identity`."""
        return f"{self.name}\n{self.device}"

    def frames(self, every_s: float = 0.0) -> Generator[Frame, None, None]:
        with self._opened() as capture:
            pace, last_sample = Pace(every_s), b""
            start = answered = changed = time.monotonic()
            while capture.isOpened() and time.monotonic() - answered < _TIMEOUT_S:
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
        if not (found := camera_by_identity(self.identity)):
            raise SourceLostError(Message("camera-unplugged", name=self.name))
        if sys.platform == "darwin":
            _ask_macos_for_the_camera()
        if not (in_use := _IN_USE[found.device or found.name]).acquire(timeout=_TIMEOUT_S):
            raise SourceLostError(Message("camera-frozen", name=self.name))
        with ExitStack() as undo:
            undo.callback(in_use.release)
            capture = cv2.VideoCapture(found.index, _BACKEND)
            undo.callback(capture.release)
            # Webcams start at 640x480, and most give more only as MJPG. They choose the nearest size they have.
            # Some back ends need the format set before the size, others after it.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            yield capture


def list_cameras() -> list[Camera]:
    """The connected cameras, without opening any. A laptop's colour camera comes before its infrared namesake."""
    try:
        found = sorted(enumerate_cameras(_BACKEND), key=lambda info: info.index)
    except OSError:
        return []
    # Linux numbers its devices as they appear, but also links to each by the socket that it is plugged into.
    sockets = {str(link.resolve()): link.name for link in sorted(_LINUX_SOCKETS.glob("*"), key=lambda link: link.name)}
    cameras, namesakes = [], Counter[str]()
    for info in found:
        namesakes[info.name] += 1
        name = info.name if namesakes[info.name] == 1 else f"{info.name} #{namesakes[info.name]}"
        device = sockets.get(info.path or "") if sys.platform == "linux" else info.path
        cameras.append(Camera(info.index, name, device or ""))
    return cameras


def camera_by_identity(identity: str) -> Camera | None:
    """The connected camera with this `identity`, or else with its name: it may be in another socket by now."""
    name, _, device = identity.partition("\n")
    model = re.sub(r" #\d+$", "", name)
    namesakes = [camera for camera in list_cameras() if camera.name == model or camera.name.startswith(f"{model} #")]
    same = [camera for camera in namesakes if device and camera.device == device]
    return next(iter(same or [camera for camera in namesakes if camera.name == name]), None)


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
    text = stream_addresses.without_secrets(text)
    raise InputError(Message("source-unknown", text=text, count=len(cameras), cameras=connected))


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
