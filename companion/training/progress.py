"""Progress bars, on standard error so that `--json` output stays clean."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from companion.words import Words, say

Step = TypeVar("Step")
console = Console(stderr=True, markup=False, highlight=False)


def with_bar(steps: Iterable[Step], description: Words, total: int | None = None) -> Iterable[Step]:
    return track(steps, say(description), total=total, console=console, refresh_per_second=1)
