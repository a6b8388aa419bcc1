import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

import companion
from companion.cli.main import run
from companion.game import HOUSE, MATTEL, judge, parse_card, parse_cards, points
from companion.sight.recording import write_looks
from tests.films import two_plays, whole_round
from tests.scenes import row_of

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("rules", [HOUSE, MATTEL])
def test_a_hint_is_what_the_command_prints(capsys, rules, language):
    hint = companion.hint("R7 B4", ["R3", "red 4", *parse_cards("G4 Y9 Y10")], rules, opponents=[3], language=language)
    command = f"hint --row R7,B4 --hand R3,R4,G4,Y9,Y10 --opponents 3 --rules {rules.name} --language {language}"

    def printed(options):
        assert run(f"{command} {options}".split()) == 0
        return capsys.readouterr().out.removesuffix("\n")

    assert json.loads(printed("--json")) == hint.as_dict()
    assert printed("") == str(hint)
    assert [printed(f"--level {level}") for level in ("nudge", "moves")] == [hint.nudge, hint.text("moves")]
    assert (hint.steps[0].action, hint.steps[0].target in parse_cards("R7 B4")) == ("match", True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"row": "R7"}, "at least two cards"),
        ({"hand": ["R3", None]}, "not a card"),
        ({"rules": "uno"}, "uno"),
        ({"opponents": "5"}, "hand sizes"),
        ({"language": "fr"}, "fr"),
    ],
)
def test_bad_input_to_a_hint_is_a_value_error(given, cause):
    with pytest.raises(ValueError, match=cause):
        companion.hint(**{"row": "R7 B4", "hand": "R3 R4 G9"} | given)


@pytest.mark.parametrize("cards", ["R3 R4", ["R3", "red 4"], ("R3", parse_card("R4"))])
def test_notation_is_taken_wherever_cards_are(cards):
    assert judge("R7", cards, HOUSE) == judge(parse_card("R7"), parse_cards("R3 R4"), "house")
    assert (judge("R7", iter(parse_cards("R3 R4"))).legal, points(cards), points("R3 W2")) == (True, 7, 23)


def test_a_verdict_holds_only_plain_values():
    assert {type(value) for value in vars(judge("W2", "R#")).values()} == {bool, str, companion.game.Bonus}


def test_importing_the_package_loads_nothing_slow_and_it_is_marked_as_typed():
    code = "import sys, companion; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "cv2", "fluent", "companion.coach"}.isdisjoint(loaded)
    assert Path(companion.__file__).with_name("py.typed").is_file()
    assert all(getattr(companion, name).__name__ == name for name in companion.__all__)
    assert not hasattr(companion, "no_such_name")


def test_the_example_of_a_hand_runs(tmp_path, monkeypatch, capsys):
    cv2.imwrite(str(tmp_path / "hand.png"), row_of("G3 G4 Y9").picture)
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "hand.png"), "R7 B1"])
    runpy.run_path(str(EXAMPLES / "ask_about_a_hand.py"))
    counted, advised, judged = capsys.readouterr().out.splitlines()
    assert (counted, judged) == ("G3 G4 Y9 make 16 points.", "- 3 + 4 makes 7, which matches the red 7.")
    assert advised.startswith("Put your green 3 and green 4 on the red 7.")


def test_the_example_of_a_table_runs(tmp_path, monkeypatch, capsys):
    for looks, wanted in ((two_plays(), r"Bo: .*9.*\nFouls: 1\n"), (whole_round(), r"Ann 44, Bo 0\nFouls: 0\n")):
        write_looks(tmp_path / "game.looks", looks)
        monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "game.looks"), "Ann", "Bo"])
        runpy.run_path(str(EXAMPLES / "follow_a_table.py"))
        assert re.fullmatch(wanted, capsys.readouterr().out)
