import json

import cv2
import pytest

from companion.artwork.faces import draw_card
from companion.cli.main import run
from companion.game import parse_card
from companion.lab.render import camera, layouts
from companion.scoring.counting import CardDoubt, sort_out
from companion.vision.careful_reading import read_carefully
from companion.vision.hidden_cards import find_hidden
from tests.scenes import lay

COVERED = [layouts.pose(0, 0), layouts.pose(-0.6, -1.05), layouts.pose(0.6, 1.05)]


@pytest.mark.parametrize("under", ["R4", "W2"])
def test_a_card_with_both_indices_covered_is_asked_about_in_a_count(recogniser, under):
    shown = sort_out(read_carefully(recogniser, lay(f"{under} G8 B5", COVERED).picture)).values()
    assert [(str(card.card), card.doubt) for card in shown] == [("G8", None), ("None", CardDoubt.WHICH), ("B5", None)]


def test_score_says_that_a_total_may_be_short(tmp_path, capsys):
    cv2.imwrite(photo := str(tmp_path / "a.png"), lay("Y4 G8 B5", COVERED).picture)
    assert run(["score", "--photo", photo]) == run(["score", "--photo", photo, "--json"]) == 0
    _, warning, fields = capsys.readouterr().out.splitlines()
    assert ("under another" in warning, json.loads(fields)["points"], json.loads(fields)["hidden"]) == (True, 13, 1)


def test_a_chequered_cloth_hides_no_card(recogniser):
    scene = lay("", [])
    scene.picture[:] = 245
    for left in range(0, 720, 70):
        for top in range(0, 540, 70):
            scene.picture[top : top + 50, left : left + 50] = (40, 40, 210)
    scene.lay(draw_card(parse_card("G8")), camera.view((720, 540), 110, 0, 12) @ COVERED[0])
    reading = recogniser.read(scene.picture)
    assert ([seen.sure for seen in reading.cards], find_hidden(scene.picture, reading)) == ([True], [])
