"""A whole simulated game from one seed: its frames and its truth, in memory or as files."""

import json
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from companion.game.cards import Card
from companion.game.rules import HOUSE, MATTEL, Rules
from companion.lab.render.habits import Habits, mixed_habits, steady_habits
from companion.lab.render.rooms import random_setting, with_habits
from companion.lab.render.showing import Ways
from companion.lab.render.simulation import Simulation
from companion.lab.render.stage import Frames, Setting
from companion.lab.render.surfaces import Size
from companion.lab.render.truth import Truth
from companion.vision.video_writer import VideoWriter

PLAYS_A_GAME = 25


@dataclass(frozen=True)
class Film:
    """Frames are drawn as they are asked for, and the truth is complete after the last."""

    rules: Rules
    players: int
    setting: Setting
    simulation: Simulation
    frames: Frames

    @property
    def truth(self) -> Truth:
        return self.simulation.truth


def habits_of(seed: int) -> Habits:
    """The mixture that goes with a seed."""
    return mixed_habits(Random(f"habits {seed}"))


def steady_habits_of(seed: int) -> Habits:
    """The manners that go with a seed, under a steady camera."""
    return steady_habits(Random(f"manners {seed}"))


def film_game(
    seed: int, habits: Habits, plays: int = PLAYS_A_GAME, *, rounds: int | None = None, players: int | None = None,
    size: Size = (1280, 720), frames_a_second: float = 10, ways: Ways | None = None, from_turn: int = 0,
) -> Film:  # fmt: skip
    """So many plays, or else whole `rounds`.

    The seed chooses the room and the cards, and in turn each rule set and each table of 2 to 5.
    """
    rules, players, rng = (HOUSE, MATTEL)[seed % 2], players or 2 + seed // 2 % 4, Random(seed)
    setting = with_habits(random_setting(rng, size, frames_a_second), habits, Random(f"room {seed}"))
    simulation = Simulation(rules, players, setting, rng, ways=ways)
    return Film(rules, players, setting, simulation, simulation.frames(None if rounds else plays, rounds, from_turn))


def film_round_end(seed: int, habits: Habits, turns: int = 1, **options: Any) -> Film:
    """The last `turns` of a round, the showing and the sweep. The options are those of `film_game`."""
    rehearsal = film_game(seed, habits, rounds=1, **options)
    rehearsal.simulation.stage.wanted = lambda time: False
    next(rehearsal.frames, None)
    return film_game(seed, habits, rounds=1, from_turn=max(0, len(rehearsal.truth.turns) - turns), **options)


def write_film(film: Film, path: Path) -> None:
    """An MP4 file, and its truth beside it as JSON. Where the clock jumps, the picture freezes."""
    with closing(VideoWriter(path)) as writer:
        for frame in film.frames:
            writer.add(frame.picture, frame.time)
    truth = asdict(film.truth, dict_factory=_with_cards_written)
    about = {"rules": film.rules.name, "players": film.players, "habits": sorted(film.setting.habits)}
    path.with_suffix(".json").write_text(json.dumps(about | truth | {"last_row": truth["rows"][-1]["cards"]}, indent=1))


def _with_cards_written(fields: list[tuple[str, Any]]) -> Any:
    named = dict(fields)
    return str(Card(**named)) if named.keys() == {"colour", "number"} else named
