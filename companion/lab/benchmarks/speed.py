"""How fast a video is refereed, and how much memory an hour of it takes."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.errors import InputError
from companion.game.rules import HOUSE, MATTEL
from companion.lab.render.rooms import random_setting
from companion.lab.render.simulation import Simulation
from companion.live.report import Reporter
from companion.live.watching import Watching
from companion.vision import Recogniser
from companion.vision.sources import VideoFile
from companion.vision.video_writer import VideoWriter
from companion.words import Message

_PLAYERS = ("Ann", "Bo", "Cy")


def time_video(seconds: float, seed: int) -> dict[str, float]:
    """Film a game in H.264 at 1080p and 30 frames a second, as phones stream, and time `watch`, decoding included."""
    rng, size = Random(seed), (1920, 1080)
    simulation = Simulation(MATTEL, len(_PLAYERS), random_setting(rng, size, 30), rng)
    with TemporaryDirectory() as folder:
        path, frames = Path(folder, "game.mp4"), 0
        with closing(VideoWriter(path)) as writer:
            for frame in takewhile(lambda frame: frame.time <= seconds, simulation.frames()):
                writer.add(frame.picture, frame.time)
                frames += 1
        recogniser, start, processor_start = Recogniser(), time.perf_counter(), time.process_time()
        events = list(Watching(VideoFile(path), _PLAYERS, MATTEL, lambda: recogniser).events())
        elapsed, processor_s = time.perf_counter() - start, time.process_time() - processor_start
    return {
        "frames": frames,
        "frames a second": round(frames / elapsed, 1),
        "at its own pace, % of one core": round(100 * processor_s / seconds, 1),
        "plays begun": len(simulation.truth.plays),
        "plays reported": sum(event.event == "play" for event in events),
    }


def peak_memory_mb(minutes: int, seed: int) -> Iterator[tuple[int, int]]:
    """(minute of video, most memory used so far) six times over a 720p game. The simulation's own is included."""
    if sys.platform == "win32":
        raise InputError(Message("measure-needs-unix"))
    import resource

    rng = Random(seed)
    frames = Simulation(HOUSE, len(_PLAYERS), random_setting(rng), rng).frames()
    reporter = Reporter(Recogniser(), HOUSE, _PLAYERS, lambda line: None)
    for part in range(1, 7):
        for frame in frames:
            reporter.see(frame)
            if frame.time >= 10 * minutes * part:
                break
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        yield round(minutes * part / 6), peak // (2**20 if sys.platform == "darwin" else 2**10)
