"""Decode no more of a video file than the frames that are wanted need."""

import math
from collections.abc import Iterator
from itertools import chain, count, pairwise

import av
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from companion.vision.frames import Frame, Pace
from companion.vision.video_packets import Packets, Stretch
from companion.vision.video_pictures import Converter

# A screen recording writes no frames while nothing moves. A picture that stays this long is given again and again.
_HELD_S, _REPEATED_EVERY_S = 0.25, 1 / 16
# Threads cost a fifth more work, and frames in memory. A film with few bits is decoded faster than it is looked at.
_THREADS, _HEAVY_BITS_A_SECOND = 3, 8e6
# Smoothing the edges of blocks is up to a quarter of the work. A phone's film reads the same without it: it has so many
# bits that there is little to smooth, and so many keyframes that the difference cannot grow.
_FINE_BITS_A_PIXEL, _BRIEF_S = 0.1, 1.1


class Decoder:
    def __init__(self, packets: Packets, stream: VideoStream, every_s: float) -> None:
        self._packets, self._codec = packets, stream.codec_context
        self._converter, self._pace = Converter(stream), Pace(every_s)
        self._numbers = count()
        self._wanted: dict[int, list[float]] = {}  # when to give each packet's picture, by the packet's number
        self._given_s, self._holes = -packets.step_s, list[tuple[float, float]]()
        self._decoding = self._failed = False

    def frames(self, start_s: float) -> Iterator[Frame]:
        for stretch, following in pairwise(chain(self._packets.stretches(), [None])):
            assert stretch
            if not self._codec.is_open:
                self._suit(stretch)
            wanted = self._choose(stretch, following, start_s)
            if following and following.packets[0].is_keyframe:
                # Frames that are shown just before a keyframe may be stored after it, and need all of this stretch.
                leading = [time for time in following.times if start_s <= time < following.times[0]]
                while wanted and not wanted[-1] and not leading:
                    wanted.pop()
            yield from self._decode(stretch, wanted) if wanted else self._drain()
        yield from self._drain()

    def _suit(self, stretch: Stretch) -> None:
        """Set the decoder up for a film that begins so."""
        codec, bits = self._codec, 8 * sum(packet.size for packet in stretch.packets) / len(stretch.packets)
        is_heavy = bits > _HEAVY_BITS_A_SECOND * self._packets.step_s or codec.width * codec.height > 1920 * 1088
        codec.thread_type, codec.thread_count = "AUTO", _THREADS if is_heavy else 1
        is_brief = _BRIEF_S / 4 < max(stretch.times) - min(stretch.times) <= _BRIEF_S
        if is_brief and bits >= _FINE_BITS_A_PIXEL * codec.width * codec.height:
            codec.options = {"skip_loop_filter": "all"}

    def _choose(self, stretch: Stretch, following: Stretch | None, start_s: float) -> list[list[float]]:
        """For each packet, the times at which its picture is wanted."""
        shown = sorted((time, at) for at, time in enumerate(stretch.times) if not stretch.packets[at].is_discard)
        end_s = min([self._packets.picture_end_s, *(following.times if following else [])])
        if shown and following and following.after_damage and end_s - shown[-1][0] > 1.5 * self._packets.step_s:
            self._holes.append((shown[-1][0] + self._packets.step_s, end_s))
            end_s = shown[-1][0]
        wanted: list[list[float]] = [[] for _ in stretch.packets]
        for (time, at), (until, _) in pairwise([*shown, (end_s, 0)]):
            ticks = range(math.floor(time / _REPEATED_EVERY_S) + 1, math.ceil((until - 0.002) / _REPEATED_EVERY_S))
            times = [time, *(tick * _REPEATED_EVERY_S for tick in ticks if until - time > _HELD_S)]
            wanted[at] = [time for time in times if self._pace.wants(time) and time >= start_s]
        return wanted

    def _decode(self, stretch: Stretch, wanted: list[list[float]]) -> Iterator[Frame]:
        self._decoding = True
        for packet, times in zip(stretch.packets, wanted, strict=False):
            # Frames come out later and in another order. A file's own stamps may repeat or be missing.
            packet.pts = number = next(self._numbers)
            if times:
                self._wanted[number] = times
            self._codec.skip_frame = "DEFAULT" if times else "NONREF"
            yield from self._send(packet)

    def _drain(self) -> Iterator[Frame]:
        """Get the frames that the decoder holds back, and make it ready for any keyframe."""
        if self._decoding:
            yield from self._send(None)
            self._codec.flush_buffers()
            self._wanted.clear()
            self._decoding = False

    def _send(self, packet: "av.Packet[VideoStream] | None") -> Iterator[Frame]:
        try:
            frames = self._codec.decode(packet)
        except av.FFmpegError:
            frames, self._failed = [], True
        for frame in frames:
            times = self._wanted.pop(-1 if frame.pts is None else frame.pts, [])
            self._failed |= frame.is_corrupt
            if not frame.is_corrupt:
                yield from self._give(frame, times)

    def _give(self, decoded: VideoFrame, times: list[float]) -> Iterator[Frame]:
        pixels = self._converter.pixels(decoded)
        for time in times:
            if time <= self._given_s:
                continue
            lost_s = sum(end - start for start, end in self._holes if end <= time)
            self._holes = [hole for hole in self._holes if hole[1] > time]
            if self._failed:
                lost_s = max(time - self._given_s - self._packets.step_s, self._packets.step_s)
            self._given_s, self._failed = time, False
            yield Frame(pixels, time, lost_s)
