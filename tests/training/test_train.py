import json
import re
import subprocess
import sys
from importlib.util import find_spec

import cv2
import numpy as np
import pytest

from companion.bundled import bundled
from companion.cli.main import run
from companion.vision import Recogniser
from tests.scenes import names, row_of

needs_training = pytest.mark.skipif(not find_spec("ultralytics"), reason="the train extra is not installed")


def command(*arguments):
    done = subprocess.run([sys.executable, "-m", "companion", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    command("dataset", "--recipe", "tiny", "--out", folder)
    return folder


@needs_training
def test_fine_tune_export_read(data, tmp_path):
    recipe = tmp_path / "gentle.toml"
    recipe.write_text((bundled("datasets") / "tiny.toml").read_text().replace("0.003", "0.00001"))
    command("train", "--recipe", recipe, "--data", data, "--out", tmp_path / "run", "--start-from", bundled("models"))
    cv2.imwrite(str(tmp_path / "a.png"), row_of("R7 B4").picture)
    assert "R7 B4" in command("read", "--model", tmp_path / "run" / "models", tmp_path / "a.png").replace("?", "")


@needs_training
def test_training_from_scratch_carries_on_after_a_stop(data, tmp_path):
    arguments = ["train", "--recipe", "tiny", "--data", str(data), "--out", str(tmp_path)]
    stop_after_one_epoch = (
        "import os, sys; from companion.training.detector import DetectorTrainer as T; save = T.save_model; "
        "T.save_model = lambda self: (save(self), os._exit(9)); from companion.cli.main import run; run(sys.argv[1:])"
    )
    assert subprocess.run([sys.executable, "-c", stop_after_one_epoch, *arguments], capture_output=True).returncode == 9
    output = command(*arguments)
    assert re.search(r"Resuming training .* from epoch 2", output)
    assert Recogniser(tmp_path / "models").read(np.full((64, 64, 3), (0, 90, 0), np.uint8)).cards == ()


@needs_training
def test_a_gpu_that_is_not_there_is_refused(data, tmp_path, capsys):
    assert run(["train", "--recipe", "tiny", "--data", str(data), "--out", str(tmp_path), "--device", "99"]) == 2
    assert "no device '99'" in capsys.readouterr().err


@needs_training
@pytest.mark.parametrize("nms_built_in", [False, True])
def test_an_export_whose_classes_are_cards_is_read(tmp_path, nms_built_in):
    from onnx import TensorProto, helper, numpy_helper, save

    boxes = [
        [50, 50, 40, 60, 0.95, 0, 0],
        [52, 50, 40, 60, 0.5, 0, 0],
        [150, 50, 40, 60, 0, 0.7, 0],
        [250, 50, 40, 60, 0, 0, 0.9],
    ]
    rows = [[30, 20, 70, 80, 0.95, 0], [130, 20, 170, 80, 0.7, 1], [230, 20, 270, 80, 0.9, 2]]
    output = np.array([rows] if nms_built_in else [np.array(boxes).T], np.float32)
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["output0"], value=numpy_helper.from_array(output))],
        "mine",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, [1, 3, 360, 360])],
        [helper.make_tensor_value_info("output0", TensorProto.FLOAT, output.shape)],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    helper.set_model_props(model, {"task": "detect", "names": str({0: "red_7", 1: "skip", 2: "back"})})
    save(model, tmp_path / "mine.onnx")
    reading = Recogniser(tmp_path / "mine.onnx").read(row_of("B4").picture)
    assert (names(reading.cards), len(reading.backs)) == ("R7 unknown", 1)
    assert reading.cards[0].corners[0].tolist() == [60, 40]


def test_evaluate_reports_each_kind(capsys):
    assert run(["evaluate", "--scenes", "1", "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert lines[-1]["kind"] == "all"
    assert lines[-1]["cards"] == sum(line["cards"] for line in lines[:-1]) > 0


def test_the_shipped_models_are_small_and_name_no_local_path():
    files = [path for path in bundled("models").iterdir() if path.suffix != ".md"]
    assert sum(path.stat().st_size for path in files) < 15_000_000
    assert not [
        path.name for path in files if re.search(rb"site-packages|/(home|Users|tmp|work|root)/", path.read_bytes())
    ]
