"""Folders of photos: finding them, and naming what is made of each."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

import cv2

from companion.errors import InputError
from companion.vision import Reading
from companion.vision.crops import Picture
from companion.words import Message
from companion.workbench.drawing import annotate, tags_for

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic", ".heif", ".tif", ".tiff", ".bmp", ".gif")


def photos_in(folder: Path, but: Path | None = None) -> list[Path]:
    """In it and below it, by name. Hidden files are left out, and so is an output folder that lies within."""
    inner = but.resolve() if but and folder.resolve() in but.resolve().parents else None
    photos = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in PHOTO_SUFFIXES
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and inner not in path.resolve().parents
    )
    if not photos:
        raise InputError(Message("data-no-pictures", folder=str(folder)))
    return photos


class JpegNames:
    """Gives each photo a name of its own, although two folders may each hold an IMG_1.jpg, and one an IMG_1.png."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, photo: str | Path) -> str:
        stem = Path(photo).stem
        names = (f"{stem}-{number}.jpg" if number > 1 else f"{stem}.jpg" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


class AnnotatedFolder:
    """Holds a copy of each of `photos` with its cards drawn, and so must not be where any of them lies."""

    def __init__(self, folder: Path, photos: Iterable[str]) -> None:
        if folder.exists() and any(
            Path(photo).parent.exists() and Path(photo).parent.samefile(folder) for photo in photos
        ):
            raise InputError(Message("save-over-source", path=str(folder)))
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._names = folder, JpegNames()

    def save(self, photo: str, picture: Picture, reading: Reading) -> Path:
        path = self._folder / self._names.take(photo)
        path.write_bytes(cv2.imencode(".jpg", annotate(picture, tags_for(reading)))[1].tobytes())
        return path
