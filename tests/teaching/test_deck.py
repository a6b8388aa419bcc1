import json
from random import Random

import cv2
import numpy as np
import pytest

from companion.cli.main import run
from companion.errors import InputError
from companion.game import FACES
from companion.lab.benchmarks.teaching import corrected_layout, photograph_layout
from companion.lab.render import layouts
from companion.teaching.deck import Deck
from companion.vision import Recogniser
from companion.vision.teaching import LAYOUTS
from tests.scenes import lay

NEW_CARDS = Random(3).sample(FACES, 12)
NEW_VIEW = photograph_layout(NEW_CARDS, Random(4)).picture


def read_rightly(recogniser):
    return len(set(NEW_CARDS) & {seen.card for seen in recogniser.read(NEW_VIEW).cards if seen.sure})


@pytest.fixture(scope="module")
def taught(recogniser, tmp_path_factory):
    home, rng = tmp_path_factory.mktemp("deck"), Random(1)
    shown = [corrected_layout(recogniser, photograph_layout(cards, rng)) for cards in LAYOUTS]
    return home, Deck(Recogniser(), home).learn(shown, keep_pictures=True)


def copy_of(taught, folder, **changes):
    with np.load(taught[0] / "deck.npz") as saved:
        np.savez(folder / "deck.npz", **{**saved, **changes})
    return folder


def test_an_odd_deck_is_learnt_remembered_and_reset(taught, tmp_path):
    lesson, recogniser = taught[1], Recogniser()
    assert lesson.right_before + 5 < lesson.right_after <= lesson.cards == 33
    stock = read_rightly(recogniser)
    deck = Deck(recogniser, copy_of(taught, tmp_path))
    assert stock < 11 <= read_rightly(recogniser)
    deck.reset()
    assert (read_rightly(recogniser), Deck(recogniser, tmp_path).taught) == (stock, False)


def test_a_later_reader_learns_the_deck_again_from_its_crops(taught, tmp_path):
    recogniser = Recogniser()
    Deck(recogniser, copy_of(taught, tmp_path, reader="an older one", adjustment=np.zeros((3, 3))))
    assert read_rightly(recogniser) >= 11


def test_a_newer_or_damaged_lesson_is_reported_and_left_alone(taught, tmp_path):
    assert "newer version" in str(Deck(Recogniser(), copy_of(taught, tmp_path, format=2)).problem)
    (tmp_path / "deck.npz").write_bytes(b"PK\x03\x04 half a file")
    deck = Deck(Recogniser(), tmp_path)
    assert ("damaged" in str(deck.problem), deck.taught, (tmp_path / "deck.npz").exists()) == (True, False, True)


@pytest.mark.parametrize(
    "damage", [{"format": "one"}, {"adjustment": np.zeros((3, 3))}, {"reader": "older", "classes": np.full((2, 2), 99)}]
)
def test_a_lesson_with_wrong_contents_is_reported(taught, tmp_path, damage):
    deck = Deck(Recogniser(), copy_of(taught, tmp_path, **damage))
    assert ("damaged" in str(deck.problem), deck.taught) == (True, False)


def test_a_lesson_with_scrambled_bytes_is_reported(taught, tmp_path):
    file = copy_of(taught, tmp_path) / "deck.npz"
    with np.load(file) as saved:
        np.savez_compressed(file, **dict(saved))
    whole = file.read_bytes()
    file.write_bytes(whole[:500] + bytes(range(256)) + whole[756:])
    assert "damaged" in str(Deck(Recogniser(), tmp_path).problem)


def test_a_lesson_that_does_not_help_is_dropped_and_no_picture_is_kept_unasked(recogniser, tmp_path):
    shown = [corrected_layout(recogniser, lay(cards, layouts.row(Random(0), 3))) for cards in ("R7 B4 G5", "B7 G4 R5")]
    deck = Deck(Recogniser(), tmp_path)
    lesson = deck.learn(shown)
    assert (lesson.right_before, lesson.helps, deck.taught, list(tmp_path.iterdir())) == (6, False, False, [])
    with pytest.raises(InputError, match="at least two layouts"):
        deck.learn(shown[:1])


def test_the_command_line_reads_with_what_was_taught(taught, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DOS_COMPANION_HOME", str(taught[0]))
    cv2.imwrite(str(tmp_path / "a.png"), NEW_VIEW)
    assert run(["read", str(tmp_path / "a.png")]) == 0
    assert len(set(capsys.readouterr().out.split()) & set(map(str, NEW_CARDS))) >= 11


def test_kept_pictures_are_a_data_set_that_evaluate_scores(taught, capsys):
    assert run(["evaluate", "--data", str(taught[0] / "deck-photos"), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["cards"] >= figures["scenes"] >= 10
    assert 10 < figures["read"] < 95
