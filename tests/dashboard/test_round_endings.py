"""The end of a round and of a game: what each device shows, and what the voice says."""

from dataclasses import replace
from datetime import timedelta

import pytest

from companion.dashboard import voice
from companion.dashboard.pages import result
from companion.dashboard.server.links import Visitor
from companion.game import MATTEL
from companion.game.seating import Chair
from companion.live.snapshot import picture_key
from companion.record.count import Missing, Snag
from companion.record.entries import Doubt
from companion.referee import commands
from companion.words import speaking
from tests.dashboard_tab import Tab
from tests.saved_games import ANN, BO, CY, book, cards


@pytest.fixture
def night(running):
    running.night.new_game([Chair("Ann"), Chair("Bo"), Chair("Cy", deals=True)], replace(MATTEL, target=100))
    return running.night


def phone(running, name, page="hint"):
    return Tab(running, page, Visitor("seat", name, name))


def deal(night, play="G7", doubt=None):
    """Ann plays on a red 7."""
    piles = (2 * night.now.record.last_id + 1, 2 * night.now.record.last_id + 2)
    row = commands.SetRow(cards("R7 B4"), piles)
    night.see(commands.Deal(), row, commands.Play(piles[0], cards(play), ANN, doubt))


def show(night, bo="Y8 W2", cy="R5", snag=None):
    hands = {player: cards(hand) for player, hand in ((BO, bo), (CY, cy)) if hand}
    night.see(commands.ShowHands(ANN, hands, snag))


def totals(night):
    return list(night.now.sheet.totals.values())


def test_every_device_shows_the_result_until_the_next_deal(running, night, with_camera):
    with_camera()
    tabs = [Tab(running, "table"), phone(running, "ann"), phone(running, "bo", "table")]
    deal(night)
    show(night)
    for tab in tabs:
        assert all(
            words in tab.text for words in ("Ann wins round 1", "Bo8yellow2wild2028", "+33", "Ann deals round 2.")
        )
    assert [any(label.startswith("Undo") for label in tab.labels) for tab in tabs] == [True, False, False]
    night.see(commands.Deal())
    assert not any("Ann wins round 1" in tab.text for tab in tabs)
    assert [tab.view.page for tab in tabs] == ["table", "hint", "table"]


def test_with_no_camera_next_round_moves_every_device_on(running, night):
    book(night, ANN, 12)
    bo, cy = phone(running, "bo"), phone(running, "cy")
    bo.tap("Next round")
    assert ("+12" in bo.text, "+12" in cy.text) == (False, True)
    Tab(running, "table").tap("Next round")
    assert "+12" not in cy.text


def test_an_undone_score_keeps_the_cards_that_were_read(running, night):
    deal(night)
    show(night)
    tab = Tab(running, "table")
    tab.tap("Undo round 1's score")
    assert totals(night) == [0, 0, 0]
    tab.tap("Correct it", "3", "Give Ann 36 points")
    assert totals(night) == [36, 0, 0] and night.now.record.rounds[0].has_moves


def test_a_phone_follows_the_count_and_is_told_of_the_draws_that_it_owes(running, night):
    deal(night, "R3 R4")
    ann, bo = phone(running, "ann"), phone(running, "bo")
    night.see(commands.EndRound(ANN))
    assert "You went out!" in ann.text and "Draw 1 card first." in bo.text
    show(night, bo="", snag=Snag(Missing.HAND, BO))
    assert "Bo, lay your cards on the table." in bo.text and "lay your" not in phone(running, "cy").text
    bo.view.go("score")
    bo.tap("9")
    Tab(running, "table").tap("Give Ann 14 points")
    assert "+14" in ann.text and "+14" in bo.text


def test_a_round_that_nobody_settled_waits_with_its_cards_and_picture(running, night, with_camera):
    deal(night)
    show(night, snag=Snag(Missing.CARDS, CY))
    with_camera(pictures={picture_key(night.now.game_id, night.now.record.round): b"jpeg"})
    deal(night)
    sheet, seat = Tab(running, "scores"), phone(running, "bo", "scores")
    for tab in (sheet, seat):
        assert "Round 1 is to be checked" in tab.text and "from Cy than" in tab.text and "Bo8yellow" in tab.text
    assert (sheet.look().pictures, seat.look().pictures, "Correct it" in seat.labels) == (1, 0, False)
    table = Tab(running, "table")
    table.tap("Check it", "Give Ann 33 points")
    assert (totals(night), night.now.record.round.number) == ([33, 0, 0], 2)
    assert "to be checked" not in table.text and "Good match" in table.text


def test_a_players_phone_undoes_a_move_but_no_score(running, night):
    deal(night)
    deal(night)
    seat = phone(running, "bo", "table")
    assert "Undo green 7" in seat.labels
    book(night, ANN, 12)
    assert [label for label in seat.labels if label.startswith("Undo")] == ["Undo"]


def test_a_count_with_a_hand_missing_is_not_booked_by_one_tap(running, night):
    deal(night)
    show(night, cy="", snag=Snag(Missing.HAND, CY))
    tab = Tab(running, "scores")
    assert not [label for label in tab.labels if label.startswith("Give")]
    tab.tap("Finish the count", "7", "Give Ann 35 points")
    assert [(hand.player, hand.points) for hand in night.now.sheet.lines[0].score.hands] == [(BO, 28), (CY, 7)]


@pytest.mark.parametrize("after_a_rematch", [False, True])
def test_a_round_is_settled_after_the_game_is_over(running, night, after_a_rematch):
    deal(night)
    show(night, snag=Snag(Missing.CARDS, CY))
    deal(night)
    show(night, bo="Y# G# R#")
    game_id = night.now.game_id
    assert "Round 1 is to be checked." in Tab(running, "table").text
    if after_a_rematch:
        night.rematch(game_id)
    tab = Tab(running, "scores")
    tab.view.go("scores", game_id)
    tab.tap("Correct it", "3", "Give Ann 36 points")
    assert night.record_of(game_id).sheet.totals[ANN] == 161
    assert (tab.view.page, night.now.game_id == game_id) == (("scores", False) if after_a_rematch else ("table", True))


def test_what_was_keyed_in_goes_to_the_round_that_is_chosen(running, night):
    deal(night)
    deal(night, "Y7")
    tab = Tab(running, "table")
    tab.tap("Score the round", "Bo", "8", "Round 1", "Give Bo 8 points", "Save anyway")
    first, second = night.now.record.rounds
    assert (first.score.points, second.score, second.count) == (8, None, None)


def test_the_hint_page_is_not_kept_from_whoever_wants_it(running, night, monkeypatch):
    book(night, BO, 100)
    seat = phone(running, "cy")
    seat.tap("Close")
    assert "Tap my cards" in seat.labels and "wins the game" in phone(running, "cy", "table").text
    monkeypatch.setattr(result, "_FOLLOWS_FOR", timedelta(0))
    assert "Tap my cards" in Tab(running, "hint").labels


def test_the_winner_fills_every_screen_and_can_be_undone(running, night):
    book(night, BO, 100)
    table, seat = Tab(running, "table"), phone(running, "cy")
    assert all("Bo wins the game!" in tab.text and "Bo needed just one round." in tab.text for tab in (table, seat))
    assert ("Rematch" in table.labels, "Rematch" in seat.labels) == (True, False)
    table.tap("Undo round 1's score")
    assert not night.now.sheet.over and "Go on scoring" in table.labels


class Listener:
    """Hears each cue once, as a browser does."""

    def __init__(self, tab, language="en"):
        self.view, self.language, self.said = tab.view, language, set()

    def hears(self):
        with speaking(self.language):
            news = [cue for cue in voice.cues(self.view) if cue["name"] not in self.said]
        self.said |= {cue["name"] for cue in news}
        return " ".join(cue["words"] for cue in news if cue["spoken"])


def test_the_voice_tells_the_evening_and_says_nothing_of_a_good_match(running, night):
    table, spanish = Listener(Tab(running, "table")), Listener(Tab(running, "table"), "es")
    assert table.hears() == "Cy deals."
    deal(night)
    assert table.hears() == ""
    show(night, cy="", snag=Snag(Missing.HAND, CY))
    assert table.hears() == "Ann is out. Cy, lay your cards on the table."
    show(night)
    assert table.hears() == "Ann gets 33 points for round 1. The totals: Ann 33, Bo 0 and Cy 0. Ann deals."
    assert spanish.hears() == (
        "Ann se quedó sin cartas. Ann suma 33 puntos por la ronda 1. Los totales: Ann 33, Bo 0 y Cy 0. Reparte Ann."
    )
    deal(night, "G9")
    assert table.hears() == "The green 9 does not match the red 7. Take the card back."
    deal(night, "G9", Doubt.FIRST_CARD)
    assert table.hears() == "Is that a green 9? If so, this is no match."
    tab = Tab(running, "table")
    tab.tap("Score the round", "Bo")
    assert table.hears() == "Bo is out."
    tab.submit(total="100")
    tab.tap("Give Bo 100 points", "Save anyway")
    assert table.hears() == "Bo gets 100 points for round 3. The totals: Bo 100, Ann 33 and Cy 0. Bo wins the game!"


def test_a_game_that_is_resumed_later_has_no_news(running, night, monkeypatch):
    book(night, BO, 100)
    monkeypatch.setattr(voice, "_NEWS_LASTS", timedelta(0))
    assert Listener(Tab(running, "table")).hears() == ""
