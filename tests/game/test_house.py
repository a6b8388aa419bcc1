from dataclasses import replace

import pytest

from companion.game import HOUSE
from companion.game.round import IllegalPlayError
from companion.game.turn import Draw, Match, Pass
from tests.game.positions import match, place, table, written

OTHER = "B8 B9 G8"


def test_a_matched_pile_is_replaced_at_once_and_the_fresh_card_can_be_matched():
    round_ = table(HOUSE, "R7 B4", "G7 Y5 R9 R9 B9", OTHER, stock="B5 G1")
    match(round_, "G7", on="R7")
    assert (written(round_.row), written(round_.discards), round_.player) == ("B5 B4", "R7 G7", 0)
    match(round_, "Y5", on="B5")
    assert written(round_.row) == "G1 B4"


def test_a_match_is_compulsory_but_a_second_is_not():
    round_ = table(HOUSE, "R7 B4", "G7 Y4 R9 R9 B9", OTHER)
    with pytest.raises(IllegalPlayError, match="You have a match, so make one"):
        round_.play(Pass())
    with pytest.raises(IllegalPlayError, match="ruling: no drawing while you hold a match"):
        round_.play(Draw())
    match(round_, "G7", on="R7")
    with pytest.raises(IllegalPlayError, match="no draw after a match"):
        round_.play(Draw())
    round_.play(Pass())
    assert round_.player == 1


def test_a_table_may_allow_drawing_with_a_match():
    round_ = table(replace(HOUSE, may_draw_with_match=True), "R7 B4", "G7 R9 B9", OTHER)
    round_.play(Draw())
    assert len(round_.hands[0]) == 4


def test_with_no_match_one_card_is_drawn_and_kept():
    round_ = table(HOUSE, "R7 B4", "R9 R9 B9", OTHER)
    assert round_.turn.legal_actions() == [Draw()]
    round_.play(Draw())
    assert round_.turn.legal_actions() == [Pass()]
    round_.play(Pass())
    assert (written(round_.hands[0]), written(round_.row), round_.player) == ("R9 R9 B9 Y10", "R7 B4", 1)


def test_a_drawn_match_may_be_played_and_the_turn_goes_on():
    round_ = table(HOUSE, "R7 B4", "R9 R9 B9 G8", OTHER, stock="G7 Y9 Y1")
    round_.play(Draw())
    assert Pass() in round_.turn.legal_actions()
    match(round_, "G7", on="R7")
    match(round_, "B9", on="Y9")
    assert round_.player == 0


def test_a_match_that_leaves_two_cards_puts_one_beside_the_refilled_row():
    round_ = table(HOUSE, "R7 B4", "G7 Y4 R9", OTHER)
    match(round_, "G7", on="R7")
    with pytest.raises(IllegalPlayError, match="With two cards left"):
        match(round_, "Y4", on="B4")
    with pytest.raises(IllegalPlayError, match="With two cards left"):
        round_.play(Pass())
    place(round_, "R9")
    assert (written(round_.row), round_.player) == ("Y10 B4 R9", 1)


def test_a_turn_that_starts_with_two_cards_places_one_even_if_both_would_match():
    round_ = table(HOUSE, "R7 B4", "G3 G4", OTHER)
    assert sorted(written(action.cards) for action in round_.turn.legal_actions()) == ["G3", "G4"]
    with pytest.raises(IllegalPlayError, match="ruling: this holds even for two that would match"):
        match(round_, "G3 G4", on="R7")


def test_a_table_may_let_the_last_pair_go_out():
    round_ = table(replace(HOUSE, last_pair_goes_out=True), "R7 B4", "G3 G4", OTHER)
    with pytest.raises(IllegalPlayError, match="With two cards left"):
        match(round_, "G4", on="B4")
    match(round_, "G3 G4", on="R7")
    assert round_.winner == 0


def test_a_pair_from_three_cards_passes_two_by_so_a_first_turn_can_win():
    round_ = table(HOUSE, "R7 B4", "G3 G4 Y5 Y5 R1 R9 B4", "R# W2 B10")
    match(round_, "G3 G4", on="R7")
    match(round_, "Y5 Y5", on="Y10")
    match(round_, "R1 R9", on="Y10")
    match(round_, "B4", on="B4")
    assert (round_.winner, round_.points) == (0, 70)


def test_anybody_may_match_an_extra_pile_and_it_is_not_replaced():
    round_ = table(HOUSE, "R7 B4", "G9 Y4", "B9 B8 G8 Y8")
    place(round_, "G9")
    match(round_, "B9", on="G9")
    assert written(round_.row) == "R7 B4"
    round_.play(Pass())
    match(round_, "Y4", on="B4")
    assert round_.winner == 0


def test_whoever_goes_out_in_the_meantime_wins():
    round_ = table(HOUSE, "R7 B4", "G9 Y4", "B9")
    place(round_, "G9")
    match(round_, "B9", on="G9")
    assert (round_.winner, round_.points) == (1, 4)
    with pytest.raises(IllegalPlayError, match="The round is over"):
        round_.play(Draw())


def test_a_last_card_that_does_not_match_draws_and_the_turn_ends():
    round_ = table(HOUSE, "R7 B4", "G9", OTHER, stock="G7")
    round_.play(Draw())
    assert (written(round_.hands[0]), round_.player) == ("G9 G7", 1)


def test_there_is_no_bonus():
    round_ = table(HOUSE, "R7 B4", "R3 R4 R9 R9 B9", "B8 G8")
    match(round_, "R3 R4", on="R7")
    with pytest.raises(IllegalPlayError, match="beside the row only"):
        place(round_, "R9")
    round_.play(Pass())
    assert len(round_.hands[1]) == 2


@pytest.mark.parametrize(("circuits", "fresh_after"), [(3, 6), (1, 2), (None, None)])
def test_a_stall_deals_the_main_piles_afresh_and_leaves_the_extra_ones(circuits, fresh_after):
    round_ = table(replace(HOUSE, stall_circuits=circuits), "R1 B1 G1", OTHER, OTHER)
    changed = None
    for turns in range(1, 9):
        round_.play(Draw())
        round_.play(Pass())
        if written(round_.row) != "R1 B1 G1":
            changed = turns
            assert written(round_.row) == "Y10 Y10 G1"
            break
    assert changed == fresh_after


def test_a_match_starts_the_count_for_a_stall_again():
    round_ = table(replace(HOUSE, stall_circuits=1), "R1 B1", OTHER, "G1 " + OTHER, stock="Y10 Y1 Y10 Y10 Y10")
    round_.play(Draw())
    round_.play(Pass())
    match(round_, "G1", on="R1")
    round_.play(Pass())
    round_.play(Draw())
    round_.play(Pass())
    assert written(round_.row) == "Y1 B1"


def test_a_refused_play_changes_nothing():
    round_ = table(HOUSE, "R7 B4", "G3 B4 W2", OTHER)
    before = round_.turn
    for cards, words in [("G3 B4", "one colour"), ("G7", "do not hold a green 7"), ("W2 W2", "another Wild DOS")]:
        with pytest.raises(IllegalPlayError, match=words):
            match(round_, cards, on="R7")
    with pytest.raises(IllegalPlayError, match="no such card in the row"):
        round_.play(Match(2, before.hand[:1]))
    assert round_.turn == before
