"""The habits of the light and the camera, on a table where nobody plays."""

from random import Random

import cv2
import numpy as np
import pytest

from companion.game import parse_card
from companion.lab.render.company import Company
from companion.lab.render.habits import parse_habits
from companion.lab.render.rooms import with_habits
from companion.lab.render.stage import Prop, Setting, Sitter, Stage, Stop

SIZE = (480, 270)
ANN = Sitter((0, 8), (40, 60, 90))


def stage_with(habits, rate=5, grain=0):
    cloth = np.full((9, 16, 3), 120, np.uint8)
    setting = Setting(cloth=cloth, size=SIZE, frames_a_second=rate, flicker=0, grain=grain)
    stage = Stage(with_habits(setting, parse_habits(habits), Random(1)), Random(1))
    stage.props = [Prop(parse_card("R7"), 0, -1)]
    stage.redraw()
    return stage


def grey(frames):
    return np.array([cv2.cvtColor(frame.picture, cv2.COLOR_BGR2GRAY) for frame in frames], np.float32)


def light(habits, seconds):
    """Each frame's brightness, as a share of a tidy table's."""
    return grey(stage_with(habits).wait(seconds)) / grey(stage_with("tidy").wait(0.2))


def card_places(frames):
    return np.array([np.argwhere(picture > 170).mean(axis=0) for picture in grey(frames)])


def sharpness(frames):
    return np.array([np.abs(cv2.Laplacian(picture, -1)).max() for picture in grey(frames)])


def test_a_tidy_picture_keeps_still():
    assert np.ptp(grey(stage_with("tidy").wait(3)), axis=0).max() == 0


def test_bands_lie_level_and_roll():
    cloth = light("banding", 2)[:, :, :150]
    assert np.ptp(cloth, axis=2).max() < 0.05
    assert np.ptp(cloth, axis=1).min() > 0.08
    assert np.ptp(cloth, axis=0).min() > 0.05


def test_shadows_are_soft_and_never_rest():
    cloth = light("shadows", 4)[:, 140:]
    assert cloth.min() < 0.8
    assert np.abs(np.diff(cloth, axis=2)).max() < 0.05
    assert np.abs(np.diff(cloth, axis=0)).max(axis=(1, 2)).min() > 0.01


def test_the_light_is_switched_fades_and_changes_colour():
    colours = np.array([frame.picture[-1, 0] for frame in stage_with("light", rate=1).wait(240)], float)
    steps = np.abs(np.diff(np.log(colours[:, 1])))
    assert steps.max() > 0.4
    assert ((steps > 0.01) & (steps < 0.15)).sum() > 5
    assert np.ptp(colours[:, 0] / colours[:, 2]) > 0.2


def test_glare_washes_out_a_patch():
    [share] = light("glare", 0.2)
    assert share.max() > 1.3
    assert np.median(share) == 1


def test_a_dim_room_is_dark_noisy_and_slow():
    pictures = grey(stage_with("dim", rate=15).wait(1))
    assert len(pictures) == 8
    assert pictures.mean() < 50
    assert pictures.std(axis=0).mean() > 3


def test_exposure_makes_up_for_the_light_after_a_lag():
    stage = stage_with("exposure")
    before = grey(stage.wait(1)).mean()
    stage.relight(0.6)
    after = grey(stage.wait(3)).mean(axis=(1, 2)) / before
    assert after[0] < 0.8 < after[-1]


@pytest.mark.parametrize(("habit", "least_px", "most_px"), [("hand-held", 15, 60), ("tremble", 0.7, 5)])
def test_the_camera_never_rests(habit, least_px, most_px):
    places = card_places(stage_with(habit).wait(12))
    assert least_px < np.ptp(places, axis=0).max() < most_px
    assert np.median(np.linalg.norm(np.diff(places, axis=0), axis=1)) > 0.3


def test_a_bump_leaves_the_camera_askew():
    stage = stage_with("bumps", rate=1)
    company = Company(stage, 2, Random(1))
    stage.on_moment = lambda arms: company.at_any_moment()
    steps = np.linalg.norm(np.diff(card_places(stage.wait(90)), axis=0), axis=1)
    assert steps.max() > 5
    assert np.median(steps) == 0


def test_a_slant_of_sixty_degrees_halves_a_card():
    height, width = np.ptp(np.argwhere(grey(stage_with("slant").wait(0.2))[0] > 170), axis=0)
    assert height / width == pytest.approx(1.544 / 2, abs=0.12)


def test_the_focus_hunts_now_and_then():
    sharp = sharpness(stage_with("focus").wait(17))
    assert sharp.min() < 0.5 * np.median(sharp)


def test_blur_smears_a_moving_hand_and_not_the_cards():
    sharp, blurred = (grey(stage_with(habit).reach(ANN, [Stop((3, -1))])) for habit in ("tidy", "blur"))
    assert np.abs(sharp - blurred).max() > 15
    assert np.array_equal(sharp[:, :130, :260], blurred[:, :130, :260])


def test_compression_leaves_blocks():
    [picture] = grey(stage_with("compression", grain=6).wait(0.2))
    steps = np.abs(np.diff(picture[140:], axis=1)).mean(axis=0)
    assert steps[7::8].mean() > 1.5 * np.median(steps)


@pytest.mark.parametrize("habit", ["people", "held-hand", "clutter"])
def test_other_things_come_into_view_and_leave_the_row_bare(habit):
    stage = stage_with(habit, rate=1)
    Company(stage, 4, Random(1)).hold([[parse_card("G3")] * 5] * 4)
    changed = np.abs(grey(stage.wait(15)) - grey(stage_with("tidy").wait(0.2))) > 8
    assert changed.mean(axis=(1, 2)).max() > 0.01
    assert not changed[:, 70:150, 190:290].any()
    assert (changed != changed[0]).any() == (habit != "clutter")


def test_a_sleeve_covers_more_than_a_bare_arm():
    def covered(habit):
        stage = stage_with(habit)
        pictures = grey(stage.reach(Company(stage, 2, Random(1)).seats[0], [Stop((0, 1))]))
        return (pictures != grey(stage.wait(0.2))).sum()

    assert covered("sleeves") > 1.1 * covered("tidy")
