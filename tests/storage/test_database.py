import multiprocessing
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from companion.game import HOUSE, MATTEL, parse_cards
from companion.record.figures import wins
from companion.storage.database import StorageError
from companion.storage.games import FILE_NAME, SavedGames
from companion.storage.home import open_for_play
from tests.saved_games import Game, book_for_ever, save_game

# Written by version 0.1.0. Every later version must open it: never write it again.
FORMAT_1 = Path(__file__).with_name("format-1.sqlite3")


def test_the_first_format_still_opens(tmp_path):
    with closing(SavedGames(Path(shutil.copy(FORMAT_1, tmp_path)))) as games:
        unfinished, won = games.all()
        assert not games.unreadable()
        assert won.sheet.names == {0: "Ann", 1: "*Zoë*", 2: "李"}
        assert (won.sheet.totals, won.sheet.winners, won.sheet.rules) == ({2: 0, 0: 112, 1: 25}, [0], HOUSE)
        assert won.sheet.lines[0].score.hands[0].cards == tuple(parse_cards("R7 W2 B#"))
        assert (unfinished.sheet.totals, unfinished.sheet.rules) == ({0: 0, 1: 62}, MATTEL)
        record = games.record(unfinished.id)
        assert (unfinished.sheet.over, record.round.dealer, record.table.player) == (False, 1, 1)
        assert ([pile.card for pile in record.table.row.values()], record.table.hands) == (
            parse_cards("B8 Y1"),
            {0: 5, 1: 9},
        )
        assert games.setting("links", {}) == {"host": "not-a-real-link"}


def test_no_confirmed_round_is_lost_when_the_process_is_killed_100_times(tmp_path):
    path, rng = tmp_path / FILE_NAME, Random(0)
    with closing(SavedGames(path)) as games:
        games.start(Game("AB", replace(HOUSE, target=10**6), row=None).record.steps)
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload(["pytest", "companion.live.night"])
    saved, killed_in_a_write = [], 0
    for _ in range(100):
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=book_for_ever, args=(path, sender))
        process.start()
        sender.close()
        confirmed = [receiver.recv()]
        time.sleep(rng.uniform(0, 0.02))
        process.kill()
        process.join()
        with suppress(EOFError, OSError), receiver:
            while True:
                confirmed.append(receiver.recv())
        killed_in_a_write += path.with_name(FILE_NAME + "-journal").exists()
        with closing(SavedGames(path)) as games:
            before, saved = saved, [line.round_id for line in games.all()[0].sheet.lines]
        # One more may have reached the disk just before its confirmation could be sent.
        assert before + confirmed in (saved, saved[:-1])
    assert killed_in_a_write > 0


def _newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")


def _foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (_newer, "newer"),
        (_foreign, "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_left_alone_and_the_evening_is_saved_beside_it(tmp_path, spoil, cause):
    path = Path(shutil.copy(FORMAT_1, tmp_path / FILE_NAME))
    spoil(path)
    spoilt = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        SavedGames(path)
    spare, warning = open_for_play(tmp_path)
    tonight = save_game(spare, ["Di", "Ed"], (0, 12))
    spare.close()
    assert cause in str(warning)
    assert path.read_bytes() == spoilt

    shutil.copy(FORMAT_1, path)
    games, warning = open_for_play(tmp_path)
    assert (warning, len(games.all()), games.find(tonight).sheet.totals) == (None, 3, {0: 12, 1: 0})
    games.close()


def test_a_folder_that_cannot_be_made_leaves_play_possible_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    games, warning = open_for_play(tmp_path / "file" / "folder")
    assert "Nothing is being saved" in str(warning)
    assert games.find(save_game(games, "AB", (1, 5))).sheet.totals[1] == 5


@contextmanager
def _not_as_root():
    """Root may write anywhere."""
    if root := hasattr(os, "geteuid") and os.geteuid() == 0:
        os.seteuid(65534)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "result", "games_shown"),
    [
        (0o444, 0o777, "saved beside it", 1),
        (0o444, 0o555, "Nothing is", 3),
        (0o666, 0o555, "Nothing is", 3),
    ],
)
def test_a_read_only_file_or_folder_is_told_at_once_and_play_goes_on(file_mode, folder_mode, result, games_shown):
    if os.name == "nt" and folder_mode == 0o555:
        pytest.skip("Windows ignores a folder's mode")
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        path = Path(shutil.copy(FORMAT_1, Path(name, FILE_NAME)))
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with _not_as_root():
            games, warning = open_for_play(path.parent)
        with closing(games):
            save_game(games, "AB", (1, 5))
            assert len(games.all()) == games_shown
        assert "is read-only" in str(warning)
        assert result in str(warning)
        assert path.read_bytes() == FORMAT_1.read_bytes()


def test_one_unreadable_game_hides_no_other():
    games = SavedGames(None)
    spoilt, good = save_game(games, "AB", (0, 5)), save_game(games, "AB", (0, 6))
    with games.database.writing() as connection:
        connection.execute("UPDATE steps SET data = '{' WHERE game = ? AND number = 2", (spoilt,))
    assert [game.id for game in games.all()] == [good]
    assert "cannot be read" in str(games.unreadable()[0])


def test_a_damaged_move_costs_no_score():
    games = SavedGames(None)
    game_id = games.start(Game().play(1, "G7").score(0, 5).record.steps)
    with games.database.writing() as connection:
        connection.execute("UPDATE steps SET data = '{' WHERE data LIKE '%played%'")
    assert games.find(game_id).sheet.totals[0] == 5


def test_a_deleted_game_leaves_no_name_in_the_file(tmp_path):
    with closing(SavedGames(tmp_path / FILE_NAME)) as games:
        games.delete(save_game(games, ["Wilhelmina", "Bo"], (0, 5)))
        assert games.all() == []
    assert b"Wilhelmina" not in (tmp_path / FILE_NAME).read_bytes()


def test_wins_are_counted_by_name_over_finished_games():
    games = SavedGames(None)
    save_game(games, ["ann", "Bo"], (0, 100))
    save_game(games, ["Cy", "Ann"], (1, 140))
    save_game(games, ["Ann", "Bo"], (1, 20))
    assert [(one.name, one.wins, one.games) for one in wins(game.sheet for game in games.all())] == [
        ("Ann", 2, 2),
        ("Cy", 0, 1),
        ("Bo", 0, 1),
    ]
