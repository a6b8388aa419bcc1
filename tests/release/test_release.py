"""What the released version offered and stored still works. `record.py` made the files, with that version."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from companion.cli.main import run
from companion.dashboard.server.running import Running
from companion.game import HOUSE, MATTEL, judge, parse_card, parse_cards
from companion.game.verdicts import judgement
from companion.record.entries import Played
from companion.referee.calls import call_of
from companion.vision import Recogniser, load_picture
from companion.words import say
from tests.release.surface import FILES, answers, flags, json_fields, python_names

RECORD = json.loads((FILES / "record.json").read_text())
EXPORT = json.loads((FILES / "export.json").read_bytes())
OUTCOMES = [{name: game[name] for name in game.keys() - {"log"}} for game in EXPORT["games"]]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    return shutil.copytree(FILES / "home", tmp_path / "home")


def holds(now, then):
    """Whether everything that was there still is. Fields may have been added."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_public_name_takes_the_same_arguments():
    names = python_names()
    assert sorted(RECORD["names"].keys() - names.keys()) == []
    for name, then in RECORD["names"].items():
        in_order = [parameter for parameter in then if parameter[1] != "KEYWORD_ONLY"]
        assert names[name][: len(in_order)] == in_order, name
        assert [parameter for parameter in then if parameter not in names[name]] == [], name
        assert all(parameter in then or parameter[2] == "optional" for parameter in names[name]), name


def test_every_command_has_its_flags():
    now = flags()
    assert [(name, flag) for name, then in RECORD["flags"].items() for flag in then if flag not in now[name]] == []


@pytest.mark.parametrize("command", RECORD["json"])
def test_every_json_field_is_still_printed(command, home):
    if command.startswith("watch"):
        (home / "deck.npz").unlink()  # the video shows another printing than the one that was taught
    assert sorted(set(RECORD["json"][command]) - json_fields(answers(command))) == []


def test_verdicts_are_word_for_word_the_same():
    for name, hash_needs_colour, target, cards, *then in RECORD["verdicts"]:
        rules = replace({"house": HOUSE, "mattel": MATTEL}[name], hash_needs_colour=hash_needs_colour)
        now = judge(parse_card(target), parse_cards(cards), rules)
        assert [now.legal, now.bonus, now.reason, now.ruling, now.other_rules_allow] == then
        assert say(judgement(parse_card(target), parse_cards(cards), rules).reason, "es") != now.reason


def test_a_readings_warning_is_still_text_and_bad_input_a_value_error(recogniser):
    grey = np.repeat(load_picture(FILES / "odd-deck.jpg")[:, :, 1:2], 3, axis=2)
    assert isinstance(recogniser.read(grey).warning, str)
    with pytest.raises(ValueError, match="R2"):
        parse_card("R2")


def exported(folder):
    assert run(["games", "export", str(folder / "now.json")]) == 0
    return json.loads((folder / "now.json").read_bytes())


def test_saved_games_open_whole(tmp_path):
    assert holds(answers("games list"), RECORD["games"])
    assert holds(exported(tmp_path)["games"], OUTCOMES)


def test_an_export_imports_whole_and_only_once(home, tmp_path):
    (home / "games.sqlite3").unlink()
    assert holds(answers("games import @export.json"), [{"added": 3, "known": 0}])
    assert holds(answers("games import @export.json"), [{"added": 0, "known": 3}])
    assert holds(exported(tmp_path)["games"], OUTCOMES)


def test_the_spreadsheet_keeps_its_columns(tmp_path):
    assert run(["games", "export", str(tmp_path / "now.csv")]) == 0
    now, then = (file.read_bytes().splitlines()[0] for file in (tmp_path / "now.csv", FILES / "export.csv"))
    assert now.startswith(then)


def test_the_dashboard_goes_on_with_the_same_game_and_settings():
    running = Running()
    try:
        now = running.night.now
        assert (running.storage_warning, now.game_id) == (None, RECORD["open_game"])
        totals = {now.sheet.names[player]: total for player, total in now.sheet.totals.items()}
        assert (totals, now.rules.target) == ({"Zoë": 29, "李": 50, "Bo": 0, "Di": 0}, 150)
        moves = [move.act for played in now.record.rounds for move in played.moves]
        assert [str(call_of(play.ruling).reason) for play in moves if isinstance(play, Played)][:2] == RECORD["said"]
        assert running.last_source.address == "http://127.0.0.1:1/video"
        assert (running.deck.problem, running.deck.taught, running.deck.has_photos) == (None, True, True)
    finally:
        running.close()


def test_a_taught_deck_is_still_read_better():
    untaught = [str(seen.card) for seen in Recogniser().read(load_picture(FILES / "odd-deck.jpg")).cards]
    taught = [seen["card"] for seen in answers("read @odd-deck.jpg")[0]["cards"]]
    assert len({*untaught} & {*RECORD["odd_deck"]}) < len({*taught} & {*RECORD["odd_deck"]})
