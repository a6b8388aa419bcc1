"""`dos-companion` with no command."""

from typing import Annotated

import typer

from companion import __version__
from companion.cli.common import LanguageOption
from companion.words import Message, say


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
