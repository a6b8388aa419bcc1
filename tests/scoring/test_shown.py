"""The count of shown hands, from looks. Ann sits below, Bo at the upper left and Cy at the upper right."""

from dataclasses import replace
from itertools import count

import msgspec
import pytest

from companion.game import parse_cards
from companion.record.count import Missing, Snag
from companion.scoring.accounts import Laid, accounts_of
from companion.scoring.laid import Memory
from companion.scoring.shown import Ending, count_shown
from companion.sight.look import Arm, Look, Spotted
from companion.table.seating import Seating

ANN, BO, CY = range(3)
SIDES = (90, 210, 330)
STOCK, DISCARDS = (-3, 0), (-4.6, 0)


class Table:
    """Ann has just gone out, with G7 on the row's R7. `sizes` are what the losers are believed to hold."""

    def __init__(self, sizes=(0, 2, 1), seen=(ANN, BO, CY), **beliefs):
        self.memory, self.time, self.cards, self._ids = Memory(), 0.0, [], count(1)
        for cards, spot in (("Y9 B3", DISCARDS), ("R7", (-1, 0)), ("B4", (0.6, 0))):
            self.appear(cards, spot, step=0.3)
        self.wait(5)
        self.lay(ANN, "G7", (-1, 0.4))
        seating = Seating(3)
        for seat in seen * 3:
            seating.learn(seat, ((SIDES[seat], 0.9),))
        self.ending = Ending(**{"last_move_at": self.time, "mover": ANN, "sizes": sizes, "seating": seating} | beliefs)
        self.wait(2)

    def appear(self, cards, spot, step=1.2, **fields):
        for place, card in enumerate(parse_cards(cards)):
            self.cards.append(Spotted(card, spot[0] + place * step, spot[1], id=next(self._ids), **fields))

    def wait(self, seconds, arms=()):
        for _ in range(round(seconds * 8)):
            self.time += 0.125
            stock, read = (Spotted(None, *STOCK),), tuple(card.id for card in self.cards)
            self.memory.see(Look(self.time, tuple(self.cards), stock, arms, read))

    def reach(self, seat, spot, seconds=0.5, moving=False):
        x, y = spot
        outline = ((x - 0.7, y - 0.7), (x + 0.7, y - 0.7), (x + 0.7, y + 0.7), (x - 0.7, y + 0.7))
        self.wait(0.125, (Arm(spot, SIDES[seat], outline),))
        self.wait(seconds - 0.125, (Arm(spot, SIDES[seat], outline, moving),))

    def lay(self, seat, cards, spot, **fields):
        self.reach(seat, spot)
        self.appear(cards, spot, **fields)
        self.wait(0.25)

    def take(self, seat, near):
        taken = [card for card in self.cards if abs(card.y - near[1]) < 1 and -0.1 < card.x - near[0] < 1.3]
        self.reach(seat, near)
        self.cards = [card for card in self.cards if card not in taken]
        self.wait(0.125)
        return taken

    def push(self, seat, near, to):
        cards = self.take(seat, near)
        self.reach(seat, to)
        self.cards += [
            msgspec.structs.replace(card, x=card.x - near[0] + to[0], y=card.y - near[1] + to[1], id=next(self._ids))
            for card in cards
        ]
        self.wait(1)

    def show_hands(self):
        self.lay(BO, "R5 W2", (-4, -3))
        self.wait(1)
        self.lay(CY, "G#", (3, -3))
        self.wait(1)

    def now(self):
        return count_shown(self.memory, self.ending)

    def settled(self):
        self.wait(13)
        shown = self.now()
        return shown.winner, {seat: " ".join(map(str, hand)) for seat, hand in shown.hands.items()}, shown.snag


RIGHT = (ANN, {BO: "R5 W2", CY: "G#"}, None)


def test_hands_are_counted_by_seat_once_no_more_cards_come():
    table = Table()
    table.show_hands()
    assert table.now() is None
    assert table.settled() == RIGHT


def test_an_arm_that_hides_every_card_is_no_sweep():
    table = Table()
    table.show_hands()
    table.cards = []
    table.wait(2, (Arm((6, 0), 180, ((-9, -4), (6, -4), (6, 2), (-9, 2)), moving=False),))
    assert not table.memory.sweeps


def test_a_discard_that_shows_again_is_not_its_twin_in_a_hand():
    table = Table()
    hidden = table.cards.pop(0)
    table.lay(CY, "Y9", (3, -3))
    table.wait(2)
    table.cards.append(msgspec.structs.replace(hidden, id=99))
    table.lay(BO, "R5 W2", (-4, -3))
    assert table.settled() == (ANN, {BO: "R5 W2", CY: "Y9"}, None)


@pytest.mark.parametrize(("misread", "snag"), [("B#", None), ("G1", Snag(Missing.FACE, CY))])
def test_a_card_that_is_read_as_two_by_turns_counts_once_or_is_asked_about(misread, snag):
    table = Table(sizes=(0, 2, None))
    table.show_hands()
    true = table.cards[-1]
    for card in [msgspec.structs.replace(true, card=parse_cards(misread)[0], id=99), true] * 2:
        table.cards[-1] = card
        table.wait(1)
    _, hands, asked = table.settled()
    assert (asked, bool(snag) or hands[CY] == "G#") == (snag, True)


def test_no_score_is_booked_while_many_new_cards_are_in_nobodys_hand():
    table = Table()
    for place, face in enumerate(("Y1", "Y6", "G8", "B8")):
        table.lay(ANN, face, (2.1 + 2 * place, 0))
        table.wait(1)
    table.show_hands()
    assert table.settled()[2] == Snag(Missing.WINNER)


def test_a_hand_that_was_held_in_view_counts_once_it_is_laid_down():
    table = Table()
    table.appear("G#", (4, -4))
    table.reach(CY, (4, -4), seconds=6)
    table.ending = replace(table.ending, last_move_at=table.time - 2)
    table.cards.pop()
    table.lay(CY, "G#", (3, -3))
    table.lay(BO, "R5 W2", (-4, -3))
    assert table.settled() == RIGHT


def test_the_sweep_completes_the_count_and_adds_nothing_to_it():
    table = Table()
    table.show_hands()
    table.reach(ANN, (0, 0), moving=True)
    table.appear("Y1 Y3", (3, 2))  # buried discards
    table.reach(ANN, (1, 1), seconds=2, moving=True)
    table.cards = []
    table.wait(1.5)
    assert table.now().snag is None
    table.lay(BO, "R9 G6", (-1, 0))  # the next row
    assert table.settled() == RIGHT


def test_a_discard_that_a_slow_sweep_drops_on_the_hands_does_not_stand_in_for_a_card_that_was_kept():
    table = Table(sizes=(0, 3, 1))
    table.show_hands()
    table.push(ANN, (-4, -3), (2, 2))
    table.lay(BO, "Y1", (2.2, 2.2))
    table.wait(3)
    table.cards = []
    table.wait(1.5)
    assert table.now().snag == Snag(Missing.CARDS, BO)


def test_where_several_have_cards_still_to_show_those_that_lie_there_stay_with_who_laid_them():
    def laid(seat, faces):
        arms = tuple(4.1 * (other != seat) for other in range(5))
        return [Laid(card, seat, arms, 8) for card in parse_cards(faces)]

    best, *_ = accounts_of((*laid(3, "Y6 Y6 B8"), *laid(0, "W2 G7 Y10")), (4, 2, 0, 4, 7), (9, 9, 0, 9, 9))
    assert best.holders == (3, 3, 3, 0, 0, 0)


def test_a_row_that_is_pushed_aside_or_cleared_is_no_sweep():
    table = Table()
    table.ending = replace(table.ending, swept_at=table.time)
    table.cards = []
    table.wait(3)
    assert table.now() is None
    table.show_hands()
    assert table.settled() == RIGHT


def test_a_card_that_is_left_lying_does_not_keep_the_count_open():
    table = Table()
    table.show_hands()
    table.ending, table.cards = replace(table.ending, swept_at=table.time), table.cards[:1]
    table.wait(2)
    table.lay(BO, "R9 G6", (2, 2))
    assert table.settled() == RIGHT


def test_the_next_deal_completes_the_count_though_the_table_was_never_bare():
    table = Table()
    table.show_hands()
    table.ending = replace(table.ending, swept_at=table.time, is_over=True)
    table.lay(BO, "R9 G6", (2, 2))
    assert table.now().hands == {BO: tuple(parse_cards("R5 W2")), CY: tuple(parse_cards("G#"))}


def test_a_card_that_comes_late_is_waited_for_though_the_sizes_agree_without_it():
    table = Table(sizes=(0, 1, 1))
    table.lay(BO, "R5", (-4, -3))
    table.lay(CY, "G#", (3, -3))
    table.wait(6)
    assert table.now() is None
    table.lay(BO, "W2", (-2.8, -3))
    assert table.settled() == RIGHT


@pytest.mark.parametrize("sizes", [(0, 1, 1), (None, None, None), (1, 1, 1), (2, 2, 1)])
def test_sizes_that_are_a_little_off_raise_no_doubt(sizes):
    table = Table(sizes)
    table.show_hands()
    assert table.settled() == RIGHT


def test_cards_count_once_though_pushed_covered_and_taken_away():
    table = Table()
    table.show_hands()
    table.push(ANN, (-4, -3), (2, 2.5))
    lying, table.cards = table.cards, table.cards[:-1]
    table.reach(CY, (3, 2.5), seconds=12)
    table.cards = [*lying[:-1], msgspec.structs.replace(lying[-1], id=99)]
    table.wait(1)
    table.take(CY, (3, -3))
    assert table.settled() == RIGHT


def test_a_card_that_is_pushed_away_and_back_counts_once():
    table = Table(sizes=(None, None, None))
    table.show_hands()
    table.push(CY, (3, -3), (4, -2))
    table.push(CY, (4, -2), (3, -3))
    assert table.settled() == RIGHT


def test_a_hand_that_is_picked_up_and_laid_again_counts_once():
    table = Table()
    table.show_hands()
    table.take(BO, (-4, -3))
    table.wait(6)
    table.lay(BO, "R5 W2", (-4, 2.5))
    assert table.settled() == RIGHT


def test_a_card_that_may_only_have_been_moved_is_not_taken_for_a_missed_draw():
    table = Table()
    table.show_hands()
    table.take(CY, (3, -3))
    table.wait(5)
    table.lay(BO, "G#", (-1.6, -3))
    assert table.settled() == RIGHT


def test_a_card_that_comes_to_light_where_others_lay_is_never_a_whole_hand():
    table = Table()
    table.lay(BO, "R5 W2", (-4, -3))
    table.take(ANN, (0.6, 0))
    table.wait(4)
    table.appear("Y5", (0.6, 0))
    assert table.settled()[2] == Snag(Missing.HAND, CY)


def test_twins_that_are_hidden_in_turn_stay_where_they_lay():
    table = Table(sizes=(None, None, None))
    discard = table.cards.pop(0)
    table.wait(25)
    table.lay(BO, "Y9 W2", (-4, -3))
    table.lay(CY, "G#", (3, -3))
    table.wait(2)
    shown = table.cards.pop(-3)
    for card in (discard, shown):
        table.cards.append(msgspec.structs.replace(card, id=100 + card.id))
        table.wait(3)
    assert table.settled() == (ANN, {BO: "Y9 W2", CY: "G#"}, None)


def test_twins_count_twice():
    table = Table(sizes=(0, 3, 1))
    table.lay(BO, "R5 R5 B4", (-4, -3), step=0.5)
    table.wait(2)
    table.take(BO, (-4, -3))
    table.wait(2)
    table.lay(CY, "R5", (3, -3))
    assert table.settled() == (ANN, {BO: "R5 R5 B4", CY: "R5"}, None)


def test_what_lay_there_before_never_counts():
    table = Table(sizes=(None, None, None))
    table.push(BO, (0.6, 0), (4, 2))
    table.push(CY, DISCARDS, (-4, 2.5))
    table.appear("R10", (-4.3, 2.7))  # a buried discard comes to light
    table.appear("B8", (6, 0), size=0.7)  # on the box
    table.show_hands()
    assert table.settled() == RIGHT


@pytest.mark.parametrize("seat", [ANN, CY])
def test_a_refill_of_the_row_is_no_hand(seat):
    table = Table(sizes=(None, None, None))
    table.take(ANN, (-1, 0))
    table.reach(seat, STOCK)
    table.lay(seat, "Y6", (-1, 0))
    table.ending = replace(table.ending, refills=[table.time])
    table.show_hands()
    assert table.settled() == RIGHT


def test_one_spread_that_the_winner_lays_is_everybodys():
    table = Table()
    table.lay(ANN, "R5 W2 G#", (-1, 3))
    assert table.settled() == (ANN, {None: "R5 W2 G#"}, None)


def test_a_spread_with_more_cards_than_believed_does_not_excuse_an_empty_hand():
    table = Table()
    table.lay(ANN, "R5 W2 G# Y1", (-1, 3))
    assert table.settled()[2] is not None


def test_a_card_that_the_sweep_stirs_up_is_not_taken_for_a_missed_draw():
    table = Table()
    table.show_hands()
    table.wait(3)
    table.lay(BO, "Y1", (-4, 2.5))
    table.wait(1)
    table.ending = replace(table.ending, swept_at=table.time, is_over=True)
    assert table.settled() == RIGHT


def test_seats_that_were_never_seen_to_play_are_placed_between_the_others():
    table = Table(seen=(ANN,))
    table.show_hands()
    assert table.settled() == RIGHT


@pytest.mark.parametrize("sizes", [(0, 2, 1), (None, None, None)])
def test_a_loser_who_shows_nothing_is_asked_and_can_put_it_right(sizes):
    table = Table(sizes)
    table.lay(BO, "R5 W2", (-4, -3))
    assert table.settled() == (ANN, {BO: "R5 W2"}, Snag(Missing.HAND, CY))
    table.lay(CY, "G#", (3, -3))
    assert table.settled() == RIGHT


@pytest.mark.parametrize(("owed", "missing"), [((), Missing.CARDS), ((0, 1, 0), Missing.DRAWS)])
def test_a_short_hand_is_asked_about_and_can_be_put_right(owed, missing):
    table = Table(owed=owed)
    table.lay(BO, "R5", (-4, -3))
    table.lay(CY, "G#", (3, -3))
    assert table.settled()[2] == Snag(missing, BO)
    table.lay(BO, "W2", (-2.8, -3))
    assert table.settled() == RIGHT


def test_one_hands_missed_draw_does_not_make_up_for_a_card_that_another_keeps_back():
    table = Table(sizes=(0, 1, 2))
    table.show_hands()
    assert table.settled()[2] == Snag(Missing.CARDS, CY)


@pytest.mark.parametrize("sizes", [(0, 2, 1), (0, 1, 1)])
def test_a_card_that_no_hand_brought_is_never_taken_for_a_missed_draw(sizes):
    table = Table(sizes)
    table.show_hands()
    table.wait(3)
    table.appear("W2", (6, -1))
    assert table.settled() == RIGHT


def test_a_twin_of_a_card_that_was_taken_away_counts_if_the_sizes_need_it():
    table = Table(sizes=(0, 2, 1))
    table.lay(CY, "R5", (3, -3))
    table.wait(2)
    table.take(CY, (3, -3))
    table.wait(2)
    table.lay(BO, "R5 W2", (-4, -3))
    assert table.settled() == (ANN, {BO: "R5 W2", CY: "R5"}, None)


def test_a_card_that_is_laid_where_its_twin_lay_long_ago_counts():
    table = Table()
    table.take(ANN, DISCARDS)
    table.wait(25)
    table.lay(BO, "Y9 W2", DISCARDS)
    table.lay(CY, "G#", (3, -3))
    table.ending = replace(table.ending, last_move_at=table.time - 10)
    assert table.settled() == (ANN, {BO: "Y9 W2", CY: "G#"}, None)


def test_two_hands_that_come_down_as_one_spread_are_counted_together():
    table = Table()
    arms = [Arm(spot, SIDES[seat], (spot,)) for seat, spot in ((BO, (-1, -3)), (CY, (1, -3)))]
    table.wait(0.5, tuple(arms))
    table.appear("R5 W2 G#", (-1.2, -3))
    assert table.settled() == (ANN, {None: "R5 W2 G#"}, None)


def test_an_unread_card_is_asked_about_until_it_is_read():
    table = Table()
    table.lay(BO, "R5 W2", (-4, -3))
    table.lay(CY, "G4", (3, -3), confidence=0.4)
    assert table.settled() == (ANN, {BO: "R5 W2", CY: "None"}, Snag(Missing.FACE, CY))
    table.take(CY, (3, -3))
    table.lay(CY, "G#", (3.5, -2.6))
    assert table.settled() == RIGHT


def test_a_passing_misreading_is_no_card():
    table = Table()
    table.show_hands()
    table.appear("G4", (3, -3), confidence=0.5)
    table.wait(1.5)
    table.cards.pop()
    assert table.settled() == RIGHT


def test_the_winner_is_unclear_if_the_last_to_move_shows_cards_unless_the_sizes_bear_the_table_out():
    table = Table(sizes=(None, None, None), mover=BO)
    table.lay(BO, "R5 W2", (-4, -3))
    assert table.settled()[::2] == (None, Snag(Missing.WINNER))
    table.lay(CY, "G#", (3, -3))
    table.ending = replace(table.ending, sizes=(0, 2, 1))
    assert table.settled() == RIGHT


def test_a_gap_after_the_hands_were_shown_leaves_no_doubt_who_went_out():
    table = Table(sizes=(1, 2, 1))
    table.lay(BO, "R5 W2", (-4, -3))
    table.appear("G#", (3, -3))
    table.reach(CY, (3, -2))
    table.wait(3)
    table.memory.see(Look(table.time, tuple(table.cards), cut=True))
    assert table.settled() == RIGHT


def test_nobody_wins_by_their_own_cards_when_the_last_move_may_have_been_lost():
    table = Table(sizes=(0, 1, 1))
    table.memory.see(Look(table.time, tuple(table.cards), cut=True))
    table.lay(ANN, "R5", (0, 3))
    table.lay(CY, "G#", (3, -3))
    winner, _, snag = table.settled()
    assert winner != ANN and (snag or winner == BO)
