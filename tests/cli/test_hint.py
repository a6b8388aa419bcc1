import io
import json
import sys

import pytest

from companion.cli.main import run


def hint(capsys, arguments):
    assert run(["hint", *arguments.split()]) == 0
    return capsys.readouterr().out


def match(target, *cards):
    return {"action": "match", "target": target, "cards": list(cards)}


@pytest.mark.parametrize(
    ("arguments", "steps"),
    [
        ("--row R7,B4 --hand R3,R4,G4 --opponents 5,7", [match("R7", "R3", "R4")]),
        ("--row R7,B4 --hand Y9,Y10,G8", [{"action": "draw"}]),
        ("--row R7,B4 --hand Y9,Y10,G8 --drawn", [{"action": "pass"}]),
        ("--row R7,B4 --hand Y9,Y10,G8 --matched", [{"action": "pass"}]),
        ("--row R7,B4 --hand G7,Y9", [{"action": "place", "cards": ["Y9"]}]),
        (
            "--row R7,B4 --hand R3,R4,B4,Y9,G10 --rules mattel",
            [match("R7", "R3", "R4"), match("B4", "B4"), {"action": "place", "cards": ["Y9", "G10"]}],
        ),
    ],
)
def test_steps(capsys, arguments, steps):
    advice = json.loads(hint(capsys, f"{arguments} --json"))
    assert advice["steps"] == steps
    assert advice["reason"]


def test_three_levels(capsys):
    position = "--row R7,B4 --hand R3,R4,G4,Y9,Y10"
    assert hint(capsys, f"{position} --level nudge").startswith("There is a match on the")
    assert hint(capsys, f"{position} --level moves").count("- Put your") == 3
    best, *alternatives = hint(capsys, position).splitlines()
    assert best.startswith("Put your ")
    assert [line[:4] for line in alternatives] == ["Or: "]


def test_spanish_changes_the_sentences_and_not_the_keys(capsys):
    position = "--row R7,B4 --hand Y9,Y10,G8 --json"
    english, spanish = (json.loads(hint(capsys, f"{position} --language {code}")) for code in ("en", "es"))
    assert list(english) == list(spanish) == ["steps", "reason", "wins", "nudge", "moves", "alternatives"]
    assert english["steps"] == spanish["steps"]
    assert spanish["reason"].startswith("Roba una carta. Nada de tu mano empareja con la fila.")


def answers_to(capsys, monkeypatch, cases):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, cases)).encode())))
    run(["hint", "-", "--json"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_what_the_next_player_missed_decides_the_card_to_place(capsys, monkeypatch):
    case = {"row": "R1 B1", "hand": "G8 Y9", "opponents": [1], "gone": ["R3", "red 4"]}
    cases = [case | {"missed": [{"cards": [card]}, {"cards": card, "drawn_since": 0}]} for card in ("G8", "Y9")]
    assert [answer["steps"][0]["cards"] for answer in answers_to(capsys, monkeypatch, cases)] == [["G8"], ["Y9"]]


def test_odd_memories_are_refused_or_borne(capsys, monkeypatch):
    bad = [{"gone": ["R0"]}, {"missed": "R7"}, {"missed": [{}]}, {"missed": [{"cards": "R7", "drawn_since": -1}]}]
    odd = [{"gone": ["R7"] * 500, "missed": None}, {"missed": [{"cards": ["R#"] * 500, "drawn_since": 10**30}]}]
    answers = answers_to(capsys, monkeypatch, [{"row": "R7 B4", "hand": "G7 Y7 B4 R9"} | more for more in bad + odd])
    assert ["error" in answer for answer in answers] == [True] * 4 + [False] * 2


def test_lines_are_answered_in_order_and_a_bad_one_gets_an_error(capsys, monkeypatch):
    cases = [
        {"row": ["R7", "B4"], "hand": ["G7"], "opponents": [5, 7]},
        {"row": ["R7", "B4"], "hand": ["G7"], "opponents": 0},
        {"row": ["R7", "B4"], "hand": ["G7"], "drawn": "yes"},
        {"row": ["R7", "B4"], "hand": ["G7", "Y9"], "drawn": True},
        {"row": ["R7", "B4"], "hand": ["G7", "Y9"], "drawn": True, "matched": True, "opponents": [10**400]},
    ]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, cases)).encode())))
    assert run(["hint", "-", "--json"]) == 2
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    actions = ["error" if "error" in answer else answer["steps"][0]["action"] for answer in answers]
    assert actions == ["match", "error", "error", "pass", "place"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--row R7,B4", "Give the row and your hand"),
        ("--row R7,B4 --hand ,", "at least one card"),
        ("--row R7 --hand Y9,Y10,G8", "at least two cards"),
        ("--row R7 --hand G7,Y10,G8 --rules mattel --drawn", "turn up one from the stock"),
        ("--row , --hand G7", "turn up two from the stock"),
        ("--row R7,B4 --hand R0", "not a DOS card"),
        ("--row R7,B4 --hand R3 --opponents 0", "hand sizes"),
        ("--row R7,B4 --hand R3 --opponents many", "hand sizes"),
        ("--row R7,B4 --hand R3 --opponents 1,2,3,4,5,6,7,8", "up to 7"),
        ("--row R7,B4 --hand R3 --matched --rules mattel", "ask before the first"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, arguments, cause):
    assert run(["hint", "--json", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
