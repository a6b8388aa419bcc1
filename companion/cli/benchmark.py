"""`dos-companion benchmark`: the measurements that the manual quotes."""

import math
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, ModelOption, RuleSet, answer, complain
from companion.cli.training import OpenHandsOption, need_train_extra
from companion.game.round import check_table_size
from companion.game.rules import PRESETS
from companion.words import Message

_FIRST_SEED = 3000
_FIRST_REFEREE_SEED = 60_000  # the tracker was tuned on lower seeds only
_ROUNDS_A_GAME = 2
_COLUMNS = {
    "plays": "plays that lay open",
    "right%": "right cards and verdict, %",
    "player%": "right player, %",
    "unseen": "plays that never lay open",
    "invented": "plays reported that were not made",
    "fouls": "planted fouls",
    "flagged": "planted fouls flagged",
    "false": "false fouls",
    "nags/15": "needless in 15 plays",
    "draws%": "draws found, %",
    "row s": "longest wrong row in plain view, s",
}


def benchmark_referee(
    plays: Annotated[
        int | None, typer.Option(min=1, help="At least this many plays: 1000, or with --each 50 a habit.")
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, help="Instead, so many whole rounds of a family under a steady camera.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = _FIRST_REFEREE_SEED,
    habits: Annotated[str | None, typer.Option(help="The same habits in every game: brisk,shadows, or tidy.")] = None,
    each: Annotated[
        bool, typer.Option("--each/--mixed", help="Each habit alone (all, or those of --habits), or a few at random.")
    ] = False,
    fps: Annotated[int, typer.Option(min=2, max=60, help="Frames a second.")] = 10,
    jobs: Annotated[int | None, typer.Option(min=1, help="Games at a time. One for each core, unless given.")] = None,
    looks: Annotated[Path | None, typer.Option(help="Keep each game's looks in this folder, to use again.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List every miss on standard error.")] = False,
    film: Annotated[
        Path | None, typer.Option(help="Only write the first game to this .mp4 file, with its truth beside it.")
    ] = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Referee simulated games at 720p, with the habits of real tables and no corrections."""
    from companion.lab.benchmarks.filmed import Game
    from companion.lab.benchmarks.refereeing import by_habit, referee_games, summarise
    from companion.lab.render.films import PLAYS_A_GAME, film_game, habits_of, steady_habits_of, write_film
    from companion.lab.render.habits import Habit, habit_names, parse_habits
    from companion.progress import with_bar

    plays = plays or (50 if each else 1000)
    seeds = range(seed, seed + math.ceil(rounds / _ROUNDS_A_GAME if rounds else plays / PLAYS_A_GAME))
    usual, each_game = (steady_habits_of, min(rounds, _ROUNDS_A_GAME)) if rounds else (habits_of, None)
    chosen = None if habits is None else parse_habits(habits)
    if each:
        names = ["tidy", *Habit] if habits is None else [habit_names(parse_habits(name)) for name in habits.split(",")]
        plans = [(seed, str(name)) for name in dict.fromkeys(names) for seed in seeds]
    else:
        plans = [(seed, habit_names(usual(seed) if chosen is None else chosen)) for seed in seeds]
    games = [Game(seed, names, min(plays, PLAYS_A_GAME), each_game, fps) for seed, names in plans]
    if film:
        first = games[0]
        write_film(
            film_game(seed, parse_habits(first.habits), first.plays, rounds=each_game, frames_a_second=fps), film
        )
        return
    results = []
    for result in with_bar(referee_games(games, looks, jobs), Message("measure-refereeing"), len(games)):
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
    from companion.lab.benchmarks.speed import time_video

    _show(time_video(seconds, seed), as_json)


def benchmark_film(
    minutes: Annotated[float, typer.Option(min=0)] = 60,
    drawn: Annotated[int, typer.Option(min=30, help="Seconds of a game, which are repeated to fill the film.")] = 60,
    hdr: Annotated[bool, typer.Option("--hdr", help="HEVC in HDR, as an iPhone films, in place of H.264.")] = False,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time `watch --save-game` on a phone's long 1080p film, and show its memory. An hour needs 8 GB of disk."""
    from companion.lab.benchmarks.phone_film import time_phone_film

    _show(time_phone_film(minutes, drawn, hdr, seed), as_json)


def benchmark_memory(
    minutes: Annotated[int, typer.Option(min=1)] = 60,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Follow a long simulated game and show the memory that it takes."""
    from companion.lab.benchmarks.speed import peak_memory_mb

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
    from companion.lab.benchmarks.phone import time_phone

    _show(time_phone(plays, seed), as_json)


def benchmark_stock(
    photos: Annotated[list[Path] | None, typer.Argument(help="Photos of your own, to time as well.")] = None,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time reading and watching against stock YOLO11n. Needs the train extra."""
    need_train_extra()
    from companion.lab.benchmarks.stock import compare_with_stock

    _show(compare_with_stock(seed, photos or ()), as_json)


def benchmark_teaching(
    views: Annotated[int, typer.Option(min=1)] = 50,
    seed: int = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Teach the reader an odd printing under an odd lamp, and test it on new views."""
    from companion.lab.benchmarks.teaching import measure_teaching
    from companion.vision import Recogniser

    _show(measure_teaching(Recogniser(), views, seed), as_json)


def _show(figures: dict[str, float], as_json: bool) -> None:
    answer(as_json, figures, "\n".join(f"{name:40}{value:8}" for name, value in figures.items()))


class Opponent(StrEnum):
    GREEDY = "greedy"
    HOARDER = "hoarder"
    BEGINNER = "beginner"
    COACH = "coach"


def benchmark_coach(
    rules: Annotated[RuleSet | None, typer.Option(case_sensitive=False, show_default="both")] = None,
    players: Annotated[list[int] | None, typer.Option(help="A table size; repeat it.", show_default="2, 4, 8")] = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, help="Rounds at each table.", show_default="10,000 for two, else 4,000")
    ] = None,
    against: Annotated[Opponent, typer.Option(help="Who sits in the other seats.")] = Opponent.GREEDY,
    timed_rounds: Annotated[int, typer.Option(min=0, help="Rounds in which hints are timed.")] = 200,
    declined: Annotated[int, typer.Option(min=0, help="Play out so many times that it does not shed the most.")] = 0,
    weights: Annotated[Path | None, typer.Option(help="A file made by train-coach.")] = None,
    open_hands: OpenHandsOption = False,
    nothing_shown: Annotated[bool, typer.Option("--nothing-shown", help="Tell it nothing of earlier turns.")] = False,
    seed: int = 0,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Play the coach against other players, each deal from every seat, and time its hints."""
    from companion.coach.evaluator import load_evaluators
    from companion.lab.benchmarks.coach import (
        BIG_HAND,
        LONG_ROW,
        measure_restraint,
        measure_speed,
        measure_strength,
        opponent,
    )
    from companion.lab.simulated_rounds import Sees, coach_strategy

    sees = Sees.HANDS if open_hands else Sees.NOTHING if nothing_shown else Sees.SHOWN
    tables = players or [2, 4, 8]
    for seats in tables:
        check_table_size(seats)
    for name in [rules.value] if rules else PRESETS:
        evaluator = load_evaluators(weights)[name]
        for seats in tables:
            count = rounds or (10_000 if seats == 2 else 4_000)
            other = opponent(against, load_evaluators()[name], seed)
            strength = measure_strength(PRESETS[name], coach_strategy(evaluator), other, seats, count, seed, sees)
            answer(
                as_json,
                {"rules": name, "players": seats, "against": against, **asdict(strength)},
                Message(
                    "coach-cli-strength", rules=name, players=seats, rounds=strength.rounds, against=against,
                    rounds_won=str(strength.rounds_won), points_won=str(strength.points_won),
                    fair=f"{100 / seats:.1f}", unfinished=strength.unfinished,
                ),
            )  # fmt: skip
            if declined:
                kept = measure_restraint(PRESETS[name], evaluator, other, seats, declined, seed)
                text = Message("coach-cli-restraint", **{key: str(value) for key, value in vars(kept).items()})
                answer(as_json, {"rules": name, "players": seats, "against": against, **asdict(kept)}, text)
        if timed_rounds:
            speed = measure_speed(PRESETS[name], evaluator, timed_rounds, seed)
            times = {key: round(value, 1) for key, value in asdict(speed).items()}
            text = Message("coach-cli-speed", rules=name, hand=BIG_HAND, row=LONG_ROW, **times)
            answer(as_json, {"rules": name, **asdict(speed)}, text)


def benchmark_box(
    scenes: Annotated[int, typer.Option(min=1)] = 200,
    seed: Annotated[int, typer.Option(help="The first scene's seed.")] = _FIRST_SEED,
    model: ModelOption = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Count generated hands that lie beside the game's box, whose logo is mostly hidden."""
    from companion.lab.benchmarks.box import count_by_the_box
    from companion.vision import Recogniser

    _show(count_by_the_box(Recogniser(model), range(seed, seed + scenes)), as_json)


def benchmark_history(
    games: Annotated[int, typer.Option(min=1, help="Saved games in History.")] = 1000,
    events: Annotated[int, typer.Option(min=1, help="At least this many events in the reviewed game.")] = 5000,
    seed: int = 0,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time History with many saved games, and the review of a long game."""
    from companion.lab.benchmarks.history import time_history

    figures = time_history(games, events, seed)
    answer(as_json, figures, "\n".join(f"{name:38}{value:8}" for name, value in figures.items()))


def benchmark_counting(
    rounds: Annotated[int, typer.Option(min=1)] = 100,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = _FIRST_REFEREE_SEED,
    looks: Annotated[Path | None, typer.Option(help="Keep each game's looks in this folder, to use again.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List every miss on standard error.")] = False,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Follow whole simulated rounds with no tap, and mark the scores that are booked from the hands laid out."""
    from companion.lab.benchmarks.counting import count_rounds, summarise
    from companion.lab.benchmarks.filmed import Game
    from companion.lab.render.films import steady_habits_of
    from companion.lab.render.habits import habit_names
    from companion.progress import with_bar

    seeds, ends = range(seed, seed + math.ceil(rounds / _ROUNDS_A_GAME)), []
    for one in with_bar(seeds, Message("measure-counting"), len(seeds)):
        game = Game(one, habit_names(steady_habits_of(one)), rounds=min(rounds, _ROUNDS_A_GAME))
        for end in count_rounds(game, looks):
            ends.append(end)
            if misses and not end.is_right:
                complain(f"{one} {end}")
    figures = summarise(ends)
    answer(as_json, figures, "\n".join(f"{name:48}{value:4}" for name, value in figures.items()))


# The counting was tuned on lower seeds only.
_FIRST_LAYOUT = 2000


def benchmark_scoring(
    layouts: Annotated[int, typer.Option(min=1)] = 500,
    seed: Annotated[int, typer.Option(help="The first layout's seed.")] = _FIRST_LAYOUT,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Count generated end-of-round layouts of 3 to 12 cards, with the row and the discards in view."""
    from companion.lab.benchmarks.scoring import count_layout, summarise
    from companion.progress import with_bar
    from companion.vision import Recogniser

    recogniser = Recogniser()
    results = (count_layout(one, recogniser) for one in range(seed, seed + layouts))
    figures = summarise(with_bar(results, Message("measure-counting"), layouts))
    answer(as_json, figures, "\n".join(f"{name:44}{value:8}" for name, value in figures.items()))
