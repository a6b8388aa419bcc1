"""Time History with many saved games, and the review of a long one. The pages are run without a browser."""

import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
from streamlit.testing.v1 import AppTest

from companion.dashboard.server.links import LAPTOP
from companion.dashboard.server.running import Running
from companion.dashboard.view import View
from companion.game.rules import HOUSE, MATTEL
from companion.lab.benchmarks.recorded_games import recorded_game
from companion.record.figures import added_up
from companion.storage.games import FILE_NAME, SavedGames, insert_game

_NAMES = ("Ann", "Bo", "Cy", "Di")
_DIFFERENT_GAMES = 10
_LONG_GAME = "long"
_SCRIPT = """
import streamlit as st
from companion.dashboard.site_map import PAGES
PAGES[st.session_state.view.page].show(st.session_state.view)
"""


def time_history(games: int, events: int, seed: int) -> dict[str, float]:
    """Each page is timed the first time that this process opens it, so its imports count."""
    logging.disable(logging.WARNING)  # Streamlit remarks at each run that it has no browser
    with TemporaryDirectory() as home, patch.dict(os.environ, DOS_COMPANION_HOME=home):
        steps = _save_games(Path(home) / FILE_NAME, games, events, Random(seed))
        with closing(SavedGames(Path(home) / FILE_NAME)) as saved:
            listing = _seconds(lambda: added_up(game.figures for game in saved.all()))
        with closing(Running()) as running:
            AppTest.from_string("").run()  # a dashboard has started Streamlit before anybody opens History
            history, review = _page(running, "history"), _page(running, "review", _LONG_GAME)
            figures = {
                "games": games,
                "steps in their records": steps,
                "listing them with figures, cold, s": listing,
                "opening History, s": _seconds(history.run),
                "opening History again, s": _seconds(history.run),
                "steps in the long game": running.night.games.length(_LONG_GAME),
                "opening its review, s": _seconds(review.run),
                "one step in it, s": _seconds(review.button("review-next").click().run),
                "figures over all games, s": _seconds(review.toggle("all-games").set_value(True).run),
                "those figures again, s": _seconds(review.run),
                "memory for their export, MB": _export_megabytes(Path(home) / "export.json"),
            }
            assert not history.exception, history.exception
            assert not review.exception, review.exception
    return figures


def _save_games(path: Path, games: int, events: int, rng: Random) -> int:
    """A few different games, over and over, and one long one. Returns the number of steps."""
    few = [recorded_game(_NAMES, (HOUSE, MATTEL)[number % 2], rng).steps for number in range(_DIFFERENT_GAMES)]
    named = {f"game-{number}": steps for number, steps in enumerate(islice(cycle(few), games - 1))}
    named[_LONG_GAME] = recorded_game(_NAMES, replace(HOUSE, target=10**6), rng, most_steps=events).steps
    with closing(SavedGames(path)) as saved, saved.database.writing() as connection:
        for game_id, steps in named.items():
            insert_game(connection, game_id, steps[0].at, steps)
    return sum(map(len, named.values()))


def _export_megabytes(file: Path) -> int:
    """The most that the command holds, looked at every few milliseconds."""
    export, most = psutil.Popen([sys.executable, "-m", "companion", "games", "export", str(file)]), 0
    with suppress(psutil.NoSuchProcess):
        while export.poll() is None:
            most = max(most, export.memory_info().rss)
            time.sleep(0.005)
    assert export.wait() == 0
    return round(most / 10**6)


def _page(running: Running, page: str, about: str = "") -> AppTest:
    app, view = AppTest.from_string(_SCRIPT, default_timeout=600), View(running, LAPTOP)
    view.go(page, about)
    app.session_state.view = view
    return app


def _seconds(function: Callable[[], object]) -> float:
    started = time.perf_counter()
    function()
    return round(time.perf_counter() - started, 2)
