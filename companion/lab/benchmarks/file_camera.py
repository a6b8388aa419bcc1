"""A film that Chromium plays, over and over, in place of a camera."""

from collections.abc import Iterable
from pathlib import Path

import cv2

from companion.vision.crops import Picture


def write_film(path: Path, pictures: Iterable[Picture], rate: int) -> int:
    """As Y4M, which Chromium need not decode. Returns the number of frames."""
    frames = 0
    with path.open("wb") as film:
        for frames, picture in enumerate(pictures, 1):
            if frames == 1:
                film.write(b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\n" % (picture.shape[1], picture.shape[0], rate))
            film.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return frames


def camera_arguments(film: Path) -> list[str]:
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]
