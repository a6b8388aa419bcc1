from random import Random

import pytest

from companion.table.seats import Seats


@pytest.mark.parametrize("count", range(2, 9))
def test_arms_are_told_apart_even_when_players_are_passed_over(count):
    rng, seats = Random(count), Seats(count)
    sides = [(200 + 360 * (seat + rng.uniform(-0.1, 0.1)) / count) % 360 for seat in range(count)]
    # A third of the turns are draws that the camera misses.
    order = [turn % count for turn in range(90) if turn == 0 or rng.random() > 1 / 3]
    found = [
        seats.identify(sides[seat] + rng.uniform(-5, 5), (last + 1) % count, 1.5 if turn == 0 else 0.3)
        for turn, (last, seat) in enumerate(zip([-1, *order], order, strict=False))
    ]
    assert found == order


def test_renaming_one_arm_turns_the_whole_table():
    seats = Seats(3)
    for seat, side in enumerate((90, 210, 330)):
        seats.identify(side, seat, 0.3)
    seats.rename(0, 2)
    assert [seats.known(side) for side in (90, 210, 330)] == [2, 0, 1]
