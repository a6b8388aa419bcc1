"""The looks of a simulated game, with its truth. Filming is slow and following is quick, so looks can be kept."""

import time
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion.errors import InputError
from companion.game.rules import Rules
from companion.lab.render.films import PLAYS_A_GAME, film_game
from companion.lab.render.habits import parse_habits
from companion.lab.render.truth import Truth
from companion.sight.look import Look
from companion.sight.recording import read_looks, write_looks
from companion.sight.seeing import LOOK_EVERY_S, looks_at
from companion.vision import Recogniser
from companion.vision.sources import Pace
from companion.words import Message


@dataclass(frozen=True)
class Game:
    """So many `plays`, or else whole `rounds`. `habits` are names with commas between them."""

    seed: int
    habits: str = "tidy"
    plays: int = PLAYS_A_GAME
    rounds: int | None = None
    frames_a_second: int = 10
    players: int | None = None

    @property
    def name(self) -> str:
        length = f"{self.rounds}r" if self.rounds else f"{self.plays}p"
        return f"{self.seed}-{length}-{self.frames_a_second}fps-{self.players or 'any'}-{self.habits}"


@dataclass(frozen=True)
class Script:
    """What was filmed, and the processor time that drawing and looking took."""

    rules: Rules
    players: int
    truth: Truth
    filming_s: float


def filmed(game: Game, recogniser: Recogniser | None = None, kept_in: Path | None = None) -> tuple[Script, list[Look]]:
    """A game that is in the folder `kept_in` is read from there, and any other is added to it."""
    if kept_in is None:
        return _film(game, recogniser or Recogniser(threads=1))
    about, recording = kept_in / f"{game.name}.json", kept_in / f"{game.name}.looks"
    try:
        if about.exists():
            return msgspec.json.decode(about.read_bytes(), type=Script), list(read_looks(recording))
        kept_in.mkdir(parents=True, exist_ok=True)
        script, looks = filmed(game, recogniser)
        write_looks(recording, looks)
        about.write_bytes(msgspec.json.encode(script))
    except (OSError, msgspec.DecodeError):
        raise InputError(Message("benchmark-looks-unusable", path=str(about))) from None
    return script, looks


def _film(game: Game, recogniser: Recogniser) -> tuple[Script, list[Look]]:
    start = time.process_time()
    film = film_game(
        game.seed, parse_habits(game.habits), game.plays, rounds=game.rounds, players=game.players,
        frames_a_second=game.frames_a_second,
    )  # fmt: skip
    film.simulation.stage.wanted = Pace(LOOK_EVERY_S).wants
    looks = list(looks_at(film.frames, recogniser))
    return Script(film.rules, film.players, film.truth, time.process_time() - start), looks
