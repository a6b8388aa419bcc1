"""`dos-companion watch`"""

from collections.abc import Callable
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
from companion.words import Message

if TYPE_CHECKING:
    from companion.live.events import Event
    from companion.live.watching import Watching
    from companion.storage.games import SavedGames


def watch(
    source: Annotated[
        str, typer.Argument(help="A video, a stream's address, a camera's number or name, a recording or a mistake.")
    ],
    players: Annotated[str, typer.Option(help="Names in clockwise order, from who plays first: Ann,Bo")] = "",
    rules: RulesOption = RuleSet.HOUSE,
    model: ModelOption = None,
    save: Annotated[Path | None, typer.Option(help="Write this .mp4 video, with the verdicts and the score.")] = None,
    record: Annotated[
        Path | None, typer.Option(help="Write what was seen to this file, without pictures. `watch` replays it.")
    ] = None,
    save_game: Annotated[
        bool, typer.Option("--save-game", help="Add a video's game to the saved games, and print its ID.")
    ] = False,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Referee a camera, a stream or a video file. Ctrl-C stops it."""
    from companion.live.watching import Watching
    from companion.progress import bar
    from companion.sight.recording import recording
    from companion.workbench.recording import Recording, Tapped

    def show(event: "Event") -> None:
        minutes, seconds = divmod(event.time, 60)
        answer(as_json, event.as_dict(), f"{minutes:3.0f}:{seconds:04.1f}  {event}")

    if record and record.resolve() in (Path(source).resolve(), save and save.resolve()):
        raise InputError(Message("watch-record-over", path=str(record)))
    watching = Watching(
        source, players, rules.rules, lambda: open_recogniser(model), hindsight=save_game, warn=complain
    )
    with ExitStack() as stack:
        if save_game and (known := _known_games(watching)):
            return _print_games(watching, known, as_json, is_new=False)
        if save:
            if watching.source is None:
                raise InputError(Message("watch-no-pictures"))
            drawn = stack.enter_context(closing(Recording(save, watching.source, watching.reporter)))
            watching.source = Tapped(watching.source, drawn.add)
        if record:
            watching.on_look.append(stack.enter_context(recording(record)))
        if watching.video:
            reached = stack.enter_context(bar(Message("progress-watching"), watching.video.length_s))
            watching.on_look.append(lambda look: reached(look.time))
        return _save_games(watching, show, as_json) if save_game else _report(watching, show)


def _report(watching: "Watching", show: Callable[["Event"], None]) -> None:
    try:
        with closing(watching.events()) as events:
            for event in events:
                show(event)
    except KeyboardInterrupt:
        for event in watching.last_events():
            show(event)
    if watching.mistake:
        for line in (*watching.mistake.lines, *watching.verdict_on_mistake()):
            complain(line)


def _known_games(watching: "Watching") -> list[str]:
    from companion.live.film import already_scored

    if watching.video is None:
        raise InputError(Message("film-needs-a-file"))
    with _saved_games() as games:
        known = already_scored(watching.video, games)
    if not known and not watching.reporter.follower.record.sheet.seats:
        raise InputError(Message("film-needs-players"))
    return known


def _save_games(watching: "Watching", show: Callable[["Event"], None], as_json: bool) -> None:
    """Ctrl-C saves nothing: half a film would be taken for the whole."""
    from companion.live.film import score_film

    with _saved_games() as games:
        _print_games(watching, score_film(watching, games, show), as_json, is_new=True)


def _print_games(watching: "Watching", game_ids: list[str], as_json: bool, is_new: bool) -> None:
    for game_id in game_ids:
        said = Message("film-saved" if is_new else "film-saved-before", id=game_id)
        answer(as_json, {"event": "game", "time": round(watching.reporter.time, 2), "id": game_id, "new": is_new}, said)


def _saved_games() -> "closing[SavedGames]":
    from companion.storage.games import FILE_NAME, SavedGames
    from companion.storage.home import home_folder

    return closing(SavedGames(home_folder() / FILE_NAME))
