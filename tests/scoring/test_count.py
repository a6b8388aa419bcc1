from dataclasses import replace
from functools import reduce

import pytest

from companion.errors import InputError
from companion.game import MATTEL, parse_card, parse_cards
from companion.game.sheet import HandScore
from companion.record.count import HEAP, KEYS, Aside, Count
from companion.referee import commands
from companion.scoring.checks import line_checks, round_checks
from companion.scoring.counting import KnownPile, known_piles, with_picture
from companion.table.in_view import PileInView
from companion.vision.roles import Role
from tests.saved_games import Game
from tests.seen_cards import outline, seen, still

THREE = (0, 1, 2)
ANN, BO, CY = range(3)
DISCARD, SEVEN, FOUR = seen("Y9", -1.5), seen("R7", 0.5), seen("B4", 2)
TABLE = (KnownPile((DISCARD,), Aside.DISCARDS), KnownPile((SEVEN,), Aside.ROW), KnownPile((FOUR,), Aside.ROW))


def outcome(count):
    return [(str(shown.card), shown.aside, bool(shown.doubt)) for shown in count.cards]


def tapped(count, owner, cards):
    return reduce(lambda so_far, card: so_far.tap_in(owner, card), parse_cards(cards), count)


def show(count, owner, picture, from_camera, on_table=TABLE):
    return with_picture(count, owner, picture, from_camera, on_table if from_camera else ())


def checks(count, game=None):
    record = (game or Game()).record
    lines = [check for owner in count.lines(THREE) for check in line_checks(count, record.round, owner)]
    return [str(check) for check in (*lines, *round_checks(count, record.round, record.sheet))]


def test_eleven_keys_give_every_cards_points():
    assert [card.points for card in KEYS] == [1, 3, 4, 5, 6, 7, 8, 9, 10, 20, 40]


def test_each_loser_has_a_line_and_the_winners_does_not_count():
    count = tapped(tapped(Count(), ANN, "R5"), BO, "W2 R3 R9").take_back(BO).choose_winner(ANN)
    assert (count.lines(THREE), count.missing(THREE), count.points) == ([BO, CY, HEAP], [CY], 23)
    assert checks(count) == ["Ann went out, so the 5 on that line is not counted."]
    scored = show(count, CY, still(SEVEN, FOUR), from_camera=False).score()
    assert [(hand.player, hand.points, hand.ranks) for hand in scored.hands] == [
        (BO, 23, ("2", "3")),
        (CY, 11, ("7", "4")),
    ]
    assert (scored.points, scored.hands[0].cards) == (34, ())  # the tapped cards have no colour to save
    assert count.into_heap().score().hands == (HandScore(player=HEAP, points=23, ranks=("2", "3")),)
    assert count.into_heap().missing(THREE) == []


def test_two_players_need_no_heap_and_a_leavers_line_stays():
    two = THREE[:2]
    assert Count(winner=ANN).lines(two) == [BO]
    assert tapped(Count(winner=ANN), CY, "R5").lines(two) == [BO, CY]


def test_a_typed_total_stands_for_the_cards_so_far_and_later_ones_add_to_it():
    count = tapped(Count(winner=ANN), BO, "R5").type_total(BO, " 30 ")
    assert count.points == 30
    count = tapped(count, BO, "R4").type_total(CY, "0")
    assert (count.points, count.missing(THREE)) == (34, [])
    assert count.type_total(BO, "30") == count
    assert count.type_total(BO, "").points == 9
    five = count.cards[0]
    assert count.count_as(five.key, five.card).points == count.hand_over(five.key, CY).points == 39


def test_the_row_and_the_discards_are_left_out_and_can_be_counted_after_all():
    cards = (seen("G1", -1.4), SEVEN, FOUR, seen("R7", 0, 3), seen("W2", 2, 3))
    count = show(Count(winner=ANN), BO, still(*cards), from_camera=True)
    assert [shown.aside for shown in count.cards] == [Aside.DISCARDS, Aside.ROW, Aside.ROW, None, None]
    assert (count.points, checks(count), count.score().hands[0].cards) == (27, [], tuple(parse_cards("R7 W2")))
    assert count.count_left_out(BO).points == 39
    assert count.count_as(count.cards[2].key, FOUR.card).leave_out(count.cards[4].key).points == 11
    moved = count.hand_over(count.cards[4].key, CY)
    assert (moved.subtotal(BO), moved.subtotal(CY)) == (7, 20)
    assert count.forget_picture(BO, count.cards[0].picture) == replace(count, cards=())


def test_what_cannot_be_told_becomes_a_doubt():
    cards = (SEVEN, seen("G7", 0.5, 0.5), seen("Y1", 2), seen("G6", 0, 3, confidence=0.7), seen(None, 2, 3))
    count = show(Count(), BO, still(*cards), from_camera=True)
    assert outcome(count)[1:] == [("G7", Aside.ROW, True), ("Y1", None, True), ("G6", None, True), ("None", None, True)]


def test_losers_who_show_in_turn_are_each_counted_once():
    first = (seen("G5", 0, 3), seen("G6", 2, 3))
    count = show(Count(), BO, still(SEVEN, *first), from_camera=True)
    count = count.count_as(count.cards[2].key, parse_card("R9"))  # the camera will misread it again
    count = show(count, CY, still(SEVEN, *first, seen("B1", 4, 3)), from_camera=True)
    assert (count.subtotal(BO), count.subtotal(CY), count.doubts) == (14, 1, [])
    assert count.count_left_out(CY).subtotal(CY) == 1 + 7  # the row card, but not Bo's again
    last = still(SEVEN, seen("G5", 0, 3), seen("B#", 2, 3))
    count = show(count, ANN, last, from_camera=True)
    assert outcome(count)[-2:] == [("G5", Aside.COUNTED, True), ("B#", None, False)]
    with pytest.raises(InputError, match="counted already"):
        show(count, ANN, last, from_camera=False)


def test_a_photo_is_sorted_by_the_stock_and_the_guess_is_pointed_out():
    shown = still(DISCARD, SEVEN, FOUR, seen("G5", 0, 3), backs=(outline(-3, 0),))
    count = show(Count(), BO, shown, from_camera=False)
    assert count.points == 5
    assert "taken for the row" in checks(count)[0]


def test_a_face_down_card_among_scattered_ones_takes_none_out_of_the_count():
    cards = (seen("R6", 1.6, 0.2, degrees=70), seen("B5", 3.4, -0.3, degrees=-50), seen("G8", 1, 2.4, degrees=20))
    count = show(Count(), BO, still(*cards, backs=(outline(0, 0),)), from_camera=False)
    assert count.points == 19


def test_a_row_card_that_the_referee_missed_is_asked_about():
    shown = still(seen("G1", -1), SEVEN, FOUR, seen("G5", 3.6), seen("W2", 0, 3), backs=(outline(-4.5, 0),))
    count = show(Count(), BO, shown, True, TABLE[1:])
    assert [outcome(count)[place] for place in (0, 3, 4)] == [
        ("G1", Aside.ROW, True),
        ("G5", None, True),
        ("W2", None, False),
    ]


def test_a_photo_of_a_hand_alone_counts_whole():
    assert show(Count(), BO, still(SEVEN, FOUR), from_camera=False).points == 11


def test_a_card_laid_out_before_scoring_began_is_asked_about_although_the_referee_took_it_for_the_row():
    laid = seen("G5", 3.5)
    game = Game().play(1, "R7").see(commands.Place(laid.card, ANN, 3))
    piles = [PileInView(number, Role.ROW, (card,)) for number, card in enumerate((SEVEN, FOUR, laid), 1)]
    count = show(Count(), BO, still(SEVEN, FOUR, laid), True, known_piles(piles, game.record.round))
    assert outcome(count) == [("R7", Aside.ROW, False), ("B4", Aside.ROW, False), ("G5", None, True)]


def test_hand_sizes_owed_draws_and_copies_are_pointed_out():
    game = Game(rules=MATTEL).play(1, "R3 R4").see(commands.Draw(CY, owed=True))
    game.see(*map(commands.SetHand, THREE, (0, 2, 2)))
    sevens = still(*(seen("R7", 2 * place) for place in range(3)))
    count = show(Count(winner=ANN), HEAP, sevens, from_camera=False)
    sizes, owed, copies = checks(count, game)
    assert "Bo must first draw 1" in owed
    assert "counted: 3" in sizes and "left: 4" in sizes
    assert "red 7 is counted 3 times" in copies
    larger_deck = game.tap(commands.ChangeRules(replace(MATTEL, deck_size=112)))
    assert checks(tapped(count, HEAP, "G1"), larger_deck) == [owed]
    own_lines = tapped(tapped(Count(winner=ANN), BO, "R7 R7"), CY, "R7")
    assert checks(own_lines, game) == ["Cards counted: 1. Cards that seemed to be left: 2.", owed]


@pytest.mark.parametrize("text", ["ten", "-4", "4.5", "1e3", "10000", "²"])
def test_a_typed_total_must_be_a_number(text):
    with pytest.raises(InputError, match="whole number"):
        Count().type_total(BO, text)
