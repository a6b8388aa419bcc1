"""What a close look at a pile tells of cards that cannot be read. Pictures, but no model."""

from random import Random

import numpy as np
import pytest

from companion.lab.render import layouts
from companion.table.evidence import Presence, presence
from companion.table.lying import LyingCard
from companion.table.slivers import may_hide_another
from companion.table.steady import Look
from companion.vision.geometry import OUTLINE, project
from tests.scenes import lay
from tests.seen_cards import seen

ROW_CARD = layouts.pose(0, -0.3)
PALE = (225, 225, 225)


def look(scene, slip_px=(0, 0), light=1.0):
    """The camera has slipped, and nobody has noticed."""
    picture = np.roll(scene.picture, slip_px[::-1], axis=(0, 1)) * light
    return Look(picture.astype(np.uint8), 0, np.eye(3))


@pytest.mark.parametrize("hidden_by", [None, 0.06, 0.08, 0.15])
@pytest.mark.parametrize("seed", range(3))
def test_a_sliver_is_told_from_a_slip_a_change_of_light_and_a_rough_outline(seed, hidden_by):
    rng = Random(seed)
    x, degrees = rng.uniform(-0.2, 0.2), rng.uniform(-12, 12)
    under = [layouts.pose(x, 0.3 - hidden_by, degrees)] if hidden_by else []
    now = lay("R7 G4 G3" if under else "R7 G3", [ROW_CARD, *under, layouts.pose(x, 0.3, degrees)])
    before = look(lay("R7", [ROW_CARD]), (rng.randint(-3, 3), rng.randint(-3, 3)), rng.uniform(0.6, 1))
    corners = project(now.cards[-1].to_picture, OUTLINE) + np.array([rng.uniform(-2, 2), rng.uniform(-2, 2)])
    assert may_hide_another(corners, before, look(now)) == bool(hidden_by)


@pytest.mark.parametrize("hidden_by", [0.06, 0.15])
def test_a_hidden_card_is_not_ruled_out_on_a_table_as_pale_as_paper(hidden_by):
    now = lay("R7 G4 G3", [ROW_CARD, layouts.pose(0.2, 0.3 + hidden_by), layouts.pose(0.2, 0.3)], cloth=PALE)
    corners = project(now.cards[-1].to_picture, OUTLINE)
    assert may_hide_another(corners, look(lay("R7", [ROW_CARD], cloth=PALE)), look(now))


@pytest.mark.parametrize(("lying_on_it", "expected"), [([], Presence.ABSENT), ([(0, 0.5)], Presence.COVERED)])
def test_a_border_proves_nothing_while_another_card_lies_on_it(lying_on_it, expected):
    beneath = LyingCard(seen("B7", 0), None, 0, 0, open=True, clear=True)
    card = LyingCard(seen("G3", -0.15, 0.5), None, 0, 0, misses=1)
    table = Look(np.zeros((2000, 2000, 3), np.uint8), 1, np.eye(3))
    above = [seen("G4", *at).corners for at in lying_on_it]
    assert presence(card, [beneath], above, None, table, covered=True) is expected


@pytest.mark.parametrize(("border_shows", "expected"), [(True, Presence.ABSENT), (False, Presence.COVERED)])
def test_a_card_has_gone_if_the_one_beneath_shows_its_whole_border(border_shows, expected):
    beneath = LyingCard(seen("B7", 0), None, 0, 0, open=True, clear=border_shows)
    card = LyingCard(seen("G3", -0.15, 0.5), None, 0, 0, misses=1)
    table = Look(np.zeros((2000, 2000, 3), np.uint8), 1, np.eye(3))
    assert presence(card, [beneath], [], None, table, covered=True) is expected
