"""One test for each thing that happens at a real table."""

from random import Random

import pytest

from companion.game import MATTEL, parse_card, parse_cards
from companion.lab.render.habits import parse_habits
from companion.lab.render.stage import Prop
from companion.referee import events
from companion.vision.roles import Role
from tests.tables import ANN, BO, ScriptedTable


@pytest.fixture
def table(recogniser):
    return ScriptedTable(recogniser)


def test_half_a_pair_waits_and_is_then_one_play(table):
    table.match(ANN, 0, "G3")
    table.wait(4)
    assert "needs a" in table.referee.rulings[-1].play.reason
    table.match(ANN, 0, "G4")
    table.wait(1.5)
    assert (table.plays, table.said()) == ([("G3 G4", "R7", True)], [])


@pytest.mark.parametrize("then", [lambda table: table.clear(ANN, 0), lambda table: table.match(ANN, 1, "Y4")])
def test_half_a_pair_is_a_foul_once_play_moves_on(table, then):
    table.match(ANN, 0, "G3")
    then(table)
    table.wait(2.5)
    assert table.plays == [("G3", "R7", False)]
    assert [notice.tone for notice in table.referee.notices] == ["foul"]


def test_a_hidden_card_gets_a_question_and_no_accusation(table):
    table.match(ANN, 0, "G3 G4", 0.48, 0.13)
    table.wait(2.2)
    table.clear(ANN, 0)
    assert "spread" in table.said("question")[0]
    assert (table.said("foul"), table.plays) == ([], [])


@pytest.mark.parametrize(("card", "offset"), [("G7", 0.0), ("R7", 0.03), ("R7", 0.18)])
def test_a_covered_row_card_is_remembered(table, card, offset):
    table.match(ANN, 0, card, offset)
    table.clear(ANN, 0, "Y9")
    assert (table.plays, table.row, table.said()) == ([(card, "R7", True)], "B4 Y9", [])


@pytest.mark.parametrize("offsets", [(0.48, 0.05), (0.48, 0.15), (0.6, 0.1)])
def test_the_first_card_of_a_pair_is_remembered_under_the_second(table, offsets):
    table.match(ANN, 0, "G3", offsets[0])
    table.match(ANN, 0, "G4", offsets[1])
    table.wait(1)
    table.clear(ANN, 0, "Y9")
    assert (table.plays, table.said()) == ([("G3 G4", "R7", True)], [])


def test_a_legal_single_and_a_second_card_are_one_play(table):
    table.match(ANN, 0, "R#")
    table.match(ANN, 0, "R3")
    table.clear(ANN, 0)
    assert table.plays == [("R# R3", "R7", True)]


def test_taking_back_clears_the_alarm(table):
    table.match(ANN, 1, "Y9")
    assert [notice.tone for notice in table.referee.notices] == ["foul"]
    assert table.referee.rulings[-1].picture_jpeg.startswith(b"\xff\xd8")
    table.do(ANN, table.hands.take_back(1, 1))
    assert (table.referee.notices, table.state.hand_sizes, table.plays) == ([], [7, 7], [("Y9", "B4", False)])


def test_two_cards_are_seen_to_be_taken_back_though_one_looked_like_the_row_card(table):
    table.match(ANN, 1, "B9", 0.02)
    table.match(ANN, 1, "G5")
    table.do(ANN, table.hands.take_back(1, 2))
    assert (table.referee.notices, table.state.row[table.pile("B4")].played) == ([], ())


def test_a_good_pair_picked_up_card_by_card_is_no_foul(table):
    table.match(ANN, 0, "G3 G4")
    table.do(ANN, table.hands.take_back(0, 1))
    table.clear(ANN, 0)
    assert (table.plays, table.said()) == ([("G3 G4", "R7", True)], [])


def test_an_illegal_card_swapped_in_one_visit_is_two_plays(table):
    table.match(ANN, 1, "Y9")
    table.do(ANN, table.hands.take_back(1, 1), table.hands.match(1, parse_cards("G4"), [0.48]))
    table.clear(ANN, 1)
    assert (table.plays, len(table.said())) == ([("Y9", "B4", False), ("G4", "B4", True)], 1)


@pytest.mark.parametrize("discards_show", [True, False])
def test_cleared_cards_are_no_part_of_the_row(recogniser, discards_show):
    table = ScriptedTable(recogniser, discards_show=discards_show)
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "G7")
    table.match(ANN, 1, "Y4")
    table.do(ANN, *table.hands.clear(1, ANN), *table.hands.refill(parse_card("B4"), 1))
    assert (table.row, table.said()) == ("B4 G7", [])
    assert table.plays == [("G7", "R7", True), ("Y4", "B4", True)]


def test_a_refill_with_the_face_of_the_match_is_a_refill(table):
    table.match(ANN, 0, "G7", 0.02)
    table.do(ANN, *table.hands.clear(0, ANN), *table.hands.refill(parse_card("G7"), 0))
    assert (table.row, table.plays, table.said()) == ("B4 G7", [("G7", "R7", True)], [])


def test_a_patch_of_light_beside_a_pile_does_not_hold_up_its_verdict(table):
    def dappled(frames):
        for frame in frames:
            frame.picture[130:330, 480:530] //= 2
            yield frame

    table.see(dappled(table.stage.reach(ANN, [table.hands.match(1, parse_cards("Y9"), [0.48])])))
    table.see(dappled(table.stage.wait(1)))
    assert len(table.said("foul")) == 1


def test_a_card_with_the_row_cards_face_on_top_of_another_is_a_second_card(table):
    table.match(ANN, 0, "R#", 0.15)
    table.match(ANN, 0, "R7", 0.3)
    assert table.state.row[table.pile("R7")].played == tuple(parse_cards("R# R7"))


def test_the_place_where_an_elbow_rested_is_free_as_soon_as_it_lifts(table):
    table.stage.resting[BO] = (1.9, -1.2)
    table.stage.redraw()
    table.wait(4)
    table.stage.resting.clear()
    table.tell(events.HandSizeSet(player=0, size=2))
    table.place(ANN, "G8")
    assert table.row == "B4 G8 R7"


def test_it_can_start_in_the_middle_of_a_round(recogniser):
    table = ScriptedTable(recogniser, row="")
    stops = [table.hands.put([table.hands.stock]), table.hands.put([Prop(parse_card("Y1"), -3, -0.9)])]
    for stop in [*stops, table.hands.add_to_row(parse_card("R7"), 0), table.hands.add_to_row(parse_card("B4"), 1)]:
        stop.act()
    table.stage.redraw()
    table.wait(0.5)
    table.match(BO, 0, "G7")
    table.clear(BO, 0, "G9")
    assert (table.row, table.plays, table.said()) == ("B4 G9", [("G7", "R7", True)], [])
    assert table.state.hand_sizes == [None, None]


def test_nudges_tidying_bumps_and_light_are_no_events(table):
    logged = len(table.log)
    table.do(ANN, table.hands.nudge(0))
    table.do(BO, *table.hands.tidy(1, 2))
    table.stage.bump(40, -25, 2)
    table.wait(1)
    table.stage.relight(0.55)
    table.wait(2.5)
    assert (table.log[logged:], table.said()) == ([], [])
    table.match(ANN, 2, "G1 G3")
    table.wait(1.5)
    assert table.plays == [("G1 G3", "B4", True)]


def test_hands_mugs_and_elbows_are_ignored(table):
    held = [Prop(card, 0.4 * n, 2.6, 12 * n - 12) for n, card in enumerate(parse_cards("R1 G8 B9"))]
    table.do(ANN, table.hands.put(held), table.hands.put([Prop(None, 3.5, 2.4, 20)]))
    table.stage.put_mug((3.2, -1))
    table.stage.resting[BO] = (0.4, -1.2)
    table.stage.redraw()
    table.wait(4)
    table.stage.resting.clear()
    table.stage.fidgeting[BO] = (-2, -3)
    table.match(ANN, 0, "G7")
    assert (table.row, table.said(), table.referee.rulings[-1].play.status) == ("B4 R7", [], "legal")


def test_scoring_sweeping_and_dealing_bring_no_verdicts(table):
    table.tell(events.HandSizeSet(player=0, size=1))
    table.match(ANN, 0, "G7")
    table.do(BO, table.hands.lay_out(parse_cards("R1 G8 B9 Y5"), ANN))
    table.match(BO, 1, "Y9")
    for stop in table.hands.sweep():
        table.do(BO, stop)
    table.deal("Y3 G10")
    assert (table.plays, table.said(), table.row) == ([("G7", "R7", True)], [], "G10 Y3")
    assert (table.state.hand_sizes, table.state.player) == ([7, 7], 1)


def test_a_second_hand_shown_on_the_edge_of_the_row_is_no_foul(table):
    table.do(BO, table.hands.lay_out(parse_cards("R1 G8 B9 Y5"), ANN))
    table.match(BO, 1, "Y9 G1 R3", 0.36, 0.36, 0.36)
    assert table.said("foul") == []


def test_a_match_cleared_unseen_is_mentioned(recogniser):
    table = ScriptedTable(recogniser, discards_show=False)
    table.stage.lose_picture(clock_runs=False)
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0)
    table.stage.lose_picture(0)
    table.do(ANN, *table.hands.refill(parse_card("Y9"), 0))
    table.wait(2.2)
    assert (table.row, table.said("foul")) == ("B4 Y9", [])
    assert "before its match could be seen" in table.said("question")[0]


@pytest.mark.parametrize(("first", "last"), [("", "G7"), ("G3", "G4")])
def test_a_match_finished_and_cleared_in_one_movement_is_a_play(table, first, last):
    hands = table.hands
    if first:
        table.match(ANN, 0, first)
    table.do(ANN, hands.match(0, parse_cards(last), [0.5]), *hands.clear(0, ANN), *hands.refill(parse_card("Y9"), 0))
    assert (table.row, table.plays, table.said()) == ("B4 Y9", [(f"{first} {last}".strip(), "R7", True)], [])


@pytest.mark.parametrize("habits", ["banding,shadows", "hand-held"])
def test_a_picture_that_never_rests_is_followed(recogniser, habits):
    table = ScriptedTable(recogniser, habits=parse_habits(habits))
    table.match(ANN, 0, "G3 G4")
    table.clear(ANN, 0, "Y9")
    assert (table.row, table.plays, table.said()) == ("B4 Y9", [("G3 G4", "R7", True)], [])


def test_cards_laid_beside_a_row_card_are_played_on_it(table):
    table.do(ANN, table.hands.lay_beside(0, parse_cards("G3 G4")))
    table.clear(ANN, 0)
    assert (table.row, table.plays, table.said()) == ("B4", [("G3 G4", "R7", True)], [])


def test_a_card_turned_up_on_top_of_a_match_is_the_refill(table):
    table.match(ANN, 0, "G7")
    table.do(ANN, *table.hands.deal_on_top(parse_card("Y9"), 0))
    table.match(BO, 0, "B9")
    assert (table.row, table.plays, table.said()) == ("B4 Y9", [("G7", "R7", True)], [])
    assert (table.referee.rulings[-1].play.status, table.state.hand_sizes) == ("legal", [6, 6])


def test_a_cut_with_no_jump_of_the_clock_accuses_nobody(table):
    table.match(ANN, 0, "G7")
    table.stage.lose_picture(clock_runs=False)
    table.clear(ANN, 0, "Y9")
    table.match(BO, 0, "B9")
    table.stage.lose_picture(0)
    table.wait(1.5)
    table.clear(BO, 0)
    assert (table.row, table.plays, table.said("foul")) == ("B4", [("G7", "R7", True), ("B9", "Y9", True)], [])


def test_draws_pass_the_turn_whoever_handles_the_stock(table):
    table.draw(ANN)
    table.draw(ANN)
    assert (table.state.player, table.state.hand_sizes) == (1, [8, 8])


def test_a_row_of_ten_is_followed(recogniser):
    table = ScriptedTable(recogniser, MATTEL, row="R1 G3 B4 Y5 R6 G7 B8 Y9 R10 W2")
    table.match(ANN, 6, "G8")
    table.clear(ANN, 6)
    assert (table.plays, len(table.state.row)) == ([("G8", "B8", True)], 9)


@pytest.fixture
def hidden_logo(monkeypatch):
    monkeypatch.setattr("companion.lab.render.box._print", lambda *_: None)


def roles_after_a_turn_by_the_box(recogniser, seed):
    table = ScriptedTable(recogniser, row="")
    table.stage.put_box((2.6, 1.2), Random(seed))
    table.deal("R7 B4")
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y9")
    table.wait(4.5)
    assert (table.row, table.plays, table.said()) == ("B4 Y9", [("G7", "R7", True)], [])
    return {pile.role for pile in table.reporter.follower.piles}


def test_the_cards_printed_on_the_box_are_known_by_its_logo(recogniser):
    assert roles_after_a_turn_by_the_box(recogniser, 1) == {Role.ROW, Role.DISCARDS}


def test_small_printed_cards_are_known_by_their_size(recogniser, hidden_logo):
    assert roles_after_a_turn_by_the_box(recogniser, 5) == {Role.ROW, Role.DISCARDS}


@pytest.mark.parametrize("seed", [3, 7, 13, 23, 28, 31])
def test_printed_cards_are_not_taken_for_the_first_row(recogniser, hidden_logo, seed):
    assert Role.DISCARDS in roles_after_a_turn_by_the_box(recogniser, seed)


def test_a_row_that_runs_off_the_picture_is_found(recogniser):
    table = ScriptedTable(recogniser, row="")
    table.stage.props = [Prop(card, 1.5 * place, 3.15) for place, card in enumerate(parse_cards("R7 B4"))]
    table.stage.redraw()
    table.wait(4)
    assert table.row == "B4 R7"


def test_a_hand_laid_just_below_the_row_is_no_play_where_nobody_plays_there(table):
    for seat, place, card, refill in ((ANN, 0, "G7", "Y9"), (BO, 1, "G4", "R5")):
        table.match(seat, place, card)
        table.clear(seat, place, refill)
    table.do(ANN, table.hands.put([Prop(card, -1.1, 0.6 + 0.45 * n) for n, card in enumerate(parse_cards("B8 G10"))]))
    table.wait(2.5)
    assert (table.row, len(table.plays), table.said()) == ("R5 Y9", 2, [])


def test_a_pile_replaced_in_a_cut_is_no_foul_on_the_old_one(table):
    table.stage.lose_picture(clock_runs=False)
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y9")
    table.stage.lose_picture(0)
    table.wait(3)
    assert (table.row, table.said("foul")) == ("B4 Y9", [])


def test_a_card_in_a_hidden_ones_place_after_a_cut_is_another_card(table):
    table.match(ANN, 0, "B3 B4")
    old = table.hands.piles[0][1]
    table.stage.lose_picture(clock_runs=False)
    table.clear(ANN, 0, "G8")
    table.match(BO, 0, "Y8")
    new = table.hands.piles[0][1]
    new.x, new.y, new.degrees = old.x, old.y, old.degrees
    table.stage.redraw()
    table.stage.lose_picture(0)
    table.wait(1.5)
    table.clear(BO, 0)
    assert (table.row, table.plays, table.said()) == ("B4", [("B3 B4", "R7", True), ("Y8", "G8", True)], [])


def test_half_a_pair_that_is_pushed_square_and_dealt_over_is_a_foul(table):
    table.match(ANN, 0, "G3")
    table.do(ANN, *table.hands.deal_on_top(parse_card("Y9"), 0))
    assert (table.row, table.plays) == ("B4 Y9", [("G3", "R7", False)])
