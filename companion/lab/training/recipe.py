"""A recipe: everything that decides a data set and the models trained on it."""

import tomllib
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.bundled import bundled
from companion.errors import InputError
from companion.words import Message


@dataclass(frozen=True)
class Scenes:
    train: int
    val: int
    side_px: int
    smallest_card_px: int
    largest_card_px: int


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    learning_rate: float


@dataclass(frozen=True)
class LidSchedule(Schedule):
    """The lid finder draws its own scenes, since a data set labels only real cards."""

    scenes: int


@dataclass(frozen=True)
class Calibration:
    scenes: int


@dataclass(frozen=True)
class Recipe:
    """The last two steps may be left out. The shipped lid finder and a usual calibration then serve."""

    name: str
    seed: int
    scenes: Scenes
    detector: Schedule
    reader: Schedule
    lid_finder: LidSchedule | None
    calibration: Calibration | None


def load_recipe(name_or_path: str) -> Recipe:
    """A recipe in `datasets/` by its name, or any TOML file like them."""
    path = Path(name_or_path)
    if not path.is_file():
        path = bundled("datasets") / f"{name_or_path}.toml"
    if not path.is_file():
        raise InputError(Message("recipe-unknown", name=repr(name_or_path)))
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        scenes, detector, reader = Scenes(**table["scenes"]), Schedule(**table["detector"]), Schedule(**table["reader"])
        lid_finder = LidSchedule(**table["lid_finder"]) if "lid_finder" in table else None
        calibration = Calibration(**table["calibration"]) if "calibration" in table else None
        seed = int(table["seed"])
    except KeyError as missing:
        raise InputError(Message("recipe-lacks", path=str(path), missing=str(missing))) from None
    except (TypeError, ValueError) as error:
        raise InputError(Message("recipe-unreadable", path=str(path), cause=str(error))) from None
    parts = [asdict(part) for part in (scenes, detector, reader, lid_finder, calibration) if part]
    for name, number in (entry for part in parts for entry in part.items()):
        if not isinstance(number, float if name == "learning_rate" else int) or number <= 0:
            raise InputError(Message("recipe-bad-numbers", path=str(path)))
    return Recipe(path.stem, seed, scenes, detector, reader, lid_finder, calibration)
