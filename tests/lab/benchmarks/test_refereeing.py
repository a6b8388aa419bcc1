import json
from collections import Counter
from dataclasses import asdict

import pytest

from companion.errors import InputError
from companion.lab.benchmarks.marking import Marks
from companion.lab.benchmarks.refereeing import Game, by_habit, referee_game, referee_games, summarise


@pytest.mark.parametrize(("seed", "players"), [(2, 3), (5, 8)], ids=["house", "mattel"])
def test_a_simulated_game_is_followed(recogniser, seed, players):
    marks = referee_game(Game(seed, plays=10), recogniser, players).marks
    counts = marks.counts
    assert counts["right"] == counts["plays"] >= 10, marks.misses
    assert counts["right player"] >= counts["plays"] - 1
    assert (counts["false foul"], counts["invented"], counts["flagged"]) == (0, 0, counts["planted"])
    assert all("No cards can be seen" in words for _, words in marks.misses if words.startswith("trouble"))


def test_finished_games_are_not_played_again(tmp_path):
    game = Game(7, "brisk,dim")
    marks = Marks(Counter({"plays": 50, "right": 49, "legal": 40, "false foul": 1}), [0.5] * 50)
    (tmp_path / "progress").write_text(json.dumps({"game": asdict(game), "marks": vars(marks)}) + "\n")
    results = list(referee_games([game], tmp_path / "progress"))
    figures = summarise(results)
    assert (figures["right cards and verdict, %"], figures["false fouls in 500 legal plays"]) == (98, 12.5)
    assert by_habit(results) == {"dim": figures, "brisk": figures}


def test_another_file_is_not_taken_for_progress(tmp_path):
    (tmp_path / "notes").write_text("milk\n")
    with pytest.raises(InputError, match="not a progress file"):
        list(referee_games([Game(7)], tmp_path / "notes"))
