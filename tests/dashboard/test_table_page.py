"""What the Table page decides, without a browser."""

import cv2
import pytest

from companion.dashboard.pages.table import tapping
from companion.dashboard.server.links import Visitor
from companion.dashboard.server.uploads import Upload
from companion.dashboard.voice import cues
from companion.game import HOUSE, MATTEL
from companion.game.seating import Chair
from companion.record.entries import Doubt
from companion.referee import commands
from companion.words import Message
from tests.dashboard_tab import Tab
from tests.saved_games import book, cards, told
from tests.table_stream import table_picture

BO = Visitor("seat", "bo", "Bo's phone")


def start(running, rules=HOUSE):
    """Ann is to play on a red 7 and a blue 4."""
    running.night.new_game([Chair("Ann"), Chair("Bo"), Chair("Cy", deals=True)], rules)
    running.night.tell(commands.SetRow(cards("R7 B4")))
    return Tab(running, "table")


def play(tab, place, *labels):
    """On the pile at this place in the row."""
    piles = [one for one in tab.look().buttons if one.attributes.get("id", "").startswith("pile-")]
    tab.view.answer(piles[place].attributes["data-tap"], None)
    tab.tap(*labels)


def table(running):
    return running.night.now.table


def hands(running):
    return list(table(running).hands.values())


def moves(running, record=None):
    record = record or running.night.now.record
    return [move for played in record.rounds for move in told(played, record)]


def row(running):
    return " ".join(str(pile.card) for pile in table(running).row.values())


def test_a_turn_by_the_sheet_in_the_box(running):
    tab = start(running, MATTEL)
    play(tab, 0, "red 3", "red 4")
    assert "Bo and Cy each draw 1" in tab.text
    play(tab, 0, "yellow 9")
    assert "Ann: put one card from your hand in the row" in tab.text
    play(tab, -1, "green 6")
    assert (row(running), table(running).on_turn, hands(running)) == ("Y9 B4 G6", 1, [4, 8, 8])
    tab.tap("Undo the green 6 in the row")
    assert (row(running), table(running).on_turn) == ("Y9 B4", 0)


def test_a_wild_may_be_played_alone_or_in_a_pair(running):
    tab = start(running)
    play(tab, 0, "Bo", "red #")
    assert "Is there a second card?" in tab.text
    tab.tap("Just this card", "green 5")
    assert (moves(running), row(running)) == (["1 Bo R# on R7 legal"], "G5 B4")


def test_the_row_comes_from_a_photo_and_is_checked_first(running):
    tab = start(running)
    photo = Upload("row.jpg", cv2.imencode(".jpg", table_picture("Y9", "G5", "B8"))[1].tobytes())
    tapping.photograph_row(tab.view, photo)
    assert row(running) == "R7 B4"
    tab.tap("Remove the blue 8", "Done")
    assert row(running) == "Y9 G5"


def test_a_past_move_gets_its_right_player_and_cards(running):
    tab = start(running)
    play(tab, 0, "green 3", "green 4", "yellow 9")
    tab.tap("Next player", "Bo drew", "Moves", "Turn 1: Ann played", "Cy")
    assert (moves(running)[0], hands(running)) == ("1 Cy G3 G4 on R7 legal", [7, 8, 5])
    tab.tap("green 4", "green 5")
    assert "3 + 5 makes 8" in tab.text
    tab.tap("red 7", "red 8", "Close")
    assert (moves(running)[0], table(running).on_turn) == ("1 Cy G3 G5 on R8 legal", 1)
    for _ in range(3):
        tab.tap("Undo the correction")
    assert (moves(running)[0], hands(running)) == ("1 Ann G3 G4 on R7 legal", [5, 8, 7])


def test_the_turn_and_a_take_back_follow_a_corrected_player(running):
    tab = start(running)
    play(tab, 0, "green 9")
    tab.tap("Moves", "Turn 1: Ann played", "Bo", "Close")
    assert (table(running).on_turn, hands(running)) == (1, [7, 6, 7])
    tab.tap("Take back")
    assert (moves(running), hands(running)) == (["1 Bo G9 on R7 illegal, taken back"], [7, 7, 7])
    assert "does not match" not in tab.text


def test_a_correction_to_the_last_round_is_saved_and_leaves_the_new_hands_alone(running):
    tab, night = start(running), running.night
    play(tab, 0, "green 7", "yellow 9")
    book(night, 0, 10)
    tab.tap("Next round", "Moves", "Turn 1: Ann played", "Bo")
    assert moves(running, night.games.record(night.now.game_id)) == ["1 Bo G7 on R7 legal"]
    assert hands(running) == [7, 7, 7]


def test_a_players_phone_only_watches_what_a_camera_follows(running, with_camera):
    play(start(running), 0, "green 9")
    with_camera()
    phone = Tab(running, "table", BO)
    assert "Ann's turn" in phone.text
    assert "The green 9 does not match the red 7." in phone.text
    phone.tap("Moves", "Turn 1: Ann played")
    assert not set(phone.labels) & {"Allow it", "Take back", "I drew a card", "Score the round", "Bo", "green 9"}
    assert not any(cue["chime"] for cue in cues(phone.view))


def test_it_says_why_the_table_cannot_be_followed(running, with_camera):
    tab = start(running)
    with_camera(trouble=Message("trouble-hidden"))
    assert "The table cannot be followed. The row cannot be made out." in tab.text
    assert "cannot be made out" in cues(tab.view)[-1]["words"]
    assert "Play without the camera" in tab.labels


def test_a_question_is_answered_by_its_buttons(running, with_camera):
    tab = start(running)
    with_camera()
    running.night.see(running.night, commands.Play(next(iter(table(running).row)), cards("G9"), 0, Doubt.ROW_CARD))
    assert "Is that a red 7?" in tab.text
    tab.tap("No, it is another", "red 9")
    assert (row(running), moves(running)) == ("R9 B4", ["1 Ann G9 on R9 legal"])


def test_a_past_play_gains_and_loses_a_card(running):
    tab = start(running)
    play(tab, 0, "green 3", "green 4", "yellow 9")
    tab.tap("Moves", "Turn 1: Ann played", "green 4", "That card was not played")
    assert (moves(running), hands(running)) == (["1 Ann G3 on R7 waiting"], [6, 7, 7])
    tab.tap("Add a second card", "green #")
    assert (moves(running), hands(running)) == (["1 Ann G3 G# on R7 legal"], [5, 7, 7])


def test_past_moves_follow_a_rename(running):
    play(start(running), 0, "green 7", "yellow 9")
    Tab(running, "players").submit(names=["Annie"])
    assert moves(running) == ["1 Annie G7 on R7 legal"]


def test_two_devices_that_both_pass_the_turn_pass_it_once(running):
    tabs = [start(running), Tab(running, "table")]
    passes = [next(one for one in tab.look().buttons if one.text == "Next player") for tab in tabs]
    for tab, button in zip(tabs, passes, strict=True):
        tab.view.answer(button.attributes["data-tap"], None)
    assert table(running).on_turn == 1


def test_undo_takes_back_the_whole_play_that_it_names_on_any_device_and_past_a_rename(running):
    play(start(running, MATTEL), 0, "green 3", "yellow 4")
    Tab(running, "players").submit(names=["Annie"])
    Tab(running, "table").tap("Undo green 3 + yellow 4")
    running.night.pause()
    running.night.carry_on()
    assert (moves(running), hands(running), running.night.now.sheet.names[0]) == ([], [7, 7, 7], "Annie")


def test_two_devices_that_both_tap_undo_take_back_one_step(running):
    tabs = [start(running), Tab(running, "table")]
    tabs[0].tap("Ann drew", "Bo drew")
    undos = [next(one for one in tab.look().buttons if one.text == "Undo Bo's draw") for tab in tabs]
    for tab, button in zip(tabs, undos, strict=True):
        tab.view.answer(button.attributes["data-tap"], None)
    assert moves(running) == ["1 Ann draw"]
    assert "That has been undone already." in tabs[1].text


@pytest.mark.parametrize("struck", range(4))
def test_any_move_did_not_happen(running, struck):
    tab = start(running, MATTEL)
    play(tab, 0, "green 7")
    play(tab, 0, "yellow 9")
    tab.tap("Bo drew", "+Add", "red 1", "Cy7", "They did not call")
    before = moves(running)
    assert [move.split()[2] for move in before] == ["G7", "draw", "place", "missed_call"]
    tab.tap("Moves")
    line = [one for one in tab.look().buttons if one.attributes.get("id", "").startswith("move-")][3 - struck]
    tab.view.answer(line.attributes["data-tap"], None)
    tab.tap("That did not happen")
    assert [move[2:] for move in moves(running)] == [move[2:] for move in before if move != before[struck]]
    tab.tap('Undo "That did not happen"')
    assert moves(running) == before


def test_a_players_phone_is_asked_before_it_plays_out_of_turn(running):
    start(running)
    phone = Tab(running, "table", BO)
    for first in (lambda: play(phone, 0), lambda: play(phone, -1), lambda: phone.tap("I drew a card")):
        first()
        assert "It is Ann's turn. Play all the same?" in phone.text
        phone.tap("I will wait")
    assert moves(running) == []
    play(phone, 0, "It is my turn", "green 7", "yellow 9")
    assert moves(running) == ["1 Bo G7 on R7 legal"]


def test_the_next_player_is_not_out_of_turn_once_the_last_has_matched(running):
    play(start(running), 0, "green 7", "yellow 9")
    play(Tab(running, "table", BO), 0, "green 9", "red 1")
    assert moves(running)[-1] == "2 Bo G9 on Y9 legal"


def test_scoring_and_going_back_to_the_game_changes_nothing(running):
    tab = start(running)
    play(tab, 0, "green 3", "green 4", "yellow 9")
    before = tab.text, table(running), moves(running), running.night.now.undo
    tab.tap("Score the round", "Bo", "Back to the game")
    assert (tab.text, table(running), moves(running), running.night.now.undo) == before


def test_with_a_camera_a_play_is_shown_once_and_the_taps_step_back(running, with_camera):
    tab = start(running)
    assert {"Ann drew", "Next player"} <= set(tab.labels)
    with_camera()
    running.night.see(commands.Play(next(iter(table(running).row)), cards("G7"), 0))
    assert tab.labels.count("green 7") == 1 and not {"Bo drew", "Next player"} & set(tab.labels)
    assert not [one for one in tab.look().buttons if "main" in one.attributes.get("class", "")]
    tab.tap("More", "Bo drew")
    assert moves(running)[-1] == "2 Bo draw"
