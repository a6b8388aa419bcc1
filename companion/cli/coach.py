"""`dos-companion benchmark coach` and `dos-companion train-coach`"""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, RuleSet, answer
from companion.errors import InputError
from companion.game.round import check_table_size
from companion.game.rules import PRESETS
from companion.words import Message, say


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
    language: LanguageOption = "en",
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
                Message(
                    "coach-cli-strength", rules=name, players=seats, rounds=strength.rounds, against=against,
                    rounds_won=str(strength.rounds_won), points_won=str(strength.points_won),
                    fair=f"{100 / seats:.1f}", unfinished=strength.unfinished,
                ),
            )  # fmt: skip
        if timed_rounds:
            speed = measure_speed(PRESETS[name], evaluator, timed_rounds, seed)
            times = {key: round(value, 1) for key, value in asdict(speed).items()}
            text = Message("coach-cli-speed", rules=name, hand=BIG_HAND, row=LONG_ROW, **times)
            answer(as_json, {"rules": name, **asdict(speed)}, text)


def train_coach(
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path("runs/coach.npz"),
    rounds: Annotated[int, typer.Option(min=1, help="Rounds to play under each rule set.")] = 45_000,
    start: Annotated[Path | None, typer.Option(help="Weights to go on from.", show_default="none")] = None,
    keep: Annotated[float, typer.Option(min=0, max=1, help="The share of those weights kept in the result.")] = 0,
    win_points: Annotated[int, typer.Option(min=1, help="How many points a win is worth.")] = 100,
    open_hands: OpenHandsOption = False,
    seed: int = 0,
    language: LanguageOption = "en",
) -> None:
    """Train the coach by letting it play. It needs no extra packages."""
    from companion.coach.evaluator import load_evaluators, save_evaluators
    from companion.coach.sittings import Sees
    from companion.training.coach import blend, train_evaluator
    from companion.training.coach_fitting import SHAPE

    # Found out now, and not after minutes of training.
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir():
        raise InputError(Message("coach-cli-folder", path=str(out), example=str(out / "coach.npz")))
    before, sees = load_evaluators(start) if start else {}, Sees.HANDS if open_hands else Sees.SHOWN
    if keep and not (before and all(each.hidden_weights.shape == SHAPE for each in before.values())):
        raise InputError(Message("coach-cli-keep"))
    trained = {}
    for name, rules in PRESETS.items():
        evaluator = train_evaluator(rules, rounds, seed, before.get(name), sees, win_points)
        trained[name] = blend(before[name], evaluator, keep) if keep else evaluator
    save_evaluators(trained, out)
    print(say(Message("coach-cli-trained", path=str(out))))
