"""A recipe: everything that decides a data set and the models trained on it."""

import tomllib
from dataclasses import astuple, dataclass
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
class Recipe:
    name: str
    seed: int
    scenes: Scenes
    detector: Schedule
    reader: Schedule


def load_recipe(name_or_path: str) -> Recipe:
    """A recipe in `datasets/` by its name, or any TOML file like them."""
    path = Path(name_or_path)
    if not path.is_file():
        path = bundled("datasets") / f"{name_or_path}.toml"
    if not path.is_file():
        raise InputError(Message("recipe-unknown", name=repr(name_or_path)))
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        parts = Scenes(**table["scenes"]), Schedule(**table["detector"]), Schedule(**table["reader"])
        seed = int(table["seed"])
    except KeyError as missing:
        raise InputError(Message("recipe-lacks", path=str(path), missing=str(missing))) from None
    except (TypeError, ValueError) as error:
        raise InputError(Message("recipe-unreadable", path=str(path), cause=str(error))) from None
    counts = [*astuple(parts[0]), *astuple(parts[1])[:2], *astuple(parts[2])[:2]]
    rates = [parts[1].learning_rate, parts[2].learning_rate]
    if not all(isinstance(n, int) and n > 0 for n in counts) or not all(isinstance(n, float) and n > 0 for n in rates):
        raise InputError(Message("recipe-bad-numbers", path=str(path)))
    return Recipe(path.stem, seed, *parts)
