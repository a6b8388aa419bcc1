import numpy as np
import pytest

from companion.artwork.faces import draw_card
from companion.game import parse_card
from companion.lab.render import camera, layouts
from companion.lab.render.scene import Scene
from companion.vision.networks import Network
from tests.scenes import lay, names, row_of


@pytest.fixture
def searched(monkeypatch):
    """The pixels of each picture that the detector is run on."""
    pixels, run = [], Network.run_on_picture
    monkeypatch.setattr(
        Network, "run_on_picture", lambda self, part, size: (pixels.append(size[0] * size[1]), run(self, part, size))[1]
    )
    return pixels


@pytest.mark.parametrize(("size", "large_px", "small"), [((1920, 1080), 300, "Y5"), ((4000, 3000), 600, "W2")])
def test_a_small_card_is_found_beside_large_ones_without_searching_everything(
    recogniser, searched, size, large_px, small
):
    scene = row_of("R7 B4", card_px=large_px, size=size)
    pose = layouts.pose(size[0] / 120 - 2, 3, 30)
    scene.lay(draw_card(parse_card(small)), camera.view(size, 60, 0, 1000) @ pose)
    assert names(recogniser.read(scene.picture).cards) == f"R7 B4 {small}"
    assert sum(searched) < 0.2 * size[0] * size[1]


def on_striped_cloth(widths_px):
    stripes = np.indices((1080, 1920))[1] // 24 % 2
    scene = Scene(np.array([(235, 235, 235), (40, 40, 200)], np.uint8)[stripes])
    for place, (card, width_px) in enumerate(zip(["R7", "B4", "Y5"], widths_px, strict=True)):
        view = layouts.move(550 * (place - 1), 0) @ camera.view((1920, 1080), width_px, 0, 1000)
        scene.lay(draw_card(parse_card(card)), view @ layouts.pose(0, 0, 20))
    return scene.picture


def test_a_patterned_cloth_is_not_searched_closely_once_its_cards_are_plain_to_see(recogniser, searched):
    assert names(recogniser.read(on_striped_cloth([150, 150, 150])).cards) == "R7 B4 Y5"
    assert sum(searched) < 0.2 * 1920 * 1080


@pytest.mark.parametrize("widths_px", [(400, 400, 90), (130, 95, 65), (100, 68, 45), (45, 45, 45)])
def test_cards_that_shrink_with_distance_are_followed_across_a_patterned_cloth(recogniser, widths_px):
    assert names(recogniser.read(on_striped_cloth(widths_px)).cards) == "R7 B4 Y5"


def test_an_empty_table_is_not_searched_closely(recogniser, searched):
    assert recogniser.read(lay("", [], size=(1920, 1080)).picture).cards == ()
    assert sum(searched) < 0.2 * 1920 * 1080


@pytest.mark.parametrize("under", ["W2", "Y1"])
def test_a_card_that_shows_only_its_corner_is_not_taken_as_explained(recogniser, under):
    scene = lay(f"{under} G8", [layouts.pose(-0.36, -0.1), layouts.pose(0, 0)], card_px=140, size=(1920, 1080))
    assert names(recogniser.read(scene.picture).cards) == f"{under} G8"


def test_bare_table_is_not_searched_for_cards_of_a_known_size(recogniser, searched):
    scene = row_of("R7 B4 W2", card_px=150, size=(1920, 1080))
    assert names(recogniser.read(scene.picture, card_width_px=150).cards) == "R7 B4 W2"
    assert sum(searched) < 0.4 * 640 * 360


@pytest.mark.parametrize("size", [(9000, 17), (33, 7001), (1999, 1333)])
def test_pictures_of_odd_shapes_are_searched(recogniser, size):
    assert recogniser.read(lay("", [], size=size).picture).cards == ()
