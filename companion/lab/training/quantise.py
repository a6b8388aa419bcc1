"""Turn the exported models' convolutions into 8-bit ones, which run about a third faster."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.lab.training.examples import cut_examples, cut_lid_examples
from companion.vision import load_picture
from companion.vision.detector import STRIDE
from companion.vision.networks import as_batch

# isort: split
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

# Enough pictures to meet the brightest and the busiest; more only widen the ranges.
_SAMPLES = 64


class _Samples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, name: str, batches: Iterable[NDArray[Any]]) -> None:
        self._inputs = ({name: batch} for batch in batches)

    def get_next(self) -> dict[str, NDArray[Any]] | None:
        return next(self._inputs, None)


def quantise(models: Path, pictures: Sequence[Path]) -> None:
    """In place. Each layer's range is measured on the first of these labelled pictures."""
    samples = list(pictures[:_SAMPLES])
    crops, _ = cut_examples(models / "detector.onnx", samples, "0")
    _quantise(models / "detector.onnx", _Samples("images", map(_batch, samples)))
    _quantise(models / "reader.onnx", _Samples("crops", [crops]))
    if (models / "lid.onnx").exists():
        _quantise(models / "lid.onnx", _Samples("views", [cut_lid_examples((len(samples), True), "0")[0]]))


def _batch(path: Path) -> NDArray[np.float32]:
    picture = load_picture(path)
    height, width = (side + -side % STRIDE for side in picture.shape[:2])
    return as_batch(picture, (height, width))


def _quantise(path: Path, samples: _Samples) -> None:
    model = onnx.load(path)
    # What follows the last ReLU or wide convolution makes scores and coordinates, which need more than 256 steps.
    exact, hidden = [], set[str]()
    for node in reversed(model.graph.node):
        is_wide = any(setting.name == "kernel_shape" and max(setting.ints) > 1 for setting in node.attribute)
        if is_wide or node.op_type == "Relu" or hidden.intersection(node.output):
            hidden.update(node.input)
        else:
            exact.append(node.name)
    logging.disable(logging.WARNING)  # it advises folding, which the export has done
    try:
        # Seven bits for weights: without VNNI, an x86 processor's sums of eight-bit products overflow.
        quantize_static(
            model, path, samples, op_types_to_quantize=["Conv", "Relu", "Add", "Concat", "Resize"],
            nodes_to_exclude=exact, per_channel=True, reduce_range=True,
            activation_type=QuantType.QUInt8, weight_type=QuantType.QInt8,
        )  # fmt: skip
    finally:
        logging.disable(logging.NOTSET)
