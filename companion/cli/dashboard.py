"""`dos-companion` with no command."""

import typer


def dashboard(context: typer.Context) -> None:
    """A companion for the card game DOS."""
    if context.invoked_subcommand is None:
        print(context.get_help())
