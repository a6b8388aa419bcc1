"""Real pictures of a game, from its film or from tonight's camera, and what could not be followed in a film."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import htpy as h

from companion.dashboard.kit.widgets import note
from companion.dashboard.view import View
from companion.errors import InputError
from companion.record.entries import Act, Played
from companion.record.rounds import Round
from companion.storage.films import Film, Trouble, film_of, picture_name
from companion.vision.pictures import as_jpeg
from companion.vision.sources import VideoFile
from companion.words import ENGLISH, Message, current_language

_PICTURE_PX, _MOST_TIMES = 1280, 12


def picture_of(view: View, game_id: str | None, what: Act | Round) -> bytes | None:
    """A JPEG of a move, or of the hands at the end of a round, if there is one and this visitor may see it."""
    if not view.sees_camera:
        return None
    if game_id and (film := film_of(view.night.games, game_id)):
        name = picture_name(game_id, what.id) if isinstance(what, Round) else picture_name(game_id, what.round, what.id)
        if name in film.clearest:
            return film_picture(Path(film.path), film.clearest[name], film.fingerprint)
    return view.night.now.picture_of(what, game_id) if isinstance(what, Played | Round) else None


def picture(view: View, game_id: str | None, what: Act | Round) -> h.Node:
    jpeg = picture_of(view, game_id, what)
    words = Message("check-picture" if isinstance(what, Round) else "moves-picture")
    return jpeg is not None and h.img(".real-picture", src=view.picture_address(jpeg), alt=words())


def film_picture(path: Path, seconds: float, fingerprint: str | None = None) -> bytes | None:
    """None if the film has gone, or if the file there is no longer the one with this `fingerprint`."""
    try:
        return _decoded(path, path.stat().st_mtime_ns, seconds, fingerprint)
    except (OSError, InputError):
        return None


@lru_cache(maxsize=16)
def _decoded(path: Path, changed: int, seconds: float, fingerprint: str | None) -> bytes | None:
    """A dialog is drawn again twice a second."""
    video = VideoFile(path)
    return as_jpeg(video.picture_at(seconds), _PICTURE_PX) if fingerprint in (None, video.fingerprint) else None


def troubles_in(film: Film | None) -> h.Node:
    """Each kind once, with when it was."""
    times: defaultdict[str, list[str]] = defaultdict(list)
    for trouble in film.troubles if film else ():
        times[trouble.words.get(current_language()) or trouble.words[ENGLISH]].append(_stretch(trouble))
    return [
        note(Message("film-trouble", text=words, times=when[:_MOST_TIMES], more=max(0, len(when) - _MOST_TIMES)), "ask")
        for words, when in times.items()
    ]


def _stretch(trouble: Trouble) -> str:
    return "\N{EN DASH}".join(dict.fromkeys(map(clock, (trouble.from_s, trouble.to_s))))


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
