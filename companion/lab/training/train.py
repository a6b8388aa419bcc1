"""From a recipe and a data set to a folder of models."""

from dataclasses import asdict
from pathlib import Path

from companion.errors import InputError
from companion.lab.training.classifiers import train_lid_finder, train_reader
from companion.lab.training.dataset import claim_folder
from companion.lab.training.detector import train_detector
from companion.lab.training.evaluate import fit_calibration
from companion.lab.training.export import export_detector, export_lid_finder, export_reader, set_calibration
from companion.lab.training.hardware import parse_devices
from companion.lab.training.photo_squares import digest_of_labels, has_whole_photos, write_squares
from companion.lab.training.quantise import quantise
from companion.lab.training.recipe import Recipe
from companion.progress import console
from companion.vision import Recogniser
from companion.vision.labels import pictures_in
from companion.words import Message, say
from companion.workbench.data_set import open_data_set


def train(recipe: Recipe, dataset: Path, run: Path, device: str = "cpu", start_from: Path | None = None) -> Path:
    """Train the models and return the folder that holds them. Called again, it carries on where it stopped."""
    parse_devices(device)
    data_set = open_data_set(dataset)
    if not data_set.has_keypoints:
        raise InputError(Message("train-boxes", folder=str(dataset)))
    detector_start, reader_start = (start_from and start_from / name for name in ("detector.pt", "reader.pt"))
    for weights in (detector_start, reader_start):
        if weights and not weights.is_file():
            raise InputError(Message("train-no-weights", weights=str(weights)))
    data, is_of_photos = data_set.file, has_whole_photos(data_set, recipe.scenes.side_px)
    settings = {**asdict(recipe), "data": str(data.resolve()), "start_from": str(start_from)}
    claim_folder(run, settings | ({"labels": digest_of_labels(data_set)} if is_of_photos else {}))
    if doubtful := data_set.doubtful:
        console.print(say(Message("train-doubtful", count=len(doubtful))))
    if is_of_photos:
        data = write_squares(data_set, run / "squares", recipe.scenes.side_px)
    models = run / "models"
    models.mkdir(exist_ok=True)
    if recipe.lid_finder:
        export_lid_finder(train_lid_finder(recipe.lid_finder, recipe.seed, run, device), models)
    export_detector(train_detector(recipe, data, run, device, detector_start), models)
    export_reader(train_reader(recipe, data, run, device, reader_start), models)
    quantise(models, pictures_in(data.parent / "images" / "train"))
    if recipe.calibration:
        set_calibration(models, 1)
        set_calibration(models, fit_calibration(Recogniser(models), recipe.calibration.scenes, recipe.seed))
    return models
