import pytest

from companion.game import parse_cards
from companion.lab.benchmarks.counting import Outcome, mark_round_ends, summarise
from companion.lab.render.truth import TrueHand, TrueRound, Truth

TRUTH = Truth(rounds=[TrueRound(1, 0, 10, 50, winner=0, hands=[TrueHand(1, tuple(parse_cards("R5 W2")), True)])])
QUESTION = {"event": "question", "time": 58, "text": "B, lay your cards on the table."}


def score(winner, points):
    return {"event": "score", "time": 60, "winner": winner, "points": points, "hands": []}


@pytest.mark.parametrize(
    ("reports", "outcome"),
    [
        ([score("A", 25)], Outcome.EXACT),
        ([score("B", 25)], Outcome.WRONG),
        ([score("A", 5), score("A", 25)], Outcome.WRONG),
        ([QUESTION], Outcome.ASKED),
        ([QUESTION | {"time": 30}], Outcome.SILENT),
    ],
)
def test_a_round_end_is_marked_by_all_that_was_booked(reports, outcome):
    [end] = mark_round_ends(TRUTH, reports)
    assert end.outcome is outcome
    assert summarise([end])[f"fully shown: {outcome}"] == 1
