import json
from contextlib import closing

import pytest

from companion.cli.main import run
from companion.storage.games import FILE_NAME, SavedGames
from tests.saved_games import save_game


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
