"""Open an Ultralytics data set by its `data.yaml`, whoever made it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from companion.errors import InputError
from companion.vision.geometry import KEYPOINT_NAMES
from companion.vision.labels import CLASS_NAMES
from companion.vision.own_detector import card_named
from companion.words import Message
from companion.workbench.photos import photos_in

DOUBTFUL_LIST = "doubtful.txt"


@dataclass(frozen=True)
class DataSet:
    """It `has_keypoints` if its labels are ours. Otherwise they are boxes, whose classes have these `names`."""

    file: Path
    names: dict[int, str]
    has_keypoints: bool
    _description: dict[str, Any]

    @property
    def folder(self) -> Path:
        return self.file.parent

    def pictures(self, split: str) -> list[Path]:
        """Those of `train` or `val`, which may be folders or lists of files."""
        entries, pictures = self._description.get(split) or [], []
        for entry in entries if isinstance(entries, list) else [entries]:
            if (path := self._locate(str(entry))) and path.is_file():
                lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
                pictures += [self._locate(line.strip(), path.parent) or Path(line) for line in lines if line.strip()]
            elif path and any(path.iterdir()):
                pictures += photos_in(path)
        return pictures

    def needed_pictures(self, split: str) -> list[Path]:
        if not (pictures := self.pictures(split)):
            raise InputError(Message("data-no-split", file=str(self.file), split=split))
        return pictures

    @property
    def doubtful(self) -> list[Path]:
        """The pictures whose labels nobody has checked yet, although they need it."""
        file = self.folder / DOUBTFUL_LIST
        lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines() if file.exists() else []
        return [self.folder / line for line in lines if (self.folder / line).is_file()]

    def _locate(self, entry: str, *bases: Path) -> Path | None:
        # `path` often names the computer that the set came from, and Roboflow writes a ../ too many.
        bases = (*bases, self.folder / str(self._description.get("path") or ""), self.folder)
        places = (base / name for name in (entry, entry.removeprefix("../")) for base in bases)
        return next((place for place in places if place.exists()), None)


def list_doubtful(folder: Path, pictures: list[Path]) -> None:
    lines = "".join(f"{path.relative_to(folder).as_posix()}\n" for path in pictures)
    (folder / DOUBTFUL_LIST).write_text(lines, encoding="utf-8")


def description_of(path: Path) -> Path:
    return path if path.is_file() else path / "data.yaml"


def open_data_set(path: Path) -> DataSet:
    """`path` is its folder or its YAML file."""
    file = description_of(path)
    if not file.is_file():
        raise InputError(Message("train-no-data", folder=str(path)))
    try:
        description = yaml.safe_load(file.read_text(encoding="utf-8-sig"))
        listed = description["names"]
        pairs = enumerate(listed) if isinstance(listed, list) else listed.items()
        names = {int(number): str(name) for number, name in pairs}
    except (yaml.YAMLError, ValueError, TypeError, KeyError, AttributeError):
        raise InputError(Message("data-unreadable", file=str(file))) from None
    if not any(map(card_named, names.values())):
        raise InputError(Message("data-no-card-names", file=str(file)))
    is_ours = description.get("kpt_shape") == [len(KEYPOINT_NAMES), 3] and tuple(names.values()) == CLASS_NAMES
    if "kpt_shape" in description and not is_ours:
        raise InputError(Message("data-other-keypoints", file=str(file)))
    return DataSet(file, names, is_ours, description)
