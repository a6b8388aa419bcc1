from dataclasses import replace

import pytest

from companion.game import HOUSE, MATTEL
from companion.learning.playthrough import SayDos
from companion.learning.practice import Level, Practice
from companion.learning.saved_practice import load_practice, save_practice


def state(practice):
    play = practice.play
    return practice.rules, practice.level, practice.wins, play.steps, play.owes_call, play.scene


@pytest.mark.parametrize(("rules", "level"), [(replace(HOUSE, target=50), Level.EASY), (MATTEL, Level.COACH)])
def test_a_round_comes_back_at_every_move_with_its_undo_and_the_rounds_won(tmp_path, rules, level):
    practice, calls = Practice.start(rules, 1, level, "kept"), 0
    while sum(practice.earlier_wins) < 1 or practice.before is None:
        if practice.play.winner is not None:
            practice = practice.next_round()
        else:
            calls += practice.play.owes_call
            practice = practice.after(SayDos() if practice.play.owes_call else practice.hinted_move)
        save_practice(tmp_path, "phone", practice)
        loaded = load_practice(tmp_path, "phone")
        assert state(loaded) == state(practice)
        assert state(loaded.before or loaded) == state(practice.before or practice)
    assert bool(calls) == rules.has_call
    assert load_practice(tmp_path, "another phone") is None


def test_a_damaged_file_is_no_round_and_a_move_that_no_longer_fits_ends_the_replay(tmp_path):
    start = Practice.start(MATTEL, 2, Level.EASY, "saved")
    save_practice(tmp_path, "a", start)
    [file] = (tmp_path / "practice").iterdir()
    whole = file.read_text()
    file.write_text(whole.replace('"moves":[]', '"moves":[{"action":"pass"},{"action":"draw"}]'))
    assert state(load_practice(tmp_path, "a")) == state(start)
    for damaged in ("", whole[:40], whole.replace("mattel", "uno"), whole.replace("[0,0,0]", "[0]")):
        file.write_text(damaged)
        assert load_practice(tmp_path, "a") is None


def test_only_twenty_devices_are_kept(tmp_path):
    practice = Practice.start(HOUSE, 1, Level.EASY, "saved")
    for device in range(23):
        save_practice(tmp_path, str(device), practice)
    assert len(list((tmp_path / "practice").iterdir())) == 20
