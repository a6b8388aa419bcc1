"""From a decoded video frame to the picture that a player would show: upright, and in ordinary colours."""

import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import Colorspace, VideoReformatter
from av.video.stream import VideoStream
from numpy.typing import NDArray

from companion.vision.crops import Picture
from companion.vision.frames import Pixels, Size, resized

_Levels = NDArray[np.float64]

# By `VideoFrame.rotation`, which is anticlockwise.
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
# BT.709, SMPTE 240M and BT.2020, by their numbers in H.273. FFmpeg refuses some others, which files are mislabelled as.
_MATRICES = (1, 7, 9)
# From the primaries of BT.2020 to those of BT.709, as in BT.2087 but with blue first.
_TO_BT709 = np.array([[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]])
# Light above this share of white paper's is squeezed, so that what is brighter still keeps some detail.
_SHOULDER = 0.7
# So many rows stay in the processor's cache from one step to the next.
_STRIP_ROWS = 16


def _hlg(signal: _Levels) -> _Levels:
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.where(signal <= 0.5, signal**2 / 3, bright) / 0.265


def _pq(signal: _Levels) -> _Levels:
    root = signal ** (1 / 78.84375)
    nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    return np.asarray((nits / 203) ** (2 / 2.2))


# The curves of BT.2100, by their numbers in H.273. Each gives the square of the ordinary signal, which is close enough
# to light to mix primaries in. White paper is 1, where BT.2408 places it.
_HDR_CURVES: dict[int, Callable[[_Levels], _Levels]] = {16: _pq, 18: _hlg}


class Converter:
    """For one stream's frames."""

    def __init__(self, stream: VideoStream) -> None:
        # A reformatter is slow to set up for another size, and serves one thread at a time.
        self._reformatters = defaultdict[Size, VideoReformatter](VideoReformatter)
        self._in_use = threading.Lock()
        self._pixel_width = stream.sample_aspect_ratio or 1
        self._curve = stream.codec_context.color_trc

    def size(self, frame: VideoFrame) -> Size:
        return _turned((round(frame.width * self._pixel_width), frame.height), frame)

    def picture(self, frame: VideoFrame, size: Size | None = None) -> Picture:
        size = _turned(size or self.size(frame), frame)
        is_smaller = size[0] < frame.width / 2 and frame.format.name.startswith("yuv") and frame.format.is_planar
        with self._in_use:
            matrix = frame.colorspace if frame.colorspace in _MATRICES else Colorspace.DEFAULT
            # PyAV 14 heeds the colour space only if it is told, and told of another to go to.
            converted = self._reformatters[size].reformat(
                _shrunk(frame, size) if is_smaller else frame, *size, format="bgr24",
                src_colorspace=matrix, src_color_range=frame.color_range, dst_colorspace=Colorspace.DEFAULT,
            )  # fmt: skip
        picture = np.asarray(converted.to_ndarray(), np.uint8)
        if self._curve in _HDR_CURVES:
            _undo_hdr(picture, self._curve)
        if (turn := _TURNS.get(frame.rotation % 360)) is not None:
            picture = np.asarray(cv2.rotate(picture, turn), np.uint8)
        return np.ascontiguousarray(picture)

    def pixels(self, frame: VideoFrame) -> Pixels:
        return Pixels(self.size(frame), partial(self.picture, frame))


def _shrunk(frame: VideoFrame, size: Size) -> VideoFrame:
    """OpenCV does it several times as fast as FFmpeg."""
    small = VideoFrame(*size, frame.format.name)
    kind = np.uint8 if frame.format.components[0].bits <= 8 else np.uint16
    for planes in zip(frame.planes, small.planes, strict=True):
        old, new = (np.asarray(plane).view(kind).reshape(plane.height, -1)[:, : plane.width] for plane in planes)
        new[:] = resized(old, new.shape[::-1])
    return small


def _turned(size: Size, frame: VideoFrame) -> Size:
    return size[::-1] if frame.rotation % 180 == 90 else size


@cache
def _squared_levels(curve: int) -> NDArray[np.uint16]:
    light = _HDR_CURVES[curve](np.linspace(0, 1, 256))
    over = np.maximum(light - _SHOULDER, 0)
    return np.asarray(65535 * (light - over + over / (1 + over / (1 - _SHOULDER))), np.uint16)


def _undo_hdr(picture: Picture, curve: int) -> None:
    """FFmpeg can do this too, but takes seconds to start and several times as long for each frame."""
    for top in range(0, len(picture), _STRIP_ROWS):
        strip = picture[top : top + _STRIP_ROWS]
        strip[:] = np.sqrt(cv2.transform(cv2.LUT(strip, _squared_levels(curve)), _TO_BT709))
