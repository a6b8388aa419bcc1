"""Write pictures as an H.264 video that browsers and phones play."""

from pathlib import Path

import av
from av.video.frame import VideoFrame

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.words import Message

VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".mkv")
_RATE = 30
_LONGEST_PX = 1920
_BT601 = 6  # in H.273. FFmpeg converts by it, and players assume another in a large picture unless they are told.


class VideoWriter:
    """Each picture shows until the next. A file of that name is left alone until the first is added."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in VIDEO_SUFFIXES:
            raise InputError(Message("save-not-a-video", path=str(path), suffixes=VIDEO_SUFFIXES))
        # FFmpeg would find a place that cannot be written only at the first picture.
        path.parent.mkdir(parents=True, exist_ok=True)
        is_new = not path.exists()
        path.open("ab").close()
        if is_new:
            path.unlink()
        # With its index first, an MP4 starts to play before all of it has been fetched.
        options = {"movflags": "faststart"} if path.suffix.lower() in (".mp4", ".mov") else {}
        self._file = av.open(str(path.resolve()), "w", options=options)
        self._stream = self._file.add_stream("libx264", _RATE, {"preset": "superfast", "crf": "24", "bf": "0"})
        self._stream.pix_fmt, self._stream.codec_context.colorspace = "yuv420p", _BT601
        self._tick = -1

    def wants(self, seconds: float) -> bool:
        """Whether a picture at this time would be kept: at most 30 a second are."""
        return round(seconds * _RATE) > self._tick

    def add(self, picture: Picture, seconds: float) -> None:
        """The first picture sets the size, up to 1080p, and the others are stretched to it."""
        if not self.wants(seconds):
            return
        if self._tick < 0:
            scale = min(1, _LONGEST_PX / max(picture.shape))
            self._stream.height, self._stream.width = (round(side * scale) // 2 * 2 for side in picture.shape[:2])
        frame = VideoFrame.from_ndarray(picture, "bgr24")
        frame.pts = self._tick = round(seconds * _RATE)
        self._file.mux(self._stream.encode(frame))

    def close(self) -> None:
        with self._file:
            if self._tick >= 0:
                self._file.mux(self._stream.encode(None))
