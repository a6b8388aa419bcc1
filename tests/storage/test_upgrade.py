"""What the releases of format 1 saved. `tests/release/evenings.py` made the files, and says how."""

import json
import multiprocessing
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.referee import commands
from companion.storage import database
from companion.storage.exchange import Imported, export_json, import_json
from companion.storage.games import FILE_NAME, SavedGames
from tests.release.evenings import answers
from tests.saved_games import add_to

EVENINGS = Path(__file__).parents[1] / "release" / "files" / "evenings.zip"


@pytest.fixture(params=["c18ceef", "3b991bb"])
def home(request, tmp_path, monkeypatch):
    with zipfile.ZipFile(EVENINGS) as archive:
        archive.extractall(tmp_path)
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path / request.param))
    return tmp_path / request.param


def moves_and_scores(lines):
    """Where moves were made out of turn and put right, turns may be numbered otherwise and reasons be stale."""
    return [
        {name: line[name] for name in line.keys() - {"id", "deal", "turn", "reason"}}
        for line in lines
        if line["event"] != "row"
    ]


@pytest.mark.parametrize("by_import", [False, True])
def test_games_have_the_scores_and_moves_that_the_release_showed(home, by_import):
    if by_import:
        (home / FILE_NAME).unlink()
        answers("games", "import", str(home / "export.json"))
    then, now = json.loads((home / "games.json").read_bytes()), answers("games", "list")
    assert len(then) == len(now) > 5
    for old, new in zip(then, now, strict=True):
        shown = old.pop("shown")
        assert new.items() >= old.items()
        assert moves_and_scores(answers("games", "show", old["id"])) == moves_and_scores(shown)


def test_the_old_file_is_kept_and_the_upgrade_happens_once(home):
    old = (home / FILE_NAME).read_bytes()
    SavedGames(home / FILE_NAME).close()
    new = (home / FILE_NAME).read_bytes()
    SavedGames(home / FILE_NAME).close()
    assert [path.read_bytes() for path in sorted(home.glob("games*.sqlite3"))] == [old, new]


def test_the_copy_keeps_no_password(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        connection.execute("""INSERT INTO settings VALUES ('source', '"rtsp://ann:sesame@127.0.0.1/table"')""")
    SavedGames(home / FILE_NAME).close()
    assert b"sesame" not in (home / "games-format-1.sqlite3").read_bytes()


def test_an_unfinished_count_comes_along_and_is_exported(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        counts = dict(connection.execute("SELECT substr(name, 7), value FROM settings WHERE name LIKE 'count:%'"))
    assert bool(counts) == (home.name == "3b991bb")
    with closing(SavedGames(home / FILE_NAME)) as games, closing(SavedGames(None)) as elsewhere:
        import_json(elsewhere, b"".join(export_json(games)), "x")
        for game_id, saved in counts.items():
            count, tally = elsewhere.record(game_id).being_counted.count, json.loads(saved)
            assert (count.winner, [str(one.card) for one in count.cards]) == (
                tally["winner"],
                [one["card"] for one in tally["cards"]],
            )


def test_old_backups_are_known_for_what_they_are(home):
    earlier, whole = (home / "earlier.json").read_bytes(), (home / "export.json").read_bytes()
    with closing(SavedGames(home / FILE_NAME)) as games, closing(SavedGames(None)) as other:
        total = len(games.all())
        add_to(games, games.all()[-1].id, commands.EndGame())
        assert [import_json(games, data, "x") for data in (earlier, whole)] == [
            Imported(known=1),
            Imported(known=total),
        ]
        assert [import_json(other, data, "x") for data in (earlier, whole)] == [
            Imported(added=1),
            Imported(total - 1, 1),
        ]


def upgrade_after_a_word(path, connection):
    upgrade = database.upgrade_database
    database.upgrade_database = lambda *given: (connection.send("begun"), upgrade(*given))
    SavedGames(path).close()


def test_a_kill_during_the_upgrade_loses_nothing(home):
    path, rng, interrupted = home / FILE_NAME, Random(0), 0
    old, started = path.read_bytes(), time.monotonic()
    with closing(SavedGames(path)) as games:
        lasts, whole = time.monotonic() - started, list(export_json(games))
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    for share in (0, *(rng.random() for _ in range(5)), 1):
        path.write_bytes(old)
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=upgrade_after_a_word, args=(path, sender))
        process.start()
        receiver.recv()
        time.sleep(share * lasts)
        process.kill()
        process.join()
        with closing(sqlite3.connect(path)) as connection:
            interrupted += connection.execute("PRAGMA user_version").fetchone() == (1,)
        with closing(SavedGames(path)) as games:
            assert list(export_json(games)) == whole
    assert interrupted


def test_a_damaged_observation_costs_only_itself_and_a_damaged_score_hides_no_other_game(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        spoilt = connection.execute("SELECT game FROM entries WHERE kind = 'round_scored'").fetchone()[0]
        connection.execute("UPDATE entries SET data = '{' WHERE kind = 'round_scored' AND game = ?", (spoilt,))
        connection.execute(
            "UPDATE entries SET data = iif(number % 2, '{', '{}') WHERE kind LIKE 'table.%' AND number % 5 = 0"
        )
    then = [game["rounds"] for game in json.loads((home / "games.json").read_bytes()) if game["id"] != spoilt]
    assert [game["rounds"] for game in answers("games", "list")] == then
