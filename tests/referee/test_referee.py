"""What is flagged, what is only asked, and the players' last word."""

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card
from companion.referee import events
from companion.referee.prompts import prompts
from companion.referee.referee import Referee
from tests.tables import ANN, BO, ScriptedTable


@pytest.fixture
def house(recogniser):
    return ScriptedTable(recogniser)


@pytest.fixture
def mattel(recogniser):
    return ScriptedTable(recogniser, MATTEL)


def owed(table):
    return " ".join(prompt.text for prompt in prompts(table.state))


@pytest.mark.parametrize(
    ("rules", "visits", "why"),
    [
        (HOUSE, ["G3 G5"], "makes 8"),
        (HOUSE, ["G3 B4"], "a pair must be one colour"),
        (HOUSE, ["B# G9"], "at least 10"),
        (MATTEL, ["G1 G3", "B3"], "never 3"),
        (MATTEL, ["G7", "B7"], "only one match"),
    ],
)
def test_fouls_say_why_and_how_to_put_it_right(recogniser, rules, visits, why):
    table = ScriptedTable(recogniser, rules)
    for cards in visits:
        table.match(ANN, 0, cards)
    assert why in table.said("foul")[-1]
    assert "back" in table.said("foul")[-1]


def test_a_hash_on_the_wrong_colour_is_a_foul_once_it_stays_alone(house):
    house.match(ANN, 0, "B#")
    assert house.said() == []
    house.clear(ANN, 0)
    assert "must lie on a blue card" in house.said("foul")[0]


def test_a_double_bonus_is_prompted_step_by_step(mattel):
    mattel.match(ANN, 0, "R3 R4")
    assert "Clear the pile" in owed(mattel)
    mattel.clear(ANN, 0)
    assert "refill" in owed(mattel)
    mattel.do(ANN, *mattel.hands.refill(parse_card("G9"), 0))
    assert (
        owed(mattel) == "Ann: put one card from your hand in the row for the colour bonus. Cards are owed: Bo draws 1."
    )
    mattel.place(ANN, "Y1")
    mattel.draw(BO)
    assert (owed(mattel), mattel.state.hand_sizes, mattel.said()) == (
        "Bo is next: match a row card, or draw.",
        [4, 8],
        [],
    )


def test_a_short_row_is_reminded_of_once_and_only_when_overdue(house):
    house.match(ANN, 0, "G7")
    house.clear(ANN, 0)
    house.wait(5)
    assert house.said() == []
    house.wait(18)
    assert house.said() == ["The row is short: refill it to two cards from the stock."]
    assert house.referee.notices == []


def test_a_missing_placement_is_a_reminder(mattel):
    mattel.match(ANN, 0, "R7")
    mattel.clear(ANN, 0, "G9")
    mattel.match(BO, 1, "G4")
    assert (mattel.said("reminder"), mattel.said("foul")) == (
        ["Ann should put a card in the row for the colour bonus."],
        [],
    )


def test_an_unearned_placement_is_a_question(mattel):
    mattel.match(ANN, 0, "G7")
    mattel.clear(ANN, 0, "G9")
    mattel.place(ANN, "Y1")
    assert mattel.said() == mattel.said("question") != []


def test_a_match_on_a_fresh_card_in_the_same_turn_is_a_question(mattel):
    mattel.match(ANN, 0, "G7")
    mattel.clear(ANN, 0, "G9")
    mattel.match(ANN, 0, "B9")
    assert len(mattel.said()) == 1
    assert "same turn" in mattel.said("question")[0]


def test_a_missed_two_card_pile_is_a_reminder(house):
    house.referee.tell(events.HandSizeSet(player=0, size=3))
    house.match(ANN, 0, "G7")
    house.clear(ANN, 0, "G9")
    assert "two cards left" in owed(house)
    house.match(BO, 1, "G4")
    assert house.said() == house.said("reminder") == ["If Ann holds two cards, one of them goes beside the row."]


def test_an_extra_pile_is_not_replaced(house):
    house.referee.tell(events.HandSizeSet(player=0, size=2))
    house.place(ANN, "Y5")
    house.match(BO, 2, "G5")
    house.clear(BO, 2)
    assert (house.row, house.state.refills_due, house.state.hand_sizes, house.said()) == ("B4 R7", 0, [1, 6], [])


def test_a_correction_is_judged_again_and_can_be_undone(house):
    house.match(ANN, 1, "G9")
    house.referee.tell(events.CardCorrected(pile=house.pile("B4"), position=1, card=parse_card("G4")))
    assert (house.referee.rulings[-1].play.status, house.referee.notices) == ("legal", [])
    house.referee.tell(events.Undone())
    assert house.state.row[house.pile("B4")].played == (parse_card("G9"),)


def test_a_corrected_row_card_is_what_later_plays_are_judged_on(house):
    house.referee.tell(events.CardCorrected(pile=house.pile("B4"), position=0, card=parse_card("B9")))
    house.match(ANN, 1, "G9")
    house.clear(ANN, 1)
    assert house.plays == [("G9", "B9", True)]


def test_an_allowed_play_stands(house):
    house.match(ANN, 1, "G9")
    house.referee.tell(events.PlayAllowed(pile=house.pile("B4")))
    assert (house.referee.notices, owed(house)) == ([], "Clear the pile on the blue 4.")


def test_switching_the_rules_judges_what_lies_there_again(house):
    house.match(ANN, 0, "G3 B4")
    house.referee.tell(events.TableSet(rules=MATTEL, players=("Ann", "Bo")))
    assert (house.referee.rulings[-1].play.status, house.referee.notices, house.state.hand_sizes) == (
        "legal",
        [],
        [5, 7],
    )


def test_undo_gives_the_cards_back(house):
    house.match(ANN, 1, "G9")
    house.referee.tell(events.Undone())
    house.wait(1)
    assert (house.state.hand_sizes, house.referee.notices, list(house.referee.rulings)) == ([7, 7], [], [])


def test_the_discard_pile_can_be_marked_and_the_table_read_afresh(recogniser):
    table = ScriptedTable(recogniser, row="Y1 R7 B4")
    table.referee.tell(events.DiscardsMarked(pile=table.pile("Y1")))
    table.match(ANN, 0, "G9", 0.0)
    assert (table.row, table.said()) == ("B4 R7", [])
    table.referee.tell(events.RowRead())
    table.wait(0.5)
    assert table.row == "B4 G9 R7"


def test_the_log_replays_to_the_same_table(mattel, recogniser):
    mattel.match(ANN, 0, "R3 R4")
    for word in (events.CallMissed(player=0), events.TurnPassed(player=1), events.Drew(player=1), events.Undone()):
        mattel.referee.tell(word)
    assert (mattel.state.hand_sizes, mattel.state.draws_owed, mattel.state.player) == ([7, 8], [2, 1], 1)
    assert Referee(recogniser, mattel.log).state == mattel.state


@pytest.mark.parametrize(
    "word",
    [events.Drew(player=2), events.PlayAllowed(pile=9), events.HandSizeSet(player=0, size=-1), events.Undone(),
     events.CallMissed(player=0), events.TableSet(rules=HOUSE, players=("Ann", "Ann"))],
)  # fmt: skip
def test_a_word_that_does_not_fit_changes_nothing(recogniser, word):
    log = []
    referee = Referee(recogniser, [events.TableSet(rules=HOUSE, players=("Ann", "Bo"))], log.append)
    with pytest.raises(InputError):
        referee.tell(word)
    assert log == []
