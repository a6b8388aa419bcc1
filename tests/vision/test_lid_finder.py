from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from companion.artwork.faces import draw_back, draw_card
from companion.artwork.styles import Style
from companion.game import parse_cards
from companion.game.cards import WILD_DOS
from companion.lab.benchmarks.box import count_by_the_box
from companion.lab.render import camera, layouts
from companion.lab.render.box import draw_lid, lay_lid
from companion.record.count import CardDoubt
from companion.scoring.counting import sort_out
from companion.vision.careful_reading import read_carefully
from companion.vision.crops import Pyramid
from companion.vision.geometry import OUTLINE, project
from companion.vision.lid_finder import without_print
from companion.vision.reading import SeenCard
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


def test_a_part_of_a_frame_is_judged_by_the_lid_that_lies_outside_it(recogniser):
    scene, view = table()
    put_box(scene, view)
    fan = project(view, np.array([(-0.9, 0.5), (0.9, 1.4)])).ravel()
    assert recogniser.read_part(scene.picture, fan, CARD_PX).cards == ()
    scene.lay(draw_card(*parse_cards("B5")), view @ layouts.pose(2.5, 1))
    [seen] = recogniser.read_part(scene.picture, (650, 340, 860, 600), CARD_PX).cards
    assert (str(seen.card), seen.corners.mean(axis=0)) == ("B5", pytest.approx(scene.cards[0].centre, abs=3))


def test_hands_by_lids_of_other_designs_are_counted_exactly(recogniser):
    figures = count_by_the_box(recogniser, range(4))
    assert (figures["exact totals"], figures["real cards lost"]) == (4, 0)


def judged(odds, *cards, quick=False):
    """The confidences that are left. Each card is its place across, its width and how many indices it shows."""
    seen = [
        SeenCard(card=WILD_DOS, confidence=1, corners=100 * (OUTLINE * width + (x, 0)), keypoints=(OUTLINE,) * indices)
        for x, width, indices in cards
    ]
    finder = SimpleNamespace(run=lambda views: np.array(odds[: len(views)], float)[:, None])
    left = without_print(finder, Pyramid(np.zeros((200, 900, 3), np.uint8)), np.zeros(2), seen, quick)
    return [round(card.confidence, 1) for card in left]


def test_a_hand_whose_top_card_is_whole_is_never_dropped_however_much_it_looks_like_print():
    hand = [(0, 1, 1), (0.7, 1, 1), (1.4, 1, 1), (2.1, 1, 2)]
    assert judged([30] * 4, *hand) == [0.3] * 4
    assert judged([30] * 4, *hand, quick=True) == [1] * 4
    assert judged([30] * 3, *hand[:3]) == judged([30] * 3, *hand[:3], quick=True) == []


@pytest.mark.parametrize(("width", "left"), [(0.5, [1]), (0.85, [1, 0.3]), (1, [1, 1])])
def test_a_card_that_is_too_small_beside_the_real_ones_is_print(width, left):
    assert judged([-20, 1], (0, 1, 2), (4, width, 2)) == left


def test_size_alone_drops_no_card():
    assert judged([-20, -0.5], (0, 1, 2), (4, 0.5, 2)) == [1, 0.3]


def test_a_card_that_may_be_printed_is_asked_about(recogniser, monkeypatch):
    monkeypatch.setattr(recogniser, "_lid_finder", SimpleNamespace(run=lambda views: np.full((len(views), 1), 30.0)))
    [shown] = sort_out(read_carefully(recogniser, row_of("B5").picture)).values()
    assert (str(shown.card), shown.doubt) == ("B5", CardDoubt.THERE)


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
