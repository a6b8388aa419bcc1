"""The two small classifiers of upright crops, the reader and the lid finder, and their training."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from companion.lab.training.examples import IGNORED, cut_examples, cut_lid_examples
from companion.lab.training.hardware import fast_layout, fast_precision, parse_devices, use_every_core
from companion.lab.training.recipe import LidSchedule, Recipe, Schedule
from companion.progress import console, with_bar
from companion.vision.crops import CROP_PX, INKS, PARTS, RANKS
from companion.vision.labels import pictures_in
from companion.vision.lid_finder import VIEW_PX
from companion.words import Message, say

# Crops, and their classes.
Examples = tuple[Tensor, Tensor]
_HEADS = [len(RANKS), len(INKS), len(PARTS)]
# Cutting crops costs more than an epoch of learning from them, so each cut serves this many epochs.
_EPOCHS_A_CUT = 6


class Reader(nn.Module):
    """BGR crops, N x 40 x 40 x 3 bytes, to logits for rank, ink and part, side by side.

    The features that the heads see follow them, so that a deck can be taught without PyTorch.
    """

    def __init__(self) -> None:
        super().__init__()
        self.features = _features(CROP_PX, [(32, 2), (48, 1), (64, 2), (96, 1), (128, 2), (128, 1)], 48, 160)
        self.heads = nn.Linear(160, sum(_HEADS))

    def forward(self, crops: Tensor) -> Tensor:
        features = self.features(_planes(crops))
        return torch.cat([self.heads(features), features], dim=1)


class LidFinder(nn.Module):
    """A card's surroundings in BGR, N x 64 x 64 x 3 bytes, to the logit that it is only printed."""

    def __init__(self) -> None:
        super().__init__()
        self.features = _features(VIEW_PX, [(16, 2), (32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1)], 32, 64)
        self.head = nn.Linear(64, 1)

    def forward(self, views: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(_planes(views)))
        return logits


def _features(side_px: int, widths_and_strides: list[tuple[int, int]], squeezed: int, count: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    channels = 3
    for width, stride in widths_and_strides:
        layers += [nn.Conv2d(channels, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU(True)]
        channels, side_px = width, side_px // stride
    layers += [nn.Conv2d(channels, squeezed, 1, bias=False), nn.BatchNorm2d(squeezed), nn.ReLU(True), nn.Flatten()]
    return nn.Sequential(*layers, nn.Linear(squeezed * side_px**2, count), nn.ReLU(True))


def _planes(crops: Tensor) -> Tensor:
    return crops.permute(0, 3, 1, 2).contiguous(memory_format=fast_layout(crops.device)).float() / 64 - 2


def train_reader(recipe: Recipe, data: Path, run: Path, device: str, start_from: Path | None = None) -> Reader:
    """Train in `run`, carrying on from its last whole epoch if it has one. The run's detector comes first."""

    @lru_cache(maxsize=1)
    def cut(split: str, seed: str) -> Examples:
        pictures = pictures_in(data.parent / "images" / split)
        shares = [pictures[first : first + 500] for first in range(0, len(pictures), 500)]
        return _cut(partial(cut_examples, run / "models" / "detector.onnx"), shares, seed)

    def examples(epoch: int) -> Examples:
        return cut("train", f"{recipe.seed} {epoch // _EPOCHS_A_CUT}")

    torch.manual_seed(recipe.seed)
    model = Reader()
    if start_from:
        model.load_state_dict(torch.load(start_from, map_location="cpu", weights_only=True))
    _fit(
        model,
        examples,
        _recolour,
        _reader_loss,
        recipe.reader,
        recipe.seed,
        device,
        run / "reader-last.pt",
        "train-reader-epoch",
    )
    _report(model, *cut("val", "val"))
    return model


def train_lid_finder(schedule: LidSchedule, seed: int, run: Path, device: str) -> LidFinder:
    @cache
    def drawn() -> Examples:
        firsts = range(0, schedule.scenes, 200)
        shares = [(min(200, schedule.scenes - first), first >= schedule.scenes * 2 / 3) for first in firsts]
        return _cut(cut_lid_examples, shares, f"{seed} lids")

    torch.manual_seed(seed)
    model = LidFinder()
    _fit(model, lambda _: drawn(), _nudge, _lid_loss, schedule, seed, device, run / "lid-last.pt", "train-lid-epoch")
    return model


def _fit(
    model: nn.Module,
    examples: Callable[[int], Examples],
    vary: Callable[[Tensor], Tensor],
    loss: Callable[[Tensor, Tensor], Tensor],
    schedule: Schedule,
    seed: int,
    device: str,
    last: Path,
    title: str,
) -> None:
    """`examples` gives those of an epoch. The model ends on the CPU, ready to be used."""
    use_every_core()
    # These models are too small to gain from a second GPU.
    place, done = parse_devices(device)[0], 0
    model.to(place, memory_format=fast_layout(place))  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(model.parameters(), schedule.learning_rate, weight_decay=0.05, fused=True)
    if last.exists():
        saved = torch.load(last, map_location=place, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    for epoch in range(done, schedule.epochs):
        crops, classes = examples(epoch)
        torch.manual_seed(seed + epoch)
        batches = torch.randperm(len(crops)).tensor_split(math.ceil(len(crops) / schedule.batch))
        for step, batch in enumerate(with_bar(batches, Message(title, epoch=epoch + 1, epochs=schedule.epochs))):
            progress = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(progress / 0.03, 1 - progress)
            with fast_precision(place):
                logits = model(vary(crops[batch]).to(place))
            optimiser.zero_grad()
            loss(logits.float(), classes[batch].to(place)).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1}
        torch.save(state, last.with_suffix(".part"))
        last.with_suffix(".part").replace(last)
    model.cpu().eval()


def _cut(cut_share: Callable[[Any, str], Any], shares: Sequence[object], seed: str) -> Examples:
    """Each share has a seed of its own, so the result does not depend on the cores."""
    seeds = [f"{seed} {number}" for number in range(len(shares))]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        cuts = list(with_bar(pool.map(cut_share, shares, seeds), Message("train-cutting"), len(shares)))
    crops, classes = (torch.from_numpy(np.concatenate(column)) for column in zip(*cuts, strict=True))
    return crops, classes


def _recolour(crops: Tensor) -> Tensor:
    """White balance on a real card is never quite right."""
    count = len(crops)
    gain = 1 + 0.04 * torch.randn(count, 1, 1, 3) + 0.06 * torch.randn(count, 1, 1, 1)
    return crops.float().mul_(gain).add_(5 * torch.randn(count, 1, 1, 3))


def _reader_loss(logits: Tensor, classes: Tensor) -> Tensor:
    losses = [
        cross_entropy(head, truth, ignore_index=IGNORED, reduction="sum", label_smoothing=0.002)
        for head, truth in zip(torch.split(logits[:, : sum(_HEADS)], _HEADS, dim=1), classes.T, strict=True)
    ]
    return (losses[0] + 0.6 * losses[1] + 0.6 * losses[2]) / len(logits)


def _nudge(views: Tensor) -> Tensor:
    """Shifted, and half the time with its inks swapped, or the model would learn each view by heart."""
    rows = views.roll(torch.randint(-2, 3, (2,)).tolist(), (1, 2)).flatten(0, 1)
    inks = torch.eye(3)[torch.randperm(3)] if torch.rand(1) < 0.5 else torch.eye(3)
    return torch.from_numpy(cv2.transform(rows.numpy(), (inks * (1 + 0.05 * torch.randn(3))).numpy())).view_as(views)


def _lid_loss(logits: Tensor, are_printed: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits[:, 0], are_printed.float())


@torch.no_grad()
def _report(model: Reader, crops: Tensor, classes: Tensor) -> None:
    logits = torch.cat([model(batch)[:, : sum(_HEADS)] for batch in torch.split(crops, 256)])
    for name, head, truth in zip(("rank", "ink", "part"), torch.split(logits, _HEADS, dim=1), classes.T, strict=True):
        right = (head.argmax(dim=1) == truth)[truth != IGNORED]
        share = f"{right.float().mean():.1%}"
        console.print(say(Message("train-reader-result", name=name, share=share, crops=len(right))))
