import json

import cv2

from companion.cli.main import run
from companion.game import MATTEL
from tests.tables import ANN, BO, ScriptedTable


def test_a_video_is_reported_play_by_play(recogniser, tmp_path, capsys):
    table = ScriptedTable(recogniser, MATTEL, row="")
    table.frames = []
    table.deal("R7 B4")
    table.match(ANN, 0, "G3 B4")
    table.clear(ANN, 0, "Y9")
    table.match(BO, 0, "Y9")
    writer = cv2.VideoWriter(str(tmp_path / "game.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 15, (1024, 576))
    for frame in table.frames:
        writer.write(frame.picture)
    writer.release()
    assert run(["watch", str(tmp_path / "game.mp4"), "--rules", "mattel", "--players", "Zoë, 李", "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["time"] for line in lines] == sorted(line["time"] for line in lines)
    assert [(line["event"], line["cards"], line.get("bonus"), line.get("player")) for line in lines] == [
        ("row", ["R7", "B4"], None, None),
        ("play", ["G3", "B4"], "none", "Zoë"),
        ("row", ["B4"], None, None),
        ("row", ["Y9", "B4"], None, None),
        ("play", ["Y9"], "single", "李"),
    ]
