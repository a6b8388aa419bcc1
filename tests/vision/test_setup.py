import cv2
import numpy as np
import pytest

from companion.lab.render import layouts
from companion.vision import setup
from tests.scenes import lay, row_of

CARDS = "R7 B4 G5"
GOOD = row_of(CARDS).picture


def glaring():
    shine = cv2.GaussianBlur(cv2.circle(np.zeros(GOOD.shape, np.float32), (360, 270), 115, (0.62,) * 3, -1), (0, 0), 9)
    return (GOOD + (255 - GOOD) * shine).astype(np.uint8)


@pytest.mark.parametrize(
    ("picture", "advice"),
    [
        (lambda: GOOD, []),
        (lambda: row_of(CARDS, slant=45).picture, []),
        (lambda: lay("", []).picture, [setup.NO_CARDS]),
        (lambda: GOOD // 5, [setup.DARK]),
        (lambda: GOOD * 0, [setup.DARK]),
        (lambda: row_of(CARDS, card_px=48).picture, [setup.SMALL]),
        (lambda: row_of(CARDS, slant=68, card_px=130).picture, [setup.SLANTED]),
        (lambda: cv2.GaussianBlur(GOOD, (0, 0), 2.8), [setup.BLURRED]),
        (glaring, [setup.GLARE]),
        (lambda: GOOD[:, ::-1].copy(), [setup.MIRRORED]),
        (lambda: lay("R7 B4", [layouts.pose(0, 0), layouts.pose(2.95, 0)]).picture, [setup.AT_EDGE]),
    ],
)
def test_advice(recogniser, picture, advice):
    assert setup.setup_advice(picture(), recogniser) == advice
