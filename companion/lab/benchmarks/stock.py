"""Time the product against stock Ultralytics, in one process and on the same frames."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import companion.lab.training.offline  # noqa: F401

# isort: split
import cv2
from ultralytics.models import YOLO

from companion.artwork.faces import draw_card
from companion.artwork.glyphs import UNSEEN_FONTS
from companion.artwork.styles import random_style
from companion.game.cards import FACES, points
from companion.game.rules import MATTEL
from companion.lab.render import camera, layouts
from companion.lab.render.habits import TIDY, Habit, Habits
from companion.lab.render.rooms import random_setting, with_habits
from companion.lab.render.scene import Scene
from companion.lab.render.simulation import Simulation
from companion.lab.render.stage import Prop, Stage
from companion.lab.render.surfaces import Picture, Size, pattern, wood
from companion.lab.training.hardware import use_every_core
from companion.live.report import Reporter
from companion.live.watching import Watching
from companion.record.count import HEAP, Count
from companion.scoring.counting import with_picture
from companion.vision import Recogniser
from companion.vision.careful_reading import read_carefully
from companion.vision.pictures import Still, decode_picture, load_picture
from companion.vision.sources import VideoFile

_CARD_PX, _TABLES, _VIDEO_FRAMES = 150, 30, 1800
_PHONE_SIZE, _PHONE_CARD_PX, _PHONE_PHOTOS = (4032, 3024), 320, 5
_RESTLESS = frozenset({Habit.BANDING, Habit.SHADOWS, Habit.HAND_HELD, Habit.TREMBLE})


def compare_with_stock(seed: int, photos: Sequence[Path] = ()) -> dict[str, float]:
    """`photos` of your own are timed in the same run."""
    own = [load_picture(photo) for photo in photos]
    rng, recogniser = Random(seed), Recogniser()
    # Untrained weights cost the same as trained ones.
    model = YOLO("yolo11n.yaml")

    def stock(picture: Picture) -> object:
        return model.predict(picture, imgsz=640, device="cpu", verbose=False)

    def ours(picture: Picture) -> list[object]:
        return [seen.card for seen in recogniser.read(picture, card_width_px=_CARD_PX).cards]

    def unscaled(picture: Picture) -> list[object]:
        return [seen.card for seen in recogniser.read(picture).cards]

    def share_read(read: Callable[[Picture], list[object]], scenes: Sequence[Scene]) -> float:
        right = sum(len({card.face.card for card in scene.cards} & set(read(scene.picture))) for scene in scenes)
        return 100 * right / (12 * _TABLES)

    scenes = [_table(rng) for _ in range(_TABLES)]
    pictures = [scene.picture for scene in scenes]
    stock(pictures[0])
    use_every_core()
    # Importing Ultralytics also turns OpenCV's threads off, which the product never does. Both sides get them back.
    cv2.setNumThreads(-1)
    stock_ms, ours_ms = _median_ms(stock, pictures), _median_ms(ours, pictures)
    unscaled_ms = _median_ms(unscaled, pictures)
    patterned = [_table(Random(f"{seed} {number}"), surface=pattern) for number in range(_TABLES)]
    patterned_ms = _median_ms(unscaled, [scene.picture for scene in patterned])
    with TemporaryDirectory() as folder:
        video = _film(Path(folder, "game.mp4"), rng)
        stock_video_ms = _median_ms(stock, [frame.picture for frame in islice(video.frames(), 0, None, 60)])
        start = time.perf_counter()
        list(Watching(video, ("Ann", "Bo"), MATTEL, lambda: recogniser).events())
        watch_ms = 1000 * (time.perf_counter() - start) / _VIDEO_FRAMES
        cv2.imwrite(photo := str(Path(folder, "table.jpg")), pictures[0])
        command = [sys.executable, "-m", "companion", "read", photo]
        launch_ms = _median_ms(lambda _: subprocess.run(command, check=True, capture_output=True), pictures[:3])
    figures = {
        "1080p table, stock, ms": stock_ms,
        "1080p table, ours, ms": ours_ms,
        "1080p table, times as fast": stock_ms / ours_ms,
        "1080p table, cards read, %": share_read(ours, scenes),
        "unknown scale, ours, ms": unscaled_ms,
        "unknown scale, times as fast": stock_ms / unscaled_ms,
        "unknown scale, cards read, %": share_read(unscaled, scenes),
        "patterned table, ours, ms": patterned_ms,
        "patterned table, times as fast": stock_ms / patterned_ms,
        "patterned table, cards read, %": share_read(unscaled, patterned),
        "720p video, stock, ms a frame": stock_video_ms,
        "720p video, ours, ms a frame": watch_ms,
        "720p video, times as fast": stock_video_ms / watch_ms,
        "still table, % of one core": _load(recogniser, rng, TIDY),
        "table that never rests, % of one core": _load(recogniser, rng, _RESTLESS),
        "launch to cards read, s": launch_ms / 1000,
        **_count_phone_photos(recogniser, Random(seed)),
    }
    if own:
        stock_ms, ours_ms = _median_ms(stock, own), _median_ms(unscaled, own)
        figures |= {
            "photos, stock, ms": stock_ms,
            "photos, ours, ms": ours_ms,
            "photos, times as fast": stock_ms / ours_ms,
        }
    return {name: round(value, 2) for name, value in figures.items()}


def _median_ms(work: Callable[[Picture], object], pictures: Sequence[Picture]) -> float:
    seconds = []
    for picture in [pictures[0], *pictures]:
        start = time.perf_counter()
        work(picture)
        seconds.append(time.perf_counter() - start)
    return 1000 * median(seconds[1:])


def _count_phone_photos(recogniser: Recogniser, rng: Random) -> dict[str, float]:
    """As the dashboard counts a photo for a score: from the JPEG's bytes, by three looks, to the points."""
    seconds, exact = [], 0
    for _ in range(_PHONE_PHOTOS):
        scene = _table(rng, _PHONE_SIZE, _PHONE_CARD_PX)
        jpeg, start = cv2.imencode(".jpg", scene.picture)[1].tobytes(), time.perf_counter()
        picture = decode_picture(jpeg, "hand.jpg")
        counted = with_picture(Count(), HEAP, Still.of(picture, read_carefully(recogniser, picture))).points
        seconds.append(time.perf_counter() - start)
        exact += counted == points(laid.face.card for laid in scene.cards if laid.face.card)
    return {"12 MP photo counted, s": median(seconds), "12 MP photo, exact, %": 100 * exact / _PHONE_PHOTOS}


def _table(
    rng: Random, size: Size = (1920, 1080), card_px: int = _CARD_PX, surface: Callable[[Random, Size], Picture] = wood
) -> Scene:
    style = random_style(rng, UNSEEN_FONTS, dos_only=True)
    scene, view = Scene(surface(rng, size)), camera.view(size, card_px, rng.uniform(0, 30), 14)
    for place, card in enumerate(rng.sample(FACES, 12)):
        pose = layouts.pose(1.8 * (place % 6 - 2.5), 2.4 * (place // 6) - 1.2, rng.uniform(0, 360))
        scene.lay(draw_card(card, style, max(176, card_px)), view @ pose)
    scene.picture = camera.photograph(scene.picture, rng, harshness=0.5)
    return scene


def _film(path: Path, rng: Random) -> VideoFile:
    setting = random_setting(rng, frames_a_second=30)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, setting.size)
    for frame in islice(Simulation(MATTEL, 2, setting, rng).frames(), _VIDEO_FRAMES):
        writer.write(frame.picture)
    writer.release()
    return VideoFile(path)


def _load(recogniser: Recogniser, rng: Random, habits: Habits) -> float:
    """Processor time spent following a 1080p table at 30 frames a second while nobody plays."""
    stage = Stage(with_habits(random_setting(rng, (1920, 1080), 30), habits, rng), rng)
    stage.props = [Prop(None, -3, 0), Prop(FACES[0], 0, 0), Prop(FACES[1], 1.5, 0)]
    stage.redraw()
    reporter, spent, seconds = Reporter(recogniser, MATTEL, (), lambda line: None), 0.0, 10
    for frame in stage.wait(1):
        reporter.see(frame)
    for frame in stage.wait(seconds):
        start = time.process_time()
        reporter.see(frame)
        spent += time.process_time() - start
    return 100 * spent / seconds
