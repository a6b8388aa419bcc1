"""The players have the last word: corrections, taps, renames and undo."""

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card, parse_cards
from companion.referee import events, taps
from companion.referee.referee import Referee
from tests.referee.script import ANN, BO, Script

G4, G7, Y9 = parse_cards("G4 G7 Y9")


@pytest.fixture
def house():
    return Script()


def test_a_correction_is_judged_again_and_can_be_undone(house):
    house.lay(ANN, "B4", "G9")
    house.tell(events.CardCorrected(pile=house.pile("B4"), position=1, card=G4))
    assert (house.status, house.referee.notices) == ("legal", [])
    house.tell(events.Undone())
    assert (house.played("B4"), house.status) == ("G9", "illegal")


def test_a_correction_lasts_until_its_card_leaves(house):
    house.lay(ANN, "R7", "G9")
    house.tell(events.CardCorrected(pile=house.pile("R7"), position=1, card=parse_card("G3")))
    house.lay(ANN, "R7", "G9 G4")
    assert (house.played("R7"), house.status) == ("G3 G4", "legal")
    assert house.referee.row_as_read[house.pile("R7")] == tuple(parse_cards("R7 G9 G4"))
    house.lay(ANN, "R7", "")
    house.lay(ANN, "R7", "G9")
    assert (house.played("R7"), house.status) == ("G9", "illegal")


def test_a_corrected_row_card_is_what_later_plays_are_judged_on(house):
    house.tell(events.CardCorrected(pile=house.pile("B4"), position=0, card=parse_card("B9")))
    house.lay(ANN, "B4", "G9")
    house.clear(ANN, "B4")
    assert house.plays == [("G9", "B9", True)]


def test_an_allowed_play_stands(house):
    house.lay(ANN, "B4", "G9")
    house.tell(events.PlayAllowed(pile=house.pile("B4")))
    assert (house.referee.notices, house.owed) == ([], "Clear the pile on the blue 4.")


def test_switching_the_rules_judges_what_lies_there_again(house):
    house.lay(ANN, "R7", "G3 B4")
    house.tell(events.TableSet(rules=MATTEL, players=("Ann", "Bo")))
    assert (house.status, house.referee.notices, house.state.hand_sizes) == ("legal", [], [5, 7])


def test_a_renamed_player_keeps_hand_turn_and_arm(house):
    house.lay(ANN, "R7", "G3 G4")
    house.clear(ANN, "R7", "Y9")
    house.lay(BO, "B4", "G4")
    house.tell(events.TableSet(rules=HOUSE, players=("Bo", "Robert"), numbers=(0, 1)))
    assert (house.state.hand_sizes, house.state.player) == ([5, 6], 1)
    house.clear(BO, "B4", "Y5")
    house.lay(BO, "Y9", "G9")
    assert house.state.hand_sizes == [5, 5]


def test_a_player_who_joins_in_mid_round_leaves_the_others_their_hands(house):
    house.lay(ANN, "R7", "G3 G4")
    house.tell(events.TableSet(rules=HOUSE, players=("Cy", "Ann", "Bo"), numbers=(2, 0, 1)))
    assert (house.state.hand_sizes, house.state.player) == ([None, 5, 7], 1)
    house.lay(ANN, "R7", "")
    assert house.state.hand_sizes == [None, 7, 7]


def test_undo_gives_the_cards_back_though_they_still_lie_there(house):
    house.lay(ANN, "B4", "G9")
    house.tell(events.Undone())
    house.lay(None, "B4", "G9", after_gap=True)
    assert (house.state.hand_sizes, house.referee.notices, list(house.referee.rulings)) == ([7, 7], [], [])


@pytest.mark.parametrize(
    ("word", "label"),
    [
        (events.CardCorrected(pile=1, position=1, card=G7), "Undo the correction"),
        (events.PlayAllowed(pile=1), 'Undo "Allow it"'),
        (events.DiscardsMarked(pile=1, top=Y9), "Undo the discard pile"),
        (events.DiscardsMarked(pile=77, top=Y9), "Undo the discard pile"),
        (events.HandSizeSet(player=1, size=3), "Undo Bo's count"),
        (events.CallMissed(player=0), 'Undo Ann\'s missed "DOS"'),
        (events.TurnPassed(player=1), "Undo the change of turn"),
        (taps.Draw(1), "Undo Bo's draw"),
        (taps.Play(2, tuple(parse_cards("G1 G3")), 1), "Undo green 1 + green 3"),
        (taps.Play(1, ()), "Undo taking back"),
        (taps.Clear(1, G4), "Undo clearing the pile"),
        (taps.Place(G4, 1), "Undo the green 4 in the row"),
        (taps.SetRow((G4, G7)), "Undo the new row"),
    ],
)
def test_undo_says_what_it_takes_back_and_takes_back_just_that(word, label):
    table = Script(MATTEL)
    table.lay(ANN, "R7", "Y9")
    before = Referee(table.log).state
    table.tell(word)
    assert (str(table.referee.undo), table.state != before) == (label, True)
    restarted = Referee(table.log)
    for referee in (table.referee, restarted):
        referee.tell(events.Undone())
        assert (referee.state, str(referee.undo)) == (before, "Undo yellow 9")


def test_a_round_can_be_tapped_in_with_no_camera():
    table = Script(MATTEL, row="")
    table.tell(taps.SetRow(tuple(parse_cards("R7 B4"))))
    red, blue = table.state.row
    for tap in (taps.Play(red, tuple(parse_cards("R3 R4"))), taps.Clear(red, Y9), taps.Place(G7)):
        table.tell(tap)
    assert (table.row, table.state.player, table.state.hand_sizes) == ("Y9 B4 G7", 1, [4, 8])
    table.tell(taps.Play(blue, (G7,)))
    assert len(table.said("foul")) == 1
    for tap in (taps.Play(blue, ()), taps.Draw(), taps.Place(G4)):
        table.tell(tap)
    assert (table.state.player, table.state.hand_sizes, table.referee.notices) == (0, [4, 8], [])
    table.tell(taps.Pass())
    assert table.state.player == 1


def test_the_log_replays_to_the_same_table():
    table = Script(MATTEL)
    table.lay(ANN, "R7", "R3 R4")
    for word in (events.CallMissed(player=0), events.TurnPassed(player=1), events.Drew(player=1), events.Undone()):
        table.tell(word)
    assert (table.state.hand_sizes, table.state.draws_owed, table.state.player) == ([7, 8], [2, 1], 1)
    assert Referee(table.log).state == table.state


@pytest.mark.parametrize(
    "word",
    [events.Drew(player=2), events.PlayAllowed(pile=9), events.PlayAllowed(pile=1), events.Undone(),
     events.HandSizeSet(player=0, size=-1), events.CallMissed(player=0),
     events.CardCorrected(pile=1, position=1, card=G4),
     events.TableSet(rules=HOUSE, players=("Ann", "Ann")), taps.Play(9, (G4,)), taps.Clear(9), taps.AsSeen(1)],
)  # fmt: skip
def test_a_word_that_does_not_fit_changes_nothing(house, word):
    logged = len(house.log)
    with pytest.raises(InputError):
        house.tell(word)
    assert house.log[logged:] == []
