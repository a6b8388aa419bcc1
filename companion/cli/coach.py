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
from companion.words import Message


class Opponent(StrEnum):
    GREEDY = "greedy"
    HOARDER = "hoarder"
    BEGINNER = "beginner"
    FIRST = "first"


OpenHandsOption = Annotated[bool, typer.Option("--open-hands", help="Show the coach the next player's cards.")]


def benchmark_coach(
    rules: Annotated[RuleSet | None, typer.Option(case_sensitive=False, show_default="both")] = None,
    players: Annotated[list[int] | None, typer.Option(help="A table size; repeat it.", show_default="2, 4, 8")] = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, help="Rounds at each table.", show_default="10,000 for two, else 4,000")
    ] = None,
    against: Annotated[Opponent, typer.Option(help="Who sits in the other seats.")] = Opponent.GREEDY,
    timed_rounds: Annotated[int, typer.Option(min=0, help="Rounds in which hints are timed.")] = 200,
    weights: Annotated[Path | None, typer.Option(help="A file made by train-coach.")] = None,
    open_hands: OpenHandsOption = False,
    nothing_shown: Annotated[bool, typer.Option("--nothing-shown", help="Tell it nothing of earlier turns.")] = False,
    seed: int = 0,
    as_json: JsonOption = False,
) -> None:
    """Play the coach against other players, each deal from every seat, and time its hints."""
    from companion.benchmarks.coach import BIG_HAND, LONG_ROW, measure_speed, measure_strength, opponent
    from companion.coach.evaluator import load_evaluators
    from companion.coach.sittings import Sees, coach_strategy

    sees = Sees.HANDS if open_hands else Sees.NOTHING if nothing_shown else Sees.SHOWN
    tables = players or [2, 4, 8]
    for seats in tables:
        check_table_size(seats)
    for name in [rules.value] if rules else PRESETS:
        evaluator = load_evaluators(weights)[name]
        for seats in tables:
            count = rounds or (10_000 if seats == 2 else 4_000)
            other = opponent(against, PRESETS[name], seed)
            strength = measure_strength(PRESETS[name], coach_strategy(evaluator), other, seats, count, seed, sees)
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
    rounds: Annotated[int, typer.Option(min=1, help="Rounds to play under each rule set.")] = 45_000,
    start: Annotated[Path | None, typer.Option(help="Weights to go on from.", show_default="none")] = None,
    open_hands: OpenHandsOption = False,
    seed: int = 0,
) -> None:
    """Train the coach by letting it play. It needs no extra packages."""
    from companion.coach.evaluator import load_evaluators, save_evaluators
    from companion.coach.sittings import Sees
    from companion.training.coach import train_evaluator

    # Found out now, and not after minutes of training.
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir():
        raise InputError(Message("coach-cli-folder", path=str(out), example=str(out / "coach.npz")))
    before, sees = load_evaluators(start) if start else {}, Sees.HANDS if open_hands else Sees.SHOWN
    trained = {name: train_evaluator(rules, rounds, seed, before.get(name), sees) for name, rules in PRESETS.items()}
    save_evaluators(trained, out)
    print(f"The coach is trained. Measure it with: dos-companion benchmark coach --weights {out}")
