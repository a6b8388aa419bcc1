from random import Random

import numpy as np
import pytest

from companion.artwork.faces import draw_foreign_card
from companion.artwork.styles import Style
from companion.game import FACES
from companion.lab.render import camera, layouts
from companion.vision.careful_reading import read_carefully
from companion.vision.mirrors import as_printed, read_either_way
from companion.vision.piles import find_piles
from tests.scenes import lay, names, row_of


@pytest.mark.parametrize("card", [*FACES[:10], FACES[-1]], ids=str)
def test_a_mirrored_card_reads_with_its_corners_in_the_pictures_own_pixels(recogniser, card):
    scene = lay(str(card), [layouts.pose(0.4, 0, 47 * FACES.index(card))], size=(400, 320))
    reading = recogniser.read(scene.picture[:, ::-1])
    [seen] = reading.cards
    assert (seen.card, seen.sure, reading.mirrored) == (card, True, True)
    corners = scene.cards[0].corners * (-1, 1) + (399, 0)
    assert min(np.abs(np.roll(corners, turn, axis=0) - seen.corners).max() for turn in (0, 2)) < 12


def test_a_mirrored_hand_runs_from_left_to_right_and_is_read_carefully_too(recogniser):
    picture = lay("R3 G5 Y7 B8 W2 R#", layouts.fan(Random(0), 6)).picture[:, ::-1].copy()
    assert names(recogniser.read(picture).cards) == "R# W2 B8 Y7 G5 R3"
    assert names(read_carefully(recogniser, picture).cards) == "R# W2 B8 Y7 G5 R3"


def test_a_mirrored_pile_keeps_its_order(recogniser):
    picture = lay("B8 G3 G5", [layouts.pose(0.45 * n, 0.1 * n) for n in range(3)]).picture
    [pile] = find_piles(recogniser.read(picture[:, ::-1]))
    assert (names(pile.cards), pile.bottom_sure) == ("B8 G3 G5", True)


def test_an_ordinary_picture_is_read_once(recogniser):
    picture, asked = row_of("R7 B4 G9").picture, []
    reading = recogniser.read(picture)
    assert read_either_way(lambda picture: asked.append(picture) or reading, picture) is reading
    assert (len(asked), reading.mirrored) == (1, False)


def test_another_games_card_does_not_become_a_dos_card_in_a_mirror(recogniser):
    rng = Random(3)
    for _ in range(12):
        scene = lay("", [], size=(320, 320))
        scene.lay(draw_foreign_card(rng, Style()), camera.view((320, 320), 110, 0, 12) @ layouts.pose(0, 0))
        assert not recogniser.read(scene.picture).mirrored


def test_what_is_kept_for_training_is_flipped_back(recogniser):
    picture = row_of("R7 B4 G9").picture
    kept, reading = as_printed(picture[:, ::-1], recogniser.read(picture[:, ::-1]))
    assert np.array_equal(kept, picture)
    assert np.allclose([s.keypoints for s in reading.cards], [s.keypoints for s in recogniser.read(picture).cards])
