from collections import Counter

import pytest

from companion.errors import InputError
from companion.lab.benchmarks.filmed import Game, filmed
from companion.lab.benchmarks.marking import Marks
from companion.lab.benchmarks.refereeing import GameResult, by_habit, referee_looks, summarise


@pytest.mark.parametrize(("seed", "players"), [(2, 3), (5, 8)], ids=["house", "mattel"])
def test_a_simulated_game_is_followed_and_its_looks_are_kept(recogniser, tmp_path, seed, players):
    game = Game(seed, plays=6, players=players)
    script, looks = filmed(game, recogniser, tmp_path)
    marks = referee_looks(script, looks)
    counts = marks.counts
    assert counts["right player"] == counts["right"] == counts["plays"] >= 6, marks.misses
    assert (counts["false foul"], counts["invented"], counts["needless"]) == (0, 0, 0), marks.misses
    assert counts["flagged"] == counts["planted"]
    assert filmed(game, object(), tmp_path) == (script, looks)


def test_a_game_counts_under_each_of_its_habits():
    results = [GameResult(Game(7, "brisk,dim"), Marks(Counter({"plays": 50, "right": 49})))]
    figures = summarise(results)
    assert (figures["right cards and verdict, %"], by_habit(results)) == (98, {"dim": figures, "brisk": figures})


def test_another_file_is_not_taken_for_a_kept_game(tmp_path):
    (tmp_path / f"{Game(7).name}.json").write_text("milk\n")
    with pytest.raises(InputError, match="cannot be read"):
        filmed(Game(7), kept_in=tmp_path)
