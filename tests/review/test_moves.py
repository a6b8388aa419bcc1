from dataclasses import replace

import pytest

from companion.game import HOUSE, MATTEL, parse_card
from companion.referee import events
from companion.review.moves import list_deals
from tests.table_logs import dealt, played, told

BACK = played(1, "")


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        pytest.param([played(1, "G3"), played(1, "G3 G4")], ["1 Ann G3 G4 on R7 legal"], id="a pair is one play"),
        pytest.param(
            [played(1, "G9"), BACK, played(1, "G7")],
            ["1 Ann G9 on R7 illegal, taken back", "1 Ann G7 on R7 legal"],
            id="a foul is taken back",
        ),
        pytest.param(
            [played(1, "G9"), played(1, "G7")],
            ["1 Ann G9 on R7 illegal, taken back", "1 Ann G7 on R7 legal"],
            id="a foul is swapped in one movement",
        ),
        pytest.param(
            [played(1, "G3 Y4"), played(1, "G3"), played(1, "G3 G4")],
            ["1 Ann G3 Y4 on R7 illegal, taken back", "1 Ann G3 G4 on R7 legal"],
            id="half a foul is taken back",
        ),
        pytest.param(
            [played(1, "G3 G4"), played(1, "G3 G4 Y7", 1), played(1, "G3 G4", 1)],
            ["1 Ann G3 G4 on R7 legal", "2 Bo G3 G4 Y7 on R7 illegal, taken back"],
            id="a third card comes and goes",
        ),
        pytest.param(
            [
                played(1, "G9"),
                events.CardCorrected(pile=1, position=1, card=parse_card("G7")),
                replace(played(1, "G7"), by_hand=True),
            ],
            ["1 Ann G7 on R7 legal"],
            id="a corrected misreading was no foul",
        ),
        pytest.param(
            [played(1, "G9"), replace(played(1, "G7"), revised=True)], ["1 Ann G7 on R7 legal"], id="nor a revised one"
        ),
        pytest.param(
            [played(1, "G3"), events.Cleared(pile=1), events.Restored(pile=1), played(1, "G3 G4")],
            ["1 Ann G3 G4 on R7 legal"],
            id="a pile was only hidden",
        ),
        pytest.param([played(1, "G9"), events.PlayAllowed(pile=1)], ["1 Ann G9 on R7 legal"], id="allowed"),
        pytest.param([played(1, "G9"), events.Undone()], [], id="undone"),
        pytest.param(
            [played(1, "G9"), played(2, "Y4"), events.DiscardsMarked(pile=1), played(2, "")],
            ["1 Ann Y4 on B4 legal, taken back"],
            id="nobody played on the discard pile",
        ),
        pytest.param(
            [
                played(1, "G7"),
                events.RowRead(),
                events.RowRead(piles=(3, 4), cards=(parse_card("R7"), parse_card("B4"))),
                played(3, "G7", 1),
            ],
            ["1 Ann G7 on R7 legal"],
            id="logged twice by the first release",
        ),
        pytest.param(
            [events.Drew(player=9), events.Drew(player=0), events.TurnPassed(player=1), played(2, "Y4", 1)],
            ["1 Ann draw", "2 Bo Y4 on B4 legal"],
            id="an event that does not add up costs only itself",
        ),
    ],
)
def test_each_play_is_told_once(log, expected):
    assert told(list_deals([*dealt(HOUSE), *log])[-1].moves) == expected


def test_a_card_that_is_owed_is_drawn_in_somebody_elses_turn():
    log = [*dealt(MATTEL), played(1, "R3 R4", rules=MATTEL), events.Drew(player=1)]
    log += [events.CardAdded(pile=3, card=parse_card("Y1"), from_hand=True, player=0)]
    moves = list_deals(log)[-1].moves
    assert told(moves) == ["1 Ann R3 R4 on R7 legal", "1 Bo draw", "1 Ann place Y1"]
    assert moves[-1].hand_sizes == (4, 8, 8)


def test_a_move_keeps_the_row_as_it_lay():
    refill = events.CardAdded(pile=3, card=parse_card("Y1"), from_hand=False, player=None)
    deal = list_deals([*dealt(HOUSE), played(1, "G7"), events.Cleared(pile=1), refill])[-1]
    assert [list(map(str, pile)) for pile in deal.moves[0].row.values()] == [["R7", "G7"], ["B4"]]
    assert sorted(map(str, deal.last_row)) == ["B4", "Y1"]
