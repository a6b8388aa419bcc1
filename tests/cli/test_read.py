import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from companion.cli.main import run
from companion.workbench.drawing import Ink
from tests.scenes import row_of


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "table.png"
    cv2.imwrite(str(path), row_of("R3 W2 B#").picture)
    return str(path)


def test_read_names_cards_from_left_to_right(photo, capsys):
    assert run(["read", photo]) == 0
    assert capsys.readouterr().out == f"{photo}: R3 W2 B#\n"


def test_a_bad_file_among_several_does_not_stop_the_rest(photo, capsys):
    assert run(["read", "--json", "missing.jpg", photo]) == 2
    output = capsys.readouterr()
    bad, good = map(json.loads, output.out.splitlines())
    assert bad == {"image": "missing.jpg", "error": "missing.jpg does not exist."}
    assert output.err == "missing.jpg does not exist.\n"
    assert [(card["card"], card["sure"], len(card["corners"])) for card in good["cards"]] == [
        ("R3", True, 4), ("W2", True, 4), ("B#", True, 4),
    ]  # fmt: skip


def test_typed_and_photographed_cards_score_alike(photo, capsys):
    assert run(["score", "--json", "red", "3,", "dos", "b#"]) == run(["score", "--json", "--photo", photo]) == 0
    typed, seen = map(json.loads, capsys.readouterr().out.splitlines())
    assert typed == seen
    assert (typed["points"], typed["cards"]) == (63, ["R3", "W2", "B#"])


def test_a_grey_photo_is_refused(photo, capsys):
    cv2.imwrite(photo, cv2.imread(photo, cv2.IMREAD_GRAYSCALE))
    assert run(["score", "--photo", photo]) == 2
    assert "colours cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score"], "Name the cards"),
        (["score", "R11"], "not a DOS card"),
        (["read"], "Missing argument"),
        (["read", "--model", "nowhere.onnx", "a.jpg"], "no model"),
        (["read", "--model", __file__, "a.jpg"], "not an ONNX model"),
        (["watch", "nothing.mp4"], "not a video file"),
        (["watch", "a.mp4", "--players", "Ann"], "2 to 8 players"),
        (["dataset", "--recipe", "nothing"], "no recipe"),
        (["nonsense"], "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause, capsys):
    assert run(arguments) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


def test_reading_loads_no_pytorch(photo):
    program = f"import sys; from companion.cli.main import run; run(['read', {photo!r}]); print('torch' in sys.modules)"
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert output.endswith("R3 W2 B#\nFalse\n")


def test_a_folder_is_read_and_saved_with_its_cards_drawn(photo, tmp_path, capsys):
    (tmp_path / "deeper").mkdir()
    cv2.imwrite(str(tmp_path / "deeper" / "table.JPG"), row_of("G5").picture)
    (tmp_path / "._table.png").write_text("a Mac's notes")
    for _ in range(2):  # the second time, the saved pictures lie in the folder too
        assert run(["read", str(tmp_path), "--save", str(tmp_path / "out"), "--json"]) == 0
        output = capsys.readouterr()
        lines = [json.loads(line) for line in output.out.splitlines()]
        assert ([len(line["cards"]) for line in lines], output.err) == ([1, 3], "")
    assert [line["saved"] for line in lines] == [str(tmp_path / "out" / name) for name in ("table.jpg", "table-2.jpg")]
    x, y = np.mean(lines[1]["cards"][0]["corners"][1:3], axis=0).round().astype(int)
    assert cv2.imread(lines[1]["saved"])[y, x].tolist() == pytest.approx(Ink.GOOD.value, abs=45)


def test_saving_never_overwrites_the_photos(photo, tmp_path, capsys):
    assert run(["read", photo, "--save", str(tmp_path)]) == 2
    assert "would overwrite" in capsys.readouterr().err


def test_the_progress_bar_leaves_a_piped_answer_whole(photo):
    command = [sys.executable, "-m", "companion", "read", "--json", photo, photo]
    done = subprocess.run(command, capture_output=True, env={**os.environ, "FORCE_COLOR": "1", "TERM": "xterm"})
    assert [json.loads(line)["image"] for line in done.stdout.splitlines()] == [photo, photo]
    assert b"Reading" in done.stderr
