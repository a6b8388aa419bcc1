"""Write a recipe's scenes as an Ultralytics data set."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

import cv2

from companion.artwork.glyphs import TRAINING_FONTS, UNSEEN_FONTS
from companion.errors import InputError
from companion.lab.training.labels import write_labels
from companion.lab.training.recipe import Recipe
from companion.lab.training.scenes import SceneMaker
from companion.progress import with_bar
from companion.vision.labels import describe_dataset
from companion.words import Message

# Each batch has a seed of its own, so the result depends neither on the cores nor on interruptions.
_BATCH = 100


def build_dataset(recipe: Recipe, folder: Path) -> Path:
    """Draw the scenes that `folder` still lacks, and return its `data.yaml`."""
    claim_folder(folder, {"seed": recipe.seed, **asdict(recipe.scenes)})
    batches = []
    for split, count in (("train", recipe.scenes.train), ("val", recipe.scenes.val)):
        for kind in ("images", "labels"):
            (folder / kind / split).mkdir(parents=True, exist_ok=True)
        for first in range(0, count, _BATCH):
            numbers = range(first, min(first + _BATCH, count))
            if not (folder / "images" / split / f"{numbers[-1]:06}.jpg").exists():
                batches.append((split, numbers))
    if batches:
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            for _ in with_bar(
                pool.map(partial(_write_batch, recipe, folder), batches), Message("train-drawing"), len(batches)
            ):
                pass
    return describe_dataset(folder)


def claim_folder(folder: Path, settings: dict[str, object]) -> None:
    """Mark a folder with its settings, so that resuming never mixes two recipes or overwrites other files."""
    mark = folder / "settings.json"
    wanted = json.dumps(settings, indent=1, sort_keys=True)
    if mark.is_file() and mark.read_text() == wanted:
        return
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(Message("data-folder-taken", folder=str(folder)))
    folder.mkdir(parents=True, exist_ok=True)
    mark.write_text(wanted)


def _write_batch(recipe: Recipe, folder: Path, batch: tuple[str, range]) -> None:
    cv2.setNumThreads(1)
    split, numbers = batch
    fonts = TRAINING_FONTS if split == "train" else UNSEEN_FONTS
    maker = SceneMaker(Random(f"{recipe.seed} {split} {numbers[0]}"), fonts, recipe.scenes.side_px, len(numbers))
    for number in numbers:
        scene = maker.make(recipe.scenes.smallest_card_px, recipe.scenes.largest_card_px)
        write_labels(scene, folder / "labels" / split / f"{number:06}.txt")
        # A picture appears whole or not at all, since the last one marks its batch as done.
        unfinished = folder / "images" / split / f"{number:06}.part"
        unfinished.write_bytes(cv2.imencode(".jpg", scene.picture, [cv2.IMWRITE_JPEG_QUALITY, 96])[1].tobytes())
        unfinished.replace(unfinished.with_suffix(".jpg"))
