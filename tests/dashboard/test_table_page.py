"""What the Table page decides, without a browser."""

from dataclasses import replace
from html import unescape

import cv2
import pytest
from companion.review.moves import list_deals
from companion.review.rounds import review_game
from tests.table_logs import told

from companion.dashboard.pages.table import tapping
from companion.dashboard.parts.sounds import cues
from companion.dashboard.server.links import Visitor
from companion.dashboard.server.uploads import Upload
from companion.game import HOUSE, MATTEL, parse_card, parse_cards
from companion.game.seating import Chair
from companion.referee import questions, taps
from companion.referee.notices import Notice, Tone
from companion.words import Message
from tests.dashboard_tab import Tab
from tests.saved_games import book, seated
from tests.table_stream import table_picture

BO = Visitor("seat", "bo", "Bo's phone")


def start(running, rules=HOUSE):
    """Ann is to play on a red 7 and a blue 4."""
    running.night.new_game([Chair("Ann"), Chair("Bo"), Chair("Cy", deals=True)], rules)
    running.night.table.tell(taps.SetRow(tuple(parse_cards("R7 B4"))))
    return Tab(running, "table")


def tap(tab, *labels):
    for label in labels:
        tab.tap(label)


def play(tab, place, *labels):
    """On the pile at this place in the row."""
    piles = [one for one in tab.look().buttons if one.attributes.get("id", "").startswith("pile-")]
    tab.view.answer(piles[place].attributes["data-tap"], None)
    tap(tab, *labels)


def state(running):
    return running.night.table.snapshot().state


def moves(running):
    return told([move for deal in list_deals(running.night.events) for move in deal.moves])


def row(running):
    return " ".join(str(pile.card) for pile in state(running).row.values())


def test_a_turn_by_the_sheet_in_the_box(running):
    tab = start(running, MATTEL)
    play(tab, 0, "red 3", "red 4")
    assert "Bo and Cy each draw 1" in tab.text
    play(tab, 0, "yellow 9")
    assert "Ann: put one card from your hand in the row" in tab.text
    play(tab, -1, "green 6")
    assert (row(running), state(running).player, state(running).hand_sizes) == ("Y9 B4 G6", 1, [4, 8, 8])
    tab.tap("Undo the green 6 in the row")
    assert (row(running), state(running).player) == ("Y9 B4", 0)


def test_a_wild_may_be_played_alone_or_in_a_pair(running):
    tab = start(running)
    play(tab, 0, "Bo", "red #")
    assert "Is there a second card?" in tab.text
    tap(tab, "Just this card", "green 5")
    assert (moves(running), row(running)) == (["1 Bo R# on R7 legal"], "G5 B4")


def test_the_row_comes_from_a_photo_and_is_checked_first(running):
    tab = start(running)
    photo = Upload("row.jpg", cv2.imencode(".jpg", table_picture("Y9", "G5", "B8"))[1].tobytes())
    tapping.photograph_row(tab.view, photo)
    assert row(running) == "R7 B4"
    tap(tab, "Remove the blue 8", "Done")
    assert row(running) == "Y9 G5"


def test_a_past_move_gets_its_right_player_and_cards(running):
    tab = start(running)
    play(tab, 0, "green 3", "green 4", "yellow 9")
    tap(tab, "Next player", "Bo drew", "Turn 1: Ann played", "Cy")
    assert (moves(running)[0], state(running).hand_sizes) == ("1 Cy G3 G4 on R7 legal", [7, 8, 5])
    tap(tab, "green 4", "green 5")
    assert "3 + 5 makes 8" in tab.text
    tap(tab, "red 7", "red 8", "Close")
    assert (moves(running)[0], state(running).player) == ("1 Cy G3 G5 on R8 legal", 1)
    for _ in range(3):
        tab.tap("Undo the correction")
    assert (moves(running)[0], state(running).hand_sizes) == ("1 Ann G3 G4 on R7 legal", [5, 8, 7])


def test_the_turn_and_a_take_back_follow_a_corrected_player(running):
    tab = start(running)
    play(tab, 0, "green 9")
    tap(tab, "Turn 1: Ann played", "Bo", "Close")
    assert (state(running).player, state(running).hand_sizes) == (1, [7, 6, 7])
    tab.tap("Take back")
    assert (moves(running), state(running).hand_sizes) == (["1 Bo G9 on R7 illegal, taken back"], [7, 7, 7])
    assert "does not match" not in tab.text


def test_a_correction_to_the_last_round_is_saved_and_leaves_the_new_hands_alone(running):
    tab, night = start(running), running.night
    play(tab, 0, "green 7", "yellow 9")
    book(night, 0, 10)
    tap(tab, "Turn 1: Ann played", "Bo")
    night.flush()
    assert told(review_game(night.games, night.game_id).rounds[0].moves) == ["1 Bo G7 on R7 legal"]
    assert state(running).hand_sizes == [7, 7, 7]


@pytest.fixture
def with_camera(running, monkeypatch):
    """Makes the snapshot say more than the log does."""

    def show(**seen):
        snapshot = running.night.table.snapshot
        monkeypatch.setattr(running.night, "source", object())
        monkeypatch.setattr(running.night.table, "snapshot", lambda: replace(snapshot(), **seen))

    return show


def test_a_players_phone_only_watches_what_a_camera_follows(running, with_camera):
    play(start(running), 0, "green 9")
    with_camera()
    phone = Tab(running, "table", BO)
    assert "Ann's turn" in unescape(phone.text)
    assert "The green 9 does not match the red 7." in phone.text
    phone.tap("Turn 1: Ann played")
    labels = {one.attributes.get("aria-label", one.text) for one in phone.look().buttons}
    assert not labels & {"Allow it", "Take back", "I drew a card", "Score the round", "Bo", "green 9"}
    assert not any(cue["chime"] for cue in cues(phone.view))


def test_it_says_why_the_table_cannot_be_followed(running, with_camera):
    tab = start(running)
    with_camera(trouble=Message("trouble-hidden"), has_picture=True)
    assert "The table cannot be followed. The row cannot be made out." in tab.text
    assert "cannot be made out" in cues(tab.view)[-1]["words"]
    tab.tap("Play without the camera")
    assert running.night.source is None


def test_a_question_is_answered_by_its_buttons(running, with_camera):
    tab = start(running)
    asked = questions.is_it(next(iter(state(running).row)), 0, parse_card("R7"))
    with_camera(notices=(Notice(1, 0, Tone.QUESTION, asked.text, None, asked.cards, asked.answers),))
    assert "Is that a red 7?" in tab.text
    tap(tab, "No, it is another", "red 6")
    assert row(running) == "R6 B4"


def test_the_winner_fills_the_screen_once_and_is_spoken(running):
    tab = start(running)
    book(running.night, 1, 100)
    assert "Bo needed just one round." in tab.text
    assert cues(tab.view)[-1]["words"] == "Bo wins the game!"
    tab.tap("Close")
    assert "one round" not in Tab(running, "table").text


def test_a_past_play_gains_and_loses_a_card(running):
    tab = start(running)
    play(tab, 0, "green 3", "green 4", "yellow 9")
    tap(tab, "Turn 1: Ann played", "green 4", "That card was not played")
    assert (moves(running), state(running).hand_sizes) == (["1 Ann G3 on R7 waiting"], [6, 7, 7])
    tap(tab, "Add a second card", "green #")
    assert (moves(running), state(running).hand_sizes) == (["1 Ann G3 G# on R7 legal"], [5, 7, 7])


def test_past_moves_follow_a_rename(running):
    play(start(running), 0, "green 7", "yellow 9")
    running.night.write(seated("Bo", "Ann", "Cy"))
    running.night.flush()
    assert moves(running) == told(review_game(running.night.games, running.night.game_id).moves)
    assert moves(running) == ["1 Bo G7 on R7 legal"]


def test_two_devices_that_both_pass_the_turn_pass_it_once(running):
    tabs = [start(running), Tab(running, "table")]
    passes = [next(one for one in tab.look().buttons if one.text == "Next player") for tab in tabs]
    for tab, button in zip(tabs, passes, strict=True):
        tab.view.answer(button.attributes["data-tap"], None)
    assert state(running).player == 1
