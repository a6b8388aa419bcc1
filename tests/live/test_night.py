from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, entries, judge, parse_card, parse_cards
from companion.live.night import GameNight
from companion.live.seating import Chair
from companion.referee import events
from companion.storage.database import StorageError
from companion.storage.games import FILE_NAME, SavedGames
from tests.saved_games import book

ANN_AND_BO = [Chair("Ann"), Chair(" Bo ", deals=True)]


@pytest.fixture
def start(recogniser, tmp_path):
    """Starts the program on the same data folder, each time that it is called."""
    nights = []

    def starter():
        nights.append(GameNight(recogniser, SavedGames(tmp_path / FILE_NAME)))
        return nights[-1]

    yield starter
    for night in nights:
        night.close()


@pytest.fixture
def night(start):
    made = start()
    made.new_game(ANN_AND_BO, HOUSE)
    return made


def test_the_referee_is_told_the_seats_and_each_deal(night):
    state = night.table.snapshot().state
    assert (state.players, state.player, state.hand_sizes) == (("Ann", "Bo"), 0, [7, 7])
    night.start_scoring()
    assert night.table.snapshot().state.between_rounds
    book(night, 0, 30)
    state = night.table.snapshot().state
    assert (state.between_rounds, state.player) == (False, 1)


def test_a_game_resumes_with_its_scores_and_its_table(night, start):
    book(night, 1, 30)
    night.table.tell(events.HandSizeSet(player=0, size=3))
    resumed = start()
    assert (resumed.game_id, resumed.sheet) == (night.game_id, night.sheet)
    assert resumed.table.snapshot().state.hand_sizes == [3, 7]


def test_nothing_is_booked_until_confirmed_and_then_only_once_and_as_it_was_seen(night, start):
    night.start_scoring()
    tally = night.tally
    tally.choose_winner(0)
    tally.tap_in(parse_card("W2"))
    assert start().sheet.rounds == ()
    with pytest.raises(InputError, match="changed the count"):
        night.book(tally.round_id, 0, 19)
    night.book(tally.round_id, 0, 20)
    night.book(tally.round_id, 0, 20)
    assert [(scored.points, scored.cards) for scored in start().sheet.rounds] == [(20, (parse_card("W2"),))]


def test_a_full_disk_is_reported_and_costs_nothing_once_there_is_room(night, start):
    def allow_pages(count):
        with night.games.database.reading() as connection:
            connection.execute(f"PRAGMA max_page_count = {count}")

    night.change_rules(replace(HOUSE, target=9999))
    allow_pages(1)  # SQLite takes this as the size that the file has now
    booked = []
    with pytest.raises(StorageError, match="disk is full"):
        while True:
            booked.append(book(night, 0, 1))
    assert [scored.round_id for scored in start().sheet.rounds] == booked
    assert night.sheet.totals[0] == len(booked)
    for size in range(50):
        night.table.tell(events.HandSizeSet(player=1, size=size))
    assert "not saved yet" in night.save_trouble

    allow_pages(10_000)
    night.book(night.tally.round_id, 0, 1)
    assert night.save_trouble is None
    assert start().sheet.totals[0] == len(booked) + 1
    assert sum(isinstance(event, events.HandSizeSet) for event in night.games.table_events(night.game_id)) == 50


def test_players_come_go_and_are_renamed_with_their_points(night):
    book(night, 1, 30)
    night.change_table([Chair("Cy"), Chair("Anne", 0)], MATTEL)
    assert night.table.snapshot().state.players == ("Cy", "Anne")
    night.change_table([Chair("bo"), Chair("Cy", 2, playing=False), Chair("Anne", 0)], MATTEL)
    assert {night.sheet.names[player]: total for player, total in night.sheet.totals.items()} == {
        "bo": 30,
        "Cy": 0,
        "Anne": 0,
    }
    assert night.table.snapshot().state.players == ("bo", "Anne")


def test_the_first_turn_follows_an_edited_winner(night):
    round_id = book(night, 1, 30)
    night.write(entries.RoundEdited(round_id=round_id, winner=0, points=30))
    assert night.table.snapshot().state.player == 1


def test_the_game_that_was_open_is_the_one_that_resumes(night, start):
    older = night.game_id
    night.rematch(older)
    night.resume(older)
    assert start().game_id == older


def test_a_refused_table_changes_nothing(night):
    with pytest.raises(InputError, match="Two players"):
        night.new_game([Chair("Ann"), Chair("ANN")], HOUSE)
    assert [game.id for game in night.games.all()] == [night.game_id]


def test_the_first_dealer_is_drawn_by_lot(night):
    dealers = set()
    for _ in range(40):
        night.rematch(night.game_id)
        dealers.add(night.sheet.dealer)
    assert dealers == {0, 1}


@pytest.mark.parametrize(("played", "still_refused"), [("G3 B4", "B#"), ("B#", "G3 B4")])
def test_playing_it_that_way_changes_only_the_option_in_the_way(night, played, still_refused):
    target = parse_card("R7")
    night.play_the_other_way(target, parse_cards(played))
    assert judge(target, parse_cards(played), night.rules).legal
    assert not judge(target, parse_cards(still_refused), night.rules).legal
    assert (night.rules.name, night.rules.target) == ("house", 100)


def test_an_abandoned_round_scores_nothing_and_an_ended_game_takes_no_more(night):
    night.start_scoring()
    night.abandon_round()
    assert (night.tally, night.sheet.rounds, night.sheet.dealer) == (None, (), 1)
    night.write(entries.GameEnded())
    with pytest.raises(InputError, match="over"):
        night.start_scoring()


def test_plays_that_cannot_be_replayed_do_not_cost_the_scores(night, start):
    book(night, 0, 30)
    night.games.append(night.game_id, [events.Drew(player=7)])
    resumed = start()
    assert (resumed.sheet.totals[0], resumed.table.snapshot().state.players) == (30, ("Ann", "Bo"))


def test_deleting_the_open_game_closes_it(night, start):
    night.delete(night.game_id)
    assert night.sheet is start().sheet is None
