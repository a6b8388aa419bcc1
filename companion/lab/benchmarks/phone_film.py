"""How long it takes to score an evening that a phone filmed, and how much memory."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import psutil
from av.video.frame import VideoFrame

from companion.lab.benchmarks.marking import NAMES
from companion.lab.render.films import Film, film_game, steady_habits_of
from companion.vision.sources import VideoFile

_SIZE, _RATE = (1920, 1080), 30


@dataclass(frozen=True)
class Phone:
    """How a phone writes 1080p by default. Both make a keyframe every second."""

    codec: str
    pixels: str
    bits_a_second: int
    options: dict[str, str]


ORDINARY = Phone("libx264", "yuv420p", 17_000_000, {"preset": "superfast", "bf": "0", "sc_threshold": "0"})
# The picture is only labelled as HLG. That makes its colours too strong, and costs the same to undo.
_X265 = "log-level=none:bframes=3:colorprim=bt2020:transfer=arib-std-b67"
HDR = Phone("libx265", "yuv420p10le", 9_000_000, {"preset": "ultrafast", "x265-params": _X265})


def time_phone_film(minutes: float, drawn_s: int, hdr: bool, seed: int) -> dict[str, float]:
    """Drawing and encoding an hour would take hours, so the film is `drawn_s` of one game, over and over."""
    with TemporaryDirectory() as folder:
        piece, whole = Path(folder, "piece.mp4"), Path(folder, "evening.mp4")
        game = film_game(seed, steady_habits_of(seed), size=_SIZE, frames_a_second=_RATE)
        _film(piece, drawn_s, HDR if hdr else ORDINARY, game)
        _repeat(piece, whole, drawn_s, max(1, round(60 * minutes / drawn_s)))
        began = time.process_time()
        sum(1 for _ in VideoFile(piece).frames(1 / 8))
        decoding_s = time.process_time() - began
        return {
            "minutes of film": round((VideoFile(whole).length_s or 0) / 60, 1),
            "GB": round(whole.stat().st_size / 1e9, 2),
            "processor ms to decode a second": round(1000 * decoding_s / drawn_s),
            **_score(whole, game),
        }


def _film(path: Path, seconds: int, phone: Phone, game: Film) -> None:
    with av.open(str(path), "w") as file:
        video = file.add_stream(phone.codec, _RATE, {"g": str(_RATE), **phone.options})
        assert isinstance(video, av.VideoStream)
        (video.width, video.height), video.pix_fmt, video.bit_rate = _SIZE, phone.pixels, phone.bits_a_second
        for frame in islice(game.frames, seconds * _RATE):
            file.mux(video.encode(VideoFrame.from_ndarray(frame.picture, "bgr24")))
        file.mux(video.encode(None))


def _repeat(piece: Path, whole: Path, length_s: int, times: int) -> None:
    with av.open(str(whole), "w") as file:
        for lap in range(times):
            with av.open(str(piece)) as source:
                video = file.streams.video[0] if lap else file.add_stream_from_template(source.streams.video[0])
                for packet in source.demux(video=0):
                    if packet.pts is not None and packet.dts is not None:
                        ticks = int(lap * length_s / packet.time_base)
                        packet.pts, packet.dts, packet.stream = packet.pts + ticks, packet.dts + ticks, video
                        file.mux(packet)


def _score(path: Path, game: Film) -> dict[str, float]:
    """In a process of its own, so that the memory is all its own, and with saved games of its own."""
    log, began, most_bytes, processor_s = path.with_suffix(".jsonl"), time.perf_counter(), 0, 0.0
    command = [sys.executable, "-m", "companion", "watch", str(path), "--save-game", "--json"]
    command += ["--players", ",".join(NAMES[: game.players]), "--rules", game.rules.name]
    home = os.environ | {"DOS_COMPANION_HOME": str(path.parent)}
    with log.open("w") as out, psutil.Popen(command, stdout=out, env=home) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                most_bytes, processor_s = max(most_bytes, run.memory_info().rss), sum(run.cpu_times()[:2])
            time.sleep(0.05)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, run.args)
    events = [json.loads(line)["event"] for line in log.read_text("utf-8").splitlines()]
    return {
        "minutes taken": round((time.perf_counter() - began) / 60, 2),
        "processor minutes": round(processor_s / 60, 2),
        "most MB": round(most_bytes / 1e6),
        "plays reported": events.count("play"),
        "games saved": events.count("game"),
    }
