"""Save trained models as ONNX, for reading, and for PyTorch, for fine-tuning."""

import copy
import warnings
from pathlib import Path
from typing import Any

import companion.lab.training.offline  # noqa: F401

# isort: split
import onnx
import torch
from torch import Tensor, nn
from ultralytics.nn.tasks import PoseModel

from companion.lab.training.classifiers import LidFinder, Reader
from companion.lab.training.detector_model import ARCHITECTURE, CLASSES, Detector
from companion.vision.crops import CROP_PX
from companion.vision.geometry import KEYPOINT_NAMES
from companion.vision.lid_finder import VIEW_PX
from companion.vision.recogniser import CALIBRATION


def export_detector(model: Detector, folder: Path) -> None:
    """The input, output and metadata are those of Ultralytics' own export, less its record of local paths."""
    save_checkpoint(model, folder / "detector.pt")
    fused: Any = copy.deepcopy(model).fuse(verbose=False)
    head = fused.model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    metadata = {"task": "pose", "stride": "32", "names": str(CLASSES), "kpt_shape": str([len(KEYPOINT_NAMES), 3])}
    axes = {"images": {0: "batch", 2: "height", 3: "width"}, "output0": {0: "batch", 2: "anchors"}}
    _save_onnx(fused, torch.zeros(1, 3, 64, 96), axes, metadata, folder / "detector.onnx")


def export_reader(model: Reader, folder: Path) -> None:
    _save_bare(model, folder / "reader.pt")
    example = torch.zeros(2, CROP_PX, CROP_PX, 3, dtype=torch.uint8)
    _save_onnx(model, example, {"crops": {0: "batch"}, "logits": {0: "batch"}}, {}, folder / "reader.onnx")


def export_lid_finder(model: LidFinder, folder: Path) -> None:
    example = torch.zeros(2, VIEW_PX, VIEW_PX, 3, dtype=torch.uint8)
    _save_onnx(model, example, {"views": {0: "batch"}, "logits": {0: "batch"}}, {}, folder / "lid.onnx")


def set_calibration(folder: Path, power: float) -> None:
    reader = onnx.load(folder / "reader.onnx")
    onnx.helper.set_model_props(reader, {CALIBRATION: str(power)})
    onnx.save(reader, folder / "reader.onnx")


def save_checkpoint(model: Detector, path: Path) -> None:
    """As stock Ultralytics opens it: made of its own classes alone, and with no record of local paths."""
    stock: Any = Detector()
    stock.load_state_dict(model.state_dict())
    stock.__class__ = PoseModel
    stock.yaml["yaml_file"] = ARCHITECTURE.name
    stock.kpt_names = {number: list(KEYPOINT_NAMES) for number in CLASSES}
    torch.save({"model": stock.eval().half(), "train_args": {"task": "pose"}, "license": "AGPL-3.0"}, path)


def _save_bare(model: nn.Module, path: Path) -> None:
    weights = {name: value.half() if value.is_floating_point() else value for name, value in model.state_dict().items()}
    torch.save(weights, path)


def _save_onnx(
    model: nn.Module, example: Tensor, axes: dict[str, dict[int, str]], metadata: dict[str, str], path: Path
) -> None:
    source, result = axes
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(), (example,), path, input_names=[source], output_names=[result],
            dynamic_axes=axes, opset_version=17, dynamo=False,
        )  # fmt: skip
    graph = onnx.load(path)
    for node in graph.graph.node:
        node.doc_string = ""
    onnx.helper.set_model_props(graph, metadata)
    onnx.save(graph, path)
