"""Step through a video file by its own clock, past whatever is damaged."""

import struct
from pathlib import Path

import cv2

# OpenCV fails alike at a bad packet and at the end. Each failure uses up a packet, and at the end costs microseconds.
_FAILURES_AT_THE_END = 10_000
# Phones record at a varying rate, but never leave this long between two frames.
_HOLE_S = 1.0
# Decoders hold some frames back, so the one that failed is missed this much later at most.
_REORDERING_S = 1.0
# A file's stated length may be that of its sound, which can run on a little.
_SHORTFALL_S = 2.0


class VideoClock:
    """`seconds` is the time of the frame last grabbed. It always rises."""

    def __init__(self, capture: cv2.VideoCapture, path: Path) -> None:
        self._capture, self._path = capture, path
        rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._step_s = 1 / rate if 0 < rate <= 240 else 1 / 30
        self._length_s = count / rate if rate > 0 else 0.0
        self.seconds = -self._step_s
        self._offset_s = self._lost_s = 0.0
        self._suspect_until = -1.0

    def grab(self) -> bool:
        """Move to the next frame that can be decoded. False at the end."""
        for failures in range(_FAILURES_AT_THE_END):
            if self._capture.grab():
                self._move_to(self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, after_failure=failures > 0)
                return True
        return False

    def take_lost_s(self) -> float:
        """How much was skipped since this was last asked."""
        lost_s, self._lost_s = self._lost_s, 0.0
        return lost_s

    def unreached_length_s(self) -> float | None:
        """At the end: the length that the file states, if its frames fell short of that."""
        reached_s = self.seconds + self._step_s + _SHORTFALL_S
        if self._length_s <= reached_s:
            return None
        length_s = min(self._length_s, _edited_length_s(self._path) or self._length_s)
        return length_s if length_s > reached_s else None

    def _move_to(self, stamp: float, after_failure: bool) -> None:
        if stamp + self._offset_s < self.seconds - _REORDERING_S:  # no clock, or recordings joined end to end
            self._offset_s = self.seconds + self._step_s - stamp
        stamp += self._offset_s
        if after_failure:
            self._suspect_until = stamp + _REORDERING_S
        missing_s = stamp - self.seconds - self._step_s
        if missing_s > (self._step_s / 2 if stamp < self._suspect_until else _HOLE_S):
            self._lost_s += missing_s
        self.seconds = stamp if stamp > self.seconds else self.seconds + self._step_s


def _edited_length_s(path: Path) -> float | None:
    """From an MP4's or MOV's header. A phone trims a video by hiding frames, and OpenCV counts those too."""
    with path.open("rb") as file:
        try:
            while True:
                start = file.tell()
                size, kind = struct.unpack(">I4s", file.read(8))
                if size == 1:
                    (size,) = struct.unpack(">Q", file.read(8))
                if kind == b"mvhd":
                    layout = struct.Struct(">19xIQ" if file.read(1) == b"\1" else ">11xII")
                    ticks_a_second, ticks = layout.unpack(file.read(layout.size))
                    return float(ticks / ticks_a_second)
                if size < 8:
                    return None
                if kind != b"moov":
                    file.seek(start + size)
        except (struct.error, ZeroDivisionError, ValueError, OSError):
            return None
