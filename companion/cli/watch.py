"""`dos-companion watch`"""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common import (
    JsonOption,
    LanguageOption,
    ModelOption,
    RuleSet,
    RulesOption,
    answer,
    complain,
    open_recogniser,
)
from companion.errors import InputError
from companion.words import Message, say

if TYPE_CHECKING:
    from companion.live.report import Bulletin


def watch(
    source: Annotated[
        str, typer.Argument(help="A video, a stream's address, a camera's number or name, or a recording.")
    ],
    players: Annotated[str, typer.Option(help="Names in clockwise order, from who plays first: Ann,Bo")] = "",
    rules: RulesOption = RuleSet.HOUSE,
    model: ModelOption = None,
    save: Annotated[Path | None, typer.Option(help="Write this .mp4 video, with the piles and verdicts.")] = None,
    record: Annotated[
        Path | None, typer.Option(help="Write what was seen to this file, without pictures. `watch` replays it.")
    ] = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Referee a camera, a stream or a video file. Ctrl-C stops it."""
    from companion.game.round import check_table_size
    from companion.live.report import Reporter, looks_of, replay
    from companion.progress import bar
    from companion.sight.recording import is_recording, read_looks, recorded
    from companion.vision.sources import VideoFile, find_source
    from companion.workbench.recording import Recording, Tapped

    names = tuple(name.strip() for name in players.split(",")) if players.strip() else ()
    if names:
        check_table_size(len(names))
    if not all(names):
        raise InputError(Message("watch-blank-name"))

    def show(bulletin: "Bulletin") -> None:
        minutes, seconds = divmod(bulletin.fields["time"], 60)
        answer(as_json, bulletin.fields, f"{minutes:3.0f}:{seconds:04.1f}  {say(bulletin.text)}")

    if record and {record.resolve()} & {Path(source).resolve(), save and save.resolve()}:
        raise InputError(Message("watch-record-over", path=str(record)))
    if is_recording(Path(source)):
        if save:
            raise InputError(Message("watch-no-pictures"))
        looks = read_looks(Path(source))
        replay(Reporter(None, rules.rules, names, show), recorded(looks, record) if record else looks)
        return
    found = watched = find_source(source)
    reporter = Reporter(open_recogniser(model), rules.rules, names, show)
    with ExitStack() as stack:
        if save:
            watched = Tapped(watched, stack.enter_context(closing(Recording(save, found, reporter))).add, True)
        if isinstance(found, VideoFile):
            reached = stack.enter_context(bar(Message("progress-watching"), found.length_s))
            watched = Tapped(watched, lambda frame: reached(frame.time), False)
        looks = looks_of(watched, reporter, complain)
        replay(reporter, recorded(looks, record) if record else looks)
