"""Turns, draws and the phases of a round are part of the story."""

import pytest

from companion.game import MATTEL
from companion.live.watching import watch
from companion.referee import commands
from companion.sight.look import Spotted, View
from companion.table.seating import Seating
from tests.looks import ANN, BO, CY, DISCARDS, STOCK, Table, at_place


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


def test_a_pile_that_is_carried_to_discards_that_lie_face_down_is_no_draw():
    table = Table(discards=None)
    table.cards.append(Spotted(None, DISCARDS.real, DISCARDS.imag, id=-2))
    table.match(ANN, 0, "G7")
    table.reach(ANN, table.take(0), (DISCARDS, lambda: None))
    table.reach(ANN, *table.fetch("Y9", 0))
    table.draw(BO)
    assert moves(table) == [("play", "Ann"), ("draw", "Bo")]


def test_a_hand_that_only_passes_over_the_stock_draws_nothing():
    table = Table()
    for step in range(-2, 3):
        table.wait(0.125, STOCK + step, 180)
    table.wait(0.25, at_place(0), 180)
    table.wait(5)
    assert moves(table) == []


def test_the_first_to_move_is_the_first_player_whoever_turned_the_row_up():
    table = Table(row="")
    table.deal("R7 B4", side=BO)
    for side, face, refill in ((ANN, "G7", "Y9"), (BO, "B9", "R5"), (CY, "G5", "Y6"), (ANN, "B6", "R8")):
        play_and_refill(table, side, 0, face, refill)
        table.wait(2)
    assert moves(table) == [("play", name) for name in ("Ann", "Bo", "Cy", "Ann")]


def test_an_arm_that_was_given_to_the_wrong_player_does_not_shift_the_seats():
    seating = Seating(3)
    for seat, side in [(1, 90), (0, 85), (1, 180), (2, 320), (0, 95), (2, 180), (1, 185), (2, 325)]:
        seating.learn(seat, ((side, 0.9),))
    assert seating.sides == pytest.approx((90, 182, 322), abs=6)


def test_a_run_of_arms_that_are_given_to_one_player_does_not_turn_the_seats_round():
    seating = Seating(5)
    for seat, side in [(4, 75), (0, 140), (0, 140), (0, 210), (0, 205), (0, 300), (0, 300), (0, 300), (1, 5), (1, 5)]:
        seating.learn(seat, ((side, 0.8),))
    assert seating.sides == pytest.approx((140, 208, 297, 5, 75), abs=10)


def test_the_dealer_who_squares_the_stock_draws_for_nobody():
    table = Table(row="")
    table.deal("R7")
    table.reach(CY, *table.fetch("B4", 1), (STOCK, lambda: None))
    play_and_refill(table, ANN, 0, "G7", "Y9")
    assert moves(table) == [("play", "Ann")]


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


def test_the_next_player_may_match_a_new_row_card_after_taking_a_foul_back():
    table = Table(rules=MATTEL)
    play_and_refill(table, ANN, 0, "G7", "Y9")
    table.match(BO, 0, "R1 R5")
    table.reach(BO, table.take(0, 2))
    table.match(BO, 0, "B9")
    assert table.finish().said == ["foul"]


def test_a_hand_that_feels_for_the_top_card_draws_once():
    table = Table()
    for at in (STOCK + 0.4, STOCK - 0.4, STOCK + 0.4):
        table.wait(0.25, at, ANN)
    table.wait(5)
    assert moves(table) == [("draw", "Ann")]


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


def test_going_out_with_a_card_laid_nearly_square_on_its_twin_is_seen():
    table = Table()
    table.wait(5)
    table.tell(*(commands.SetHand(player, size) for player, size in zip(table.state.players, (1, 2, 1), strict=True)))
    table.match(ANN, 0, "R7", down=0.1)
    table.lay_out(BO, "R1 G8")
    table.lay_out(CY, "B9")
    table.wait(20)
    assert table.plays == ["Ann R7 on R7"]
    assert [(line["winner"], line["points"]) for line in table.events("score")] == [("Ann", 18)]


def test_a_last_move_whose_arm_was_not_seen_is_not_by_whoever_lays_a_hand_out():
    table = Table()
    table.match(ANN, 0, "G7")
    table.wait(4)
    table.tell(*(commands.SetHand(one, size) for one, size in zip(table.state.players, (None, 1, 1), strict=True)))
    table.laying(1, "G4")[1]()
    table.wait(4)
    table.lay_out(BO, "R1")
    table.lay_out(CY, "B9")
    table.wait(15)
    assert table.finish().plays == ["Ann G7 on R7", "Ann G4 on B4"]
    assert [(line["winner"], line["points"]) for line in table.events("score")] == [("Ann", 10)]


def test_a_doubt_about_the_last_move_does_not_hold_the_score_up():
    table = Table()
    table.wait(5)
    table.tell(*(commands.SetHand(player, None) for player in table.state.players))
    table.match(ANN, 1, "G4")
    table.match(ANN, 0, "R7", down=0.1)
    table.lay_out(BO, "R1 G8")
    table.lay_out(CY, "B9")
    table.wait(15)
    assert [(line["winner"], line["points"]) for line in table.events("score")] == [("Ann", 18)]


def test_cards_that_are_owed_may_be_drawn_after_the_hands_are_laid_out():
    table = Table(rules=MATTEL)
    table.wait(5)
    table.tell(*(commands.SetHand(player, size) for player, size in zip(table.state.players, (2, 2, 2), strict=True)))
    table.match(ANN, 0, "R3 R4")
    for side, faces in ((BO, "R1 G8"), (CY, "B9 Y5")):
        table.lay_out(side, faces)
    for side, face, at in ((BO, "G1", -5 - 3j), (CY, "Y3", 5 - 3j)):
        table.reach(side, (STOCK, lambda: None), table.put(face, at))
    table.wait(15)
    assert moves(table) == [("play", "Ann"), ("draw", "Bo"), ("draw", "Cy")]
    assert [(line["winner"], line["points"]) for line in table.events("score")] == [("Ann", 27)]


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


def test_a_play_that_was_lost_in_a_gap_is_asked_about_though_play_goes_straight_on():
    table = Table(discards=None)
    table.lose_picture()
    play_and_refill(table, ANN, 0, "G7", "Y9")
    table.regain_picture()
    table.match(BO, 1, "G4")
    assert [line["text"] for line in table.finish().events("question")] == [
        "The red 7 was cleared before its match could be seen. Was it matched?"
    ]


def test_a_table_that_is_not_found_again_is_said_so_and_its_row_is_no_hand():
    table = Table()
    table.wait(5)
    table.tell(*(commands.SetHand(player, size) for player, size in zip(table.state.players, (1, 1, 1), strict=True)))
    table.match(ANN, 0, "G7")
    table.lay_out(BO, "R1")
    table.wait(3)
    table.conditions = {"view": View(number=1)}
    table.cards = [table.card(str(card.card), complex(card.x + 2, card.y + 1)) for card in table.cards]
    table.wait(20)
    assert not table.events("score")
    assert table.events("trouble")[0]["text"].startswith("The camera has moved")


def test_the_same_looks_give_the_same_events():
    table, lines = Table(), []
    play_and_refill(table, ANN, 0, "G7", "Y9")
    table.match(BO, 1, "Y9")
    table.finish()
    lines += [event.as_dict() for event in watch(table.looks, ("Ann", "Bo", "Cy"), table.state.rules)]
    assert lines == table.lines
