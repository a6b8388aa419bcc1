"""Progress bars, on standard error so that `--json` output stays clean."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from companion.words import Words, say

Step = TypeVar("Step")
console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def bar(description: Words, total: float | None) -> Iterator[Callable[[float], None]]:
    """Gives a function that is told how much is done. Only a terminal gets a bar, and it goes at the end."""
    if not console.is_terminal:
        yield lambda done: None
        return
    # Rich prints standard output above its bar, which would take answers out of a pipe.
    with Progress(console=console, transient=True, refresh_per_second=2, redirect_stdout=sys.stdout.isatty()) as shown:
        task = shown.add_task(say(description), total=total)
        yield lambda done: shown.update(task, completed=done)


def with_bar(steps: Iterable[Step], description: Words, total: int | None = None) -> Iterator[Step]:
    with bar(description, len(steps) if isinstance(steps, Sized) else total) as reached:
        for done, step in enumerate(steps, 1):
            yield step
            reached(done)
