from random import Random

import pytest

from companion.referee.seats import Seats


@pytest.mark.parametrize("count", range(2, 9))
def test_arms_are_told_apart_even_when_players_are_passed_over(count):
    rng, seats = Random(count), Seats(count)
    sides = [(200 + 360 * (seat + rng.uniform(-0.1, 0.1)) / count) % 360 for seat in range(count)]
    order = [0, *(rng.randrange(count) for _ in range(60))]
    found = [
        seats.identify(sides[seat] + rng.uniform(-5, 5), expected=last)
        for last, seat in zip([0, *order], order, strict=False)
    ]
    assert found == order


def test_renaming_one_arm_turns_the_whole_table():
    seats = Seats(3)
    for seat, side in enumerate((90, 210, 330)):
        seats.identify(side, seat)
    seats.rename(0, 2)
    assert [seats.known(side) for side in (90, 210, 330)] == [2, 0, 1]
