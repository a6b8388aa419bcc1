import cv2
import numpy as np
import pytest

from companion.lab.render import layouts
from companion.vision import camera_advice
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
        (lambda: lay("", []).picture, [camera_advice.NO_CARDS]),
        (lambda: GOOD // 5, [camera_advice.DARK]),
        (lambda: GOOD * 0, [camera_advice.DARK]),
        (lambda: row_of(CARDS, card_px=48).picture, [camera_advice.SMALL]),
        (lambda: row_of(CARDS, slant=68, card_px=130).picture, [camera_advice.SLANTED]),
        (lambda: cv2.GaussianBlur(GOOD, (0, 0), 2.8), [camera_advice.BLURRED]),
        (glaring, [camera_advice.GLARE]),
        (lambda: GOOD[:, ::-1].copy(), []),
        (lambda: lay("R7 B4", [layouts.pose(0, 0), layouts.pose(2.95, 0)]).picture, [camera_advice.AT_EDGE]),
    ],
)
def test_advice(recogniser, picture, advice):
    assert camera_advice.setup_advice(picture(), recogniser) == advice
