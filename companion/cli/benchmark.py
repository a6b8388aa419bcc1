"""`dos-companion benchmark referee`, `speed`, `memory`, `stock` and `teaching`"""

import math
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import JsonOption, answer, complain
from companion.cli.training import need_train_extra

# The tracker was tuned on lower seeds only.
_FIRST_SEED = 3000


def benchmark_referee(
    plays: Annotated[int, typer.Option(min=1, help="At least this many plays.")] = 1000,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = _FIRST_SEED,
    progress: Annotated[Path | None, typer.Option(help="Keep finished games in this file, to resume from.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List every miss on standard error.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Referee simulated games at 720p and 15 frames a second, with no corrections."""
    from companion.benchmarks.refereeing import PLAYS_A_GAME, referee_games, summarise
    from companion.training.progress import with_bar

    seeds = range(seed, seed + math.ceil(plays / PLAYS_A_GAME))
    results = list(with_bar(referee_games(seeds, progress), "Refereeing", len(seeds)))
    for result in results if misses else []:
        for miss in result.misses:
            complain(f"Seed {result.seed}, {miss}")
    _show(summarise(results), as_json)


def benchmark_speed(
    seconds: Annotated[int, typer.Option(min=1)] = 120, seed: int = _FIRST_SEED, as_json: JsonOption = False
) -> None:
    """Time `watch` on a simulated 1080p video at 30 frames a second."""
    from companion.benchmarks.speed import time_video

    _show(time_video(seconds, seed), as_json)


def benchmark_memory(
    minutes: Annotated[int, typer.Option(min=1)] = 60, seed: int = _FIRST_SEED, as_json: JsonOption = False
) -> None:
    """Follow a long simulated game and show the memory that it takes."""
    from companion.benchmarks.speed import peak_memory_mb

    for minute, megabytes in peak_memory_mb(minutes, seed):
        answer(as_json, {"minute": minute, "peak_mb": megabytes}, f"After {minute:3} min of video: {megabytes} MB")


def benchmark_stock(seed: int = _FIRST_SEED, as_json: JsonOption = False) -> None:
    """Time reading and watching against stock YOLO11n. Needs the train extra."""
    need_train_extra()
    from companion.training.baseline import compare_with_stock

    _show(compare_with_stock(seed), as_json)


def benchmark_teaching(
    views: Annotated[int, typer.Option(min=1)] = 50, seed: int = _FIRST_SEED, as_json: JsonOption = False
) -> None:
    """Teach the reader an odd printing under an odd lamp, and test it on new views."""
    from companion.benchmarks.teaching import measure_teaching
    from companion.vision import Recogniser

    _show(measure_teaching(Recogniser(), views, seed), as_json)


def _show(figures: dict[str, float], as_json: bool) -> None:
    answer(as_json, figures, "\n".join(f"{name:38}{value:8}" for name, value in figures.items()))
