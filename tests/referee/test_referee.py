"""What is flagged, what is only asked, and what is owed."""

import pytest

from companion.game import HOUSE, MATTEL, parse_card, parse_cards
from companion.referee import events
from companion.table import happenings as saw
from tests.referee.script import ANN, BO, Script


@pytest.fixture
def house():
    return Script()


@pytest.fixture
def mattel():
    return Script(MATTEL)


@pytest.mark.parametrize(
    ("rules", "visits", "why"),
    [
        (HOUSE, ["G3 G5"], "makes 8"),
        (HOUSE, ["G3 B4"], "one colour"),
        (HOUSE, ["B# G9"], "at least 10"),
        (MATTEL, ["G1 G3", "G1 G3 B3"], "never 3"),
        (MATTEL, ["G7", "G7 B7"], "only one match"),
    ],
)
def test_fouls_say_why_and_how_to_put_it_right(rules, visits, why):
    table = Script(rules)
    for cards in visits:
        table.lay(ANN, "R7", cards)
    assert why in str(table.referee.rulings[-1].reason)
    assert "back" in table.said("foul")[-1]


def test_a_hash_on_the_wrong_colour_is_a_foul_once_it_stays_alone(house):
    house.lay(ANN, "R7", "B#")
    assert house.said() == []
    house.clear(ANN, "R7")
    assert "must lie on a blue card" in house.said("foul")[0]


def test_half_a_pair_waits_for_as_long_as_nothing_else_is_played(house):
    house.lay(ANN, "R7", "G3")
    house.wait(60)
    assert (house.status, house.said()) == ("waiting", [])
    house.lay(ANN, "B4", "Y4")
    house.wait(3)
    assert house.plays == [("G3", "R7", False)]


def test_half_a_pair_is_no_foul_if_it_may_have_been_finished_unseen(house):
    house.lay(ANN, "R7", "G3")
    house.clear(ANN, "R7", "Y9", as_seen=False, after_gap=True)
    house.wait(3)
    assert (house.said("foul"), house.plays) == ([], [])
    assert "only the green 3 was seen" in house.said("question")[0]


@pytest.mark.parametrize(
    ("lay", "glimpsed", "match"), [("G3", "Y9 G4", "G3 G4"), ("", "G7", "G7"), ("", "G4 G3", "G3 G4")]
)
def test_a_match_cleared_in_one_movement_is_completed_by_what_was_glimpsed(house, lay, glimpsed, match):
    house.lay(ANN, "R7", lay)
    house.clear(ANN, "R7", glimpsed=tuple(parse_cards(glimpsed)), as_seen=False)
    assert (house.plays, house.said()) == ([(match, "R7", True)], [])


def test_a_card_that_may_lie_on_its_twin_is_asked_about(house):
    house.lay(ANN, "B4", "W2")
    house.lay(ANN, "R7", "G7")
    house.wait(3)
    assert house.said() == house.said("question") != []


def test_a_revised_reading_replaces_the_play_and_its_alarm(house):
    house.lay(ANN, "R7", "G9")
    house.lay(None, "R7", "G7", revised=True)
    assert (house.referee.notices, len(house.referee.rulings), house.state.hand_sizes) == ([], 1, [6, 7])
    house.clear(ANN, "R7")
    assert house.plays == [("G7", "R7", True)]


def test_a_card_that_was_never_let_go_leaves_no_ruling(house):
    house.lay(ANN, "R7", "G3")
    house.lay(None, "R7", "", revised=True)
    assert (list(house.referee.rulings), house.state.hand_sizes) == ([], [7, 7])


def test_a_row_card_that_is_read_better_is_judged_on(house):
    house.lay(ANN, "R7", "G9")
    house.see(saw.PileChanged(house.pile("R7"), tuple(map(saw.Face, parse_cards("R9 G9"))), revised=True))
    assert (house.row, house.status, house.referee.notices) == ("R9 B4", "legal", [])


def test_a_pile_that_was_only_hidden_comes_back_with_its_play(house):
    house.lay(ANN, "R7", "G9")
    house.tell(events.PlayAllowed(pile=house.pile("R7")))
    house.clear(None, "R7")
    house.see(saw.PileBack(house.pile("R7"), 0))
    house.lay(None, "R7", "G9", after_gap=True)
    assert (house.row, house.played("R7"), house.state.hand_sizes) == ("R7 B4", "G9", [6, 7])
    assert (house.referee.notices, house.owed) == ([], "Clear the pile on the red 7.")


def test_a_row_card_that_comes_back_is_not_asked_about(house):
    house.clear(None, "R7", as_seen=False)
    house.see(saw.PileBack(house.pile("R7"), 0))
    house.wait(5)
    assert house.said() == []


def test_the_row_is_kept_in_the_tables_order(house):
    house.lay(ANN, "R7", "G7")
    house.clear(ANN, "R7")
    house.place(ANN, "Y9", place=0)
    assert house.row == "Y9 B4"
    house.lay(BO, "B4", "G4")
    house.see(saw.RowOrdered((house.pile("B4"), house.pile("Y9"))))
    assert (house.row, house.played("B4")) == ("B4 Y9", "G4")


def test_a_double_bonus_is_prompted_step_by_step(mattel):
    mattel.lay(ANN, "R7", "R3 R4")
    assert "Clear the pile" in mattel.owed
    mattel.clear(ANN, "R7")
    assert "refill" in mattel.owed
    mattel.place(ANN, "G9")
    assert (
        mattel.owed == "Ann: put one card from your hand in the row for the colour bonus. Cards are owed: Bo draws 1."
    )
    mattel.place(ANN, "Y1")
    mattel.draw(BO)
    assert mattel.owed == "Bo is next: match a row card, or draw."
    assert (mattel.state.hand_sizes, mattel.said()) == ([4, 8], [])


def test_a_large_tables_draws_are_said_once():
    table = Script(MATTEL, players=("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"))
    table.lay(None, "R7", "R3 R4")
    assert table.owed.endswith("Cards are owed: everyone but Ann draws 1.")
    table.tell(events.Drew(player=1))
    table.tell(events.CallMissed(player=0))
    assert table.owed.endswith("Cards are owed: Ann draws 2 and Cy, Di, Ed, Flo, Gus and Hal each draw 1.")


def test_a_short_row_is_reminded_of_once_and_only_when_overdue(house):
    house.lay(ANN, "R7", "G7")
    house.clear(ANN, "R7")
    house.wait(5)
    assert house.said() == []
    house.wait(18)
    assert house.said() == ["The row is short: refill it to two cards from the stock."]
    assert house.referee.notices == []


def test_a_missing_placement_is_a_reminder(mattel):
    mattel.draw(ANN)
    mattel.place(ANN, "Y1")
    mattel.lay(BO, "R7", "R7")
    mattel.clear(BO, "R7")
    mattel.lay(ANN, "B4", "G4")
    assert mattel.said() == mattel.said("reminder") == ["Bo should put a card in the row for the colour bonus."]


def test_an_unearned_placement_is_a_question_that_can_mark_the_discards(mattel):
    mattel.lay(ANN, "R7", "G7")
    mattel.clear(ANN, "R7", "G9")
    mattel.place(ANN, "Y1")
    mattel.wait(2)
    assert mattel.said() == mattel.said("question") != []
    mattel.answer("It is the discard pile")
    assert (mattel.row, mattel.state.hand_sizes, mattel.referee.notices) == ("B4 G9", [6, 7], [])


def test_a_match_on_a_fresh_card_in_the_same_turn_is_a_question(mattel):
    mattel.lay(ANN, "R7", "G7")
    mattel.clear(ANN, "R7", "G9")
    mattel.lay(ANN, "G9", "B9")
    assert len(mattel.said()) == 1
    assert "same turn" in mattel.said("question")[0]
    mattel.answer("All is well")
    assert mattel.referee.notices == []


def test_a_missed_two_card_pile_is_a_reminder(house):
    house.tell(events.HandSizeSet(player=1, size=3))
    house.lay(ANN, "B4", "G4")
    house.clear(ANN, "B4", "Y5")
    house.lay(BO, "R7", "G7")
    house.clear(BO, "R7", "G9")
    assert "two cards left" in house.owed
    house.lay(ANN, "Y5", "G5")
    assert house.said() == house.said("reminder") == ["If Bo holds two cards, one of them goes beside the row."]


def test_an_extra_pile_is_not_replaced(house):
    house.tell(events.HandSizeSet(player=0, size=2))
    house.place(ANN, "Y5")
    house.lay(BO, "Y5", "G5")
    house.clear(BO, "Y5")
    assert (house.row, house.state.refills_due, house.state.hand_sizes, house.said()) == ("R7 B4", 0, [1, 6], [])


def test_cards_shown_end_the_round_only_once_a_hand_is_empty(house):
    house.tell(events.HandSizeSet(player=0, size=2))
    house.lay(ANN, "R7", "G7")
    house.see(saw.CardsShown())
    assert not house.state.between_rounds
    house.lay(ANN, "B4", "G4")
    house.see(saw.CardsShown())
    assert (house.state.between_rounds, house.state.winner, house.said()) == (True, 0, [])


def test_a_plain_match_shows_that_a_miscounted_round_goes_on(house):
    house.tell(events.HandSizeSet(player=0, size=1))
    house.lay(ANN, "R7", "G7")
    house.see(saw.CardsShown())
    house.lay(BO, "B4", "G4")
    assert (house.state.between_rounds, house.played("B4"), house.state.hand_sizes) == (False, "G4", [1, 6])


def test_a_sweep_and_a_deal_begin_the_next_round_after_the_winner(house):
    house.tell(events.HandSizeSet(player=0, size=1))
    house.lay(ANN, "R7", "G7")
    house.see(saw.Swept())
    house.deal("Y3 G10")
    assert (house.row, house.state.hand_sizes, house.state.player) == ("Y3 G10", [7, 7], 1)


def test_with_no_players_named_plays_are_still_judged():
    table = Script(players=())
    table.lay(ANN, "R7", "G9")
    assert (table.status, table.referee.rulings[-1].play.player) == ("illegal", None)


@pytest.mark.parametrize(
    ("cards", "how", "names", "label", "status"),
    [
        ("G9?", {}, "a green 9", "Yes", "illegal"),
        ("G9", {"unclear": True}, "the green 9 played on the red 7", "Yes", "illegal"),
        ("G3", {"unclear": True}, "under the green 3 on the red 7", "No", "illegal"),
    ],
)
def test_a_doubt_names_its_card_and_is_a_foul_only_once_confirmed(house, cards, how, names, label, status):
    house.lay(ANN, "R7", cards, **how)
    house.wait(3)
    assert (house.said("foul"), len(house.said())) == ([], 1)
    assert names in house.said()[0]
    house.answer(label)
    assert (house.status, [notice.tone for notice in house.referee.notices]) == (status, ["foul"])
    house.tell(events.Undone())
    assert (house.status != status, house.referee.notices) == (True, [])


@pytest.mark.parametrize(
    ("cards", "how", "named", "match"),
    [("G9?", {}, "G7", "G7"), ("?", {}, "G7", "G7"), ("G3", {"unclear": True}, "G4", "G3 G4")],
)
def test_a_question_is_answered_by_naming_the_card(house, cards, how, named, match):
    house.lay(ANN, "R7", cards, **how)
    house.wait(3)
    [(pile, position)] = [answer.pick for answer in house.referee.notices[0].answers if answer.pick]
    house.tell(events.CardCorrected(pile=pile, position=position, card=parse_card(named)))
    house.lay(None, "R7", cards, revised=True)
    assert (house.played("R7"), house.status, house.referee.notices) == (match, "legal", [])
    assert house.state.hand_sizes == [7 - len(match.split()), 7]


def test_a_card_taken_for_a_play_can_be_the_new_row_card(house):
    house.lay(ANN, "R7", "G7")
    house.lay(ANN, "R7", "G7 Y9", unclear=True)
    house.answer("No, it is a new row card")
    assert (house.row, house.said("foul"), house.referee.notices) == ("Y9 B4", [], [])
    assert house.state.hand_sizes == [6, 7]


@pytest.mark.parametrize(("label", "over", "fouls"), [("Yes", True, 0), ("No", False, 1)])
def test_wrong_cards_while_hands_are_shown_ask_whether_the_round_is_over(house, label, over, fouls):
    house.tell(events.HandSizeSet(player=0, size=2))
    house.lay(ANN, "R7", "G7")
    house.see(saw.CardsShown())
    house.lay(BO, "B4", "Y9")
    house.answer(label)
    assert (house.state.between_rounds, len(house.said("foul"))) == (over, fouls)
