"""The reader, a small classifier of upright crops, and its training."""

import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from companion.lab.training.examples import IGNORED, cut_examples
from companion.lab.training.hardware import fast_layout, fast_precision, parse_devices, use_every_core
from companion.lab.training.recipe import Recipe
from companion.progress import console, with_bar
from companion.vision.crops import CROP_PX, INKS, PARTS, RANKS
from companion.vision.labels import pictures_in
from companion.words import Message, say

_HEADS = [len(RANKS), len(INKS), len(PARTS)]
# Cutting crops costs more than an epoch of learning from them, so each cut serves this many epochs.
_EPOCHS_A_CUT = 6


class Reader(nn.Module):
    """BGR crops, N x 40 x 40 x 3 bytes, to logits for rank, ink and part, side by side.

    The features that the heads see follow them, so that a deck can be taught without PyTorch.
    """

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        channels = 3
        for width, stride in ((32, 2), (48, 1), (64, 2), (96, 1), (128, 2), (128, 1)):
            layers += [nn.Conv2d(channels, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU(True)]
            channels = width
        squeeze = [nn.Conv2d(channels, 48, 1, bias=False), nn.BatchNorm2d(48), nn.ReLU(True), nn.Flatten()]
        self.features = nn.Sequential(*layers, *squeeze, nn.Linear(48 * (CROP_PX // 8) ** 2, 160), nn.ReLU(True))
        self.heads = nn.Linear(160, sum(_HEADS))

    def forward(self, crops: Tensor) -> Tensor:
        planes = crops.permute(0, 3, 1, 2).contiguous(memory_format=fast_layout(crops.device))
        features = self.features(planes.float() / 64 - 2)
        return torch.cat([self.heads(features), features], dim=1)


def train_reader(recipe: Recipe, data: Path, run: Path, device: str, start_from: Path | None = None) -> Reader:
    """Train in `run`, carrying on from its last whole epoch if it has one. The run's detector comes first."""
    cut = partial(_cut, run / "models" / "detector.onnx")
    use_every_core()
    torch.manual_seed(recipe.seed)
    # The reader is too small to gain from a second GPU.
    place, schedule, last = parse_devices(device)[0], recipe.reader, run / "reader-last.pt"
    model = Reader().to(place, memory_format=fast_layout(place))  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(model.parameters(), schedule.learning_rate, weight_decay=0.05, fused=True)
    done = 0
    if last.exists():
        saved = torch.load(last, map_location=place, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    elif start_from:
        model.load_state_dict(torch.load(start_from, map_location=place, weights_only=True))
    for epoch in range(done, schedule.epochs):
        if epoch == done or epoch % _EPOCHS_A_CUT == 0:
            crops, classes = cut(data.parent / "images" / "train", f"{recipe.seed} {epoch // _EPOCHS_A_CUT}")
        torch.manual_seed(recipe.seed + epoch)
        batches = torch.randperm(len(crops)).tensor_split(math.ceil(len(crops) / schedule.batch))
        model.train()
        for step, batch in enumerate(
            with_bar(batches, Message("train-reader-epoch", epoch=epoch + 1, epochs=schedule.epochs))
        ):
            progress = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(progress / 0.03, 1 - progress)
            with fast_precision(place):
                logits = model(_recolour(crops[batch]).to(place))[:, : sum(_HEADS)]
            optimiser.zero_grad()
            _loss(logits.float(), classes[batch].to(place)).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1}
        torch.save(state, last.with_suffix(".part"))
        last.with_suffix(".part").replace(last)
    model = model.cpu().eval()
    _report(model, *cut(data.parent / "images" / "val", "val"))
    reader: Reader = model
    return reader


def _cut(detector: Path, folder: Path, seed: str) -> tuple[Tensor, Tensor]:
    pictures = pictures_in(folder)
    shares = [pictures[first : first + 500] for first in range(0, len(pictures), 500)]
    seeds = [f"{seed} {number}" for number in range(len(shares))]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        cuts = list(
            with_bar(pool.map(partial(cut_examples, detector), shares, seeds), Message("train-cutting"), len(shares))
        )
    crops, classes = (torch.from_numpy(np.concatenate(column)) for column in zip(*cuts, strict=True))
    return crops, classes


def _recolour(crops: Tensor) -> Tensor:
    """White balance on a real card is never quite right."""
    count = len(crops)
    gain = 1 + 0.04 * torch.randn(count, 1, 1, 3) + 0.06 * torch.randn(count, 1, 1, 1)
    return crops.float().mul_(gain).add_(5 * torch.randn(count, 1, 1, 3))


def _loss(logits: Tensor, classes: Tensor) -> Tensor:
    losses = [
        cross_entropy(head, truth, ignore_index=IGNORED, reduction="sum", label_smoothing=0.002)
        for head, truth in zip(torch.split(logits, _HEADS, dim=1), classes.T, strict=True)
    ]
    return (losses[0] + 0.6 * losses[1] + 0.6 * losses[2]) / len(logits)


@torch.no_grad()
def _report(model: Reader, crops: Tensor, classes: Tensor) -> None:
    logits = torch.cat([model(batch)[:, : sum(_HEADS)] for batch in torch.split(crops, 256)])
    for name, head, truth in zip(("rank", "ink", "part"), torch.split(logits, _HEADS, dim=1), classes.T, strict=True):
        right = (head.argmax(dim=1) == truth)[truth != IGNORED]
        share = f"{right.float().mean():.1%}"
        console.print(say(Message("train-reader-result", name=name, share=share, crops=len(right))))
