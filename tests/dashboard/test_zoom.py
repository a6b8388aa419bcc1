from random import Random

import numpy as np
import pytest

from companion.dashboard.parts.zoom import Zoom

SIZE = (1920, 1080)
WHOLE = (0, 0, *SIZE)


def card(x, y, width=90):
    return np.array([(0, 0), (1, 0), (1, 1.55), (0, 1.55)]) * width + (x, y)


@pytest.mark.parametrize("size", [SIZE, (1080, 1920), (640, 480)])
def test_every_card_is_always_in_view(size):
    rng, zoom = Random(0), Zoom()
    for moment in range(300):
        cards = [card(rng.uniform(-40, size[0]), rng.uniform(-40, size[1])) for _ in range(rng.randint(1, 3))]
        left, top, right, bottom = zoom.box(size, cards, moment)
        assert 0 <= left < right <= size[0]
        assert 0 <= top < bottom <= size[1]
        corners = np.clip(np.concatenate(cards), 0, size)
        assert ((corners >= (left - 1, top - 1)) & (corners <= (right + 1, bottom + 1))).all()


def test_it_zooms_in_and_keeps_still_through_plays_and_clearings():
    zoom, row = Zoom(), [card(800, 500), card(980, 500)]
    close = zoom.box(SIZE, row, 0)
    assert close[2] - close[0] == SIZE[0] / 2.5
    assert zoom.box(SIZE, [*row, card(810, 550)], 10) == close
    assert zoom.box(SIZE, [], 12) == close
    assert zoom.box(SIZE, [card(805, 495), card(990, 510)], 13) == close
    assert zoom.box(SIZE, [], 18) == WHOLE


def test_it_closes_in_again_only_after_a_while():
    zoom, row = Zoom(), [card(800, 500), card(980, 500)]
    wide = zoom.box(SIZE, [*row, card(100, 100)], 0)
    assert zoom.box(SIZE, row, 2) == wide
    assert zoom.box(SIZE, row, 5) == Zoom().box(SIZE, row, 0) != wide
