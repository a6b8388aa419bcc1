import pytest

from companion.game import Bonus, parse_card, parse_cards
from companion.lab.benchmarks.marking import mark
from companion.lab.render.truth import TruePlay, TrueRound, TrueRow, Truth


def play(cards="G7", at=10, legal=True, unseen=None):
    """A's play on a red 7. It is let go a second after it began, and lies for three."""
    return TruePlay(
        0, parse_card("R7"), tuple(parse_cards(cards)), legal, Bonus.NONE, at, at + 1, at + 1, at + 4, unseen
    )


def report(cards="G7", at=14, legal=True, player="A"):
    fields = {"target": "R7", "cards": cards.split(), "legal": legal, "bonus": "none", "player": player}
    return {"event": "play", "time": at} | fields


def foul(at):
    return {"event": "foul", "time": at, "text": "No."}


FOUL = play("G9", legal=False)
CASES = {
    "right": ([play()], [report()], {"plays": 1, "right": 1, "right player": 1}),
    "another player": ([play()], [report(player="B")], {"right": 1, "right player": 0, "wrong player": 1}),
    "misread": ([play()], [report("B7")], {"right": 0, "missed": 1, "invented": 1}),
    "twice": ([play()], [report(), report(at=15)], {"right": 1, "invented": 1}),
    "before it was made": ([play()], [report(at=9)], {"right": 0, "invented": 1}),
    "far too late": ([play()], [report(at=40)], {"right": 0, "invented": 1}),
    "one of two alike": ([play(), play(at=18)], [report(at=22)], {"right": 1, "missed": 1, "invented": 0}),
    "flagged": ([FOUL], [foul(12), foul(13)], {"planted": 1, "flagged": 1, "false foul": 0}),
    "flagged again once gone": ([FOUL], [foul(12), foul(15)], {"flagged": 1, "false foul": 1}),
    "flagged late": ([FOUL], [foul(13)], {"flagged": 1, "slow foul": 1}),
    "not flagged": ([FOUL], [], {"planted": 1, "flagged": 0, "foul not flagged": 1}),
    "accused": ([play()], [foul(12), report("G9", legal=False)], {"false foul": 1}),
    "accused in the report alone": ([play()], [report("G9", legal=False)], {"false foul": 1}),
    "never open": ([play(unseen="hidden")], [foul(12)], {"plays": 0, "unseen": 1, "missed": 0, "false foul": 1}),
}


@pytest.mark.parametrize(("plays", "reports", "wanted"), CASES.values(), ids=CASES)
def test_plays_and_fouls_are_counted(plays, reports, wanted):
    counts = mark(Truth(plays), reports).counts
    assert {name: counts[name] for name in wanted} == wanted


def test_time_with_no_picture_is_not_held_against_the_referee():
    counts = mark(Truth([FOUL], outages=[(10.5, 40)]), [foul(41), report("G9", 42, legal=False)]).counts
    assert (counts["right"], counts["flagged"], counts["slow foul"]) == (1, 1, 0)


def test_a_draw_is_found_only_with_its_player():
    said = [{"event": "draw", "time": 12, "player": player} for player in "AC"]
    counts = mark(Truth(draws=[(10, 0), (11, 1)]), said).counts
    assert (counts["draws"], counts["drawn"], counts["false draw"]) == (2, 1, 1)


def test_a_question_is_needless_unless_something_was_hidden_or_wrong():
    said = [{"event": "question", "time": time, "text": "?"} for time in (12, 32, 33)]
    assert mark(Truth([play(), play(at=30, unseen="hidden")]), said).counts["needless"] == 2


def test_one_error_spoils_its_round_and_no_other():
    truth = Truth([play(), play(at=110)], rounds=[TrueRound(0, 0), TrueRound(0, 100)])
    assert mark(truth, [report()]).counts["clean"] == 1


def test_a_wrong_row_is_timed_only_in_plain_view():
    old, new = tuple(parse_cards("R7 B4")), tuple(parse_cards("G1 B4"))
    rows = [TrueRow(0, 5, old, True), TrueRow(5, 7, new, True), TrueRow(7, 20, new, False), TrueRow(20, 30, new, True)]
    said = [{"event": "row", "time": time, "cards": cards.split()} for time, cards in ((0.5, "B4 R7"), (21.5, "G1 B4"))]
    marks = mark(Truth(rows=rows), said)
    assert marks.repairs_s == [0.5, 3.5]
    assert marks.misses == [(5, "slow row: wrong for 3.5 s in plain view; wanted B4 G1, got B4 R7")]
