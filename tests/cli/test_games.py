import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli.main import run
from companion.referee import commands
from companion.storage.games import FILE_NAME, SavedGames
from tests.saved_games import Game, add_to, save_game


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_games_move_to_another_computer(home, tmp_path, monkeypatch, capsys):
    with closing(SavedGames(home / FILE_NAME)) as games:
        save_game(games, ["[red]Ann", "李"], (1, 104))
    assert (
        run(["games", "export", str(tmp_path / "all.json")]) == run(["games", "export", str(tmp_path / "all.csv")]) == 0
    )
    assert '"李",1,104,104' in (tmp_path / "all.csv").read_text(encoding="utf-8")

    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path / "other"))
    assert run(["games", "import", str(tmp_path / "all.json")]) == run(["games", "list"]) == 0
    assert "[red]Ann 0, 李 104  (won by 李)" in capsys.readouterr().out
    assert run(["games", "list", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"] == [{"winner": "李", "points": 104}]


def test_listing_nothing_makes_no_file(home, capsys):
    assert run(["games", "list"]) == 0
    assert "No games" in capsys.readouterr().out
    assert not home.exists()


@pytest.mark.parametrize(("command", "cause"), [("export", "exists already"), ("import", "not a JSON export")])
def test_another_file_is_refused_in_one_line_and_left_alone(home, tmp_path, capsys, command, cause):
    file = tmp_path / "notes.json"
    file.write_text("mine")
    assert run(["games", command, str(file)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert file.read_text() == "mine"


def test_a_game_is_shown_by_the_id_in_the_list(home, capsys):
    with closing(SavedGames(home / FILE_NAME)) as games:
        game = Game().play(1, "G9").see(commands.TakeBack(1)).play(1, "G3").play(1, "G3 G4").see(commands.Draw(1))
        game_id = games.start(game.score(0, 12).record.steps)
    assert run(["games", "list"]) == 0
    assert capsys.readouterr().out.split()[-1] == game_id

    assert run(["games", "show", game_id, "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["event"] for line in lines] == ["row", "foul", "play", "play", "draw", "score"]
    assert lines[0]["cards"] == ["R7", "B4"]
    assert (lines[2]["legal"], lines[2]["taken_back"]) == (False, True)
    pair = {"target": "R7", "cards": ["G3", "G4"], "legal": True, "bonus": "none", "player": "Ann", "round": 1}
    pair |= {"deal": 1, "id": 3}
    assert lines[3].items() >= pair.items()

    assert run(["games", "show", game_id[:6].upper(), "--language", "es"]) == 0
    assert "Turno 2. Bo robó una carta." in capsys.readouterr().out
    assert run(["games", "show", "nothing"]) == 2
    assert "games list" in capsys.readouterr().err


def test_a_game_that_the_first_release_saved_is_shown(home, capsys):
    shutil.copytree(Path(__file__).parents[1] / "release" / "files" / "home", home)
    assert run(["games", "list", "--json"]) == 0
    newest = json.loads(capsys.readouterr().out.splitlines()[0])
    assert run(["games", "show", newest["id"], "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    plays = [(line["player"], line["cards"], line["legal"], line["bonus"]) for line in lines if line["event"] == "play"]
    assert plays == [("Zoë", ["R3", "R4"], True, "double"), ("李", ["G9"], False, "none")]
    assert [line["points"] for line in lines if line["event"] == "score"] == [29, 50]


def test_an_export_is_not_written_under_another_kinds_name(home, tmp_path, capsys):
    assert run(["games", "export", str(tmp_path / "scores.xlsx")]) == 2
    assert (".csv for a spreadsheet" in capsys.readouterr().err, list(tmp_path.glob("scores*"))) == (True, [])


def test_the_spare_files_games_and_counts_are_reached(home, tmp_path, monkeypatch, capsys):
    with closing(SavedGames(home / "spare-games.sqlite3")) as games:
        add_to(games, game_id := save_game(games, "AB", (1, 5)), commands.StartCount(2))
    (home / FILE_NAME).touch()
    assert run(["games", "list"]) == run(["games", "export", str(tmp_path / "all.json")]) == 0
    printed = capsys.readouterr()
    assert (game_id in printed.out, "damaged" in printed.err) == (True, True)
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path))
    assert run(["games", "import", str(tmp_path / "all.json")]) == 0
    with closing(SavedGames(tmp_path / FILE_NAME)) as games:
        assert games.record(game_id).being_counted.id == 2
