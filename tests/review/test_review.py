from dataclasses import replace
from random import Random

import pytest

from companion.game import HOUSE, MATTEL
from companion.game.entries import HandScored, RoundAbandoned, RoundEdited, RoundRemoved
from companion.lab.benchmarks.logged_games import logged_game
from companion.referee import events
from companion.review.highlights import recap
from companion.review.rounds import review_game
from companion.review.statistics import Figures, added_up, figures_of
from companion.storage.games import SavedGames
from tests.saved_games import scored, seated
from tests.table_logs import PLAYERS, dealt, played, told


def review_of(*log, first=None):
    games = SavedGames(None)
    game = games.start(first or seated(*PLAYERS))
    games.append(game.id, log)
    return review_game(games, game.id)


def rounds_of(review):
    return [(played.number, told(played.moves)) for played in review.rounds]


def test_each_score_gets_its_own_deal():
    review = review_of(
        *[*dealt(), played(1, "G7"), events.RoundEnded(winner=None), RoundAbandoned()],
        *[*dealt(), played(1, "Y7"), events.RoundEnded(winner=0)],
        # The table deals on while the cards are still being counted.
        *[*dealt(), played(2, "Y4", 1), scored("a", 0, 10), events.RoundEnded(winner=1), scored("b", 1, 20)],
        scored("c", 2, 5),
        *[*dealt(), played(2, "G4", 2)],
    )
    assert rounds_of(review) == [
        (None, ["1 Ann G7 on R7 legal"]),
        (1, ["1 Ann Y7 on R7 legal"]),
        (2, ["1 Bo Y4 on B4 legal"]),
        (3, []),
        (None, ["1 Cy G4 on B4 legal"]),
    ]


def test_it_follows_edits_and_renames():
    review = review_of(
        *[*dealt(), played(1, "G7"), scored("a", 0, 10), *dealt(), played(2, "Y4", 1), scored("b", 1, 20)],
        *[RoundRemoved(round_id="a"), RoundEdited(round_id="b", winner=1, points=25), seated("Bo", "Ann", "Cy")],
    )
    assert rounds_of(review) == [(None, ["1 Bo G7 on R7 legal"]), (1, ["1 Ann Y4 on B4 legal"])]
    assert review.rounds[1].scored.points == 25


def test_figures_count_what_stood():
    hands = (HandScored(player=1, points=30), HandScored(player=2, points=4))
    review = review_of(
        *[*dealt(), played(1, "G9"), played(1, ""), played(1, "G5 W2"), played(2, "B#"), events.Drew(player=1)],
        replace(scored("a", 0, 34), hands=hands),
        scored("b", 1, 50),  # one heap for two losers
    )
    figures = figures_of(review)
    assert figures == {
        "Ann": Figures(rounds_won=1, matches=2, pairs=1, wilds=2, fouls=1),
        "Bo": Figures(rounds_won=1, draws=1, given_away=30),
        "Cy": Figures(given_away=4),
    }
    duel = figures_of(review_of(scored("a", 0, 7), first=seated("ANN", "bo")))
    assert added_up([figures, duel])["Bo"] == Figures(rounds_won=1, draws=1, given_away=37)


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
    review = review_of(*(scored(f"r{number}", *result) for number, result in enumerate(results)))
    assert [str(moment.text) for moment in recap(review)] == expected


def test_a_recap_shows_the_best_turn():
    review = review_of(*dealt(), played(1, "G3 G4"), played(2, "Y4"), scored("a", 0, 100))
    best = recap(review)[0]
    assert (str(best.text), list(map(str, best.cards))) == (
        "Ann played 3 cards in one turn of round 1.",
        ["G3", "G4", "Y4"],
    )


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=lambda rules: rules.name)
@pytest.mark.parametrize("seed", range(3))
def test_whole_games_add_up(rules, seed):
    first, *log = logged_game(PLAYERS, rules, Random(seed))
    review = review_of(*log, first=first)
    figures = figures_of(review).values()
    assert [played.scored for played in review.rounds] == list(review.sheet.rounds)
    assert sum(own.matches for own in figures) == sum(isinstance(event, events.Played) for event in log)
    assert sum(own.given_away for own in figures) == sum(review.sheet.totals.values())
    assert all(played.moves[-1].hand_sizes[played.scored.winner] == 0 for played in review.rounds)
    assert len({moment.text for moment in recap(review)}) == 3
