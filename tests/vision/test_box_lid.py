from random import Random

import numpy as np
import pytest

from companion.artwork.faces import draw_back, draw_card
from companion.artwork.styles import Style
from companion.game import parse_cards
from companion.lab.benchmarks.box import count_by_the_box
from companion.lab.render import camera, layouts
from companion.lab.render.box import draw_lid, lay_lid
from companion.record.count import CardDoubt
from companion.scoring.counting import sort_out
from companion.vision.careful_reading import read_carefully
from companion.vision.geometry import project
from tests.scenes import lay, names, row_of

SIZE, CARD_PX = (960, 720), 110
BLUE_CLOTH = Style().inks["blue"][::-1]


def table(slant=0, turn=0, **cloth):
    return lay("", [], size=SIZE, **cloth), camera.view(SIZE, CARD_PX, slant, 12) @ layouts.move(0, 0, turn)


def put_box(scene, place):
    scene.picture = lay_lid(scene.picture, draw_lid(Random(3), Style()), place)


def hold_fan(scene, place):
    """A thumb hides the second index of its Wild DOS, as the lid's edge does."""
    for card, pose in zip(parse_cards("G8 R10 W2"), layouts.fan(Random(1), 3), strict=True):
        scene.lay(draw_card(card), place @ pose)
    scene.add_fingers(Random(2), project(scene.cards[-1].to_picture, np.array([0.8, 1.33])), CARD_PX)


@pytest.mark.parametrize(("slant", "turn"), [(0, 0), (0, 100), (35, 200), (20, 300)])
def test_the_cards_printed_on_the_box_are_neither_read_nor_counted(recogniser, slant, turn):
    scene, view = table(slant, turn)
    put_box(scene, view @ layouts.move(-1.3, 0))
    scene.lay(draw_card(*parse_cards("B5")), view @ layouts.pose(1.2, 0))
    reading = recogniser.read(scene.picture)
    assert (names(reading.cards), reading.backs) == ("B5", ())
    shown = sort_out(read_carefully(recogniser, scene.picture)).values()
    assert [(str(card.card), card.doubt) for card in shown] == [("B5", None)]


def test_a_hand_by_a_lid_of_another_design_is_right_or_asked_about(recogniser):
    figures = count_by_the_box(recogniser, range(4))
    assert (figures["wrong totals with no doubt"], figures["real cards lost"]) == (0, 0)


@pytest.mark.parametrize(("chance", "doubt"), [(0.3, None), (0.6, CardDoubt.FACE), (1.0, CardDoubt.FACE)])
def test_a_card_that_may_be_printed_is_asked_about_and_never_dropped(recogniser, monkeypatch, chance, doubt):
    monkeypatch.setattr("companion.vision.recogniser.chances_of_print", lambda *given: dict.fromkeys(given[-1], chance))
    [shown] = sort_out(read_carefully(recogniser, row_of("B5").picture)).values()
    assert (str(shown.card), shown.doubt) == ("B5", doubt)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_real_fan_held_against_the_box_on_a_blue_cloth_is_read(recogniser, turn):
    scene, view = table(cloth=BLUE_CLOTH)
    put_box(scene, view @ layouts.move(0, -1.3, turn))
    hold_fan(scene, view @ layouts.move(0, 1.1))
    assert sorted(names(recogniser.read(scene.picture).cards).split()) == ["G8", "R10", "W2"]


def test_the_backs_of_cards_are_no_logo(recogniser):
    scene, view = table(cloth=BLUE_CLOTH)
    for across in (-1.1, 0, 1.1):
        scene.lay(draw_back(), view @ layouts.pose(across, -1.2))
    hold_fan(scene, view @ layouts.move(0, 0.9))
    reading = recogniser.read(scene.picture)
    assert (sorted(names(reading.cards).split()), len(reading.backs)) == (["G8", "R10", "W2"], 3)
