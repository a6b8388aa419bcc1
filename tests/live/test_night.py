import threading
from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, entries, judge, parse_card, parse_cards
from companion.live.night import GameNight
from companion.game.seating import Chair, seat
from companion.referee import events, taps
from companion.scoring.tally import HEAP, Tally
from companion.storage.database import StorageError
from companion.storage.exchange import export_json
from companion.storage.games import FILE_NAME, SavedGames
from tests.saved_games import book, count
from tests.seen_cards import seen, still

ANN_AND_BO = [Chair("Ann"), Chair(" Bo ", deals=True)]


@pytest.fixture
def start(recogniser, tmp_path):
    """Starts the program on the same data folder, each time that it is called."""
    nights = []

    def starter():
        for earlier in nights:
            earlier.flush()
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


def reseat(night, chairs, rules=HOUSE):
    night.write(seat(chairs, rules, night.sheet))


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


def test_a_round_is_saved_only_once_and_only_as_it_was_seen(night, start):
    looked_at = count(night, 0, 20)
    night.recount(looked_at.round_id, Tally.type_total, HEAP, "")
    night.recount(looked_at.round_id, Tally.tap_in, 1, parse_card("W2"))
    assert night.tally.points == looked_at.points
    for stale in (night.save_round, night.cancel_scoring):
        with pytest.raises(InputError, match="changed the count"):
            stale(looked_at)
    tally = night.tally
    night.save_round(tally)
    night.save_round(tally)
    [scored] = start().sheet.rounds
    assert scored.hands == (entries.HandScored(player=1, points=20, ranks=("2",)),)
    with pytest.raises(InputError, match="no longer being scored"):
        night.recount(tally.round_id, Tally.tap_in, 1, parse_card("W2"))


def test_a_count_survives_a_restart_and_another_game_but_its_pictures_are_not_kept(night, start):
    round_id, tonight = count(night, 0, 12).round_id, night.game_id
    shown = still(seen("G5", 0), seen("B#", 2, confidence=0.7))
    night.recount(round_id, Tally.show, 1, shown, True)
    counted = night.tally
    assert (counted.points, counted.stills) == (57, (shown,))
    night.rematch(tonight)
    assert night.tally is None
    night.resume(tonight)
    assert night.tally == start().tally == replace(counted, stills=())
    night.recount(round_id, Tally.show, 1, still(*shown.reading.cards), True)
    assert night.tally.points == 57
    night.delete(tonight)
    assert start().games.count_in_progress(tonight) == {}


def test_a_count_that_was_saved_just_before_a_crash_is_not_offered_again(night, start):
    night.games.append(night.game_id, [count(night, 0, 12).scored()])
    resumed = start()
    assert (resumed.tally, resumed.sheet.totals[0], resumed.table.snapshot().state.between_rounds) == (None, 12, False)


def test_a_count_cannot_be_saved_once_the_game_has_ended_but_waits_in_case_play_goes_on(night):
    tally = count(night, 0, 12)
    night.write(entries.GameEnded())
    assert night.tally is None
    with pytest.raises(InputError, match="over"):
        night.save_round(tally)
    night.write(entries.GameReopened())
    assert night.tally == tally


def test_the_table_and_the_pages_do_not_wait_for_the_disk_and_closing_does(start):
    night = start()
    night.new_game(ANN_AND_BO, HOUSE)

    def play_and_look():
        for size in range(20):
            night.table.tell(events.HandSizeSet(player=0, size=size))
        seen_meanwhile.append((night.table.snapshot().state.hand_sizes[0], night.games.setting("open_game", "")))

    seen_meanwhile = []
    with night.games.database.writing():  # as a flush that never ends
        player = threading.Thread(target=play_and_look)
        player.start()
        player.join(30)
        assert seen_meanwhile == [(19, night.game_id)]
    night.close()
    assert start().table.snapshot().state.hand_sizes[0] == 19


def test_a_rename_is_announced_and_keeps_the_round_as_it_stands(night):
    night.table.tell(events.HandSizeSet(player=0, size=3))
    renames, before = [], len(night.events)
    night.on_rename = renames.append
    reseat(night, [Chair("Bo", 0), Chair("Ann", 1)])
    assert renames == [{"Ann": "Bo", "Bo": "Ann"}]
    assert not any(isinstance(event, events.RoundStarted) for event in night.events[before:])
    state = night.table.snapshot().state
    assert (state.players, state.hand_sizes, state.player) == (("Bo", "Ann"), [3, 7], 0)


def test_a_count_that_is_thrown_away_leaves_a_tapped_row_and_a_saved_one_clears_it(night):
    night.table.tell(taps.SetRow(tuple(parse_cards("R7 B4"))))
    night.cancel_scoring(count(night, 0, 12))
    state = night.table.snapshot().state
    assert (state.row_cards, state.between_rounds) == (parse_cards("R7 B4"), False)
    book(night, 0, 12)
    assert night.table.snapshot().state.row_cards == []


def test_nobody_is_renamed_to_the_name_of_one_who_left(night):
    reseat(night, [Chair("Ann", 0), Chair("Cy")])
    with pytest.raises(InputError, match="Bo has played in this game and left"):
        reseat(night, [Chair("bo", 0), Chair("Cy", 2)])


def test_an_import_that_continues_the_open_game_shows_at_once(night, recogniser):
    night.flush()
    elsewhere = GameNight(recogniser, SavedGames(None))
    elsewhere.import_games(export_json(night.games), "here.json")
    elsewhere.resume(night.game_id)
    book(elsewhere, 0, 30)
    assert night.import_games(export_json(elsewhere.games), "there.json").continued == 1
    assert night.sheet.totals[0] == 30
    elsewhere.close()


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
    night.flush()
    assert "disk is full" in str(night.save_trouble)

    allow_pages(10_000)
    night.save_round(night.tally)
    assert night.save_trouble is None
    assert start().sheet.totals[0] == len(booked) + 1
    assert sum(isinstance(event, events.HandSizeSet) for event in night.games.table_events(night.game_id)) == 50


def test_players_come_go_and_are_renamed_with_their_points(night):
    book(night, 1, 30)
    reseat(night, [Chair("Cy"), Chair("Anne", 0)], MATTEL)
    assert night.table.snapshot().state.players == ("Cy", "Anne")
    reseat(night, [Chair("bo"), Chair("Cy", 2, playing=False), Chair("Anne", 0)], MATTEL)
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
