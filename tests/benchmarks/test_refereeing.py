import json
from dataclasses import asdict

import pytest

from companion.benchmarks.refereeing import GameResult, referee_game, referee_games, summarise


@pytest.mark.parametrize(("seed", "players"), [(2, 3), (5, 8)], ids=["house", "mattel"])
def test_a_simulated_game_is_followed(recogniser, seed, players):
    result = referee_game(seed, recogniser, plays=10, players=players)
    counts = result.counts
    assert counts["right"] == counts["plays"] >= 10, result.misses
    assert counts["right_player"] >= counts["plays"] - 1
    assert (counts["false_fouls"], counts["invented"], counts.get("flagged", 0)) == (0, 0, counts["planted"])


def test_finished_games_are_not_played_again(tmp_path):
    done = GameResult(7, {"plays": 50, "right": 49, "legal": 40, "false_fouls": 1}, [0.5] * 50)
    (tmp_path / "progress").write_text(json.dumps(asdict(done)) + "\n")
    figures = summarise(list(referee_games(range(7, 8), tmp_path / "progress")))
    assert (figures["right cards and verdict, %"], figures["false fouls in 500 legal plays"]) == (98, 12.5)
