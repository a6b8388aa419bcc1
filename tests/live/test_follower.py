"""What the players say is handed back to the tracker, and a gap in the picture costs no round."""

import pytest

from companion.game import parse_card, parse_cards
from companion.lab.render.stage import Prop
from companion.referee import events, taps
from companion.vision.roles import Role
from tests.tables import ANN, BO, ScriptedTable


@pytest.fixture
def table(recogniser):
    return ScriptedTable(recogniser)


def in_view(table, card):
    return next(pile for pile in table.reporter.follower.piles if str(pile.cards[-1].card) == card)


def test_a_row_pile_can_be_marked_as_the_discards_until_that_is_undone(recogniser):
    table = ScriptedTable(recogniser, row="Y1 R7 B4")
    table.tell(events.DiscardsMarked(pile=table.pile("Y1")))
    table.match(ANN, 0, "G9", 0.0)
    table.tell(events.RowRead())
    table.wait(1)
    assert (table.row, table.said(), in_view(table, "G9").role) == ("B4 R7", [], Role.DISCARDS)
    table.tell(events.Undone())
    table.wait(4)
    assert (len(table.state.row), table.said("foul")) == (3, [])


@pytest.mark.parametrize("restart", [False, True])
def test_a_loose_pile_can_be_marked_and_undo_takes_back_only_that(table, restart):
    table.match(ANN, 0, "G7")
    table.do(ANN, table.hands.put([Prop(card, 4, 2.2, 9 * n) for n, card in enumerate(parse_cards("R1 Y5"))]))
    table.wait(2.5)
    assert in_view(table, "Y5").role is Role.HAND
    table.tell(events.DiscardsMarked(pile=in_view(table, "Y5").number))
    if restart:
        table.restart()
    table.wait(1)
    assert (in_view(table, "Y5").role, str(table.referee.undo)) == (Role.DISCARDS, "Undo the discard pile")
    table.tell(events.Undone())
    table.wait(1)
    assert (in_view(table, "Y5").role, table.row, table.state.hand_sizes) == (Role.HAND, "B4 R7", [6, 7])


def test_a_card_said_to_be_a_new_row_card_stays_one(table):
    table.match(ANN, 0, "G7")
    table.match(ANN, 0, "Y9", 0.2)
    table.tell(taps.Clear(table.pile("R7"), parse_card("Y9")))
    said = table.said()
    table.wait(2)
    assert table.state.row[table.pile("Y9")].played == ()
    table.match(BO, 0, "B9")
    assert (table.row, table.said(), table.referee.rulings[-1].play.status) == ("B4 Y9", said, "legal")


def test_a_hand_in_view_does_not_end_the_round_of_a_player_with_one_card(table):
    table.tell(events.HandSizeSet(player=0, size=2))
    table.match(ANN, 0, "G7")
    table.do(BO, table.hands.lay_out(parse_cards("R1 G8 B9"), BO))
    table.wait(3)
    table.match(BO, 1, "G4")
    assert (table.state.between_rounds, table.state.hand_sizes, table.said()) == (False, [1, 6], [])


def test_a_stall_over_a_rounds_first_turn_does_not_silence_the_round(table):
    table.tell(events.RoundEnded(winner=0))
    for stop in table.hands.sweep():
        table.do(BO, stop)
    table.stage.lose_picture()
    table.deal("Y3 G10")
    table.match(BO, 0, "B3")
    table.clear(BO, 0, "R5")
    table.stage.lose_picture(0)
    table.wait(1)
    table.match(ANN, 0, "G9")
    assert (table.row, len(table.said("foul")), len(table.said())) == ("G10 R5", 1, 1)


def test_an_old_rounds_match_is_not_booked_again_after_a_further_score(table):
    table.match(ANN, 0, "G7")
    for word in (events.RoundEnded(winner=0), events.RoundStarted(dealer=0), events.RoundEnded(winner=1)):
        table.tell(word)
        table.wait(1)
    table.restart()
    table.wait(3)
    assert (table.row, sum(isinstance(event, events.Played) for event in table.log)) == ("", 1)


@pytest.mark.parametrize("clock_runs", [True, False])
def test_a_stall_from_mid_pair_over_the_clearing_is_no_foul(table, clock_runs):
    table.match(ANN, 0, "G3")
    table.stage.lose_picture(clock_runs=clock_runs)
    table.match(ANN, 0, "G4")
    table.clear(ANN, 0, "Y9")
    table.stage.lose_picture(0)
    table.wait(2)
    table.match(BO, 1, "G4")
    table.wait(3)
    assert (table.row, table.said("foul"), table.referee.rulings[-1].play.status) == ("B4 Y9", [], "legal")
