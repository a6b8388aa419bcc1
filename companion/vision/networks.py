"""Open ONNX models, with telemetry off."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import InputError
from companion.words import Message

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()

# What Ultralytics pads its pictures with.
_GREY = (114, 114, 114)
_ON_ONE_CORE = ContextVar("on_one_core", default=False)


@contextmanager
def on_one_core() -> Iterator[None]:
    """For work that goes on all evening. Its pictures are small, so more cores would mostly wait, and busily."""
    token = _ON_ONE_CORE.set(True)
    try:
        yield
    finally:
        _ON_ONE_CORE.reset(token)


class Network:
    """A model with one input, of which the first output matters."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        """`threads` of 0 means every core."""
        if not path.is_file():
            raise InputError(Message("model-missing", path=str(path)))
        if path.suffix == ".pt":
            raise InputError(Message("model-pytorch", path=str(path)))
        self.path, self._threads, self._model = path, threads, path.read_bytes()
        self._session = self._open(threads)
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._input = self._session.get_inputs()[0]

    @cached_property
    def _one_core_session(self) -> Any:
        return self._session if self._threads == 1 else self._open(1)

    def _open(self, threads: int) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # Threads wait busily from one layer to the next, but that would keep a core busy between frames.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            return onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise InputError(Message("model-not-onnx", path=str(self.path))) from error

    @property
    def fixed_size(self) -> tuple[int, int] | None:
        """The only (height, width) that an image model takes, if it was exported with one."""
        shape = self._input.shape
        return (shape[2], shape[3]) if len(shape) == 4 and all(isinstance(side, int) for side in shape[2:]) else None

    def run(self, batch: NDArray[Any]) -> NDArray[np.float32]:
        if self._input.type == "tensor(float16)":
            batch = batch.astype(np.float16)
        session = self._one_core_session if _ON_ONE_CORE.get() else self._session
        try:
            return np.asarray(session.run(None, {self._input.name: batch})[0], np.float32)
        except Exception as error:
            raise InputError(Message("model-wrong-input", path=str(self.path))) from error

    def run_on_picture(self, picture_bgr: NDArray[np.uint8], size: tuple[int, int]) -> NDArray[np.float32]:
        return np.asarray(self.run(as_batch(picture_bgr, size))[0])


def as_batch(picture_bgr: NDArray[np.uint8], size: tuple[int, int]) -> NDArray[np.float32]:
    """A picture as a YOLO export takes it, padded at the right and below to (height, width)."""
    below, right = size[0] - picture_bgr.shape[0], size[1] - picture_bgr.shape[1]
    padded = cv2.copyMakeBorder(picture_bgr, 0, below, 0, right, cv2.BORDER_CONSTANT, value=_GREY)
    return np.multiply([cv2.split(padded)[::-1]], np.float32(1 / 255), dtype=np.float32)
