from itertools import islice
from random import Random

import numpy as np
import pytest

from companion.artwork.styles import Style
from companion.game import HOUSE, MATTEL
from companion.game.matching import find_fault
from companion.lab.render import camera
from companion.lab.render.rooms import felt, random_setting
from companion.lab.render.simulation import Simulation
from companion.lab.render.tabletop import Lying, Tabletop


def tiny_game(rules, seed, **options):
    """Too small and jerky to be read, which the ground truth does not need."""
    rng = Random(seed)
    return Simulation(rules, 3, random_setting(rng, (96, 54), frames_a_second=2), rng, **options)


def test_a_seed_decides_the_film():
    first, again, other = ([frame.picture for frame in islice(tiny_game(HOUSE, n).frames(), 30)] for n in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=["house", "mattel"])
def test_games_cross_rounds_and_hold_planted_fouls(rules):
    game = tiny_game(rules, 0, foul_share=0.4, luck=0.2)
    times = [frame.time for frame in game.frames(35)]
    plays = game.truth.plays
    assert np.allclose(np.diff(times), 0.5)
    assert len(game.truth.rounds) > 1
    assert game.truth.draws
    assert {play.legal for play in plays} == {True, False}
    assert all(play.legal == (find_fault(play.target, play.cards, rules) is None) for play in plays)
    assert all(play.began < play.first_let_go <= play.ended <= times[-1] for play in plays)


def test_redrawing_a_part_of_the_table_gives_the_same_picture():
    def table():
        return Tabletop(felt(Random(0), (320, 180)), camera.view((320, 180), 30, 30, 15), Style(), 0.6)

    under, moved, over = (Lying(None, x, x / 2, 40 * x) for x in (0, 0.5, 0.9))
    redrawn = table()
    redrawn.picture([under, moved, over])
    after = [under, moved._replace(x=-5.2), over]
    assert np.abs(redrawn.picture(after).astype(int) - table().picture(after)).max() <= 2
