import json
from collections import Counter
from random import Random

import cv2
import numpy as np
import pytest

from companion.artwork.faces import draw_foreign_card
from companion.artwork.styles import Style
from companion.cli.main import run
from companion.game import FACES, parse_card
from companion.lab.render import layouts
from companion.vision.geometry import project
from companion.vision.labels import CLASS_NAMES, UNKNOWN, by_card, cut_squares, read_labels
from companion.workbench.data_set import open_data_set
from tests.scenes import lay, row_of


def faces_in(path):
    height, width = cv2.imread(str(path)).shape[:2]
    return Counter(CLASS_NAMES[card[0].class_id] for card in by_card(read_labels(path, width, height)))


def evaluate(data, capsys):
    capsys.readouterr()
    assert run(["evaluate", "--data", str(data), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    return figures["cards"], figures["read"], figures["wrong"]


def test_photos_become_a_data_set_whose_doubtful_pictures_are_listed(tmp_path, capsys):
    photos, out = tmp_path / "photos", tmp_path / "data"
    (photos / "more").mkdir(parents=True)
    for name, cards in (("a.jpg", "R7 R7 B#"), ("a.png", "G10 W2"), ("more/empty.png", "")):
        cv2.imwrite(str(photos / name), (row_of(cards) if cards else lay("", [])).picture)
    (photos / "broken.jpg").write_text("no picture")
    assert run(["label", str(photos), "--out", str(out), "--json"]) == 2
    output, data = capsys.readouterr(), open_data_set(out)
    assert ("broken.jpg" in output.err, json.loads(output.out)["pictures"]) == (True, 3)
    assert [(path.name, faces_in(path)) for path in data.pictures("train") + data.pictures("val")] == [
        ("a.jpg", {"R7": 2, "B#": 1}), ("empty.jpg", {}), ("a-2.jpg", {"G10": 1, "W2": 1}),
    ]  # fmt: skip
    assert json.loads(output.out)["doubtful"] == list(map(str, data.doubtful)) == [str(out / "images/train/empty.jpg")]
    assert evaluate(out, capsys) == (2, 100, 0)
    assert run(["label", str(photos), "--out", str(out)]) == 2
    assert "is not empty" in capsys.readouterr().err


def test_another_games_card_is_labelled_unknown_as_evaluate_reads_it(tmp_path, capsys):
    (tmp_path / "photos").mkdir()
    scene, rng = lay("R7", [layouts.pose(-2.2, 0)]), Random(1)
    for across in (1.4, 2.8, 4.2):
        scene.lay(draw_foreign_card(rng, Style(centre="oval")), scene.cards[0].to_picture @ layouts.move(across, 0))
    for name in ("a.png", "b.png"):
        cv2.imwrite(str(tmp_path / "photos" / name), scene.picture)
    assert run(["label", str(tmp_path / "photos"), "--out", str(tmp_path / "data")]) == 0
    assert faces_in(tmp_path / "data/images/val/b.jpg") == {"R7": 1, CLASS_NAMES[UNKNOWN]: 3}
    assert evaluate(tmp_path / "data", capsys) == (1, 100, 0)


def test_squares_keep_each_label_on_its_index(recogniser, tmp_path):
    (tmp_path / "photos").mkdir()
    cv2.imwrite(str(tmp_path / "photos" / "a.png"), picture := row_of("R7 B4", card_px=220, size=(900, 600)).picture)
    run(["label", str(tmp_path / "photos"), "--out", str(tmp_path / "data")])
    squares = list(cut_squares(picture, read_labels(tmp_path / "data/images/train/a.jpg", 900, 600)))
    assert len(squares) == 2
    for square, labels in squares:
        seen = max(recogniser.read(square).cards, key=lambda seen: len(seen.keypoints))
        indices = np.array([label.keypoints[0] for label in labels if label.card == seen.card])
        assert max(np.hypot(*(indices - points[0]).T).min() for points in seen.keypoints) < 3


def write_boxes(folder, round_corners):
    """As Roboflow exports it. The labels call the green 3 a green 4, and add a yellow 9 on the bare table."""
    poses = [layouts.pose(-1.8, 0, 20), layouts.pose(-0.2, 0), layouts.pose(0.2, 0.3, 10), layouts.pose(1.9, 0, 70)]
    scene, lines = lay("R7 B4 R7 G3", poses), []
    ghost = lay("Y9", [layouts.pose(0, -1.65, 90)]).cards
    for laid in [*scene.cards, *ghost]:
        ends = [end for end in (0, 1) if laid is ghost[0] or scene.visible_share(laid, laid.face.index_ink, end) > 0.9]
        spots = [project(laid.ends[end], laid.face.index_at + np.array([[-0.15] * 2, [0.15] * 2])) for end in ends]
        for points in spots if round_corners else [laid.corners]:
            low, high = points.min(axis=0) / (720, 540), points.max(axis=0) / (720, 540)
            face = parse_card(str(laid.face.card).replace("G3", "G4"))
            lines.append(" ".join(map(str, [FACES.index(face), *(low + high) / 2, *(high - low)])))
    for split in ("train", "valid"):
        for kind in ("images", "labels"):
            (folder / split / kind).mkdir(parents=True)
        cv2.imwrite(str(folder / split / "images" / "a.png"), scene.picture)
        (folder / split / "labels" / "a.txt").write_text("\r\n".join([*lines, ""]))
    names = "".join(f"  {number}: {card.name.replace(' ', '_')}\n" for number, card in enumerate(FACES))
    (folder / "data.yaml").write_text(f"train: ../train/images\nval: ../valid/images\nnames:\n{names}")


@pytest.mark.parametrize("round_corners", [False, True])
def test_plain_boxes_are_scored_and_converted(tmp_path, round_corners, capsys):
    write_boxes(tmp_path / "boxes", round_corners)
    assert evaluate(tmp_path / "boxes" / "data.yaml", capsys) == (5, 60, 25)
    assert run(["label", str(tmp_path / "boxes"), "--out", str(tmp_path / "data")]) == 0
    data = open_data_set(tmp_path / "data")
    assert [faces_in(path) for path in data.pictures("val")] == [{"R7": 2, "B4": 1, "G4": 1}]
    assert len(data.doubtful) == 2


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        (None, "no finished data set"),
        ("[1, 2", "not a data set's YAML"),
        ("names: [cat, dog]", "No class"),
        ("names: [R7]\nkpt_shape: [17, 3]", "keypoints or classes of its own"),
        ("names: [R7]\nval: nowhere", "no val pictures"),
        ("names: [R7]\nval: valid/images", "not a known class and a box"),
    ],
)
def test_a_data_set_that_cannot_be_scored_says_why(tmp_path, description, cause, capsys):
    write_boxes(tmp_path, False)
    (tmp_path / "data.yaml").write_text(description) if description else (tmp_path / "data.yaml").unlink()
    assert run(["evaluate", "--data", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
