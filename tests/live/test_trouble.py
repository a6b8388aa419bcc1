"""It is never silently blind, and goes on where it was once it can see."""

import cv2
import numpy as np
import pytest

from companion.game import HOUSE
from companion.live.follower import HIDDEN, NO_ROW
from companion.live.report import Reporter
from companion.vision import camera_advice
from companion.vision.sources import Frame
from tests.table_stream import table_picture

TABLE = table_picture("R7 G7", "B4")


def far_away(picture):
    small = cv2.resize(picture, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(small, 240, 240, 384, 384, cv2.BORDER_CONSTANT, value=picture[-1, -1].tolist())


SPOILT = {
    "dark": (TABLE // 100, camera_advice.DARK),
    "blurred": (cv2.GaussianBlur(TABLE, (0, 0), 16), camera_advice.BLURRED),
    "small": (far_away(TABLE), camera_advice.SMALL),
    "bare": (table_picture(), HIDDEN),
}


def watch(recogniser, *spells):
    lines = []
    reporter = Reporter(recogniser, HOUSE, ("Ann", "Bo"), lambda line: lines.append(line.as_dict()))
    pictures = [picture for picture, seconds in spells for _ in range(4 * seconds)]
    for number, picture in enumerate(pictures):
        reporter.see(Frame(picture, number / 4))
    reporter.finish()
    return reporter, lines


@pytest.mark.parametrize("name", ["dark", "blurred"])
def test_the_cause_is_named_once_within_five_seconds(recogniser, name):
    picture, advice = SPOILT[name]
    reporter, lines = watch(recogniser, (picture, 5), (TABLE, 3))
    assert [line["text"] for line in lines if line["event"] == "trouble"] == [str(advice)]
    row = [str(pile.card) for pile in reporter.follower.record.table.row.values()]
    assert (reporter.follower.trouble, row) == (None, ["R7", "B4"])


@pytest.mark.parametrize("name", SPOILT)
def test_a_picture_that_fails_at_once_is_a_gap_and_no_clearing(recogniser, name):
    _, lines = watch(recogniser, (TABLE, 2), (SPOILT[name][0], 6), (TABLE, 2))
    assert [line["event"] for line in lines] == ["row", "trouble", "round", "play"]
    assert lines[1]["time"] <= 7


def test_a_picture_that_is_mirrored_in_mid_game_is_still_followed(recogniser):
    _, lines = watch(recogniser, (TABLE, 2), (np.ascontiguousarray(TABLE[:, ::-1]), 8))
    assert [line["event"] for line in lines] == ["row", "round", "play"]


@pytest.mark.parametrize(("name", "advice"), [("dark", camera_advice.DARK), ("bare", NO_ROW)])
def test_a_clip_too_short_to_wait_for_still_says_why(recogniser, name, advice):
    _, lines = watch(recogniser, (SPOILT[name][0], 2))
    assert [line["text"] for line in lines] == [str(advice)]
