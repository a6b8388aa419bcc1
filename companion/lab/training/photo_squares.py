"""Ready a data set of whole photos for training, which would otherwise shrink their cards to nothing."""

import hashlib
from pathlib import Path

from PIL import Image

from companion.errors import InputError
from companion.progress import with_bar
from companion.vision import load_picture
from companion.vision.labels import SIDE_PX, cut_squares, describe_dataset, read_labels, read_rows, save_labelled
from companion.words import Message
from companion.workbench.data_set import DataSet

_SPLITS = ("train", "val")


def has_whole_photos(data: DataSet, side_px: int) -> bool:
    pictures = [path for split in _SPLITS for path in data.needed_pictures(split)]
    return any(_longer_side_px(path) > max(side_px, SIDE_PX) for path in pictures)


def _longer_side_px(path: Path) -> int:
    try:
        with Image.open(path) as header:
            return max(header.size)
    except (OSError, ImportError):  # Ultralytics' `open` meets a bad file by importing a plugin
        raise InputError(Message("data-not-a-picture", path=str(path))) from None


def digest_of_labels(data: DataSet) -> str:
    """It changes with every correction, so that a run is never carried on with stale squares."""
    rows = [(path.name, read_rows(path)) for split in _SPLITS for path in data.pictures(split)]
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def write_squares(data: DataSet, folder: Path, side_px: int) -> Path:
    """Returns the `data.yaml` of the squares."""
    if (folder / "data.yaml").exists():
        return folder / "data.yaml"
    photos = [(split, path) for split in _SPLITS for path in data.pictures(split)]
    for number, (split, path) in enumerate(with_bar(photos, Message("train-cutting"))):
        photo = load_picture(path)
        squares = cut_squares(photo, read_labels(path, photo.shape[1], photo.shape[0]), side_px)
        for place, (square, labels) in enumerate(squares):
            save_labelled(folder / "images" / split / f"{number:06}-{place}.jpg", square, labels)
    return describe_dataset(folder)
