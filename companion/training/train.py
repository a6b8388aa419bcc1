"""From a recipe and a data set to a folder of models."""

from dataclasses import asdict
from pathlib import Path

from companion.errors import InputError
from companion.training.dataset import claim_folder
from companion.training.detector import train_detector
from companion.training.export import export_detector, export_reader
from companion.training.hardware import parse_devices
from companion.training.reader import train_reader
from companion.training.recipe import Recipe
from companion.words import Message


def train(recipe: Recipe, dataset: Path, run: Path, device: str = "cpu", start_from: Path | None = None) -> Path:
    """Train both models and return the folder that holds them. Called again, it carries on where it stopped."""
    parse_devices(device)
    data = dataset if dataset.is_file() else dataset / "data.yaml"
    if not data.is_file():
        raise InputError(Message("train-no-data", folder=str(dataset)))
    detector_start, reader_start = (start_from and start_from / name for name in ("detector.pt", "reader.pt"))
    for weights in (detector_start, reader_start):
        if weights and not weights.is_file():
            raise InputError(Message("train-no-weights", weights=str(weights)))
    claim_folder(run, {**asdict(recipe), "data": str(data.resolve()), "start_from": str(start_from)})
    models = run / "models"
    models.mkdir(exist_ok=True)
    export_detector(train_detector(recipe, data, run, device, detector_start), models)
    export_reader(train_reader(recipe, data, run, device, reader_start), models)
    return models
