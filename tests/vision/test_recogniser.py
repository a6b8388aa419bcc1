from random import Random

import cv2
import numpy as np
import pytest

from companion.artwork.faces import draw_back, draw_card, draw_foreign_card
from companion.artwork.glyphs import UNSEEN_FONTS
from companion.artwork.styles import Style, random_style
from companion.errors import InputError
from companion.game import FACES
from companion.lab.render import camera, layouts
from companion.lab.render.surfaces import random_surface
from companion.lab.training.evaluate import score_kinds
from companion.vision.geometry import moved_by
from companion.vision.reading import SURE, calibrated
from tests.scenes import lay, names, row_of


@pytest.mark.parametrize("card", FACES, ids=str)
def test_every_face_reads_at_any_rotation_with_its_outline(recogniser, card):
    scene = lay(str(card), [layouts.pose(0, 0, 47 * FACES.index(card))], size=(320, 320))
    [seen] = recogniser.read(scene.picture).cards
    assert (seen.card, seen.sure) == (card, True)
    assert moved_by(scene.cards[0].corners, seen.corners) < 0.08


@pytest.mark.parametrize(
    ("cards", "options"),
    [
        ("R6 B9 G10", {"card_px": 60}),
        ("R6 B9 G10", {"slant": 65, "card_px": 120}),
        ("Y#", {"card_px": 900, "size": (1150, 1650)}),
        ("R6 B9 G10", {"card_px": 70, "size": (4000, 3000)}),
    ],
)
def test_the_ends_of_the_range_read(recogniser, cards, options):
    assert names(recogniser.read(row_of(cards, **options).picture).cards) == cards


@pytest.mark.parametrize("font", UNSEEN_FONTS)
def test_a_hash_reads_whether_light_and_leaning_or_heavy_and_upright(recogniser, font):
    scene = lay("", [])
    for place, card in enumerate(card for card in FACES if card.rank == "#"):
        pose = layouts.pose(1.5 * place - 2.25, 0, 10 * place)
        scene.lay(draw_card(card, Style(font=font)), camera.view((720, 540), 110, 0, 12) @ pose)
    cards = recogniser.read(scene.picture).cards
    assert [(seen.card, seen.sure) for seen in cards] == [(laid.face.card, True) for laid in scene.cards]


def test_each_card_of_a_fan_appears_once_even_twins(recogniser):
    scene = lay("R3 R3 W2 G10 B1 Y#", layouts.fan(Random(0), 6))
    assert names(recogniser.read(scene.picture).cards) == "R3 R3 W2 G10 B1 Y#"


def test_a_back_is_outlined_whichever_way_it_is_turned(recogniser):
    for degrees in range(0, 180, 4):
        scene = lay("", [], size=(256, 256))
        scene.lay(draw_back(), camera.view((256, 256), 100, 0, 12) @ layouts.pose(0, 0, degrees))
        [back] = recogniser.read(scene.picture, card_width_px=100).backs
        assert moved_by(scene.cards[0].corners, back) < 0.15, degrees


def test_backs_are_listed_apart(recogniser):
    scene = lay("G5", [layouts.pose(1, 0)])
    scene.lay(draw_back(), camera.view((720, 540), 110, 0, 12) @ layouts.pose(-1, 0, 30))
    reading = recogniser.read(scene.picture)
    assert (names(reading.cards), len(reading.backs)) == ("G5", 1)


def test_other_games_cards_are_unknown(recogniser):
    rng, seen = Random(5), []
    for _ in range(25):
        scene = lay("", [], size=(320, 320))
        face = draw_foreign_card(rng, random_style(rng, UNSEEN_FONTS))
        scene.lay(face, camera.view((320, 320), 130, 10, 12) @ layouts.pose(0, 0, rng.uniform(0, 360)))
        seen += recogniser.read(scene.picture).cards
    assert sum(card.card is None for card in seen) >= 22
    assert not [card.card for card in seen if card.card and card.sure]


def test_busy_tables_hold_no_sure_cards(recogniser):
    rng = Random(11)
    readings = [recogniser.read(random_surface(rng, (480, 360))) for _ in range(30)]
    assert not [seen for reading in readings for seen in reading.cards if seen.sure]


def test_generated_scenes_in_unseen_fonts_read(recogniser):
    overall = dict(score_kinds(recogniser, scenes=8, seed=7))["all"]
    assert overall.cards > 120
    assert overall.rates()["read"] >= 99.5
    assert overall.wrong == 0


def test_bent_tinted_dim_and_smeared_cards_read(recogniser):
    kinds = dict(score_kinds(recogniser, scenes=4, seed=7, hard=True))
    assert kinds["all"].cards > 60
    assert kinds["all"].rates()["read"] >= 98
    # The cards that are printed on the box are read as well, which the model card gives as a limit.
    assert kinds["all"].wrong == kinds["by the box"].wrong


@pytest.mark.parametrize(("chance", "confidence"), [(0.3, 0.1), (0.75, 0.625), (SURE, SURE), (0.99, 0.99)])
def test_confidence_is_lowered_short_of_sure_and_only_there(chance, confidence):
    assert calibrated(chance, 2) == pytest.approx(confidence)


def test_a_known_size_gives_the_same_cards(recogniser):
    picture = row_of("R7 B4 W2", card_px=150).picture
    assert names(recogniser.read(picture, card_width_px=170).cards) == "R7 B4 W2"


def test_a_grey_picture_is_told_that_colours_cannot_be_read(recogniser):
    grey = cv2.cvtColor(cv2.cvtColor(row_of("R7 B4").picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    reading = recogniser.read(grey)
    assert reading.cards == ()
    assert "colours cannot be read" in reading.warning


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2), (31, 33)])
def test_odd_sizes_hold_no_cards(recogniser, shape):
    picture = np.full((*shape, 3), (10, 120, 40), np.uint8)
    assert recogniser.read(picture).cards == recogniser.read(picture, card_width_px=300).cards == ()


def test_an_array_of_the_wrong_kind_is_refused(recogniser):
    with pytest.raises(InputError, match="BGR"):
        recogniser.read(np.zeros((50, 50), np.uint8))
