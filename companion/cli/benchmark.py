"""`dos-companion benchmark referee`, `speed`, `memory`, `phone`, `stock` and `teaching`"""

import math
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, answer, complain
from companion.cli.training import need_train_extra
from companion.words import Message

# The tracker was tuned on seeds below 10,000 only.
_FIRST_SEED, _FIRST_REFEREE_SEED = 3000, 20_000
_COLUMNS = {
    "plays": "plays that lay open",
    "right%": "right cards and verdict, %",
    "player%": "right player, %",
    "unseen": "plays that never lay open",
    "invented": "plays reported that were not made",
    "fouls": "planted fouls",
    "flagged": "planted fouls flagged",
    "false": "false fouls",
    "asks/15": "questions in 15 plays",
    "trouble": "trouble events",
    "row s": "longest wrong row in plain view, s",
    "p95 s": "first verdict, 95th percentile, s",
}


def benchmark_referee(
    plays: Annotated[
        int | None, typer.Option(min=1, help="At least this many plays: 1000, or with --each 50 a habit.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = _FIRST_REFEREE_SEED,
    habits: Annotated[str | None, typer.Option(help="The same habits in every game: brisk,shadows, or tidy.")] = None,
    each: Annotated[
        bool, typer.Option("--each/--mixed", help="Each habit alone (all, or those of --habits), or a few at random.")
    ] = False,
    fps: Annotated[int, typer.Option(min=2, max=60, help="Frames a second.")] = 10,
    jobs: Annotated[int | None, typer.Option(min=1, help="Games at a time. One for each core, unless given.")] = None,
    progress: Annotated[Path | None, typer.Option(help="Keep finished games in this file, to resume from.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List every miss on standard error.")] = False,
    film: Annotated[
        Path | None, typer.Option(help="Only write the first game to this .mp4 file, with its truth beside it.")
    ] = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Referee simulated games at 720p, with the habits of real tables and no corrections."""
    from companion.benchmarks.refereeing import Game, by_habit, referee_games, summarise
    from companion.render.films import PLAYS_A_GAME, film_game, habits_of, write_film
    from companion.render.habits import Habit, habit_names, parse_habits
    from companion.training.progress import with_bar

    plays = plays or (50 if each else 1000)
    seeds = range(seed, seed + math.ceil(plays / PLAYS_A_GAME))
    chosen = None if habits is None else parse_habits(habits)
    if each:
        names = ["tidy", *Habit] if habits is None else [habit_names(parse_habits(name)) for name in habits.split(",")]
        plans = [(seed, str(name)) for name in dict.fromkeys(names) for seed in seeds]
    else:
        plans = [(seed, habit_names(habits_of(seed) if chosen is None else chosen)) for seed in seeds]
    games = [Game(seed, names, min(plays, PLAYS_A_GAME), fps) for seed, names in plans]
    if film:
        write_film(film_game(seed, parse_habits(games[0].habits), games[0].plays, frames_a_second=fps), film)
        return
    results = []
    for result in with_bar(referee_games(games, progress, jobs), Message("measure-refereeing"), len(games)):
        results.append(result)
        if misses:
            complain(Message("measure-game", seed=result.game.seed, habits=result.game.habits))
            for time, words in result.marks.misses:
                complain(f"  {result.game.seed} {time:6.1f} s  {words}")
    _show(summarise(results), as_json)
    if each or chosen is None:
        _show_habits(by_habit(results), as_json)


def _show_habits(habits: dict[str, dict[str, float]], as_json: bool) -> None:
    lines = ["", f"{'habit':16}" + "".join(f"{heading:>9}" for heading in _COLUMNS)]
    lines += [f"{name:16}" + "".join(f"{row[key]:9g}" for key in _COLUMNS.values()) for name, row in habits.items()]
    answer(as_json, {"habits": habits}, "\n".join(lines))


def benchmark_speed(
    seconds: Annotated[int, typer.Option(min=1)] = 120,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time `watch` on a simulated 1080p video at 30 frames a second."""
    from companion.benchmarks.speed import time_video

    _show(time_video(seconds, seed), as_json)


def benchmark_memory(
    minutes: Annotated[int, typer.Option(min=1)] = 60,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Follow a long simulated game and show the memory that it takes."""
    from companion.benchmarks.speed import peak_memory_mb

    for minute, megabytes in peak_memory_mb(minutes, seed):
        answer(
            as_json,
            {"minute": minute, "peak_mb": megabytes},
            Message("measure-memory", minute=f"{minute:3}", megabytes=str(megabytes)),
        )


def benchmark_phone(
    plays: Annotated[int, typer.Option(min=1, max=50)] = 12,
    seed: int = _FIRST_REFEREE_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time a simulated game from a phone's camera page to the verdicts. Needs Chromium and the test extra."""
    from companion.benchmarks.phone import time_phone

    _show(time_phone(plays, seed), as_json)


def benchmark_stock(
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time reading and watching against stock YOLO11n. Needs the train extra."""
    need_train_extra()
    from companion.training.baseline import compare_with_stock

    _show(compare_with_stock(seed), as_json)


def benchmark_teaching(
    views: Annotated[int, typer.Option(min=1)] = 50,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Teach the reader an odd printing under an odd lamp, and test it on new views."""
    from companion.benchmarks.teaching import measure_teaching
    from companion.vision import Recogniser

    _show(measure_teaching(Recogniser(), views, seed), as_json)


def _show(figures: dict[str, float], as_json: bool) -> None:
    answer(as_json, figures, "\n".join(f"{name:40}{value:8}" for name, value in figures.items()))
