from dataclasses import replace
from itertools import count

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card, parse_cards
from companion.referee import events
from companion.referee.calls import Status
from companion.scoring.counting import Aside, KnownPile
from companion.scoring.round_end import known_piles
from companion.scoring.tally import Tally
from companion.table.memory import Kind, Pile
from companion.vision import Reading
from companion.vision.still_picture import Still
from tests.seen_cards import outline, seen

NAMES = {0: "Ann", 1: "Bo", 2: "Cy"}
DISCARD, SEVEN, FOUR = seen("Y9", -1.5), seen("R7", 0.5), seen("B4", 2)
TABLE = (KnownPile((DISCARD,), Aside.DISCARDS), KnownPile((SEVEN,), Aside.ROW), KnownPile((FOUR,), Aside.ROW))
_pictures = count()


def still(*cards, backs=()):
    return Still(str(next(_pictures)).encode(), (2000, 2000), Reading(cards=cards, backs=backs))


def outcome(tally):
    return [(str(shown.card), shown.aside, bool(shown.doubt)) for shown in tally.cards]


def test_the_row_and_the_discards_are_left_out_and_can_be_tapped_in():
    tally = Tally(on_table=TABLE)
    tally.show(still(seen("G1", -1.4), SEVEN, FOUR, seen("R7", 0, 3), seen("W2", 2, 3)), from_camera=True)
    assert [shown.aside for shown in tally.cards] == [Aside.DISCARDS, Aside.ROW, Aside.ROW, None, None]
    assert (tally.points, tally.checks(HOUSE, NAMES)) == (27, [])
    tally.count_as(tally.cards[2], FOUR.card)
    tally.leave_out(tally.cards[4])
    assert tally.points == 11


def test_what_cannot_be_told_becomes_a_doubt():
    tally = Tally(on_table=TABLE)
    cards = (SEVEN, seen("G7", 0.5, 0.5), seen("Y1", 2), seen("G6", 0, 3, confidence=0.7), seen(None, 2, 3))
    tally.show(still(*cards), from_camera=True)
    assert outcome(tally)[1:] == [("G7", Aside.ROW, True), ("Y1", None, True), ("G6", None, True), ("None", None, True)]


def test_losers_who_show_in_turn_are_each_counted_once():
    tally, first = Tally(on_table=TABLE), (seen("G5", 0, 3), seen("G6", 2, 3))
    tally.show(still(SEVEN, *first), from_camera=True)
    tally.show(still(SEVEN, *first, seen("B1", 4, 3)), from_camera=True)
    assert (tally.points, any(shown.doubt for shown in tally.cards)) == (12, False)
    tally.show(still(SEVEN, seen("G5", 0, 3), seen("B#", 2, 3)), from_camera=True)
    assert outcome(tally)[-2:] == [("G5", Aside.COUNTED, True), ("B#", None, False)]
    with pytest.raises(InputError, match="counted already"):
        tally.show(tally.showings[0].still, from_camera=False)


def test_a_photo_is_sorted_by_the_stock_and_the_guess_is_pointed_out():
    tally = Tally(on_table=TABLE)
    tally.show(still(DISCARD, SEVEN, FOUR, seen("G5", 0, 3), backs=(outline(-3, 0),)), from_camera=False)
    assert tally.points == 5
    assert "in line with the stock" in tally.checks(HOUSE, NAMES)[0]


def test_a_photo_of_a_hand_alone_counts_whole():
    tally = Tally(on_table=TABLE)
    tally.show(still(SEVEN, FOUR), from_camera=False)
    assert tally.points == 11


def test_a_card_laid_out_before_scoring_began_is_asked_about_although_the_referee_took_it_for_the_row():
    laid = seen("G5", 3.5)
    log = [
        events.RowRead(piles=(1, 2), cards=(SEVEN.card, FOUR.card)),
        events.Played(pile=1, cards=(SEVEN.card,), status=Status.LEGAL, reason="", player=None),
        events.CardAdded(pile=3, card=laid.card, from_hand=True, player=None),
    ]
    piles = [Pile(number, Kind.ROW, [card]) for number, card in enumerate((SEVEN, FOUR, laid), 1)]
    tally = Tally(on_table=known_piles(piles, log))
    tally.show(still(SEVEN, FOUR, laid), from_camera=True)
    assert outcome(tally) == [("R7", Aside.ROW, False), ("B4", Aside.ROW, False), ("G5", None, True)]


def test_hand_sizes_owed_draws_and_copies_are_pointed_out():
    tally = Tally(winner=0, hand_sizes={0: 0, 1: 2, 2: 2}, draws_owed={0: 0, 1: 1, 2: 0})
    for card in parse_cards("R7 R7 R7"):
        tally.tap_in(card)
    owed, sizes, copies = tally.checks(MATTEL, NAMES)
    assert "Bo draws 1" in owed
    assert "counted: 3" in sizes and "holding 4" in sizes
    assert "red 7 is counted 3 times" in copies
    tally.tap_in(parse_card("G1"))
    assert tally.checks(replace(HOUSE, deck_size=112), NAMES) == []


@pytest.mark.parametrize("text", ["", "ten", "-4", "4.5", "1e3", "10000", "²"])
def test_a_typed_total_must_be_a_number(text):
    with pytest.raises(InputError, match="whole number"):
        Tally().type_total(text)
