"""Referee simulated games with no corrections, and count against their ground truth."""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np

from companion.errors import InputError
from companion.game.cards import Card
from companion.lab.benchmarks.marking import NAMES, REPAIR_S, Marks, Report, mark
from companion.lab.render.films import PLAYS_A_GAME, film_game
from companion.lab.render.habits import Habit, parse_habits
from companion.live.report import Bulletin, Reporter
from companion.vision import Recogniser
from companion.words import Message


@dataclass(frozen=True)
class Game:
    """`habits` are names with commas between them."""

    seed: int
    habits: str = "tidy"
    plays: int = PLAYS_A_GAME
    frames_a_second: int = 10


@dataclass(frozen=True)
class GameResult:
    game: Game
    marks: Marks


def referee_game(game: Game, recogniser: Recogniser, players: int | None = None) -> GameResult:
    start, refereeing_s, now = time.process_time(), 0.0, 0.0
    film = film_game(
        game.seed, parse_habits(game.habits), game.plays, players=players, frames_a_second=game.frames_a_second
    )
    reports: list[Report] = []
    verdicts: list[tuple[float, Sequence[Card | None]]] = []

    # Both go by when a thing was said, whatever time it bears.
    def show(line: Bulletin) -> None:
        reports.append(line.fields | {"time": round(now, 2)})
        if line.fields["event"] == "question":
            film.simulation.ask()

    reporter = Reporter(recogniser, film.rules, NAMES[: film.players], show)
    for frame in film.frames:
        now, before = frame.time, time.process_time()
        reporter.see(frame)
        refereeing_s += time.process_time() - before
        verdicts += [(now, pile.played) for pile in reporter.follower.shown.table.row.values() if pile.plays]
    reporter.finish()
    marks, filming_s = mark(film.truth, reports, verdicts), time.process_time() - start - refereeing_s
    marks.counts.update(film_s=round(now), filming_ms=round(1000 * filming_s), refereeing_ms=round(1000 * refereeing_s))
    return GameResult(game, marks)


def referee_games(games: Sequence[Game], progress: Path | None, jobs: int | None = None) -> Iterator[GameResult]:
    """Each game as it finishes. Those already in the `progress` file are not played again."""
    done = {result.game: result for result in _load(progress) if result.game in games} if progress else {}
    yield from done.values()
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("spawn"))
    try:
        for future in as_completed([pool.submit(_in_worker, game) for game in games if game not in done]):
            result = future.result()
            if progress:
                with progress.open("a") as file:
                    file.write(json.dumps({"game": asdict(result.game), "marks": vars(result.marks)}) + "\n")
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def _load(progress: Path) -> list[GameResult]:
    try:
        progress.touch()
        return [
            GameResult(Game(**line["game"]), Marks(**line["marks"] | {"counts": Counter(line["marks"]["counts"])}))
            for line in map(json.loads, progress.read_text().splitlines())
        ]
    except OSError:
        raise InputError(Message("benchmark-progress-unwritable", path=str(progress))) from None
    except (ValueError, TypeError, KeyError):
        raise InputError(Message("benchmark-not-progress", path=str(progress))) from None


def _in_worker(game: Game) -> GameResult:
    cv2.setNumThreads(1)
    return referee_game(game, Recogniser(threads=1))


def summarise(results: Sequence[GameResult]) -> dict[str, float]:
    """Shares are of the plays that lay open. The others are counted apart, and still count for false fouls."""
    total = sum((result.marks.counts for result in results), Counter[str]())
    total["all"] = total["plays"] + total["unseen"]
    delays = [delay for result in results for delay in result.marks.delays_s] or [0.0]
    repairs = [repair for result in results for repair in result.marks.repairs_s] or [0.0]

    def rate(part: str, whole: str, per: float = 100) -> float:
        return round(per * total[part] / max(total[whole], 1), 2)

    return {
        "games": len(results),
        "rounds": total["rounds"],
        "plays that lay open": total["plays"],
        "right cards and verdict, %": rate("right", "plays"),
        "right player, %": rate("right player", "plays"),
        "plays that never lay open": total["unseen"],
        "of those, right all the same": total["unseen right"],
        "plays reported that were not made": total["invented"],
        "planted fouls": total["planted"],
        "planted fouls flagged": total["flagged"],
        "planted fouls flagged, %": rate("flagged", "planted"),
        "false fouls": total["false foul"],
        "false fouls in 500 legal plays": rate("false foul", "legal", 500),
        "questions in 15 plays": rate("question", "all", 15),
        "needless reminders a round": rate("reminder", "rounds", 1),
        "trouble events": total["trouble"],
        f"rows wrong for over {REPAIR_S:.0f} s in plain view": total["slow row"],
        "longest wrong row in plain view, s": max(repairs),
        "first verdict, 95th percentile, s": float(np.percentile(delays, 95, method="inverted_cdf")),
        "film, s a play": rate("film_s", "all", 1),
        "filming, processor s a play": rate("filming_ms", "all", 0.001),
        "refereeing, processor s a play": rate("refereeing_ms", "all", 0.001),
    }


def by_habit(results: Sequence[GameResult]) -> dict[str, dict[str, float]]:
    """The figures of the games that had each habit, whatever others they had."""
    groups = {name: [one for one in results if name in one.game.habits.split(",")] for name in ("tidy", *Habit)}
    return {str(name): summarise(group) for name, group in groups.items() if group}
