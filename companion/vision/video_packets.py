"""Read a video file's packets, and put them on one clock, without decoding any."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import av
from av.container import InputContainer
from av.packet import Packet
from av.video.stream import VideoStream

# A stretch is held in memory, and some files have a single keyframe.
_MOST_PACKETS = 300
# A jump of the clock by more than this is no still picture, but another recording or a damaged number.
_LONGEST_STILL_S = 3600.0
# Matroska skips damage without a word. Its own headers between two packets are shorter than this.
_HEADER_BYTES = 200
# FFmpeg may flag damage this many packets before the gap that it leaves.
_SUSPECT_PACKETS = 4


@dataclass
class Stretch:
    """Packets from one keyframe to the next, in the order of decoding, and the time at which each is shown."""

    packets: "list[Packet[VideoStream]]" = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    after_damage: bool = False


class Packets:
    """Times start at zero and run on across recordings that were joined end to end."""

    def __init__(self, container: InputContainer, stream: VideoStream) -> None:
        self._container, self._stream = container, stream
        rate = stream.guessed_rate or 0
        self.step_s = float(1 / rate) if 0 < rate <= 240 else 1 / 30
        self.picture_end_s = 0.0  # so far, on this clock
        self.end_s = 0.0  # so far, of picture and sound, on the file's own clock

    def stretches(self) -> Iterator[Stretch]:
        stretch, latest = Stretch(), -self.step_s
        offset_s = -float((self._stream.start_time or 0) * (self._stream.time_base or 0))
        for packet, after_damage in self._read():
            time = latest + self.step_s if packet.pts is None else _seconds(packet, packet.pts) + offset_s
            if time > latest + _LONGEST_STILL_S or (packet.is_keyframe and time < latest and not packet.is_discard):
                offset_s, time = offset_s + latest + self.step_s - time, latest + self.step_s
            full = len(stretch.packets) >= _MOST_PACKETS and time > latest
            if packet.is_keyframe or after_damage or full:
                if stretch.packets:
                    yield stretch
                stretch = Stretch(after_damage=after_damage)
            stretch.packets.append(packet)
            stretch.times.append(time)
            if not packet.is_discard:  # a phone trims a video by hiding frames
                latest = max(latest, time)
                lasts_s = _seconds(packet, packet.duration)
                until = time + (lasts_s if 0 < lasts_s < _LONGEST_STILL_S else self.step_s)
                self.picture_end_s = max(self.picture_end_s, until)
        if stretch.packets:
            yield stretch

    def _read(self) -> "Iterator[tuple[Packet[VideoStream], bool]]":
        """The picture's packets as far as the file can be read, and whether some may be missing before each."""
        is_matroska = "matroska" in self._container.format.name
        packet_bytes, other_bytes, suspects = 0, 0, 0
        with suppress(av.FFmpegError):
            for packet in self._container.demux():
                if not packet.size:
                    continue
                if packet.stream.type != "data":  # one time code lasts for the whole film
                    self.end_s = max(self.end_s, _seconds(packet, (packet.pts or 0) + (packet.duration or 0)))
                skipped = (packet.pos or 0) - packet_bytes - other_bytes
                if packet.is_corrupt or (is_matroska and packet_bytes and skipped > _HEADER_BYTES):
                    suspects = _SUSPECT_PACKETS
                packet_bytes, other_bytes = packet_bytes + packet.size, other_bytes + max(skipped, 0)
                if packet.stream.index == self._stream.index:
                    yield packet, suspects > 0  # type: ignore[misc]
                    suspects -= 1


def _seconds(packet: Packet, ticks: int | None) -> float:  # type: ignore[type-arg]
    return (ticks or 0) * float(packet.time_base)
