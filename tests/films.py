"""Films that cost nothing to watch: tiny grey frames, in which the eyes see the looks that a test gives them."""

import os
from contextlib import closing
from datetime import UTC, datetime

import numpy as np
import pytest

from companion.sight.seeing import Eyes
from companion.vision.video_writer import VideoWriter
from tests.looks import ANN, BO, Table

ACROSS = ANN + 180
FILMED = datetime(2024, 5, 17, 19, 30, tzinfo=UTC)


@pytest.fixture
def film_of(tmp_path, monkeypatch):
    """A frame's grey is its second. `meanwhile` is called with each frame's time."""

    def write(looks, meanwhile=lambda time: None):
        path, by_eighth = tmp_path / "evening.mp4", {round(look.time * 8): look for look in looks}
        with closing(VideoWriter(path)) as writer:
            for eighth in range(max(by_eighth) + 1):
                writer.add(np.full((48, 64, 3), eighth // 8 % 250, np.uint8), eighth / 8)
        os.utime(path, (FILMED.timestamp(),) * 2)
        monkeypatch.setattr(
            Eyes, "look", lambda _, frame: meanwhile(frame.time) or by_eighth.get(round(frame.time * 8))
        )
        return path

    return write


def two_plays():
    """Ann's G7 on R7, and Bo's foul with Y9 on B4. The round does not end."""
    table = Table(players=("Ann", "Bo"))
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y5")
    table.match(ACROSS, 1, "Y9")
    return table.finish().looks


def whole_round(then_a_deal=False):
    """By the house rules, Ann goes out and Bo shows 44 points. After the next deal, Bo plays B3 on Y3."""
    table = Table(players=("Ann", "Bo"))
    for played, refill in (("G3 G4", "Y9"), ("B4 B5", "R6"), ("G6", "Y8")):
        table.match(ANN, 0, played)
        table.clear(ANN, 0, refill)
    table.place(ANN, "G1", 2)
    table.draw(BO)
    table.match(ANN, 0, "R8")
    table.wait(3)
    table.lay_out(BO, "R1 G8 B9 Y5 R3 Y10 B7 B1")
    table.wait(15)
    table.sweep(ANN)
    if then_a_deal:
        table.deal("Y3 G10", ANN)
        table.match(BO, 0, "B3")
    return table.finish().looks
