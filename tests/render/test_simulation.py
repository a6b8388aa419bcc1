from itertools import islice
from random import Random

import numpy as np
import pytest

from companion.game import HOUSE, MATTEL
from companion.game.matching import find_fault
from companion.render.rooms import random_setting
from companion.render.simulation import Simulation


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
    game = tiny_game(rules, 0, foul_share=0.4)
    times = [frame.time for frame in game.frames(35)]
    plays = game.truth.plays
    assert np.allclose(np.diff(times), 0.5)
    assert game.truth.rounds > 1
    assert {play.legal for play in plays} == {True, False}
    assert all(play.legal == (find_fault(play.target, play.cards, rules) is None) for play in plays)
    assert all(play.began < play.first_let_go <= play.ended <= times[-1] for play in plays)
