import json
from pathlib import Path

import cv2
import numpy as np

from companion.cli.main import run
from companion.vision.sources import Frame, VideoFile
from companion.words import speaking
from companion.workbench import recording
from companion.workbench.drawing import Ink
from tests.looks import ANN as SIDE_OF_ANN
from tests.looks import Table
from tests.tables import ANN, BO, ScriptedTable


def test_a_video_is_reported_play_by_play(recogniser, tmp_path, capsys):
    table = ScriptedTable("R7 B4")
    table.match(ANN, 0, "G3 B4")
    table.clear(ANN, 0, "Y9")
    table.match(BO, 0, "Y9")
    writer = cv2.VideoWriter(str(tmp_path / "game.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 15, (1024, 576))
    for frame in table.frames:
        writer.write(frame.picture)
    writer.release()
    options, looks = ["--rules", "mattel", "--players", "Zoë, 李", "--json"], str(tmp_path / "game.looks")
    assert run(["watch", str(tmp_path / "game.mp4"), *options, "--record", looks]) == 0
    printed = capsys.readouterr().out
    assert (run(["watch", looks, *options, "--model", str(tmp_path / "none")]), capsys.readouterr().out) == (0, printed)
    for option, cause in (("--record", "another file"), ("--save", "no pictures")):
        assert (run(["watch", looks, option, looks]), cause in capsys.readouterr().err) == (2, True)
    lines = [json.loads(line) for line in printed.splitlines()]
    assert [line["time"] for line in lines] == sorted(line["time"] for line in lines)
    assert [line["cards"] for line in lines if line["event"] == "row"] == [["R7", "B4"], ["B4"], ["Y9", "B4"]]
    assert [{**line, "time": 0, "reason": ""} for line in lines if line["event"] != "row"] == [
        {"time": 0, "reason": ""} | fields
        for fields in (
            {"event": "round", "number": 1, "dealer": "李"},
            {"event": "play", "target": "R7", "cards": ["G3", "B4"], "legal": True, "bonus": "none", "player": "Zoë"},
            {"event": "play", "target": "Y9", "cards": ["Y9"], "legal": True, "bonus": "single", "player": "李"},
        )
    ]


def test_the_saved_video_shows_piles_and_verdicts_and_changes_no_event(recogniser, tmp_path, capsys):
    table = ScriptedTable("R7 B4")
    table.match(ANN, 0, "G9")
    video, saved = str(tmp_path / "game.mp4"), str(tmp_path / "out" / "drawn.mp4")
    writer = cv2.VideoWriter(video, cv2.VideoWriter.fourcc(*"mp4v"), 15, (1024, 576))
    for frame in [*table.frames, *[table.frames[-1]] * 20]:
        writer.write(frame.picture)
    writer.release()
    assert run(["watch", video, "--json"]) == 0
    plain = capsys.readouterr()
    assert (run(["watch", video, "--json", "--save", saved]), capsys.readouterr()) == (0, plain)
    frames = [frame.picture for frame in VideoFile(Path(saved)).frames()]
    red = [cv2.inRange(picture, np.subtract(Ink.BAD.value, 25), np.add(Ink.BAD.value, 25)) > 0 for picture in frames]
    assert (len(frames), red[0].sum()) == (len(table.frames) + 20, 0)
    assert min(red[-1][:20].sum(), red[-1][100:].sum()) > 500
    for path, cause in ((video, "would overwrite"), (str(tmp_path / "a.txt"), "must end in .mp4")):
        assert (run(["watch", video, "--save", path]), cause in capsys.readouterr().err) == (2, True)


def test_the_saved_video_says_names_verdicts_and_the_score_in_words(monkeypatch):
    monkeypatch.setattr(recording, "annotate", lambda picture, *written: written)
    table = Table(players=("Zoë", "李"))
    table.match(SIDE_OF_ANN, 0, "G7")
    table.wait(3)
    tags, [(verdict, ink)], score = recording.draw_table(Frame(None, table.time), table.reporter)
    assert (sorted(tag.text for tag in tags), ink) == (["blue 4", "green 7", "red 7"], Ink.GOOD)
    assert verdict.startswith("Zoë played the green 7 on the red 7. Match: ")
    assert score == "Round 1 · Zoë: 0 · Seat 2: 0"
    with speaking("es"):
        assert recording.draw_table(Frame(None, table.time), table.reporter)[2] == "Ronda 1 · Zoë: 0 · Asiento 2: 0"
