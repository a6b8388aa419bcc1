import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.cli.main import run


@pytest.mark.parametrize(
    ("arguments", "legal", "bonus"),
    [
        ("--on R7 R3 R4", True, "none"),
        ("--on R7 R3 R4 --rules mattel", True, "double"),
        ("--on red 7 red 7 --rules MATTEL", True, "single"),
        ("--on 7r g5,dos", True, "none"),
        ("--on R7 G3 B4", False, "none"),
        ("--on R7 G3 B4 --rules mattel", True, "none"),
        ("--on R7 R1 R3 R3 --rules mattel", False, "none"),
    ],
)
def test_a_verdict_is_an_answer_whether_legal_or_not(capsys, arguments, legal, bonus):
    assert run(["judge", "--json", *arguments.split()]) == 0
    verdict = json.loads(capsys.readouterr().out)
    assert (verdict["legal"], verdict["bonus"]) == (legal, bonus)
    assert verdict["reason"]


def test_output_is_for_people_by_default(capsys):
    run(["judge", "--on", "R7", "G3", "B4"])
    assert capsys.readouterr().out.startswith("Not legal. 3 + 4 makes 7, but a pair must be one colour")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--on R7", "at least one card"),
        ("R3 R4", "--on"),
        ("--on R7 R2", "the only 2 is Wild DOS"),
        ("--on R7,B4 R7", "Expected one card"),
        ("--on R7 R7 --rules uno", "uno"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, arguments, cause):
    assert run(["judge", "--json", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_bad_line_does_not_stop_the_others(capsys, monkeypatch):
    lines = b'nonsense\n\n{"target": "R7", "cards": []}\n\xff\n{"target": "R7", "cards": ["G7"]}\n'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert run(["judge", "-", "--json"]) == 2
    out, err = capsys.readouterr()
    assert [json.loads(line).get("legal") for line in out.splitlines()] == [None, None, None, True]
    assert [line.split(":")[0] for line in err.splitlines()] == ["Line 1", "Line 3", "Line 4"]


def test_each_line_is_answered_before_the_next_is_sent(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [sys.executable, "-m", "companion", "judge", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as judge:
        with ThreadPoolExecutor() as reader:
            try:
                for cards, legal in [(["R3", "R4"], True), (["R3", "B4"], False)]:
                    print(json.dumps({"target": "R7", "cards": cards}), file=judge.stdin, flush=True)
                    assert json.loads(reader.submit(judge.stdout.readline).result(timeout=60))["legal"] == legal
            finally:
                judge.stdin.close()
        assert judge.wait() == 0


@pytest.mark.parametrize("command", ["judge", "hint"])
def test_a_huge_line_is_refused_unread_and_the_next_is_answered(capsys, monkeypatch, command):
    case = {"target": "R7", "cards": ["G7"], "row": ["R7", "B4"], "hand": ["G7"]}
    lines = f"{json.dumps(case | {'cards': 'R7 ' * 3_500_000})}\n{json.dumps(case)}\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert run([command, "-", "--json"]) == 2
    out, err = capsys.readouterr()
    assert ["error" in json.loads(line) for line in out.splitlines()] == [True, False]
    assert err == "Line 1: It is longer than 20000 bytes.\n"
