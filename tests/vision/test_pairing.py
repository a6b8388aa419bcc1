import numpy as np
import pytest

from companion.vision.crops import INKS, PARTS, RANKS
from companion.vision.detector import Mark
from companion.vision.geometry import LANDMARKS
from companion.vision.pairing import Index, pair_up
from companion.vision.reader import Vote

RED_SEVEN = Vote(np.eye(len(RANKS))[6], np.eye(len(INKS))[0], np.eye(len(PARTS))[0])


def index(x, y, width_px=100, upside_down=False, score=0.9):
    """The index at a point of the picture, of an upright card or of its other end."""
    on_card = np.vstack([(0, 0), LANDMARKS - 0.2]) * width_px
    return Index(Mark(False, score, (-on_card if upside_down else on_card) + np.array([x, y])), RED_SEVEN)


def test_opposite_indices_are_one_card():
    [card] = pair_up([index(20, 20), index(80, 134, upside_down=True)])
    assert len(card.indices) == 2
    assert card.centre == pytest.approx((50, 77), abs=1)


@pytest.mark.parametrize(("second", "cards"), [(index(42, 30, 150, score=0.6), 1), (index(42, 30, score=0.6), 2)])
def test_an_index_found_again_at_a_coarser_scale_is_no_twin(second, cards):
    assert len(pair_up([index(20, 20), second])) == cards
