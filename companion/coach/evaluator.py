"""A small network that rates an outlook by how the round is likely to end. One is trained for each rule set."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from companion.bundled import bundled
from companion.coach.features import features
from companion.coach.matchbook import Floats
from companion.coach.plans import Plan
from companion.coach.position import Position
from companion.errors import InputError
from companion.game.rules import HOUSE, PRESETS
from companion.game.turn import Turn
from companion.words import Message

FEATURE_COUNT = features([Position(Turn(rules=HOUSE, row=(), hand=()), (1,))], [[Plan(())]]).shape[1]


class Evaluator(NamedTuple):
    """One hidden layer of rectified units."""

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: Floats

    def hidden(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0)

    def rate(self, inputs: Floats) -> Floats:
        return self.hidden(inputs) @ self.output_weights + self.output_bias


@cache
def load_evaluators(path: Path | None = None) -> dict[str, Evaluator]:
    """By the name of their rule set: the shipped ones, or those in a file made by `save_evaluators`."""
    path = path or bundled("models") / "coach.npz"
    try:
        with path.open("rb") as file:
            arrays = np.load(file)
            loaded = {
                name: Evaluator(*(arrays[f"{name}_{part}"].astype(np.float32) for part in Evaluator._fields))
                for name in PRESETS
            }
        for evaluator in loaded.values():
            evaluator.rate(np.zeros((1, FEATURE_COUNT), np.float32))
    except (OSError, EOFError, ValueError, LookupError, BadZipFile):
        raise InputError(Message("coach-no-weights", path=str(path))) from None
    return loaded


def save_evaluators(evaluators: Mapping[str, Evaluator], path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{name}_{part}": array.astype(np.float16)
        for name, evaluator in evaluators.items()
        for part, array in evaluator._asdict().items()
    }
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)
