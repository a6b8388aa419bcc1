"""Whose play it is when arms are not plain."""

import pytest

from companion.game import MATTEL
from companion.referee import events
from tests.referee.script import Script

ANN, BO, CY = 90.0, 210.0, 330.0


def three_players(rules=MATTEL):
    return Script(rules, players=("Ann", "Bo", "Cy"))


@pytest.fixture
def table():
    """Each has played once, so the sides are known, and Ann is next."""
    table = three_players()
    for side, target, card, refill in ((ANN, "R7", "G7", "Y9"), (BO, "Y9", "G9", "R5"), (CY, "R5", "G5", "Y8")):
        table.lay(side, target, card)
        table.clear(side, target, refill)
    return table


@pytest.mark.parametrize(
    ("laid", "cleared", "player"),
    [(None, BO, 1), ((ANN, BO), BO, 1), ((BO, ANN), ANN, 0), ((ANN, BO), (BO, CY), 1), (BO, ANN, 1), (None, None, 0)],
)
def test_the_arm_that_clears_a_match_settles_a_doubt_about_who_made_it(table, laid, cleared, player):
    sizes = list(table.state.hand_sizes)
    table.lay(laid, "B4", "G1 Y3")
    table.wait(3)
    table.clear(cleared, "B4")
    assert (table.referee.rulings[-1].play.player, table.state.player) == (player, player)
    assert table.state.hand_sizes[player] == sizes[player] - 2
    assert table.plays[3:] == [("G1 Y3", "B4", True)]


def test_a_match_that_nobody_clears_becomes_final_all_the_same(table):
    table.lay(None, "B4", "G1 Y3")
    table.wait(8)
    assert table.plays[3:] == [("G1 Y3", "B4", True)]


def test_a_first_card_that_was_never_played_does_not_fix_the_seating():
    table = three_players()
    table.lay(BO, "R7", "R3?")
    table.lay(None, "R7", "", revised=True)
    for side, target, card in ((ANN, "R7", "G7"), (BO, "B4", "G4")):
        table.lay(side, target, card)
        table.clear(side, target)
    assert [event.player for event in table.log if isinstance(event, events.Played)][-2:] == [0, 1]
