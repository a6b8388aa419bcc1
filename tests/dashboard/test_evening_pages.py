"""What the pages of a game night ask before a score changes."""

from dataclasses import replace

import pytest

from companion.dashboard.server.links import Visitor
from companion.game import HOUSE, MATTEL
from companion.game.seating import Chair
from companion.record.count import Count
from companion.referee import commands
from tests.dashboard_tab import Tab
from tests.saved_games import book, count
from tests.seen_cards import seen, still

ANN, BO, CY = range(3)


@pytest.fixture
def night(running):
    running.night.new_game([Chair("Ann"), Chair("Bo"), Chair("Cy", deals=True)], MATTEL)
    return running.night


@pytest.mark.parametrize(
    ("answer", "totals", "winner"),
    [
        ("End at round 1: Ann wins", [205, 0, 0], ANN),
        ("Keep every round: Bo wins", [205, 220, 0], BO),
        ("Cancel", [110, 220, 0], BO),
    ],
)
def test_an_edit_that_ends_the_game_earlier_says_so_and_asks(running, night, answer, totals, winner):
    for round_ in ((ANN, 110), (BO, 130), (BO, 90)):
        book(night, *round_)
    tab = Tab(running, "scores")
    tab.tap("Edit round 1")
    tab.submit(points="205")
    assert "Ann would have reached 200 in round 1" in tab.text
    assert night.now.sheet.totals[ANN] == 110
    tab.tap(answer)
    assert (list(night.now.sheet.totals.values()), night.now.sheet.winners) == (totals, [winner])


def test_a_lower_target_that_ends_the_game_asks_and_an_edit_that_decides_nothing_does_not(running, night):
    book(night, ANN, 110)
    tab = Tab(running, "scores")
    tab.tap("Edit round 1")
    tab.submit(points="120")
    assert (tab.view.dialog, night.now.sheet.totals[ANN]) == (None, 120)
    tab.tap("Change players or rules")
    tab.submit(target="100")
    assert "The game ends, and Ann wins." in tab.text and not night.now.sheet.over
    tab.tap("Change it")
    assert (night.now.sheet.winners, tab.view.page) == ([ANN], "table")


def test_a_question_about_one_game_is_not_answered_for_the_next(running, night):
    tab = Tab(running, "scores")
    tab.tap("End the game")
    assert "End the game now?" in tab.text
    night.rematch(night.now.game_id)
    assert "End the game now?" not in tab.text


def test_a_removed_round_can_be_put_back(running, night):
    book(night, ANN, 10)
    book(night, BO, 20)
    whole, tab = night.now.sheet.lines, Tab(running, "scores")
    for label in ("Edit round 1", "Remove the round", "Take it off"):
        tab.tap(label)
    assert [(line.number, line.score) for line in night.now.sheet.lines] == [(1, whole[1].score)]
    tab.tap("Put back")
    assert night.now.sheet.lines == whole


def test_ending_the_game_names_a_leader_who_left_and_the_count_that_is_open(running, night):
    book(night, BO, 30)
    night.tell(commands.SeatPlayers((Chair("Ann", ANN), Chair("Cy", CY)), MATTEL))
    count(night, ANN, 12)
    tab = Tab(running, "scores")
    tab.tap("End the game")
    assert "Bo has left the table" in tab.text and "(12 so far) will not count" in tab.text


def test_the_deal_is_announced_for_the_next_player_when_the_winner_sits_out(running, night):
    count(night, ANN, 12)
    night.tell(commands.SeatPlayers((Chair("Ann", ANN, playing=False), Chair("Bo", BO), Chair("Cy", CY)), MATTEL))
    tab = Tab(running, "score")
    tab.tap("Give Ann 12 points")
    assert "Bo deals round 2." in tab.text


def test_going_back_to_the_game_asks_before_a_count_is_lost(running, night):
    count(night, ANN, 12)
    tab = Tab(running, "score")
    tab.tap("Back to the game")
    assert night.now.record.round.count.points == 12
    tab.tap("Throw it away")
    assert night.now.record.round.count is None


def test_a_seat_fills_in_only_its_own_line_and_is_not_shown_the_tables_camera(running, night):
    round_id = count(night, ANN, 12).id
    night.count_picture(round_id, CY, still(seen("G6", 0, confidence=0.7)), True)
    phone, laptop = Tab(running, "score", Visitor("seat", "cy")), Tab(running, "score")
    phone.tap("#")
    assert (night.now.record.round.count.subtotal(CY), night.now.record.round.count.points) == (46, 58)
    assert not [one for one in phone.look().buttons if one.text.startswith(("Give", "Bo", "Change", "Back"))]
    laptop.tap("Cy")
    assert (laptop.look().pictures, phone.look().pictures) == (2, 0)  # the doubtful card's crop, and the whole


def test_a_renamed_player_keeps_their_link_and_their_line(running, night):
    link = running.links.token("Bo")
    night.tell(commands.Recount(count(night, ANN, 0).id, Count.type_total, (BO, "30")))
    Tab(running, "players").submit(names=["Ann", "Roberto"])
    assert "Tap the cards left in your hand30" in Tab(running, "score", running.links.visitor(link)).text


def test_a_seat_that_was_removed_but_never_saved_stays(running, night):
    tab = Tab(running, "players")
    tab.tap("Remove seat 3")
    assert "Leaving when you save: Cy." in tab.text
    tab.view.go("scores")
    tab.tap("Change players or rules")
    tab.submit(target="300")
    assert (len(night.now.sheet.seats), night.now.sheet.rules.target) == (3, 300)


def test_the_tables_own_target_outlasts_a_change_of_rule_set(running, night):
    night.tell(commands.ChangeRules(replace(MATTEL, target=150, deck_size=112)))
    tab = Tab(running, "players")
    tab.tap("Pairs are one colour")
    tab.submit()
    assert night.now.rules == replace(HOUSE, target=150, deck_size=112)


def test_an_old_game_is_edited_where_it_is_saved_and_no_screen_leaves_tonights(running, night):
    book(night, ANN, 10)
    old = night.now.game_id
    night.new_game([Chair("Di"), Chair("Bo")], HOUSE)
    tonight, phone, tab = night.now, Tab(running, "scores", Visitor("seat", "bo")), Tab(running, "scores")
    for one in (tab, phone):
        one.view.go("scores", old)
    tab.tap("Edit round 1")
    tab.submit(points="25")
    assert night.games.record(old).sheet.totals[ANN] == 25 and "+25" in tab.text
    assert (night.now.game_id, night.now.record) == (tonight.game_id, tonight.record)
    assert "Di" in phone.text and "Ann" not in phone.text


def test_points_follow_the_person_when_names_are_retyped_or_seats_are_moved(running, night):
    book(night, ANN, 10)
    book(night, BO, 20)

    def totals():
        return [(night.now.sheet.names[player], total) for player, total in night.now.sheet.totals.items()]

    Tab(running, "players").submit(names=["Bo", "ann"])
    assert totals() == [("Bo", 20), ("ann", 10), ("Cy", 0)]
    tab = Tab(running, "players")
    tab.tap("Move seat 3 up", "Move seat 2 up")
    tab.submit(names=["Cy", "Roberto"])
    assert totals() == [("Cy", 0), ("Roberto", 20), ("ann", 10)]


def test_any_number_of_names_needs_no_tap_and_the_next_game_one(running, monkeypatch):
    tab = Tab(running, "new")
    tab.submit(names=["Ann", "", "Bo", "Cy"], target="50")
    book(running.night, CY, 50)
    last, switched_on = running.night.now.sheet, []
    monkeypatch.setattr(running, "watch_last_source", lambda: switched_on.append(True))
    tab = Tab(running, "home")
    tab.tap("Play again")
    sheet = running.night.now.sheet
    assert list(sheet.names.values()) == ["Ann", "Bo", "Cy"] and (sheet.rules, sheet.lines) == (last.rules, ())
    assert (tab.view.page, switched_on) == ("table", [True])


def test_a_double_click_starts_one_game(running):
    Tab(running, "new").submit(times=2, names=["Ann", "Bo"])
    assert len(running.night.games.all()) == 1


def test_the_first_screen_never_offers_the_demos_game(running):
    running.start_demo()
    assert "Your game is waiting" not in Tab(running, "home").text
    running.real_night.new_game([Chair("Di"), Chair("Ed")], HOUSE)
    tab = Tab(running, "home")
    assert "Your game is waitingDi 0Ed 0" in tab.text
    tab.tap("Resume")
    assert not running.in_demo
