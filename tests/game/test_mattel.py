from dataclasses import replace

import pytest

from companion.game import MATTEL
from companion.game.round import IllegalPlayError
from companion.game.turn import Draw, Pass
from tests.game.positions import match, place, table, written

OTHER = "B8 B9 G8"


def test_the_worked_round():
    ann, bo = "R6 G5 W2 B10 G# Y4 R1", "B8 G4 G7 G3 Y1 W2 B1"
    round_ = table(MATTEL, "G5 Y8", ann, bo, stock="G10 B3 R9 Y9 R5 B6")
    match(round_, "G5", on="G5")
    with pytest.raises(IllegalPlayError, match="makes 16"):
        match(round_, "R6 B10", on="Y8")
    match(round_, "R6 W2", on="Y8")
    round_.play(Pass())
    assert written(round_.row) == "G10 B3"
    place(round_, "Y4")
    match(round_, "G4", on="Y4")
    match(round_, "G7 G3", on="G10")
    match(round_, "W2 B1", on="B3")
    round_.play(Pass())
    place(round_, "B8 Y1")
    assert (round_.winner, round_.points) == (1, 62)


def test_a_turn_starts_with_a_match_or_a_draw_and_no_draw_follows_a_match():
    round_ = table(MATTEL, "R7 B4", "G7 R9 B9", OTHER)
    assert Draw() in round_.turn.legal_actions()
    with pytest.raises(IllegalPlayError, match="Start your turn"):
        round_.play(Pass())
    with pytest.raises(IllegalPlayError, match="Start your turn"):
        place(round_, "R9")
    match(round_, "G7", on="R7")
    assert round_.turn.legal_actions() == [Pass()]


def test_a_table_may_forbid_drawing_with_a_match():
    round_ = table(replace(MATTEL, may_draw_with_match=False), "R7 B4", "G7 R9 B9", OTHER)
    with pytest.raises(IllegalPlayError, match="make one instead of drawing"):
        round_.play(Draw())


def test_each_row_card_is_matched_once_and_a_fresh_one_not_at_all():
    round_ = table(MATTEL, "R7 B4", "R7 G7 B10 B9", OTHER)
    match(round_, "R7", on="R7")
    with pytest.raises(IllegalPlayError, match="matched already"):
        match(round_, "G7", on="R7")
    round_.play(Pass())
    with pytest.raises(IllegalPlayError, match="waits for the next player"):
        match(round_, "B10", on="Y10")


def test_after_a_draw_any_cards_may_match():
    round_ = table(MATTEL, "R7 B4", "G7 R9 B9", OTHER)
    round_.play(Draw())
    match(round_, "G7", on="R7")
    round_.play(Pass())
    assert (written(round_.row), round_.player) == ("B4 Y10", 1)


def test_after_a_draw_one_card_may_be_added_instead_but_the_turn_cannot_just_end():
    round_ = table(MATTEL, "R7 B4", "G7 R9 B9", OTHER)
    round_.play(Draw())
    with pytest.raises(IllegalPlayError, match="drawn already"):
        round_.play(Draw())
    with pytest.raises(IllegalPlayError, match="add a card to the row"):
        round_.play(Pass())
    with pytest.raises(IllegalPlayError, match="exactly one card"):
        place(round_, "R9 B9")
    place(round_, "R9")
    assert (written(round_.row), round_.player) == ("R7 B4 R9", 1)


def test_a_long_row_is_not_refilled():
    round_ = table(MATTEL, "R7 B4 G1 Y1", "G7 R9 B9", OTHER)
    match(round_, "G7", on="R7")
    round_.play(Pass())
    assert written(round_.row) == "B4 G1 Y1"


def test_the_end_of_a_turn_goes_refill_then_bonus_cards_then_draws():
    round_ = table(MATTEL, "R7 B4", "R3 R4 B4 G9 Y9 B6", OTHER, OTHER, stock="R1 G1 B1 Y1")
    match(round_, "R3 R4", on="R7")
    match(round_, "B4", on="B4")
    round_.play(Pass())
    assert (written(round_.row), len(round_.hands[1])) == ("R1 G1", 3)
    with pytest.raises(IllegalPlayError, match="placing is compulsory"):
        round_.play(Pass())
    with pytest.raises(IllegalPlayError, match="Put 2 cards"):
        place(round_, "G9")
    place(round_, "G9 Y9")
    assert written(round_.row) == "R1 G1 G9 Y9"
    assert [written(hand) for hand in round_.hands] == ["B6", f"{OTHER} B1", f"{OTHER} Y1"]


def test_going_out_by_a_double_bonus_scores_the_cards_drawn_for_it():
    round_ = table(MATTEL, "R7 B4", "R3 R4", "B8", "G1", stock="Y1 R# W2")
    match(round_, "R3 R4", on="R7")
    assert (round_.winner, round_.points) == (0, 69)


def test_two_bonuses_with_one_card_left_place_that_card_and_go_out():
    round_ = table(MATTEL, "R7 B4", "R7 B4 G9", OTHER)
    match(round_, "R7", on="R7")
    match(round_, "B4", on="B4")
    round_.play(Pass())
    place(round_, "G9")
    assert round_.winner == 0
