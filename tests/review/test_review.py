from random import Random

import pytest

from companion.game import HOUSE, MATTEL
from companion.game.seating import Chair
from companion.lab.benchmarks.recorded_games import recorded_game
from companion.record.figures import Figures, added_up, figures_of, wins
from companion.referee import commands
from companion.review.highlights import recap
from companion.review.transcript import transcript
from tests.saved_games import ANN, BO, PLAYERS, Game


def test_deals_are_counted_scored_or_not_and_moves_follow_renames():
    game = Game().play(1, "G7").tap(commands.RemoveRound(1)).deal().play(2, "Y4", BO).score(BO, 20).deal().play(1, "Y7")
    game.tap(commands.SeatPlayers((Chair("Anna", 0), Chair("Bo", 1)), HOUSE))
    plays = [line.fields for line in transcript(game.record) if line.fields and line.fields["event"] == "play"]
    assert [(play["deal"], play["round"], play["player"]) for play in plays] == [
        (1, None, "Anna"),
        (2, 1, "Bo"),
        (3, None, "Anna"),
    ]
    assert len({play["id"] for play in plays}) == 3


def test_figures_count_what_stood():
    game = Game().play(1, "G9").see(commands.TakeBack(1)).play(1, "G5 W2").play(2, "B#").see(commands.Draw(BO))
    figures = figures_of(game.show(ANN, bo="W2 R10", cy="G4").score(BO, 50).record)  # then one heap for two losers
    assert figures == {
        "Ann": Figures(rounds_won=1, matches=2, pairs=1, wilds=2, fouls=1),
        "Bo": Figures(rounds_won=1, draws=1, given_away=30),
        "Cy": Figures(given_away=4),
    }
    duel = figures_of(Game(("ANN", "bo")).score(0, 7).record)
    assert added_up([figures, duel])["Bo"] == Figures(rounds_won=1, draws=1, given_away=37)


def test_a_player_who_left_with_no_points_has_played_the_game():
    game = Game().score(ANN, 5).tap(commands.SeatPlayers((Chair("Ann"), Chair("Bo")), HOUSE)).score(ANN, 99)
    assert [(own.name, own.wins, own.games) for own in wins([game.sheet])] == [
        ("Ann", 1, 1),
        ("Bo", 0, 1),
        ("Cy", 0, 1),
    ]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (
            [(1, 95), (0, 30), (0, 30), (0, 41)],
            [
                "Ann was 95 points behind after round 1, and came back.",
                "Ann won 3 rounds in a row.",
                "Bo took the biggest round: 95 points in round 1.",
            ],
        ),
        (
            [(2, 120)],
            [
                "Cy took the biggest round: 120 points in round 1.",
                "Cy finished 120 points ahead of Ann.",
                "Cy needed just one round.",
            ],
        ),
    ],
)
def test_a_recap_from_the_scores_alone(results, expected):
    game = Game(row=None)
    for result in results:
        game.score(*result)
    assert [str(moment.text) for moment in recap(game.record)] == expected


def test_a_recap_shows_the_best_turn():
    best = recap(Game().play(1, "G3 G4").play(2, "Y4").score(ANN, 100).record)[0]
    assert (str(best.text), " ".join(map(str, best.cards))) == (
        "Ann played 3 cards in one turn of round 1.",
        "G3 G4 Y4",
    )


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=lambda rules: rules.name)
def test_whole_games_add_up(rules):
    record = recorded_game(PLAYERS, rules, Random(1))
    assert sum(own.given_away for own in figures_of(record).values()) == sum(record.sheet.totals.values())
    assert all(played.table.hands[played.score.winner] == 0 for played in record.rounds)
    assert len({moment.text for moment in recap(record)}) == 3
