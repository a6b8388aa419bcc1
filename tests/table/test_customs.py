"""What is learnt of a table's ways, and the line of its row. No pictures."""

import pytest

from companion.table.customs import Customs
from companion.table.row_line import RowLine
from tests.seen_cards import seen


def at(x, y=0):
    return seen("R7", x, y).corners


def after(*matches):
    customs = Customs()
    for place in matches:
        customs.note_match([at(0), at(*place)])
    return customs


@pytest.mark.parametrize(
    ("matches", "below", "above"),
    [([], True, True), ([(0, 0.5)] * 2, False, False), ([(0, 1.7)] * 2, True, True), ([(0, 1.7)] * 6, True, False)],
)
def test_cards_beside_the_row_count_only_where_these_players_lay_them(matches, below, above):
    customs = after(*matches)
    assert [customs.may_lay_beside(at(0), at(0, y)) for y in (1.7, -1.7)] == [below, above]


@pytest.mark.parametrize(
    ("cleared", "dealt_over", "always"), [(2, 0, False), (3, 0, True), (12, 1, True), (6, 3, False)]
)
def test_a_table_that_clears_is_known_despite_one_mistake(cleared, dealt_over, always):
    customs = Customs()
    for how in [False] * cleared + [True] * dealt_over:
        customs.note_end(dealt_over=how)
    assert customs.always_clears == always


def test_the_line_runs_through_most_of_the_row_and_not_through_a_stray_card():
    line = RowLine.through([at(0), at(0.4, 2.7), at(1.5), at(3, 0.1)])
    assert [line.holds(at(*place)) for place in ((4.5, 0), (-1.5, 0), (0.4, 2.7))] == [True, True, False]


def test_one_card_gives_a_line_across_itself():
    line = RowLine.through([at(0)])
    assert (line.holds(at(1.5)), line.holds(at(0, 1.7))) == (True, False)
