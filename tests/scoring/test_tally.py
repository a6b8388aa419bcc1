from dataclasses import replace
from functools import reduce

import pytest

from companion.errors import InputError
from companion.game import HOUSE, parse_card, parse_cards
from companion.game.entries import HandScored
from companion.game.sheet import fill_in
from companion.referee import events
from companion.record.entries import Status
from companion.scoring.checks import line_checks, round_checks
from companion.scoring.counting import Aside, KnownPile
from companion.scoring.round_end import known_piles
from companion.scoring.tally import HEAP, KEYS, Held, Tally
from companion.table.sight import PileInView
from companion.vision.roles import Role
from tests.saved_games import seated
from tests.seen_cards import outline, seen, still

THREE = fill_in([seated("Ann", "Bo", "Cy")])
ANN, BO, CY = range(3)
DISCARD, SEVEN, FOUR = seen("Y9", -1.5), seen("R7", 0.5), seen("B4", 2)
TABLE = (KnownPile((DISCARD,), Aside.DISCARDS), KnownPile((SEVEN,), Aside.ROW), KnownPile((FOUR,), Aside.ROW))


def outcome(tally):
    return [(str(shown.card), shown.aside, bool(shown.doubt)) for shown in tally.cards]


def tapped(tally, owner, cards):
    return reduce(lambda so_far, card: so_far.tap_in(owner, card), parse_cards(cards), tally)


def checks(tally, sheet=THREE):
    lines = [check for owner in tally.lines(sheet) for check in line_checks(tally, owner)]
    return [str(check) for check in (*lines, *round_checks(tally, sheet))]


def test_eleven_keys_give_every_cards_points():
    assert [card.points for card in KEYS] == [1, 3, 4, 5, 6, 7, 8, 9, 10, 20, 40]


def test_each_loser_has_a_line_and_the_winners_does_not_count():
    tally = tapped(tapped(Tally(), ANN, "R5"), BO, "W2 R3 R9").take_back(BO).choose_winner(ANN)
    assert (tally.lines(THREE), tally.missing(THREE), tally.points) == ([BO, CY, HEAP], [CY], 23)
    assert checks(tally) == ["Ann went out, so the 5 on that line is not counted."]
    scored = tally.show(CY, still(SEVEN, FOUR), from_camera=False).scored()
    assert [(hand.player, hand.points, hand.ranks) for hand in scored.hands] == [
        (BO, 23, ("2", "3")),
        (CY, 11, ("7", "4")),
    ]
    assert (scored.points, scored.cards) == (34, ())  # the tapped cards have no colour to save
    assert tally.into_heap().scored().hands == (HandScored(player=HEAP, points=23, ranks=("2", "3")),)
    assert tally.into_heap().missing(THREE) == []


def test_two_players_need_no_heap_and_a_leavers_line_stays():
    two = THREE.after(seated("Ann", "Bo"))
    assert Tally(winner=ANN).lines(two) == [BO]
    assert tapped(Tally(winner=ANN), CY, "R5").lines(two) == [BO, CY]


def test_a_typed_total_stands_for_the_cards_so_far_and_later_ones_add_to_it():
    tally = tapped(Tally(winner=ANN), BO, "R5").type_total(BO, " 30 ")
    assert tally.points == 30
    tally = tapped(tally, BO, "R4").type_total(CY, "0")
    assert (tally.points, tally.missing(THREE)) == (34, [])
    assert tally.type_total(BO, "30") == tally
    assert tally.type_total(BO, "").points == 9
    five = tally.cards[0]
    assert tally.count_as(five.key, five.card).points == tally.hand_over(five.key, CY).points == 39


def test_the_row_and_the_discards_are_left_out_and_can_be_counted_after_all():
    cards = (seen("G1", -1.4), SEVEN, FOUR, seen("R7", 0, 3), seen("W2", 2, 3))
    tally = Tally(winner=ANN, on_table=TABLE).show(BO, still(*cards), from_camera=True)
    assert [shown.aside for shown in tally.cards] == [Aside.DISCARDS, Aside.ROW, Aside.ROW, None, None]
    assert (tally.points, checks(tally), tally.scored().cards) == (27, [], tuple(parse_cards("R7 W2")))
    assert tally.count_left_out(BO).points == 39
    assert tally.count_as(tally.cards[2].key, FOUR.card).leave_out(tally.cards[4].key).points == 11
    moved = tally.hand_over(tally.cards[4].key, CY)
    assert (moved.subtotal(BO), moved.subtotal(CY)) == (7, 20)
    assert tally.forget_picture(BO, tally.cards[0].picture) == replace(tally, cards=(), stills=())


def test_what_cannot_be_told_becomes_a_doubt():
    cards = (SEVEN, seen("G7", 0.5, 0.5), seen("Y1", 2), seen("G6", 0, 3, confidence=0.7), seen(None, 2, 3))
    tally = Tally(on_table=TABLE).show(BO, still(*cards), from_camera=True)
    assert outcome(tally)[1:] == [("G7", Aside.ROW, True), ("Y1", None, True), ("G6", None, True), ("None", None, True)]


def test_losers_who_show_in_turn_are_each_counted_once():
    first = (seen("G5", 0, 3), seen("G6", 2, 3))
    tally = Tally(on_table=TABLE).show(BO, still(SEVEN, *first), from_camera=True)
    tally = tally.count_as(tally.cards[2].key, parse_card("R9"))  # the camera will misread it again
    tally = tally.show(CY, still(SEVEN, *first, seen("B1", 4, 3)), from_camera=True)
    assert (tally.subtotal(BO), tally.subtotal(CY), tally.doubts) == (14, 1, [])
    assert tally.count_left_out(CY).subtotal(CY) == 1 + 7  # the row card, but not Bo's again
    tally = tally.show(ANN, still(SEVEN, seen("G5", 0, 3), seen("B#", 2, 3)), from_camera=True)
    assert outcome(tally)[-2:] == [("G5", Aside.COUNTED, True), ("B#", None, False)]
    with pytest.raises(InputError, match="counted already"):
        tally.show(ANN, tally.stills[0], from_camera=False)


def test_a_photo_is_sorted_by_the_stock_and_the_guess_is_pointed_out():
    shown = still(DISCARD, SEVEN, FOUR, seen("G5", 0, 3), backs=(outline(-3, 0),))
    tally = Tally(on_table=TABLE).show(BO, shown, from_camera=False)
    assert tally.points == 5
    assert "taken for the row" in checks(tally)[0]


def test_a_face_down_card_among_scattered_ones_takes_none_out_of_the_count():
    cards = (seen("R6", 1.6, 0.2, degrees=70), seen("B5", 3.4, -0.3, degrees=-50), seen("G8", 1, 2.4, degrees=20))
    tally = Tally().show(BO, still(*cards, backs=(outline(0, 0),)), from_camera=False)
    assert tally.points == 19


def test_a_row_card_that_the_referee_missed_is_asked_about():
    shown = still(seen("G1", -1), SEVEN, FOUR, seen("G5", 3.6), seen("W2", 0, 3), backs=(outline(-4.5, 0),))
    tally = Tally(on_table=TABLE[1:]).show(BO, shown, from_camera=True)
    assert [outcome(tally)[place] for place in (0, 3, 4)] == [
        ("G1", Aside.ROW, True),
        ("G5", None, True),
        ("W2", None, False),
    ]


def test_a_photo_of_a_hand_alone_counts_whole():
    assert Tally(on_table=TABLE).show(BO, still(SEVEN, FOUR), from_camera=False).points == 11


def test_a_card_laid_out_before_scoring_began_is_asked_about_although_the_referee_took_it_for_the_row():
    laid = seen("G5", 3.5)
    log = [
        events.RowRead(piles=(1, 2), cards=(SEVEN.card, FOUR.card)),
        events.Played(pile=1, cards=(SEVEN.card,), status=Status.LEGAL, reason="", player=None),
        events.CardAdded(pile=3, card=laid.card, from_hand=True, player=None),
    ]
    piles = [PileInView(number, Role.ROW, (card,)) for number, card in enumerate((SEVEN, FOUR, laid), 1)]
    tally = Tally(on_table=known_piles(piles, log)).show(BO, still(SEVEN, FOUR, laid), from_camera=True)
    assert outcome(tally) == [("R7", Aside.ROW, False), ("B4", Aside.ROW, False), ("G5", None, True)]


def test_hand_sizes_owed_draws_and_copies_are_pointed_out():
    held = tuple(
        Held(player=player, cards=cards, draws_owed=owed) for player, cards, owed in [(0, 0, 0), (1, 2, 1), (2, 2, 0)]
    )
    sevens = still(*(seen("R7", 2 * place) for place in range(3)))
    tally = Tally(winner=ANN, held=held).show(HEAP, sevens, from_camera=False)
    sizes, owed, copies = checks(tally)
    assert "Bo must first draw 1" in owed
    assert "counted: 3" in sizes and "left: 4" in sizes
    assert "red 7 is counted 3 times" in copies
    larger_deck = replace(THREE, rules=replace(HOUSE, deck_size=112))
    assert checks(tapped(tally, HEAP, "G1"), larger_deck) == [owed]
    own_lines = tapped(tapped(Tally(winner=ANN, held=held), BO, "R7 R7"), CY, "R7")
    assert checks(own_lines) == ["Cards counted: 1. Cards that seemed to be left: 2.", owed]


@pytest.mark.parametrize("text", ["ten", "-4", "4.5", "1e3", "10000", "²"])
def test_a_typed_total_must_be_a_number(text):
    with pytest.raises(InputError, match="whole number"):
        Tally().type_total(BO, text)
