import pytest

from companion.game import Bonus, parse_card, parse_cards
from companion.lab.benchmarks.marking import NO_VERDICT_S, mark
from companion.lab.render.truth import TruePlay, TrueRow, Truth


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
    "not flagged": ([FOUL], [], {"planted": 1, "flagged": 0, "foul not flagged": 1}),
    "accused": ([play()], [foul(12), report("G9", legal=False)], {"false foul": 1}),
    "accused in the report alone": ([play()], [report("G9", legal=False)], {"false foul": 1}),
    "never open": ([play(unseen="hidden")], [foul(12)], {"plays": 0, "unseen": 1, "missed": 0, "false foul": 1}),
}


@pytest.mark.parametrize(("plays", "reports", "wanted"), CASES.values(), ids=CASES)
def test_plays_and_fouls_are_counted(plays, reports, wanted):
    counts = mark(Truth(plays), reports, []).counts
    assert {name: counts[name] for name in wanted} == wanted


def test_time_with_no_picture_is_not_held_against_the_referee():
    truth = Truth([play()], outages=[(11.2, 40)])
    marks = mark(truth, [report(at=41)], [(40.5, parse_cards("G7"))])
    assert (marks.counts["right"], marks.delays_s) == (1, [0.7])


def test_a_verdict_on_other_cards_is_no_verdict():
    assert mark(Truth([play()]), [], [(11.5, parse_cards("B3"))]).delays_s == [NO_VERDICT_S]


def test_a_wrong_row_is_timed_only_in_plain_view():
    old, new = tuple(parse_cards("R7 B4")), tuple(parse_cards("G1 B4"))
    rows = [TrueRow(0, 5, old, True), TrueRow(5, 7, new, True), TrueRow(7, 20, new, False), TrueRow(20, 30, new, True)]
    said = [{"event": "row", "time": time, "cards": cards.split()} for time, cards in ((0.5, "B4 R7"), (21.5, "G1 B4"))]
    marks = mark(Truth(rows=rows), said, [])
    assert marks.repairs_s == [0.5, 3.5]
    assert marks.misses == [(5, "slow row: wrong for 3.5 s in plain view; wanted B4 G1, got B4 R7")]
