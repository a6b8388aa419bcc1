"""`dos-companion benchmark history`"""

from typing import Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, answer


def benchmark_history(
    games: Annotated[int, typer.Option(min=1, help="Saved games in History.")] = 1000,
    events: Annotated[int, typer.Option(min=1, help="At least this many events in the reviewed game.")] = 5000,
    seed: int = 0,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Time History with many saved games, and the review of a long game."""
    from companion.benchmarks.history import time_history

    figures = time_history(games, events, seed)
    answer(as_json, figures, "\n".join(f"{name:38}{value:8}" for name, value in figures.items()))
