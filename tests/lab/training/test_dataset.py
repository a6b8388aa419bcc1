import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.lab.render import layouts
from companion.lab.training.dataset import build_dataset
from companion.lab.training.labels import write_labels
from companion.lab.training.recipe import load_recipe
from companion.vision.labels import CLASS_NAMES, HIDDEN, VISIBLE, read_labels
from tests.scenes import lay

TINY = load_recipe("tiny")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_interrupted_data_set_is_finished_to_the_same_bytes(tmp_path):
    description = json.loads(build_dataset(TINY, tmp_path).read_text())
    whole = contents(tmp_path)
    for number in (9, 15):
        (tmp_path / "images" / "train" / f"{number:06}.jpg").unlink()
    build_dataset(TINY, tmp_path)
    assert contents(tmp_path) == whole
    assert (description["kpt_shape"], description["names"][-1]) == ([5, 3], "back")
    assert cv2.imread(str(tmp_path / "images" / "val" / "000003.jpg")).shape == (160, 160, 3)
    rows = np.array([line.split() for path in tmp_path.rglob("*.txt") for line in path.read_text().splitlines()], float)
    assert rows.shape[1] == 20
    assert 0 <= rows[:, 5:].reshape(-1, 3)[:, :2].min() <= rows[:, 5:].reshape(-1, 3)[:, :2].max() <= 1
    with pytest.raises(InputError, match="another recipe"):
        build_dataset(replace(TINY, seed=2), tmp_path)


def test_only_indices_that_show_are_labelled(tmp_path):
    scene = lay("R7 G3", [layouts.pose(0, 0), layouts.pose(0, 0.5)])
    (tmp_path / "labels" / "val").mkdir(parents=True)
    write_labels(scene, tmp_path / "labels" / "val" / "a.txt")
    labels = read_labels(tmp_path / "images" / "val" / "a.jpg", 720, 540)
    assert [(CLASS_NAMES[label.class_id], label.visibility[1]) for label in labels] == [
        ("R7", HIDDEN), ("G3", VISIBLE), ("G3", VISIBLE),
    ]  # fmt: skip
    assert labels[0].keypoints[1] == pytest.approx(scene.cards[0].centre, abs=0.05)


@pytest.mark.parametrize(("text", "cause"), [("seed = 1", "has no 'scenes'"), ("= =", "cannot be read")])
def test_a_broken_recipe_names_the_cause(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_recipe(str(tmp_path / "mine.toml"))
