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
from companion.errors import InputError
from companion.vision import Recogniser
from tests.scenes import names, row_of

LOCAL_PATH = re.compile(rb"site-packages|/(home|Users|tmp|work|root)/|companion")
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
def test_photos_are_labelled_trained_on_and_evaluated(tmp_path, capsys):
    recipe, photos, data, models = (tmp_path / name for name in ("gentle.toml", "photos", "data", "run/models"))
    recipe.write_text((bundled("datasets") / "tiny.toml").read_text().replace("0.003", "0.00001"))
    photos.mkdir()
    for name, cards in enumerate(["G3 Y9 W2", "R7 B4", "B# R10 G6", "Y1 R5 B8"]):
        cv2.imwrite(str(photos / f"{name}.png"), row_of(cards, card_px=170, size=(960, 540)).picture)
    assert run(["label", str(photos), "--out", str(data)]) == 0
    command("train", "--recipe", recipe, "--data", data, "--out", models.parent, "--start-from", bundled("models"))
    assert len(list((models.parent / "squares" / "images" / "train").iterdir())) == 9
    assert not LOCAL_PATH.search((models / "detector.pt").read_bytes())
    assert all(
        b"QuantizeLinear" in (models / name).read_bytes() for name in ("detector.onnx", "reader.onnx", "lid.onnx")
    )
    capsys.readouterr()
    assert run(["evaluate", "--data", str(data), "--model", str(models), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["cards"], figures["read"], figures["wrong"]) == (2, 100, 0)


@needs_training
def test_stock_ultralytics_opens_the_detector_without_this_package(tmp_path):
    import companion.lab.training.offline  # noqa: F401 - for the environment that it sets

    scene = row_of("R7 B4")
    cv2.imwrite(str(tmp_path / "a.png"), scene.picture)
    program = (
        "import sys; sys.modules['companion'] = None; from ultralytics import YOLO; "
        "[found] = YOLO(sys.argv[1])('a.png', verbose=False, conf=0.5); "
        "print(found.names[int(found.boxes.cls.max())], found.keypoints.xy[:, 1].tolist())"
    )
    arguments = [sys.executable, "-c", program, str(bundled("models") / "detector.pt")]
    done = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    name, centres = done.stdout.splitlines()[-1].split(maxsplit=1)
    assert name == "index"
    assert np.array(sorted(json.loads(centres))) == pytest.approx(
        np.repeat([laid.centre for laid in scene.cards], 2, axis=0), abs=15
    )


@needs_training
def test_other_weights_start_no_run():
    from companion.lab.training.detector import load_detector

    with pytest.raises(InputError, match="does not hold the weights"):
        load_detector(bundled("models") / "reader.pt")


@needs_training
def test_mps_is_not_given_channels_last():
    import torch

    from companion.lab.training.hardware import fast_layout

    assert [fast_layout(torch.device(name)) for name in ("mps", "cpu")] == [
        torch.contiguous_format,
        torch.channels_last,
    ]


@needs_training
def test_plain_boxes_are_refused_with_the_way_to_convert_them(tmp_path, capsys):
    (tmp_path / "data.yaml").write_text("names: [R7]")
    assert run(["train", "--recipe", "tiny", "--data", str(tmp_path), "--out", str(tmp_path / "run")]) == 2
    assert f'dos-companion label "{tmp_path}" --out' in capsys.readouterr().err


@needs_training
def test_training_from_scratch_carries_on_after_a_stop(data, tmp_path):
    arguments = ["train", "--recipe", "tiny", "--data", str(data), "--out", str(tmp_path)]
    stop_after_one_epoch = (
        "import os, sys; from companion.lab.training.detector import DetectorTrainer as T; save = T.save_model; "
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
    for rt_detr in ({"head": "RTDETRDecoder"}, {"description": "Ultralytics rtdetr-l model trained on cards.yaml"}):
        helper.set_model_props(model, {"task": "detect", "names": str({0: "red_7"}), **rt_detr})
        save(model, tmp_path / "mine.onnx")
        with pytest.raises(InputError, match="RT-DETR"):
            Recogniser(tmp_path / "mine.onnx")


def test_evaluate_reports_each_kind(capsys):
    assert run(["evaluate", "--scenes", "1", "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert lines[-1]["kind"] == "all"
    assert lines[-1]["cards"] == sum(line["cards"] for line in lines[:-1]) > 0


def test_the_shipped_models_are_small_and_name_no_local_path():
    files = [path for path in bundled("models").iterdir() if path.suffix != ".md"]
    assert sum(path.stat().st_size for path in files) < 15_000_000
    assert not [path.name for path in files if LOCAL_PATH.search(path.read_bytes())]
