"""A round that ends by itself, from looks through the tracker and the count to the score sheet."""

import pytest

from companion.referee import commands
from tests.looks import ANN, BO, CY, Table


@pytest.fixture
def table():
    """Ann has just gone out. Bo holds two cards and Cy one."""
    table = Table()
    table.wait(4)
    table.tell(commands.SetHand(0, 1), commands.SetHand(1, 2), commands.SetHand(2, 1))
    table.match(ANN, 0, "G7")
    table.wait(2)
    return table


def scores(table):
    return [(score["winner"], score["points"]) for score in table.events("score")]


def test_hands_that_are_laid_out_are_booked_with_no_question(table):
    table.lay_out(BO, "R5 W2")
    table.lay_out(CY, "G#")
    table.wait(12)
    assert scores(table) == [("Ann", 65)]
    assert [hand["cards"] for hand in table.events("score")[0]["hands"]] == [["R5", "W2"], ["G#"]]
    table.sweep(BO)
    table.deal("Y3 Y8", ANN)
    assert (scores(table.finish()), table.said) == ([("Ann", 65)], [])


def test_a_loser_who_shows_nothing_is_asked_once_and_settles_it_with_no_tap(table):
    table.lay_out(BO, "R5 W2")
    table.wait(20)
    assert not scores(table)
    table.lay_out(CY, "G#")
    table.wait(10)
    assert scores(table) == [("Ann", 65)]
    assert [question["text"] for question in table.events("question")] == ["Cy, lay your cards on the table."]


def test_a_round_in_doubt_waits_to_be_checked_while_the_next_is_played(table):
    table.lay_out(BO, "R5 W2")
    table.wait(3)
    table.sweep(BO)
    table.deal("Y3 Y8", ANN)
    first, _ = table.finish().follower.record.rounds
    assert first.is_to_be_checked
    assert (first.count.points, scores(table), table.said) == (25, [], ["question"])


def test_a_restart_while_the_hands_lie_there_keeps_the_score(table):
    table.lay_out(BO, "R5 W2")
    table.lay_out(CY, "G#")
    table.wait(12)
    table.restart()
    table.wait(20)
    assert table.finish().follower.record.rounds[0].score.points == 65
    assert not table.said


def test_after_a_restart_the_row_is_not_taken_for_a_hand(table):
    table.tell(commands.EndRound(0))
    table.restart()
    table.wait(2)
    table.lay_out(BO, "R5 W2")
    table.lay_out(CY, "G#")
    table.wait(14)
    assert scores(table) == [("Ann", 65)]
