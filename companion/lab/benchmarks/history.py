"""Time History with many saved games, and the review of a long one. The pages are run without a browser."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from companion.dashboard.server.links import LAPTOP
from companion.dashboard.server.running import Running
from companion.dashboard.view import View
from companion.game.rules import HOUSE, MATTEL
from companion.lab.benchmarks.logged_games import logged_game
from companion.storage.games import FILE_NAME, Line, SavedGames, insert_game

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
        lines = _save_games(Path(home) / FILE_NAME, games, events, Random(seed))
        with closing(SavedGames(Path(home) / FILE_NAME)) as saved:
            listing = _seconds(saved.all)
        with closing(Running()) as running:
            AppTest.from_string("").run()  # a dashboard has started Streamlit before anybody opens History
            history, review = _page(running, "history"), _page(running, "review", _LONG_GAME)
            figures = {
                "games": games,
                "lines in their logs": lines,
                "listing them at the start, s": listing,
                "opening History, s": _seconds(history.run),
                "opening History again, s": _seconds(history.run),
                "events in the long game": len(running.night.games.table_events(_LONG_GAME)),
                "opening its review, s": _seconds(review.run),
                "one step in it, s": _seconds(review.button("review-next").click().run),
                "figures over all games, s": _seconds(review.toggle("all-games").set_value(True).run),
                "those figures again, s": _seconds(review.run),
            }
            assert not history.exception, history.exception
            assert not review.exception, review.exception
    return figures


def _save_games(path: Path, games: int, events: int, rng: Random) -> int:
    """A few different games, over and over, and one long one. Returns the number of lines."""
    logs = [[*map(Line.of, logged_game(_NAMES, (HOUSE, MATTEL)[n % 2], rng))] for n in range(_DIFFERENT_GAMES)]
    long: list[Line] = []
    for line in map(Line.of, logged_game(_NAMES, replace(HOUSE, target=10**6), rng)):
        long.append(line)
        if line.kind == "round_scored" and sum(line.kind.startswith("table.") for line in long) >= events:
            break
    named = {f"game-{number}": log for number, log in enumerate(islice(cycle(logs), games - 1))} | {_LONG_GAME: long}
    with closing(SavedGames(path)) as saved, saved.database.writing() as connection:
        for game_id, log in named.items():
            insert_game(connection, game_id, log[0].at, log)
    return sum(map(len, named.values()))


def _page(running: Running, page: str, about: str = "") -> AppTest:
    app, view = AppTest.from_string(_SCRIPT, default_timeout=600), View(running, LAPTOP)
    view.go(page, about)
    app.session_state.view = view
    return app


def _seconds(function: Callable[[], object]) -> float:
    started = time.perf_counter()
    function()
    return round(time.perf_counter() - started, 2)
