"""The commands, and the one place where errors become a line of text."""

import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from companion import __version__
from companion.cli import benchmark, games, hint, judge, read, training, watch
from companion.cli.common import BAD_INPUT, LanguageOption, complain
from companion.errors import InputError
from companion.words import ENGLISH, Message, say, speaking

_FOR_MODEL_MAKERS = ("dataset", "label", "train", "evaluate", "train-coach", "train-tracker", "benchmark")


class _Commands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for for_makers, title in ((False, "help-for-players"), (True, "help-for-makers")):
            names = [name for name in self.commands if (name in _FOR_MODEL_MAKERS) == for_makers]
            with formatter.section(say(Message(title))):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(120)) for name in names])


def _show_version(asked: bool) -> None:
    if asked:
        print(f"dos-companion {__version__}")
        raise typer.Exit


def dashboard(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the dashboard's address.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join, by QR code.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Watch a simulated game. Nothing is saved.")] = False,
    language: LanguageOption = "en",
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """A companion for the card game DOS. With no command it opens the dashboard."""
    if context.invoked_subcommand is None:
        print(say(Message("launch-starting")), flush=True)  # the import takes some seconds
        from companion.dashboard.server.launch import launch

        launch(port, open_browser=not no_browser, lan=lan, demo=demo)


app = typer.Typer(cls=_Commands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(dashboard)
app.command()(read.read)
app.command()(judge.judge)
app.command()(read.score)
app.command()(hint.hint)
app.command()(watch.watch)
app.command()(training.dataset)
app.command()(training.label)
app.command()(training.train)
app.command()(training.evaluate)
app.command()(training.train_coach)
app.command()(training.train_tracker)
app.add_typer(games.app, name="games")

benchmarks = typer.Typer(help="Measure the product on simulated games.", rich_markup_mode=None)
benchmarks.command("referee")(benchmark.benchmark_referee)
benchmarks.command("speed")(benchmark.benchmark_speed)
benchmarks.command("film")(benchmark.benchmark_film)
benchmarks.command("memory")(benchmark.benchmark_memory)
benchmarks.command("phone")(benchmark.benchmark_phone)
benchmarks.command("stock")(benchmark.benchmark_stock)
benchmarks.command("teaching")(benchmark.benchmark_teaching)
benchmarks.command("coach")(benchmark.benchmark_coach)
benchmarks.command("history")(benchmark.benchmark_history)
benchmarks.command("counting")(benchmark.benchmark_counting)
benchmarks.command("box")(benchmark.benchmark_box)
benchmarks.command("scoring")(benchmark.benchmark_scoring)
app.add_typer(benchmarks, name="benchmark")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show a name's letters must not stop the answer.
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(run())


def run(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit status.

    With no `arguments` Typer takes the process's own, and only then expands `*.jpg` on Windows, whose shells do not.
    """
    with speaking(ENGLISH):  # so that `--language` lasts for this command alone
        return _run(arguments)


def _run(arguments: list[str] | None) -> int:
    try:
        return int(app(arguments, prog_name="dos-companion", standalone_mode=False) or 0)
    except InputError as error:
        complain(error)
    except typer.Abort:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would report it again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except ImportError as error:
        if "DLL load failed" in str(error):
            complain(Message("launch-needs-runtime", cause=str(error)))
        elif any(library in str(error) for library in ("libGL", "libglib", "libgthread", "libxcb")):
            complain(Message("needs-libgl"))
        else:
            raise
    except Exception as error:
        # Typer's usage errors have no public base class, but all can word themselves.
        if not hasattr(error, "format_message"):
            raise
        complain(Message("bad-usage", problem=error.format_message()))
    return BAD_INPUT
