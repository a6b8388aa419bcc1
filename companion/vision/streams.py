"""A camera on the network: its newest picture, or why there is none."""

import socket
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import av
from av.container import InputContainer
from av.video.stream import VideoStream

from companion.vision.frames import Frame, Pace, SourceLostError
from companion.vision.stream_addresses import PORTS
from companion.vision.video_pictures import Converter
from companion.words import Message

_TIMEOUT_S = 4.0
# Packets that have waited this long are given up, and with them all up to the next keyframe.
_STALE_S = 1.0
# FFmpeg would study a stream for five seconds, and lose packets over UDP while this computer is busy.
_OPTIONS = {"analyzeduration": "500000", "fpsprobesize": "0", "rtsp_flags": "prefer_tcp"}


@dataclass(frozen=True, repr=False)
class Stream:
    address: str
    live: bool = True
    _has_worked: threading.Event = field(default_factory=threading.Event, compare=False, init=False)

    def __repr__(self) -> str:
        return f"<Stream at {self.name}>"

    @property
    def name(self) -> str:
        """Only the host and port, since any other part of an address may hold a password."""
        return urlsplit(self.address).netloc.rpartition("@")[2]

    def frames(self, every_s: float = 0.0) -> Generator[Frame, None, None]:
        """Each is the newest that there is when it is asked for."""
        # FFmpeg's errors quote the whole address, so none may be passed on, even as a cause.
        failure = None
        try:
            with av.open(self.address, options=_OPTIONS, timeout=_TIMEOUT_S, metadata_errors="replace") as container:
                if not (videos := [video for video in container.streams.video if video.codec_context]):
                    raise SourceLostError(Message("stream-not-video", name=self.name))
                with closing(_Receiver(container, videos[0])) as receiver:
                    for frame in _decoded(receiver, videos[0], Pace(every_s)):
                        self._has_worked.set()
                        yield frame
        except av.FFmpegError as error:
            failure = error
        raise SourceLostError(Message(self._cause(failure), name=self.name))

    def _cause(self, failure: av.FFmpegError | None) -> str:
        parts = urlsplit(self.address)
        if isinstance(failure, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
            return "stream-wrong-password" if parts.username else "stream-needs-password"
        if self._has_worked.is_set():  # so the address is right
            return "stream-stopped"
        if isinstance(failure, ConnectionRefusedError):
            return "stream-refused"
        try:  # FFmpeg times out alike whether nobody is there or nothing is sent
            socket.create_connection((parts.hostname, parts.port or PORTS[parts.scheme]), _TIMEOUT_S / 2).close()
        except OSError:
            return "stream-unreachable"
        if failure is None or isinstance(failure, av.ExitError | TimeoutError):
            return "stream-silent"
        if parts.scheme == "https" and isinstance(failure, OSError):
            return "stream-not-secure"
        return (
            "stream-needs-path" if parts.scheme.startswith("http") and parts.path in ("", "/") else "stream-not-video"
        )


class _Receiver:
    """Takes packets off the network as they come, which costs little, and keeps those that the newest picture needs."""

    def __init__(self, container: InputContainer, stream: VideoStream) -> None:
        self._waiting: list[av.Packet[VideoStream]] = []
        self._since, self._ended, self._given_up = 0.0, False, False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._receive, args=(container, stream), name="stream", daemon=True)
        self._thread.start()

    def take(self) -> "tuple[list[av.Packet[VideoStream]], bool]":
        """The packets since the last call, and whether some were given up before them. None are left at the end."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._ended)
            taken, self._waiting, self._given_up = (self._waiting, self._given_up), [], False
            return taken

    def close(self) -> None:
        self._ended = True
        self._thread.join()

    def _receive(self, container: InputContainer, stream: VideoStream) -> None:
        skipping = False
        try:
            for packet in container.demux(stream):
                with self._changed:
                    if self._ended or not packet.size:
                        break
                    if packet.is_keyframe:
                        self._waiting, skipping = [], False
                    if not self._waiting:
                        self._since = time.monotonic()
                    elif time.monotonic() - self._since > _STALE_S:
                        self._waiting, skipping, self._given_up = [], True, True
                    if not skipping:
                        self._waiting.append(packet)
                        self._changed.notify()
        except av.FFmpegError:
            pass  # the end of the packets says enough
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify()


def _decoded(receiver: _Receiver, stream: VideoStream, pace: Pace) -> Iterator[Frame]:
    codec, converter = stream.codec_context, Converter(stream)
    start, given_s, behind = time.monotonic(), 0.0, False
    while (taken := receiver.take())[0]:
        (packets, given_up), seconds, newest = taken, time.monotonic() - start, None
        wanted, behind = pace.wants(seconds), behind or given_up
        if codec.codec.intra_only and not wanted:
            continue
        for packet in packets:
            codec.skip_frame = "DEFAULT" if wanted and packet is packets[-1] else "NONREF"
            with suppress(av.FFmpegError):  # the next keyframe mends it
                newest = [newest, *codec.decode(packet)][-1]
        if wanted and newest:
            yield Frame(converter.pixels(newest), seconds, seconds - given_s if behind else 0.0)
            given_s, behind = seconds, False
