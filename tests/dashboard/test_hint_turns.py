"""The Hint page from turn to turn, with no browser."""

from dataclasses import replace

import pytest

from companion.dashboard.pages.hint_asker import asker_for
from companion.game import HOUSE, MATTEL, parse_cards
from companion.game.seating import Chair
from companion.game.turn import Draw, Match, Place
from companion.hints.hands import Holder
from companion.hints.request import Phase
from companion.live.night import GameNight
from companion.referee import commands
from companion.vision.sources import find_source
from tests.dashboard_server import wait_until
from tests.hint_page import HintPage
from tests.seen_cards import seen, still
from tests.table_stream import table_picture


def asking(running, rules, row, hand, seat="Ann"):
    running.night.new_game([Chair("Ann"), Chair("Bo")], rules)
    page = HintPage(running, seat)
    page.give_hand(hand)
    page.start_turn(row)
    return page


def test_a_draw_is_due_again_in_the_next_turn(running):
    page = asking(running, HOUSE, "R7 B1", "Y9 Y10 G8")
    page.tap("I played this")
    page.pick("G9")
    assert "Nothing in your hand matches the row. End your turn." in page.text
    page.start_turn()
    assert page.situation.advice.best.steps == (Draw(),)
    assert list(page.situation.hand.cards) == parse_cards("Y9 Y10 G8 G9")


def test_after_a_match_of_their_own_choice_the_bonus_card_is_owed_and_no_fresh_card_is_matched(running):
    page = asking(running, MATTEL, "R7 B1", "R7 G7 Y9 Y10 B8")
    page.tap("All moves")
    page.tap("Put your red 7 on the red 7. Same colour, so you also lay down a card.")
    assert [type(step) for step in page.situation.advice.best.steps] == [Place]
    page.tap("Stop matching, and refill the row.")
    page.pick("G9")
    assert {type(step) for move in page.situation.advice.moves for step in move.steps} == {Place}
    page.tap("Lay down your yellow 10 in the row.")
    table = running.night.now.table
    assert ({pile.card for pile in table.row.values()}, table.on_turn) == (set(parse_cards("G9 B1 Y10")), 1)


def test_undo_takes_back_one_tap_at_a_time(running):
    page = asking(running, MATTEL, "R7 B1", "R3 R4 Y9 Y10 B8")
    before = page.situation
    page.tap("I played this")
    page.pick("G9")
    assert (page.situation.phase, page.situation.hand.size) == (Phase.ROW, 2)
    page.tap(str(page.situation.undo.label))
    assert (page.situation.phase, page.situation.hand.size) == (Phase.REFILL, 3)
    page.tap(str(page.situation.undo.label))
    assert (page.situation.turn, page.situation.hand) == (before.turn, before.hand)


def test_a_reload_and_a_new_name_keep_the_hand_and_the_row(running):
    before = asking(running, HOUSE, "R7 B1", "G7 Y9 Y10 B8").situation
    night = running.night
    night.tell(commands.SeatPlayers((Chair("Anna", 0), Chair("Bo", 1)), HOUSE))
    after = HintPage(running, "Anna").situation
    assert (after.turn, after.hand) == (before.turn, before.hand)


def test_a_hand_belongs_to_one_screen_and_one_round(running):
    page = asking(running, HOUSE, "R7 B1", "G7 Y9 Y10 B8")
    assert running.night.hands.of(Holder(running.night.now.game_id, 0, on_own_phone=False)).situation().hand.size == 0
    running.night.tell(commands.RemoveRound(1))
    assert (page.situation.phase, page.situation.row) == (Phase.HAND, ())


def test_what_was_said_of_the_other_hands_holds_for_one_turn(running):
    page = asking(running, HOUSE, "R7 B1", "R# G7 Y9 B10 G8")
    page.tap("1")
    assert "would give them 40 points" in page.text
    page.tap("My turn is over")
    page.start_turn()
    assert "It saves your red #" in page.text


def test_nothing_but_asking_for_the_hint_turns_a_hidden_hand_face_up(running):
    page = asking(running, HOUSE, "R7 B1", "G7 Y9 Y10 B8", seat=None)
    page.tap("Hide my hand")
    page.tap("Tap my cards")
    assert page.cards_in_view == ["red 7", "blue 1"]
    page.tap("Done")
    assert page.cards_in_view == HintPage(running).cards_in_view == ["red 7", "blue 1"]
    page.tap("Show my hint")
    page.tap("yellow 9", "Your hand")
    asker_for(page.view).hide()  # as after a minute
    assert "yellow 9" not in page.text
    assert page.situation.hand.size == 4


def test_buttons_stay_the_same_while_nothing_changes(running):
    page = asking(running, HOUSE, "R7 B1", "G7 Y9 Y10 B8", seat=None)
    first = page.html
    assert page.html == first


def test_a_card_that_could_not_be_read_is_asked_for(running):
    page = asking(running, HOUSE, "R7 B1", "G7")
    cards = [seen("G7", 0), seen(None, 0.4), seen("B8", 0.8, confidence=0.4), seen("Y9", 1.2, confidence=0.7)]
    asker_for(page.view).request.hand.take_photo(still(*cards))
    assert page.cards_in_view[2:] == ["green 7", "yellow 9", "unknown card", "unknown card"]
    assert page.html.count(">?</text>") == 2
    page.pick("R4")
    page.tap("It is not a card of mine")
    assert (list(page.situation.hand.cards), page.situation.phase) == (parse_cards("G7 Y9 R4"), Phase.ADVICE)


def watched(running, monkeypatch, rules, row, hand):
    """As if a camera followed: what it would see is then told to the table directly."""
    page, now = asking(running, rules, row, hand), GameNight.now
    monkeypatch.setattr(GameNight, "now", property(lambda night: replace(now.fget(night), following=True)))
    return page, running.night


def test_with_a_camera_the_hint_follows_a_match_its_refill_and_its_bonus(running, monkeypatch):
    page, night = watched(running, monkeypatch, MATTEL, "R7 B1", "R7 G9 Y9 Y10 B8")
    assert "I played this" not in page.text
    seven = next(iter(night.now.table.row))
    night.tell(commands.Play(seven, tuple(parse_cards("R7"))))
    assert [type(step) for step in page.situation.advice.best.steps] == [Place]
    night.tell(commands.Clear(seven))
    assert page.situation.phase is Phase.REFILL
    night.tell(commands.Refill(*parse_cards("B9")))
    (place,) = page.situation.advice.best.steps
    night.tell(commands.Place(*place.cards))
    assert "This is for your next turn" in page.text
    assert page.situation.hand.size == 3


def test_with_a_camera_a_draw_is_asked_for_and_a_corrected_row_stays_private(running, monkeypatch):
    page, night = watched(running, monkeypatch, HOUSE, "R7 B1", "G9 Y9 Y10")
    page.tap("I played this")
    page.pick("G8")
    page.tap("red 7", "The row")
    page.pick("R8")
    assert HintPage(running, "Ann").situation.advice.best.steps == (Match(0, tuple(parse_cards("G8"))),)
    assert [pile.card for pile in night.now.table.row.values()] == parse_cards("R7 B1")
    night.tell(commands.PassTurn(0))
    assert list(page.situation.row) == parse_cards("R7 B1")


@pytest.mark.parametrize("switch", ["game", "camera"])
def test_the_picture_stays_blank_while_a_hand_is_up(running, stream, switch):
    night = running.night
    night.new_game([Chair("Ann"), Chair("Bo")], HOUSE)
    stream.show(table_picture("R7", "B1"))
    night.watch(find_source(stream.address))
    wait_until(lambda: night.now.following, "the row")
    night.hands.show_to_camera(Holder(night.now.game_id, 0, on_own_phone=True))
    stream.show(table_picture("R7", "B1", fan="G7 B10 Y8 R9"))
    wait_until(lambda: not night.hands.showing.waiting_for_cards, "the hand")
    night.rematch(night.now.game_id) if switch == "game" else night.watch(night.now.camera.source)
    wait_until(lambda: night.frame and night.frame.time > 1, "a second of the new picture")
    assert night.hands.showing
    assert not night.now.piles
    stream.show(table_picture("R7", "B1"))
    wait_until(lambda: not night.hands.showing and night.now.following, "the table again")
