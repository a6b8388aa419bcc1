"""Referee simulated games with no corrections, and count against their ground truth."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2

from companion.lab.benchmarks.filmed import Game, Script, filmed
from companion.lab.benchmarks.marking import NAMES, PROMPT_S, REPAIR_S, Marks, mark
from companion.lab.render.habits import Habit
from companion.live.watching import watch
from companion.sight.look import Look


@dataclass(frozen=True)
class GameResult:
    game: Game
    marks: Marks


def referee_looks(script: Script, looks: Sequence[Look]) -> Marks:
    start = time.process_time()
    reports = [event.as_dict() for event in watch(looks, NAMES[: script.players], script.rules)]
    following_ms, marks = round(1000 * (time.process_time() - start)), mark(script.truth, reports)
    marks.counts.update(film_s=round(looks[-1].time), filming_s=round(script.filming_s), following_ms=following_ms)
    return marks


def referee_games(games: Sequence[Game], kept_in: Path | None, jobs: int | None = None) -> Iterator[GameResult]:
    """Games whose looks are `kept_in` a folder are not filmed again."""
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("spawn"))
    try:
        yield from pool.map(partial(_in_worker, kept_in), games)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_worker(kept_in: Path | None, game: Game) -> GameResult:
    cv2.setNumThreads(1)
    return GameResult(game, referee_looks(*filmed(game, kept_in=kept_in)))


def summarise(results: Sequence[GameResult]) -> dict[str, float]:
    """Shares are of the plays that lay open. The others are counted apart, and still count for false fouls."""
    total = sum((result.marks.counts for result in results), Counter[str]())
    total["all"], total["prompt"] = total["plays"] + total["unseen"], total["flagged"] - total["slow foul"]
    repairs = [repair for result in results for repair in result.marks.repairs_s] or [0.0]

    def rate(part: str, whole: str, per: float = 100) -> float:
        return round(per * total[part] / max(total[whole], 1), 2)

    return {
        "games": len(results),
        "rounds": total["rounds"],
        "rounds with no error, %": rate("clean", "rounds"),
        "plays that lay open": total["plays"],
        "right cards and verdict, %": rate("right", "plays"),
        "right player, %": rate("right player", "plays"),
        "plays that never lay open": total["unseen"],
        "of those, right all the same": total["unseen right"],
        "plays reported that were not made": total["invented"],
        "planted fouls": total["planted"],
        "planted fouls flagged": total["flagged"],
        f"planted fouls flagged within {PROMPT_S} s": total["prompt"],
        "false fouls": total["false foul"],
        "draws": total["draws"],
        "draws found, %": rate("drawn", "draws"),
        "false draws": total["false draw"],
        "needless questions, reminders and troubles": total["needless"],
        "needless in 15 plays": rate("needless", "all", 15),
        "questions that were needed": total["needed question"],
        f"rows wrong for over {REPAIR_S:.0f} s in plain view": total["slow row"],
        "longest wrong row in plain view, s": max(repairs),
        "filming and looking, processor s": total["filming_s"],
        "following, processor s": round(total["following_ms"] / 1000, 1),
        "following, times the game's speed": round(rate("film_s", "following_ms", 1000)),
    }


def by_habit(results: Sequence[GameResult]) -> dict[str, dict[str, float]]:
    """The figures of the games that had each habit, whatever others they had."""
    groups = {name: [one for one in results if name in one.game.habits.split(",")] for name in ("tidy", *Habit)}
    return {str(name): summarise(group) for name, group in groups.items() if group}
