"""`dos-companion benchmark coach` and `dos-companion train-coach`"""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import JsonOption, RuleSet, answer
from companion.errors import InputError
from companion.game.round import check_table_size
from companion.game.rules import PRESETS


class Opponent(StrEnum):
    GREEDY = "greedy"
    HOARDER = "hoarder"
    BEGINNER = "beginner"


def benchmark_coach(
    rules: Annotated[RuleSet | None, typer.Option(case_sensitive=False, show_default="both")] = None,
    players: Annotated[list[int] | None, typer.Option(help="A table size; repeat it.", show_default="2, 4, 8")] = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, help="Rounds at each table.", show_default="10,000 for two, else 4,000")
    ] = None,
    against: Annotated[Opponent, typer.Option(help="Who sits in the other seats.")] = Opponent.GREEDY,
    timed_rounds: Annotated[int, typer.Option(min=0, help="Rounds in which hints are timed.")] = 200,
    weights: Annotated[Path | None, typer.Option(help="A file made by train-coach.")] = None,
    seed: int = 0,
    as_json: JsonOption = False,
) -> None:
    """Play the coach against simple players, each deal from every seat, and time its hints."""
    from companion.benchmarks.coach import BIG_HAND, LONG_ROW, coach_player, measure_speed, measure_strength
    from companion.coach.evaluator import load_evaluators

    tables = players or [2, 4, 8]
    for seats in tables:
        check_table_size(seats)
    for name in [rules.value] if rules else PRESETS:
        evaluator = load_evaluators(weights)[name]
        for seats in tables:
            count = rounds or (10_000 if seats == 2 else 4_000)
            strength = measure_strength(PRESETS[name], coach_player(evaluator), against, seats, count, seed)
            answer(
                as_json,
                {"rules": name, "players": seats, "against": against, **asdict(strength)},
                f"{name:6} {seats} players, {strength.rounds:,} rounds against {against}: "
                f"rounds {strength.rounds_won}, points {strength.points_won} "
                f"(fair share {100 / seats:.1f}%, {strength.unfinished} unfinished)",
            )
        if timed_rounds:
            speed = measure_speed(PRESETS[name], evaluator, timed_rounds, seed)
            answer(
                as_json,
                {"rules": name, **asdict(speed)},
                f"{name:6} {speed.hints:,} hints: median {speed.median_ms:.2f} ms, slowest {speed.slowest_ms:.0f} ms; "
                f"{speed.big_hints:,} with {BIG_HAND} cards against a row of {LONG_ROW}: "
                f"median {speed.big_median_ms:.0f} ms, slowest {speed.big_slowest_ms:.0f} ms",
            )


def train_coach(
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path("runs/coach.npz"),
    rounds: Annotated[int, typer.Option(min=1, help="Rounds to play under each rule set.")] = 24_000,
    seed: int = 0,
) -> None:
    """Train the coach by letting it play. It needs no extra packages."""
    from companion.coach.evaluator import save_evaluators
    from companion.training.coach import train_evaluator

    # Found out now, and not after minutes of training.
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir():
        raise InputError(f"{out} is a folder. Name a file, such as {out / 'coach.npz'}.")
    save_evaluators({name: train_evaluator(rules, rounds, seed) for name, rules in PRESETS.items()}, out)
    print(f"The coach is trained. Measure it with: dos-companion benchmark coach --weights {out}")
