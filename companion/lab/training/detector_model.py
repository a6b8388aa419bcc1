"""The detector: an Ultralytics pose model that finds indices and backs."""

from pathlib import Path
from typing import Any, cast

import companion.lab.training.offline  # noqa: F401

# isort: split
import torch
from torch import Tensor, nn
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils.loss import v8PoseLoss

from companion.lab.training.hardware import fast_layout, fast_precision

ARCHITECTURE = Path(__file__).with_name("detector.yaml")
CLASSES = {0: "index", 1: "back"}


class ShapeLoss(nn.Module):
    """Distance to the keypoints, in box sizes.

    The stock loss flattens out for a point several boxes away, which is where a card's centre starts.
    """

    def forward(self, found: Tensor, truth: Tensor, known: Tensor, area: Tensor) -> Tensor:
        found, truth = found[..., :2], truth[..., :2]
        weights = known * truth.new_tensor([2.0, 1.5, 1.0, 1.0, 1.0])

        def miss(target: Tensor) -> Tensor:
            distance = ((found - target).square().sum(-1) / (area + 1e-6) + 0.0004).sqrt()
            return (torch.log1p(distance) * weights).sum(-1) / weights.sum(-1).clamp(min=1)

        # A back, whose first two keypoints coincide, may be outlined from either end.
        is_back = known[:, 1] & ((truth[:, 0] - truth[:, 1]).abs().sum(-1) < 1e-3)
        direct = miss(truth)
        return torch.where(is_back, torch.minimum(direct, miss(2 * truth[:, 1:2] - truth)), direct).mean()


class Detector(PoseModel):
    def __init__(self) -> None:
        super().__init__(str(ARCHITECTURE), verbose=False)
        self.names = CLASSES
        # The stock head spends its width on classes and boxes. Here the keypoints are the hard part.
        *_, head = cast(Any, self.model)
        width = head.cv4[0][0].conv.in_channels
        head.cv2[0] = nn.Sequential(Conv(width, 16, 1), nn.Conv2d(16, 4, 1))
        head.cv3[0] = nn.Sequential(Conv(width, 32, 3), nn.Conv2d(32, len(CLASSES), 1))
        head.cv4[0] = nn.Sequential(Conv(width, 48, 3), Conv(48, 64, 1), nn.Conv2d(64, head.nk, 1))
        head.bias_init()

    def init_criterion(self) -> Any:
        criterion: Any = v8PoseLoss(self, tal_topk=6)
        criterion.keypoint_loss = ShapeLoss()
        return criterion

    def loss(self, batch: dict[str, Any], preds: Any = None) -> Any:
        # Ultralytics refuses mixed precision on a CPU, where it nearly doubles the speed.
        if preds is None:
            with fast_precision(batch["img"].device):
                raw = self.forward(batch["img"].contiguous(memory_format=fast_layout(batch["img"].device)))
            preds = {name: value.float() if isinstance(value, Tensor) else value for name, value in raw.items()}
            preds["feats"] = [feature.detach().float() for feature in raw["feats"]]
        return super().loss(batch, preds)
