"""One test for each thing that is done to the row at a real table."""

from functools import partial

import pytest

from companion.game import MATTEL
from companion.record.entries import Status
from companion.referee import commands
from tests.looks import ANN, BO, DISCARDS, STOCK, Table, at_place, cards


@pytest.fixture
def table():
    return Table()


def outcome(table):
    table.finish()
    return table.plays, table.row, table.said


def test_a_play_shows_at_once_and_is_final_a_few_seconds_later(table):
    table.match(ANN, 0, "G7")
    assert (table.lying_on("R7"), table.follower.record.round.moves) == (cards("G7"), [])
    table.wait(12)
    assert [move.act.cards for move in table.follower.record.round.moves] == [tuple(cards("G7"))]


def test_half_a_pair_waits_and_is_then_one_play(table):
    table.match(ANN, 0, "G3")
    table.wait(20)
    assert table.state.row[table.pile("R7")].status is Status.WAITING
    table.match(ANN, 0, "G4")
    assert outcome(table) == (["Ann G3 G4 on R7"], "R7 B4", [])


@pytest.mark.parametrize("then", [lambda table: table.clear(ANN, 0), lambda table: table.match(ANN, 1, "Y4")])
@pytest.mark.parametrize(("alone", "said"), [(True, "foul"), (None, "question")])
def test_half_a_pair_that_is_left_is_a_foul_only_if_it_plainly_hides_no_card(table, then, alone, said):
    table.match(ANN, 0, "G3", alone=alone)
    then(table)
    assert table.finish().said == [said]


def test_a_hidden_card_is_asked_about_and_spreading_it_answers(table):
    table.match(ANN, 0, "G3", alone=False)
    table.wait(3)
    assert "spread" in table.events("question")[0]["text"]
    table.reach(ANN, table.take(0, 1), table.laying(0, "G4 G3", -0.1))
    assert outcome(table) == (["Ann G3 G4 on R7"], "R7 B4", ["question"])


@pytest.mark.parametrize(("face", "down"), [("G7", 0.0), ("R7", 0.0), ("R7", 0.18), ("R7", 0.5)])
def test_a_covered_row_card_is_remembered_even_under_its_twin(table, face, down):
    table.match(ANN, 0, face, down)
    table.clear(ANN, 0, "Y9")
    assert outcome(table) == ([f"Ann {face} on R7"], "Y9 B4", [])


@pytest.mark.parametrize(("first", "second", "down"), [("G3", "G4", 0.05), ("R#", "R3", 0.5)])
def test_a_second_card_joins_the_first_though_it_hides_it_or_that_was_a_match(table, first, second, down):
    table.match(ANN, 0, first)
    table.match(ANN, 0, second, down)
    table.clear(ANN, 0, "Y9")
    assert outcome(table) == ([f"Ann {first} {second} on R7"], "Y9 B4", [])


@pytest.mark.parametrize("faces", ["Y9", "G1 G5", "G1 G5 W2"])
def test_a_foul_is_called_at_once_and_taking_it_back_ends_the_alarm(table, faces):
    table.match(ANN, 1, faces)
    table.wait(0.25)
    assert table.said == ["foul"]
    table.reach(ANN, table.take(1, len(faces.split())))
    assert (table.follower.notices, table.hands) == ([], [7, 7, 7])
    assert outcome(table) == ([f"Ann {faces} on B4!"], "R7 B4", ["foul"])


def test_a_wrong_card_that_is_not_read_surely_is_a_question(table):
    table.match(ANN, 1, "Y9", confidence=0.6)
    assert outcome(table) == ([], "R7 B4", ["question"])


def test_a_wrong_card_swapped_in_one_visit_is_two_plays(table):
    table.match(ANN, 1, "Y9")
    table.reach(ANN, table.take(1, 1), table.laying(1, "G4", 0))
    table.clear(ANN, 1, "R5")
    assert outcome(table) == (["Ann Y9 on B4!", "Ann G4 on B4"], "R7 R5", ["foul"])


def test_half_a_pair_that_is_taken_back_is_no_play(table):
    table.match(ANN, 0, "G3")
    table.reach(ANN, table.take(0, 1))
    assert outcome(table) == ([], "R7 B4", [])


def test_a_good_pair_picked_up_card_by_card_is_no_foul(table):
    table.match(ANN, 0, "G3 G4")
    table.reach(ANN, table.take(0, 1))
    table.clear(ANN, 0, "Y9")
    assert outcome(table) == (["Ann G3 G4 on R7"], "Y9 B4", [])


@pytest.mark.parametrize("face", ["G7", "Y9"])
def test_a_card_held_over_a_pile_and_withdrawn_is_no_play(table, face):
    over = at_place(0) + 0.3j
    table.wait(2, over, ANN, holding=[table.card(face, over)])
    assert outcome(table) == ([], "R7 B4", [])


@pytest.mark.parametrize("refill", ["G7", "R7"])
@pytest.mark.parametrize("discards", [-3 + 0j, None])
def test_a_refill_may_have_a_face_that_was_just_cleared(refill, discards):
    table = Table(discards=discards)
    table.match(ANN, 0, "G7")
    table.reach(ANN, table.take(0), table.drop(), *table.fetch(refill, 0))
    assert outcome(table) == (["Ann G7 on R7"], f"{refill} B4", [])


@pytest.mark.parametrize(("first", "last"), [("", "G7"), ("G3", "G4")])
def test_a_match_finished_and_cleared_in_one_movement_is_read_off_the_discards(table, first, last):
    if first:
        table.match(ANN, 0, first)
    table.reach(ANN, table.laying(0, last), table.take(0), table.drop(), *table.fetch("Y9", 0))
    assert outcome(table) == ([" ".join(f"Ann {first} {last} on R7".split())], "Y9 B4", [])


@pytest.mark.parametrize(("first", "last"), [("R#", "R4"), ("G5", "W2")])
def test_a_card_that_is_held_on_a_pile_and_goes_with_it_was_played(first, last):
    table, at = Table(discards=None), at_place(0) + 1j
    table.match(ANN, 0, first)
    table.wait(0.5, at + 0.8j, ANN, holding=[table.card(last, at)])
    table.take(0)[1]()
    table.wait(0.25, 4j, ANN)
    table.reach(ANN, *table.fetch("Y9", 0))
    assert outcome(table) == ([f"Ann {first} {last} on R7"], "Y9 B4", [])


def test_a_card_that_is_seen_on_its_way_to_its_twin_is_played_though_nothing_changes_there(table):
    table.wait(0.125, at_place(0) + 2.5j, ANN, holding=["R7"])
    table.wait(0.375, at_place(0) + 0.45j, ANN)
    table.wait(2)
    assert table.lying_on("R7") == cards("R7")


def test_a_play_that_is_lost_in_a_gap_still_passes_the_turn():
    table = Table(row=None, players=("Ann", "Bo"), discards=None)
    table.deal("R7 B4", side=ANN + 180)
    table.lose_picture()
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y9")
    table.regain_picture()
    table.match(ANN + 180, 1, "G4")
    assert outcome(table)[0] == ["Bo G4 on B4"]


def test_cards_laid_beside_a_row_card_are_played_on_it(table):
    table.match(ANN, 0, "G3 G4", down=1.7)
    table.clear(ANN, 0, "Y9")
    assert outcome(table) == (["Ann G3 G4 on R7"], "Y9 B4", [])


def test_a_card_turned_up_on_top_of_a_match_is_the_refill(table):
    table.match(ANN, 0, "G7")
    table.reach(ANN, table.take(0, 1), table.put("G7", at_place(0) + 0.03, place=0))
    table.reach(ANN, *table.fetch("Y9", 0))
    table.match(BO, 0, "B9")
    assert outcome(table) == (["Ann G7 on R7", "Bo B9 on Y9"], "Y9 B4", [])


def test_a_ten_that_is_half_covered_is_no_one():
    table = Table(row="R10 B4")
    table.match(ANN, 0, "G4", down=0.4)
    table.cards[0] = table.card("R1", at_place(0))
    table.wait(3)
    table.match(ANN, 0, "G6")
    assert outcome(table) == (["Ann G4 G6 on R10"], "R10 B4", [])


def test_a_covered_ten_is_no_one_though_the_pile_is_cleared_at_once():
    table = Table(row="R10 B4")
    at, lay = table.laying(0, "G10")

    def cover():
        lay()
        table.piles[0][0] = table.cards[0] = table.card("R1", at_place(0) - 0.15, indices=1)

    table.reach(ANN, (at, cover))
    table.clear(ANN, 0, "Y9")
    assert outcome(table) == (["Ann G10 on R10"], "Y9 B4", [])


def test_a_covered_row_card_whose_colour_is_misread_is_no_second_card():
    table = Table(row="G4 B7")
    table.match(ANN, 0, "R4", down=0.4)
    table.cards[0] = table.card("B4", at_place(0) + 0.2, indices=1, confidence=0.93)
    table.wait(3)
    assert outcome(table) == (["Ann R4 on G4"], "G4 B7", [])


def test_three_cards_laid_together_beside_a_row_card_are_a_foul_though_two_would_match(table):
    table.match(ANN, 0, "G3 G4 Y9", down=1.7)
    table.wait(2)
    assert outcome(table) == (["Ann G3 G4 Y9 on R7!"], "R7 B4", ["foul"])


def test_a_foul_is_only_asked_about_while_the_table_makes_no_sense(table):
    table.place(BO, "Y1", 2)
    table.place(BO, "G9", 3)
    table.match(ANN, 0, "G9")
    table.wait(3)
    assert set(table.finish().said) == {"question"}


def test_a_row_card_that_is_nudged_and_nudged_back_is_no_twin(table):
    for shift in (0.3, 0):
        table.reach(ANN, (at_place(1), partial(table.cards.__setitem__, 1, table.card("B4", at_place(1) + shift))))
        table.wait(2)
    table.wait(10)
    assert outcome(table) == ([], "R7 B4", [])


def test_twins_that_shift_with_no_hand_at_them_are_no_foul():
    table = Table(row="W2 B4")
    table.match(ANN, 0, "W2")
    table.wait(2)
    table.cards.append(table.card("W2", at_place(0) + 1j))
    assert "foul" not in table.finish().said


def test_a_match_that_hid_its_row_card_after_a_gap_is_asked_about_and_not_guessed(table):
    table.match(ANN, 0, "G7")
    table.lose_picture()
    table.clear(ANN, 0, "Y3")
    table.match(BO, 0, "R3", down=0.2)
    table.regain_picture()
    table.clear(BO, 0, "Y9")
    assert outcome(table) == (["Ann G7 on R7"], "Y9 B4", ["question"])


def test_a_card_that_is_found_far_from_a_whole_row_is_no_row_card(table):
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y9")
    table.lose_picture()
    table.place(BO, "G8", 8)
    table.regain_picture()
    assert outcome(table) == (["Ann G7 on R7"], "Y9 B4", [])


def test_a_ten_that_was_taken_back_is_not_the_one_that_is_laid_in_its_place(table):
    table.match(ANN, 0, "B10")
    table.wait(1)
    table.reach(ANN, table.take(0, 1), pause=0.375)
    table.reach(ANN, table.put("B1 B6", at_place(0) + 0.5j, place=0))
    assert outcome(table) == (["Ann B10 on R7!", "Ann B1 B6 on R7"], "R7 B4", ["foul"])


def test_a_wrong_pair_that_hides_the_row_card_is_a_foul_though_one_card_would_match():
    table = Table(row="R# B4")
    table.reach(ANN, table.put("Y9 G8", at_place(0) + 0.05, step=0.35, place=0))
    assert table.said == ["foul"]


def test_discards_that_were_taken_for_a_row_card_are_found_out(table):
    table.wait(5)
    table.tell(commands.Clear(table.pile("B4")))
    table.reach(ANN, table.take(1))
    table.reach(ANN, (STOCK, lambda: None), table.put("Y1", DISCARDS))
    for face, refill in (("G7", "Y9"), ("G9", "R5")):
        table.match(ANN, 0, face)
        table.clear(ANN, 0, refill)
    table.finish()
    assert (table.plays, table.row, "foul" in table.said) == (["Ann G7 on R7", "Ann G9 on Y9"], "R5", False)


def test_nudging_and_closing_up_the_row_are_no_moves(table):
    table.reach(ANN, table.take(0), table.put("R7", at_place(0) - 0.2 + 0.2j, place=0))
    table.reach(BO, table.take(1), table.put("B4", at_place(2), place=2))
    table.match(ANN, 2, "G1 G3")
    assert outcome(table) == (["Ann G1 G3 on B4"], "R7 B4", [])


def test_a_row_card_that_is_read_better_is_judged_on():
    table = Table(row="")
    table.wait(8)
    table.reach(BO, table.put("R6", at_place(0), confidence=0.5), *table.fetch("B4", 1), pause=15)
    table.cards[0] = table.card("R9", at_place(0))
    table.wait(8)
    table.reach(ANN, table.put("G9", at_place(0) + 0.5j))
    assert outcome(table) == (["Ann G9 on R9"], "R9 B4", [])


def test_a_hand_that_is_laid_down_and_an_elbow_on_the_row_are_ignored(table):
    table.lay_out(BO, "R1 G8 B9 Y5 G6")
    table.wait(5, at_place(1), BO)
    table.match(ANN, 0, "G7")
    assert outcome(table) == (["Ann G7 on R7"], "R7 B4", [])
    assert not table.follower.record.round.ended


def test_a_row_of_ten_is_found_and_followed():
    table = Table(row="", rules=MATTEL)
    for place, face in enumerate(["R1", "G3", "B4", "Y5", "R6", "G7", "B8", "Y9", "R10", "W2"]):
        table.put(face, at_place(place), place=place)[1]()
    table.wait(5)
    table.match(ANN, 6, "G8")
    table.clear(ANN, 6)
    assert (table.finish().plays, len(table.state.row), table.said) == (["Ann G8 on B8"], 9, [])


def test_cards_that_are_found_lying_there_are_no_plays_though_they_would_match():
    table = Table(row="", rules=MATTEL, players=())
    for place, face in enumerate(["Y#", "Y10", "G10", "R4"]):
        table.put(face, at_place(place), place=place)[1]()
    assert outcome(table) == ([], "Y# Y10 G10 R4", [])


def test_it_can_start_in_the_middle_of_a_round_with_the_discards_beside_the_row():
    table = Table(row="")
    for place, (face, at) in enumerate([("R7", at_place(0)), ("B4", at_place(1)), ("Y1", STOCK + 1.5)]):
        table.put(face, at, place=place)[1]()
    table.wait(2)
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "G9")
    assert (*outcome(table), table.hands) == (["Ann G7 on R7"], "G9 B4", [], [None] * 3)


def test_with_nobody_named_a_long_row_that_is_found_with_a_match_on_it_is_no_shown_hand():
    table = Table(row="", players=())
    for faces, at in (("G3", -3 + 0.3j), ("Y5", -1), ("B4", 2.2), ("B5", 3.7), ("B10 G10", 0.6)):
        table.put(faces, complex(at), step=0.4j)[1]()
    table.wait(2)
    assert table.finish().row == "G3 Y5 B10 B4 B5"


def test_with_nobody_named_plays_are_still_judged():
    table = Table(players=())
    table.match(BO, 1, "Y9")
    assert outcome(table) == (["None Y9 on B4!"], "R7 B4", ["foul"])
