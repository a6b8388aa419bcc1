"""`dos-companion watch`"""

from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common import JsonOption, ModelOption, RuleSet, RulesOption, answer, complain, open_recogniser
from companion.errors import InputError

if TYPE_CHECKING:
    from companion.live.report import Line


def watch(
    source: Annotated[str, typer.Argument(help="A video file, a stream's address, or a camera's number or name.")],
    players: Annotated[str, typer.Option(help="Names in clockwise order, from who plays first: Ann,Bo")] = "",
    rules: RulesOption = RuleSet.HOUSE,
    model: ModelOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a camera, a stream or a video file. Ctrl-C stops it."""
    from companion.game.round import check_table_size
    from companion.live.report import follow
    from companion.vision.sources import find_source

    names = tuple(name.strip() for name in players.split(",")) if players.strip() else ()
    if names:
        check_table_size(len(names))
    if not all(names):
        raise InputError("A player's name is blank. Write them like --players Ann,Bo")

    def show(line: "Line") -> None:
        minutes, seconds = divmod(line.fields["time"], 60)
        answer(as_json, line.fields, f"{minutes:3.0f}:{seconds:04.1f}  {line.text}")

    follow(find_source(source), open_recogniser(model), rules.rules, names, show, complain)
