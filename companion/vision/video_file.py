"""A video file: its frames, and what it says of itself."""

import hashlib
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.vision.frames import CutOffError, Frame
from companion.vision.video_decoding import Decoder
from companion.vision.video_packets import Packets
from companion.vision.video_pictures import Converter
from companion.words import Message

# A file may state a little more than it has.
_SHORTFALL_S = 2.0
# HEIC and AVIF photos are kinds of MP4.
_PHOTO_BRANDS = (b"heic", b"heix", b"mif1", b"avif")
# FFmpeg would show a text as a film of its letters, and a list as the files that it names.
_NO_VIDEOS = ("tty", "bin", "concat", "hls", "dash")
_SAMPLES, _SAMPLE_BYTES = 16, 65536


@dataclass(frozen=True)
class VideoFile:
    """A file that is no video raises `InputError`, with what it is instead."""

    path: Path
    called: str = ""  # what its owner knows it as, if this is a copy
    live: bool = False

    @property
    def name(self) -> str:
        return self.called or self.path.name

    @property
    def length_s(self) -> float | None:
        """As the file states it. A recording that was never finished may state none."""
        with self._opened() as (container, stream):
            return _length_s(container, stream)

    @property
    def date(self) -> datetime:
        """When it was filmed or, if it does not say, last changed; in this computer's time zone."""
        with self._opened() as (container, _):
            tags = {name.lower(): text for name, text in container.metadata.items()}
        # An iPhone keeps the first through edits and exports, which set the second anew.
        for name in ("com.apple.quicktime.creationdate", "creation_time"):
            with suppress(KeyError, ValueError):
                if (date := datetime.fromisoformat(tags[name])).year > 2000:  # else the camera's clock was never set
                    return date.astimezone()
        return datetime.fromtimestamp(self.path.stat().st_mtime, UTC).astimezone()

    @property
    def fingerprint(self) -> str:
        """The same for every copy, under any name. It is made from the size and one megabyte from all over the file."""
        size = self.path.stat().st_size
        digest = hashlib.sha256(str(size).encode())
        with self.path.open("rb") as file:
            for sample in range(_SAMPLES):
                file.seek(max(0, size - _SAMPLE_BYTES) * sample // (_SAMPLES - 1))
                digest.update(file.read(_SAMPLE_BYTES))
        return digest.hexdigest()[:32]

    def frames(self, every_s: float = 0.0, start_s: float = 0.0) -> Generator[Frame, None, None]:
        """Damaged stretches are skipped. A file that is cut off ends with `CutOffError`."""
        with self._opened() as (container, stream):
            packets, length_s, last = Packets(container, stream), _length_s(container, stream) or 0.0, None
            for last in Decoder(packets, stream, every_s).frames(start_s):
                yield last
        if last is None and not start_s:
            raise InputError(Message("video-unplayable", name=self.name))
        if max(packets.end_s, packets.picture_end_s) + _SHORTFALL_S < length_s:
            reached, length = _minutes(packets.picture_end_s), _minutes(length_s)
            raise CutOffError(Message("video-cut-off", name=self.name, reached=reached, length=length))

    def picture_at(self, seconds: float) -> Picture:
        """The picture that shows at a frame's `time`, or the last one there is."""
        with self._opened() as (container, stream), suppress(av.FFmpegError):
            start, ticks_a_second, shown = stream.start_time or 0, 1 / (stream.time_base or 1), None
            until = start + round((max(seconds, 0) + 0.001) * ticks_a_second)
            container.seek(until, stream=stream)
            for frame in container.decode(stream):
                if frame.pts is None or frame.pts > until:
                    break
                shown = frame
            if shown:
                return Converter(stream).picture(shown)
        # Some files have no index to seek by, and damage may be in the way.
        with closing(self.frames(start_s=seconds - 0.001)) as frames:
            if found := next(frames, None):
                return found.picture
        raise InputError(Message("video-unplayable", name=self.name))

    @contextmanager
    def _opened(self) -> Iterator[tuple[InputContainer, VideoStream]]:
        with self.path.open("rb") as file:
            head = file.read(12)
        if head[8:] in _PHOTO_BRANDS:
            raise InputError(Message("video-is-photo", name=self.name))
        try:
            container = av.open(str(self.path.resolve()), metadata_errors="replace")
        except av.FFmpegError:
            cause = "video-empty" if not head else "video-unfinished" if head[4:8] == b"ftyp" else "video-is-other"
            raise InputError(Message(cause, name=self.name)) from None
        with container:
            kind = container.format.name
            videos = [each for each in container.streams.video if not each.disposition & Disposition.attached_pic]
            if kind == "image2" or (kind.endswith("_pipe") and self.path.suffix.lower() not in (".mjpeg", ".mjpg")):
                raise InputError(Message("video-is-photo", name=self.name))
            if kind in _NO_VIDEOS or not videos:
                raise InputError(
                    Message("video-is-sound" if container.streams.audio else "video-is-other", name=self.name)
                )
            if videos[0].codec_context is None:
                raise InputError(Message("video-unplayable", name=self.name))
            yield container, videos[0]


def _length_s(container: InputContainer, stream: VideoStream) -> float | None:
    # For an AVI that is cut off, FFmpeg guesses the length of what is left.
    ticks = stream.frames if container.format.name == "avi" else stream.duration
    return float((ticks or 0) * (stream.time_base or 0)) or (container.duration or 0) / av.time_base or None


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
