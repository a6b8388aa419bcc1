from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest

from companion.errors import InputError
from companion.game import HOUSE
from companion.game.seating import Chair
from companion.live.night import GameNight
from companion.referee import commands as say
from companion.storage.database import StorageError
from companion.storage.exchange import export_json, import_json
from companion.storage.games import FILE_NAME, SavedGames
from tests.saved_games import book, cards, count, row_of
from tests.seen_cards import seen, still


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
    made.new_game([Chair("Ann"), Chair(" Bo ", deals=True)], HOUSE)
    return made


def test_a_game_resumes_with_its_scores_and_its_table(night, start):
    book(night, 1, 30)
    night.tell(row_of("R7 B4"), say.SetHand(0, 3))
    resumed = start().now
    assert (resumed.game_id, resumed.sheet, resumed.table) == (night.now.game_id, night.now.sheet, night.now.table)


def test_taps_from_many_devices_are_all_written_and_a_snapshot_never_changes(night, start):
    before = night.now
    with ThreadPoolExecutor(8) as phones:
        list(phones.map(night.tell, [say.Draw(0), say.Draw(1)] * 20))
    assert (start().now.table.hands, before.table.hands) == ({0: 27, 1: 27}, {0: 7, 1: 7})


def test_a_count_survives_a_restart_and_another_game_but_its_pictures_are_not_kept(night, start):
    round_id, tonight = count(night, 0, 12).id, night.now.game_id
    shown = still(seen("G5", 0), seen("B#", 2, confidence=0.7))
    night.count_picture(round_id, 1, shown, True)
    counted = night.now.record.round.count
    assert (counted.points, list(night.now.stills.values())) == (57, [shown])
    night.rematch(tonight)
    assert night.now.record.being_counted is None
    night.resume(tonight)
    assert (start().now.record.round.count, start().now.stills) == (counted, {})
    night.count_picture(round_id, 1, still(*shown.reading.cards), True)
    assert night.now.record.round.count.points == 57


def test_a_rename_is_announced_but_a_change_of_chairs_is_none(night):
    night.on_rename = (renames := []).append
    night.tell(say.SeatPlayers((Chair("Bo", 0), Chair("Ann", 1)), HOUSE))
    night.tell(say.SeatPlayers((Chair("Bob", 1), Chair("Ann", 0)), HOUSE))
    assert renames == [{"Bo": "Bob"}]


def test_an_old_game_is_edited_without_coming_to_the_table(night, start):
    old, round_id = night.now.game_id, book(night, 0, 130)
    night.rematch(old)
    tonight = night.now
    night.tell(say.EditScore(round_id, 1, 110), game_id=old)
    assert (night.record_of(old).sheet.winners, night.now.record, start().now.game_id) == (
        [1],
        tonight.record,
        tonight.game_id,
    )


def test_a_deal_after_the_game_is_won_is_a_rematch(night, start):
    won = night.now.game_id
    night.see(say.Deal(), say.SetRow(cards("R7 B4"), (1, 2)), say.ShowHands(0, {1: cards("R# G# B#")}))
    night.see(say.Draw(1))
    assert (night.now.game_id, night.now.sheet.winners) == (won, [0])
    night.see(say.Deal(), say.SetRow(cards("Y1 Y3"), (3, 4)))
    now = start().now
    assert (now.game_id != won, now.sheet.totals, now.record.round.dealer, len(now.table.row)) == (
        True,
        {0: 0, 1: 0},
        0,
        2,
    )
    assert night.record_of(won).sheet.totals == {0: 120, 1: 0}


def test_an_import_that_continues_the_open_game_shows_at_once(night, recogniser):
    elsewhere = GameNight(recogniser, SavedGames(None, copy_of=night.games))
    book(elsewhere, 0, 30)
    imported = night.with_games(partial(import_json, data=b"".join(export_json(elsewhere.games)), name="there.json"))
    assert (imported.continued, night.now.sheet.totals[0]) == (1, 30)
    elsewhere.close()


def test_a_full_disk_is_reported_and_costs_nothing_once_there_is_room(night, start):
    def allow_pages(count):
        with night.games.database.reading() as connection:
            connection.execute(f"PRAGMA max_page_count = {count}")

    night.tell(say.ChangeRules(replace(HOUSE, target=9999)))
    allow_pages(1)  # SQLite takes this as the size that the file has now
    booked = []
    with pytest.raises(StorageError, match="disk is full"):
        while True:
            booked.append(book(night, 0, 1))
    assert [line.round_id for line in start().now.sheet.lines] == booked
    assert night.now.sheet.totals[0] == len(booked)
    for size in range(50):
        night.tell(say.SetHand(1, size))
    assert "disk is full" in str(night.now.save_trouble)

    allow_pages(10_000)
    book(night, 0, 1)
    assert night.now.save_trouble is None
    assert start().now.record.steps == night.now.record.steps


def test_the_game_that_was_open_is_the_one_that_resumes(night, start):
    older = night.now.game_id
    night.rematch(older)
    night.resume(older)
    assert start().now.game_id == older


def test_deleting_the_open_game_opens_no_other(night, start):
    night.rematch(night.now.game_id)
    night.delete(night.now.game_id)
    assert (night.now.sheet, start().now.sheet, len(night.games.all())) == (None, None, 1)


def test_a_refused_table_changes_nothing(night):
    with pytest.raises(InputError, match="Two players"):
        night.new_game([Chair("Ann"), Chair("ANN")], HOUSE)
    assert [game.id for game in night.games.all()] == [night.now.game_id]


def test_the_first_dealer_is_drawn_by_lot(night):
    dealers = set()
    for _ in range(40):
        night.rematch(night.now.game_id)
        dealers.add(night.now.record.round.dealer)
    assert dealers == {0, 1}
