"""Where and how precisely to train."""

import os
from contextlib import AbstractContextManager

import torch

from companion.errors import InputError
from companion.words import Message


def parse_devices(text: str) -> list[torch.device]:
    """`cpu`, `mps`, or CUDA numbers such as `0` or `0,1`."""
    if text == "cpu" or (text == "mps" and torch.backends.mps.is_available()):
        return [torch.device(text)]
    numbers = [part.strip().removeprefix("cuda:") for part in text.split(",")]
    if not all(number.isdecimal() and int(number) < torch.cuda.device_count() for number in numbers):
        raise InputError(Message("train-no-device", device=repr(text), count=torch.cuda.device_count()))
    return [torch.device("cuda", int(number)) for number in numbers]


def fast_precision(device: torch.device) -> AbstractContextManager[object]:
    """bfloat16 where the hardware has it. Emulated, it is slower than full precision."""
    if device.type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported(including_emulation=False))
    native = device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def fast_layout(device: torch.device) -> torch.memory_format:
    """Channels last is faster, but on MPS its results are wrong."""
    return torch.contiguous_format if device.type == "mps" else torch.channels_last


def use_every_core() -> None:
    """Importing Ultralytics limits PyTorch to one thread."""
    torch.set_num_threads(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
