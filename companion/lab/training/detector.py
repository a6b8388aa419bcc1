"""Train the detector with Ultralytics' trainer."""

from itertools import cycle
from pathlib import Path
from typing import Any, cast

import companion.lab.training.offline  # noqa: F401

# isort: split
import torch
from ultralytics.data import build_yolo_dataset
from ultralytics.models.yolo.pose import PoseTrainer
from ultralytics.nn.tasks import torch_safe_load

from companion.errors import InputError
from companion.lab.training.detector_model import ARCHITECTURE, CLASSES, Detector
from companion.lab.training.hardware import fast_layout, use_every_core
from companion.lab.training.recipe import Recipe
from companion.vision.labels import BACK
from companion.words import Message

# The scenes are varied already, and a mirrored card is not a card.
_NO_AUGMENTATION = dict.fromkeys(
    ["hsv_h", "hsv_s", "hsv_v", "translate", "scale", "fliplr", "flipud", "mosaic", "close_mosaic"], 0
)


class DetectorTrainer(PoseTrainer):
    """Trains `Detector` on a data set whose classes are faces, by merging them into "index"."""

    def get_dataset(self) -> dict[str, Any]:
        self._faces = super().get_dataset()
        return {**self._faces, "names": CLASSES, "nc": len(CLASSES)}

    def build_dataset(self, img_path: str, mode: str = "train", batch: int | None = None) -> Any:
        settings: Any = self.args
        dataset: Any = build_yolo_dataset(settings, img_path, batch or 1, self._faces, mode=mode, rect=mode == "val")
        for label in dataset.labels:
            label["cls"] = (label["cls"] == BACK).astype(label["cls"].dtype)
        return dataset

    def get_model(self, cfg: Any = None, weights: Any = None, verbose: bool = True) -> Detector:
        model = Detector()
        if weights is not None:
            model.load_state_dict(weights.float().state_dict())
        return model.to(memory_format=fast_layout(self.device))

    def _setup_train(self) -> None:
        super()._setup_train()
        use_every_core()
        self._batches = cycle(range(1, len(self.train_loader) + 1))

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        """After the first epoch the rate falls steadily to nothing. Ultralytics' own falls only between epochs."""
        done = self.epoch + next(self._batches) / len(self.train_loader)
        if done > 1:
            for group in cast(Any, self.optimizer).param_groups:
                group["lr"] = group["initial_lr"] * (self.epochs - done) / (self.epochs - 1)
        return super().preprocess_batch(batch)

    def final_eval(self) -> None:
        """The stock one would score against unmerged classes; `evaluate` scores both models together."""


def train_detector(recipe: Recipe, data: Path, run: Path, device: str, start_from: Path | None = None) -> Detector:
    """Train in `run`, carrying on from its last whole epoch if it has one."""
    last, schedule = run / "detector" / "weights" / "last.pt", recipe.detector
    if not last.exists() or _checkpoint(last)["epoch"] + 1 < schedule.epochs:
        trainer = DetectorTrainer(
            overrides={
                "model": str(ARCHITECTURE),
                "data": str(data.resolve()),
                "save_dir": str(last.parents[1].resolve()),
                "resume": str(last) if last.exists() else False,
                "device": device,
                "seed": recipe.seed,
                "imgsz": recipe.scenes.side_px,
                "epochs": schedule.epochs,
                "batch": schedule.batch,
                "nbs": schedule.batch,
                "optimizer": "AdamW",
                "lr0": schedule.learning_rate,
                "momentum": 0.9,
                "weight_decay": 0.02,
                "warmup_epochs": 0.2,
                "warmup_bias_lr": 0.0,
                "box": 3.0,
                "cls": 1.5,
                "dfl": 0.5,
                "pose": 10.0,
                "kobj": 0.1,
                "amp": False,
                "plots": False,
                "val": False,
                **_NO_AUGMENTATION,
                **({"pretrained": str(_as_checkpoint(start_from, run))} if start_from else {}),
            }
        )
        trainer.train()
    model = Detector()
    model.load_state_dict(_checkpoint(last)["ema"].float().state_dict())
    return model.eval()


def _checkpoint(path: Path) -> Any:
    # Ultralytics pickles whole objects. Only files that this run wrote itself are opened this way.
    return torch.load(path, map_location="cpu", weights_only=False)


def load_detector(path: Path) -> Detector:
    """From a `detector.pt`, an Ultralytics checkpoint. No code in the file is run."""
    model = Detector()
    try:
        saved = torch_safe_load(str(path.resolve()), safe_only=True)[0]
        model.load_state_dict(saved["model"].state_dict())
    except (KeyError, TypeError, RuntimeError, AttributeError):
        raise InputError(Message("train-other-weights", weights=str(path))) from None
    return model


def _as_checkpoint(weights: Path, run: Path) -> Path:
    torch.save({"model": load_detector(weights)}, run / "start.pt")
    return run / "start.pt"
