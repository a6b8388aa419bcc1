"""Referee simulated games with no corrections, and count against their ground truth."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from companion.errors import InputError
from companion.game.rules import HOUSE, MATTEL
from companion.live.report import Line, Reporter
from companion.referee.events import Event, Played
from companion.render.rooms import random_setting
from companion.render.simulation import Simulation, TruePlay, Truth
from companion.vision import Recogniser

PLAYS_A_GAME = 42
_NAMES = tuple("ABCDEFGH")
_LATEST_REPORT_S = 30


@dataclass
class GameResult:
    seed: int
    counts: dict[str, int] = field(default_factory=dict)
    delays_s: list[float] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)


def referee_game(
    seed: int, recogniser: Recogniser, plays: int = PLAYS_A_GAME, players: int | None = None
) -> GameResult:
    """The seed chooses the room, and in turn each rule set and each table of 2 to 5."""
    rules, players, rng = (HOUSE, MATTEL)[seed % 2], players or 2 + seed // 2 % 4, Random(seed)
    simulation = Simulation(rules, players, random_setting(rng), rng)
    lines, log = list[Line](), list[Event]()
    reporter = Reporter(recogniser, rules, _NAMES[:players], lines.append, log.append)
    rows_right: list[bool] = []
    for frame in simulation.frames(plays):
        reporter.see(frame)
        for _, row in simulation.truth.rows[len(rows_right) :]:
            rows_right.append(Counter(reporter.referee.state.row_cards) == Counter(row))
    reporter.referee.finish()
    return _score(seed, simulation.truth, [line.fields for line in lines], log, rows_right)


def _score(
    seed: int, truth: Truth, lines: list[dict[str, Any]], log: list[Event], rows_right: list[bool]
) -> GameResult:
    result, counts = GameResult(seed), Counter[str](rounds=truth.rounds, turns=len(rows_right))
    reports = [line for line in lines if line["event"] == "play"]
    fouls = [line for line in lines if line["event"] == "foul"]
    calls = [event.time for event in log if isinstance(event, Played) and event.cards]
    for play, following in zip(truth.plays, [*truth.plays[1:], None], strict=True):
        report = next((line for line in reports if _reports(line, play)), None)
        counts.update(plays=1, legal=play.legal, planted=not play.legal, right=report is not None)
        if report:
            reports.remove(report)
            counts["right_player"] += report["player"] == _NAMES[play.player]
        else:
            result.misses.append(f"{play.began:.1f} s: missed {' '.join(map(str, play.cards))} on {play.target}")
        if not play.legal:
            flags = [line for line in fouls if play.began <= line["time"] <= play.ended + 0.5]
            fouls = [line for line in fouls if line not in flags]
            counts["flagged"] += bool(flags)
        until = following.first_let_go if following else math.inf
        first = next((time for time in calls if play.began < time < until), math.inf)
        result.delays_s.append(min(max(0.0, first - play.first_let_go), 99.0))
    asked = [line for line in lines if line["event"] in ("question", "reminder")]
    counts.update(line["event"] + "s" for line in asked)
    counts["false_fouls"] = len(fouls)
    counts["invented"] = len(reports)
    stale = [
        when
        for (when, _), one, two in zip(truth.rows[1:], rows_right, rows_right[1:], strict=False)
        if not (one or two)
    ]
    counts.update(rows_wrong=rows_right.count(False), rows_still_wrong=len(stale))
    result.misses += [f"{when:.1f} s: the row is still wrong" for when in stale]
    result.misses += [f"{line['time']:.1f} s: {line['event']}: {line['text']}" for line in [*fouls, *asked]]
    result.misses += [
        f"{line['time']:.1f} s: reported {' '.join(line['cards'])} on {line['target']}" for line in reports
    ]
    result.counts = dict(counts)
    return result


def _reports(line: dict[str, Any], play: TruePlay) -> bool:
    return bool(
        play.began <= line["time"] <= play.began + _LATEST_REPORT_S
        and (line["target"], line["legal"], line["bonus"]) == (str(play.target), play.legal, play.bonus)
        and sorted(line["cards"]) == sorted(map(str, play.cards))
    )


def referee_games(seeds: range, progress: Path | None, workers: int | None = None) -> Iterator[GameResult]:
    """Each game as it finishes. Those already in the `progress` file are not played again."""
    done = [result for result in _load(progress) if result.seed in seeds] if progress else []
    yield from done
    pool = ProcessPoolExecutor(workers, mp_context=get_context("spawn"))
    try:
        games = [pool.submit(_in_worker, seed) for seed in seeds if seed not in {result.seed for result in done}]
        for game in as_completed(games):
            if progress:
                with progress.open("a") as file:
                    file.write(json.dumps(asdict(game.result())) + "\n")
            yield game.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _load(progress: Path) -> list[GameResult]:
    try:
        return [GameResult(**json.loads(line)) for line in progress.read_text().splitlines()]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError):
        raise InputError(f"{progress} is not a progress file of this benchmark.") from None


def _in_worker(seed: int) -> GameResult:
    cv2.setNumThreads(1)
    return referee_game(seed, Recogniser(threads=1))


def summarise(results: list[GameResult]) -> dict[str, float]:
    total = sum((Counter(result.counts) for result in results), Counter[str]())

    def rate(part: str, whole: str, per: float = 100) -> float:
        return round(per * total[part] / max(total[whole], 1), 2)

    return {
        "games": len(results),
        "rounds": total["rounds"],
        "plays": total["plays"],
        "planted fouls": total["planted"],
        "right cards and verdict, %": rate("right", "plays"),
        "planted fouls flagged, %": rate("flagged", "planted"),
        "false fouls in 500 legal plays": rate("false_fouls", "legal", 500),
        "plays reported that were not made": total["invented"],
        "questions in 20 plays": rate("questions", "plays", 20),
        "needless reminders a round": rate("reminders", "rounds", 1),
        "right player, %": rate("right_player", "plays"),
        "turns": total["turns"],
        "turns begun with a wrong row": total["rows_wrong"],
        "of those, wrong a turn before too": total["rows_still_wrong"],
        "first verdict, 95th percentile, s": round(
            float(np.percentile([d for r in results for d in r.delays_s], 95)), 2
        ),
    }
