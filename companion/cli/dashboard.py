"""`dos-companion` with no command."""

from typing import Annotated

import typer


def dashboard(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the dashboard's address.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join, by QR code.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Watch a simulated game. Nothing is saved.")] = False,
) -> None:
    """A companion for the card game DOS. With no command it opens the dashboard."""
    if context.invoked_subcommand is None:
        from companion.dashboard.server.launch import launch

        launch(port, open_browser=not no_browser, lan=lan, demo=demo)
