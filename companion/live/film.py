"""Score a film: follow it to its end, and save its games with what Review needs to show them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.live.events import Event, NoticeEvent
from companion.live.report import DAMAGED, ONE_DAMAGE_S
from companion.live.trail import seconds_in
from companion.live.watching import Watching
from companion.record.count import Missing, Snag
from companion.record.entries import Played
from companion.record.rounds import Moment, Record
from companion.referee.commands import ShowHands
from companion.referee.referee import see
from companion.review.wording import cards_of
from companion.sight.look import Look
from companion.sight.recording import recording
from companion.storage.films import LOOKS_NAME, Film, Trouble, film_of, game_id_in, games_in, picture_name, save_film
from companion.storage.games import SavedGames
from companion.vision.sources import VideoFile
from companion.words import LANGUAGES, Message, say

# A move's picture is looked for over so long after it, and the hands over so long after a round's last move.
_MOVE_S, _HANDS_S = 8.0, 90.0


@dataclass(frozen=True, slots=True)
class _Glance:
    """As much of a look as tells whether its frame is worth showing."""

    time: float
    arms: int
    faces: tuple[Card | None, ...]


def already_scored(video: VideoFile, games: SavedGames, is_copy: bool = False) -> list[str]:
    """The ids of the film's saved games. They learn where it is now, unless this is a copy of one that is there."""
    if ids := games_in(games, video.fingerprint):
        known = film_of(games, ids[0]) or Film("", "", video.fingerprint)
        if not (is_copy and Path(known.path).is_file()):
            save_film(games, replace(known, name=video.name, path=str(video.path.resolve())))
    return ids


def score_film(watching: Watching, games: SavedGames, show: Callable[[Event], object]) -> list[str]:
    """The ids of its games. If anything is raised on the way, nothing is saved."""
    video = watching.video
    assert video
    glances, troubles, fingerprint = list[_Glance](), list[Trouble](), video.fingerprint

    def note(look: Look) -> None:
        glances.append(_Glance(look.time, len(look.arms), tuple(one.card for one in look.cards if not one.moving)))
        if look.damaged:
            goes_on = troubles and troubles[-1].words == damaged and look.time - troubles[-1].to_s < ONE_DAMAGE_S
            troubles.append(Trouble(troubles.pop().from_s if goes_on else look.time - look.gap_s, look.time, damaged))

    damaged, why = _in_each_language(Message("film-damaged")), Message("film-no-moves")
    with TemporaryDirectory(prefix="dos-") as folder:
        with recording(looks := Path(folder, LOOKS_NAME)) as write, closing(watching.events()) as events:
            watching.on_look += [write, note]
            for event in events:
                show(event)
                if isinstance(event, NoticeEvent) and event.event == "trouble":
                    said = dict(event.message.parameters)["text"]
                    if isinstance(said, Message) and said != DAMAGED:
                        troubles.append(Trouble(event.time, event.time, _in_each_language(why := said)))
        records = [_last_round_waiting(record) for record in watching.reporter.games if _was_played(record)]
        if not records:
            raise InputError(Message("film-no-game", name=video.name, why=why))
        clearest = {
            name: seconds
            for place, record in enumerate(records)
            for name, seconds in _clearest(game_id_in(fingerprint, place), record, glances)
        }
        film = Film(video.name, str(video.path.resolve()), fingerprint, tuple(troubles), clearest)
        return save_film(games, film, records, looks)


def _in_each_language(words: Message) -> dict[str, str]:
    return {language: say(words, language) for language in LANGUAGES}


def _was_played(record: Record) -> bool:
    return any(played.has_moves or played.count or played.score for played in record.rounds)


def _last_round_waiting(record: Record) -> Record:
    """A film often stops before the hands are shown."""
    played, last = record.round, record.steps[-1]
    if not played.has_moves or played.is_to_be_checked:
        return record
    out = [player for player in played.players if played.table.hands.get(player) == 0]
    winner = out[0] if played.winner is None and len(out) == 1 else played.winner
    unshown = ShowHands(winner, {}, Snag(Missing.WINNER if winner is None else Missing.HAND))
    return see(record, [unshown], last.at, last.seconds or 0)


def _clearest(game_id: str, record: Record, glances: Sequence[_Glance]) -> Iterator[tuple[str, float]]:
    """At the second of a move, the hand that makes it is in the way."""

    def between(start: float, end: float) -> Sequence[_Glance]:
        first, last = (bisect_left(glances, seconds, key=lambda glance: glance.time) for seconds in (start, end))
        return glances[first:last] or glances[first - 1 : first]

    for played, following in zip(record.rounds, [*record.rounds[1:], None], strict=True):
        for move in played.moves:
            start, wanted = move.step.seconds or 0, Counter(_cards_to_show(move))
            best = max(
                between(start, start + _MOVE_S * bool(wanted)),
                key=lambda glance: ((wanted & Counter(glance.faces)).total(), -glance.arms),
            )
            yield picture_name(game_id, played.id, move.act.id), best.time
        if played.has_moves:
            start = played.moves[-1].step.seconds or 0
            end = min([start + _HANDS_S, *(seconds_in(following) if following else ())])
            best = max(between(start, end), key=lambda glance: len(glance.faces) - 2 * glance.arms)
            yield picture_name(game_id, played.id), best.time


def _cards_to_show(move: Moment) -> tuple[Card | None, ...]:
    return (move.act.ruling.target, *move.act.ruling.cards) if isinstance(move.act, Played) else cards_of(move)
