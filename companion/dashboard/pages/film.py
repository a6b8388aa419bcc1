"""Score a film: choose it, say who played, and come back to its games."""

import math
from dataclasses import dataclass
from pathlib import Path

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, file_button, name, note, panel, submit
from companion.dashboard.pages.players import film_form
from companion.dashboard.parts.films import film_picture, troubles_in
from companion.dashboard.parts.standings import about_game, outcome, totals_line
from companion.dashboard.server.film_scoring import FilmScoring
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.rules import Rules
from companion.game.seating import Chair
from companion.live.film import already_scored
from companion.storage.films import film_of
from companion.storage.games import SavedGame
from companion.vision.sources import VideoFile
from companion.words import Message, say

_VIDEOS = "video/*,.mkv,.mov,.mts,.m2ts"


@dataclass(eq=False)
class _Chosen:
    """This device's film, until it is being scored. It is `known` by the ids of its games, if it was scored before."""

    video: VideoFile | None = None
    length_s: float | None = None
    known: tuple[str, ...] = ()


def show(view: View) -> h.Node:
    scoring, chosen = view.running.film, view.kept(_Chosen)
    if scoring and scoring.is_running:
        content = _progress(view, scoring)
    elif games := _saved(view, chosen.known):
        content = [note(Message("film-known", count=len(games))), _games(view, games)]
    elif chosen.video:
        content = _who_played(view, chosen.video, chosen.length_s)
    elif scoring and (games := _saved(view, tuple(scoring.game_ids))):
        content = [note(Message("film-done", name=scoring.video.name, count=len(games)), "good"), _games(view, games)]
    else:
        content = [note(scoring.failure, "bad") if scoring and scoring.failure else None, _choosing(view)]
    return [h.h1[Message("film-title")], content]


def _choosing(view: View) -> h.Node:
    by_path = h.form(view.form(_take_path, view))[
        h.label(".quiet", for_="film-path")[Message("film-path")],
        h.div(".film-path")[
            h.input(id="film-path", type="text", name="path", autocomplete="off", spellcheck="false"),
            submit(Message("film-open")),
        ],
    ]
    return h.div(".film", data_screen="choose")[
        panel(
            None,
            h.p[Message("film-lead")],
            buttons(file_button(Message("film-choose"), view.file(_take_upload, view), _VIDEOS, "main")),
            h.p(".quiet")[Message("film-copied")],
            view.at_laptop and by_path,
        )
    ]


def _take_upload(view: View, upload: Upload) -> None:
    _take(view, VideoFile(upload.path, upload.name))
    view.running.uploads.keep(upload)


def _take_path(view: View, fields: Fields) -> None:
    """With or without the quotes that "Copy as path" adds."""
    typed = fields.get("path", "").strip().strip("\"'")
    try:
        _take(view, VideoFile(Path(typed).expanduser()))
    except (OSError, RuntimeError):
        raise InputError(Message("film-no-file", path=typed[-200:])) from None


def _take(view: View, video: VideoFile) -> None:
    if not video.path.is_file():
        raise FileNotFoundError
    chosen, length_s = view.kept(_Chosen), video.length_s
    known = already_scored(video, view.running.real_night.games, is_copy=bool(video.called))
    chosen.video, chosen.length_s, chosen.known = video, length_s, tuple(known)


def _who_played(view: View, video: VideoFile, length_s: float | None) -> h.Node:
    jpeg = film_picture(video.path, min(30.0, (length_s or 0) / 2)) if view.sees_camera else None
    about = h.section(".panel.film-chosen", data_screen="who")[
        jpeg is not None and h.img(src=view.picture_address(jpeg), alt=""),
        h.div[
            h.h2[name(video.name)],
            length_s is not None and h.p(".quiet")[Message("film-length", minutes=_minutes(length_s))],
        ],
        button(Message("film-other"), view.tap(_start_over, view), "small"),
    ]
    return [about, film_form(view, _start)]


def _start(view: View, chairs: list[Chair], rules: Rules) -> None:
    running, video = view.running, view.kept(_Chosen).video
    if video is None or (running.film and running.film.is_running):  # another device was quicker
        return
    first = next((place + 1 for place, chair in enumerate(chairs) if chair.deals), 0)
    try:
        names = [chair.name for chair in chairs[first:] + chairs[:first]]
        running.film = FilmScoring(running.real_night, video, names, rules)
    except OSError as error:
        raise InputError(Message("film-not-read", name=video.name, cause=error.strerror)) from None
    view.forget(_Chosen)


def _progress(view: View, scoring: FilmScoring) -> h.Node:
    share, left_s = scoring.share, scoring.left_s
    if left_s is None:
        left = Message("film-reached", minutes=int(scoring.reached_s // 60))
    else:
        left = (
            Message("film-left", minutes=_minutes(left_s))
            if left_s > 55
            else Message("film-left-seconds", seconds=5 * max(1, math.ceil(left_s / 5)))
        )
    return h.div(".film", data_screen="progress")[
        panel(
            Message("film-scoring", name=scoring.video.name),
            h.progress(value=share is not None and f"{share:.3f}", aria_label=say(Message("film-title"))),
            h.p(".film-left")[h.b[share is not None and f"{share:.0%}"], h.span[left]],
            h.p(".quiet")[Message("film-unattended")],
            buttons(button(Message("cancel"), view.tap(_cancel, view, scoring))),
        )
    ]


def _cancel(view: View, scoring: FilmScoring) -> None:
    """Back to the names, so that a slip in them costs no second upload."""
    scoring.cancel()
    if not scoring.game_ids:
        chosen = view.kept(_Chosen)
        chosen.video, chosen.length_s, chosen.known = scoring.video, scoring.length_s, ()
        view.say(Message("film-cancelled"))


def _saved(view: View, game_ids: tuple[str, ...]) -> list[SavedGame]:
    return sorted(
        (game for game in view.running.real_night.games.all() if game.id in game_ids), key=lambda game: game.id
    )


def _games(view: View, games: list[SavedGame]) -> h.Node:
    def card(game: SavedGame) -> h.Node:
        return panel(
            outcome(game.sheet),
            totals_line(game.sheet),
            h.p(".quiet")[about_game(game)],
            game.to_be_checked > 0 and note(Message("history-to-be-checked", rounds=game.to_be_checked), "ask"),
            buttons(button(Message("winner-review"), view.tap(_review, view, game.id), "main" * (game is games[0]))),
        )

    return h.div(".film", data_screen="games")[
        [card(game) for game in games],
        troubles_in(film_of(view.running.real_night.games, games[0].id)),
        buttons(button(Message("film-another"), view.tap(_start_over, view))),
    ]


def _review(view: View, game_id: str) -> None:
    view.running.leave_demo()
    view.go("review", game_id)


def _start_over(view: View) -> None:
    view.forget(_Chosen)
    if view.running.film and not view.running.film.is_running:
        view.running.film = None


def _minutes(seconds: float) -> int:
    return max(1, round(seconds / 60))
