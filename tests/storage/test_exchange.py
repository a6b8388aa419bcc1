import csv
import errno
import io
import json
import os

import pytest

from companion.errors import InputError
from companion.referee import commands
from companion.storage import exchange
from companion.storage.exchange import Imported, import_json, read_export, write_export
from companion.storage.games import SavedGames
from tests.saved_games import add_to, save_game, scoring, seating

ODD_NAMES = ["=1+1", "<b>", "*Zoë*", ":smile:", "李", '@a,"b"', "-x", "a;=1"]


def export_json(games):
    return b"".join(exchange.export_json(games))


def export_csv(games):
    return b"".join(exchange.export_csv(games))


@pytest.fixture
def games():
    made = SavedGames(None)
    add_to(made, save_game(made, ODD_NAMES, (0, 40), (4, 7), (0, 53)), commands.Draw(1))
    return made


def test_an_export_comes_back_the_same_and_only_once(games):
    other = SavedGames(None)
    assert import_json(other, export_json(games), "x") == Imported(added=1)
    assert import_json(other, export_json(games), "x") == Imported(known=1)
    assert export_json(other) == export_json(games)
    assert list(other.all()[0].sheet.names.values()) == ODD_NAMES


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date_and_a_fork_is_kept_both_ways(games):
    other, game_id, older = SavedGames(None), games.all()[0].id, export_json(games)
    import_json(other, older, "x")
    add_to(games, game_id, *scoring(4, 1, 1))
    assert import_json(other, export_json(games), "x") == Imported(continued=1)
    assert import_json(other, older, "x") == Imported(known=1)
    add_to(games, game_id, *scoring(5, 1, 2))
    add_to(other, game_id, *scoring(5, 1, 3))
    forked = import_json(other, export_json(games), "x")
    assert (forked, "kept both ways" in str(forked)) == (Imported(added=1, both_ways=1), True)
    assert import_json(other, export_json(games), "x") == Imported(known=1)
    assert sorted(game.sheet.totals[1] for game in other.all()) == [3, 4]


def test_names_are_inert_in_a_spreadsheet(games):
    rows = list(csv.DictReader(io.StringIO(export_csv(games).decode("utf-8-sig"))))
    assert [row["player"] for row in rows[:8]] == ["'=1+1", *ODD_NAMES[1:5], '\'@a,"b"', "'-x", "a;=1"]
    assert [(row["points"], row["total"]) for row in rows[::8]] == [("40", "40"), ("0", "40"), ("53", "93")]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda export: export.update(version=3), "newer"),
        (lambda export: export.pop("version"), "version is missing"),
        (lambda export: export.update(version="one"), "version is missing"),
        (lambda export: export.update(format="other"), "not a JSON export"),
        (lambda export: export["games"].append(7), "Game 2"),
        (lambda export: export["games"][0].update(started="soon"), "dates"),
        (lambda export: export["games"][0].update(log=[]), "starts with its players"),
        (lambda export: export["games"][0]["log"][1]["entries"][-1]["score"].update(points="40"), "damaged"),
        (
            lambda export: export["games"][0]["log"][1]["entries"][-1]["score"].update(
                hands=[{"player": 1, "points": 2, "cards": [{"colour": "red", "number": 2}]}]
            ),
            "damaged",
        ),
        (lambda export: export["games"][0]["log"][1]["entries"][-1]["score"].update(winner=9), "one of the players"),
        (lambda export: export["games"][0]["log"][0]["entries"][0]["rules"].update(target=0), "damaged"),
        (lambda export: export["games"][0]["log"][1]["entries"][0].update(kind="doubled"), "damaged"),
    ],
)
def test_a_bad_export_names_its_cause_and_adds_nothing(games, spoil, cause):
    export, other = json.loads(export_json(games)), SavedGames(None)
    spoil(export)
    with pytest.raises(InputError, match=cause):
        import_json(other, json.dumps(export).encode(), "x")
    assert other.all() == []


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\xfd", b'{"format": "dos-comp', b"[]", b"[" * 100_000], ids=len)
def test_other_files_are_refused(data):
    with pytest.raises(InputError, match="not a JSON export"):
        import_json(SavedGames(None), data, "x")


def test_a_late_joiner_is_in_no_earlier_round_of_the_spreadsheet():
    games = SavedGames(None)
    game_id = save_game(games, "AB", (0, 5))
    add_to(games, game_id, seating(*"ABC"), *scoring(2, 2, 9))
    rows = csv.DictReader(io.StringIO(export_csv(games).decode("utf-8-sig")))
    assert [row["round"] + row["player"] + row["total"] for row in rows] == ["1A5", "1B0", "2A5", "2B0", "2C9"]


def test_an_export_to_a_full_disk_leaves_nothing_in_the_way(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left"):
        patch.setattr(os, "fsync", full)
        write_export(tmp_path / "games.json", [b"first"])
    write_export(tmp_path / "games.json", [b"second"])
    with pytest.raises(InputError, match="exists"):
        write_export(tmp_path / "games.json", [b"third"])
    assert read_export(tmp_path / "games.json") == b"second"


def test_a_file_past_the_limit_is_refused_by_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(exchange, "MOST_IMPORT_MEGABYTES", 1)
    (tmp_path / "a.json").write_bytes(bytes(10**6 + 1))
    with pytest.raises(InputError, match="larger than 1 MB"):
        read_export(tmp_path / "a.json")
    with pytest.raises(InputError, match="larger than 1 MB"):
        import_json(SavedGames(None), bytes(10**6 + 1), "a.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_windows_saved_again_imports(games, encoding):
    again = json.dumps(json.loads(export_json(games)), indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert import_json(games, again.encode(encoding), "x") == Imported(known=1)


def test_the_spreadsheet_is_named_as_such(games):
    with pytest.raises(InputError, match="is the CSV export"):
        import_json(games, export_csv(games), "x")
