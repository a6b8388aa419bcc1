"""Turns, draws and the phases of a round are part of the story."""

import pytest

from companion.game import MATTEL
from companion.live.watching import watch
from companion.referee import commands
from tests.looks import ANN, BO, CY, Table


def moves(table):
    return [(line["event"], line["player"]) for line in table.finish().events("play", "draw", "place")]


def play_and_refill(table, side, place, face, refill):
    table.match(side, place, face)
    table.clear(side, place, refill)


def test_the_arm_tells_whether_a_player_goes_on_or_the_next_one_plays():
    table = Table()
    for side, face, refill in ((ANN, "G7", "Y9"), (ANN, "B9", "R5"), (BO, "G5", "Y6"), (CY, "B6", "R8")):
        play_and_refill(table, side, 0, face, refill)
    assert moves(table) == [("play", name) for name in ("Ann", "Ann", "Bo", "Cy")]


def test_draws_pass_the_turn_whoever_handles_the_stock():
    table = Table()
    table.draw(ANN)
    table.draw(ANN)
    table.match(CY, 0, "G7")
    assert (moves(table), table.hands) == ([("draw", "Ann"), ("draw", "Bo"), ("play", "Cy")], [8, 8, 6])


def test_a_draw_from_a_stock_out_of_view_is_told_by_the_next_play():
    table = Table(stock=False)
    play_and_refill(table, ANN, 0, "G7", "Y9")
    table.wait(10)
    table.match(CY, 1, "G4")
    assert moves(table) == [("play", "Ann"), ("draw", "Bo"), ("play", "Cy")]


def test_a_double_bonus_brings_a_placement_and_draws():
    table = Table(rules=MATTEL)
    play_and_refill(table, ANN, 0, "R3 R4", "Y9")
    table.place(ANN, "G1", 2)
    table.draw(BO)
    table.draw(CY)
    table.draw(BO)
    table.place(BO, "G8", 3)
    wanted = [("play", "Ann"), ("place", "Ann"), ("draw", "Bo"), ("draw", "Cy"), ("draw", "Bo"), ("place", "Bo")]
    assert (moves(table), table.row, table.hands, table.said) == (wanted, "Y9 B4 G1 G8", [4, 8, 8], [])


def test_a_card_placed_unearned_is_a_question():
    table = Table(rules=MATTEL)
    play_and_refill(table, ANN, 0, "G7", "Y9")
    table.wait(5)
    table.place(ANN, "G1", 2)
    assert (table.finish().row, table.said) == ("Y9 B4 G1", ["question"])


def last_turn(believed=1):
    table = Table()
    table.wait(5)
    table.tell(
        *(commands.SetHand(player, size) for player, size in zip(table.state.players, (believed, 2, 3), strict=True))
    )
    table.match(ANN, 0, "G7")
    table.lay_out(BO, "R1 G8")
    table.lay_out(CY, "B9 Y5 W2")
    table.wait(15)
    table.sweep(ANN)
    return table


@pytest.mark.parametrize("believed", [1, 3])
def test_a_round_is_scored_and_the_next_dealt_with_no_tap_whatever_the_hand_sizes_say(believed):
    table = last_turn(believed)
    table.deal("Y3 G10", ANN)
    table.match(BO, 0, "B3")
    assert (table.finish().plays, table.row, table.said) == (["Ann G7 on R7", "Bo B3 on Y3"], "Y3 G10", [])
    assert [(line["number"], line["dealer"]) for line in table.events("round")] == [(1, "Cy"), (2, "Ann")]
    assert [(line["winner"], line["points"]) for line in table.events("score")] == [("Ann", 43)]


def test_a_bare_table_between_rounds_is_no_trouble():
    table = last_turn()
    table.wait(90)
    assert table.said == []


def test_cards_pushed_over_the_row_after_the_last_move_are_no_foul():
    table = Table()
    table.wait(5)
    table.tell(commands.SetHand(table.state.players[0], 1))
    table.match(ANN, 0, "G7")
    table.lay_out(BO, "R1 G8 B9 Y5")
    table.match(CY, 1, "Y9 G1 R3")
    assert (table.finish().plays, "foul" in table.said) == (["Ann G7 on R7"], False)


def test_the_same_looks_give_the_same_events():
    table, lines = Table(), []
    play_and_refill(table, ANN, 0, "G7", "Y9")
    table.match(BO, 1, "Y9")
    table.finish()
    lines += [event.as_dict() for event in watch(table.looks, ("Ann", "Bo", "Cy"), table.state.rules)]
    assert lines == table.lines
