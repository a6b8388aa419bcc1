import json

import numpy as np
import pytest

from companion.bundled import bundled
from companion.cli.benchmark import benchmark_coach
from companion.cli.training import train_coach
from companion.coach.evaluator import FEATURE_COUNT, Evaluator, load_evaluators
from companion.coach.features import features
from companion.coach.matchbook import faces_of, fits_under
from companion.coach.position import Miss, Position, Shown
from companion.coach.replies import foresee
from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card, parse_cards
from companion.lab.benchmarks.coach import measure_restraint, measure_strength, opponent, share
from companion.lab.simulated_rounds import coach_strategy, one_by_one
from companion.lab.sparring import greedy
from companion.lab.training.coach import train_evaluator
from companion.lab.training.coach_fitting import Fitter, Story, gradients
from tests.game.positions import turn_of

both_rules = pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=["house", "mattel"])


@both_rules
def test_the_shipped_coach_beats_greedy(rules):
    strength = measure_strength(
        rules, coach_strategy(load_evaluators()[rules.name]), one_by_one(greedy), 2, 300, seed=1
    )
    # The manual says about 70%, and 300 rounds tell it to within 5 points.
    assert strength.rounds_won.percent > 65


@both_rules
@pytest.mark.parametrize("seats", [2, 4])
def test_playing_each_deal_from_every_seat_gives_greedy_exactly_its_fair_share(rules, seats):
    strength = measure_strength(
        rules, one_by_one(greedy), opponent("greedy", load_evaluators()[rules.name], 1), seats, 20, seed=1
    )
    assert strength.rounds == 20
    assert strength.rounds_won.percent == pytest.approx(100 / seats)
    assert strength.points_won.percent == pytest.approx(100 / seats)


@both_rules
def test_both_branches_are_played_out_where_the_coach_keeps_cards_back(rules, monkeypatch):
    monkeypatch.setattr("companion.lab.simulated_rounds._SIDE_BY_SIDE", 4)
    kept = measure_restraint(rules, load_evaluators()[rules.name], one_by_one(greedy), 2, 20, seed=1)
    assert 0 < kept.declined < kept.choices
    assert kept.gain.percent == pytest.approx(kept.won_by_advice.percent - kept.won_by_shedding.percent)
    assert kept.gain.margin > 0


def test_the_interval_of_a_fair_coin():
    coin = share(np.arange(10_000) % 2, np.ones(10_000))
    assert (coin.percent, coin.margin) == pytest.approx((50, 0.98), abs=0.001)


@both_rules
def test_features_do_not_depend_on_which_colour_is_which(rules):
    def described(row, hand):
        turn = turn_of(rules, row, hand)
        return features([Position(turn, (4,))], [[greedy(turn, [4])]])

    position = described("R7 B4 G1", "R3 R4 B# W2 Y10 G9 G8")
    assert np.allclose(position, described("Y7 G4 B1", "Y3 Y4 G# W2 R10 B9 B8"), atol=1e-5)
    assert not np.allclose(position, described("R7 B4 G1", "R3 R4 B# W2 Y10 G9 G6"), atol=1e-5)


def test_gradients_agree_with_small_nudges():
    rng = np.random.default_rng(0)
    evaluator = Evaluator(*(rng.normal(size=shape) for shape in [(3, 4), 4, 4, 1]))
    inputs, targets = rng.normal(size=(9, 3)), rng.normal(size=9)

    def loss():
        return np.mean((evaluator.rate(inputs) - targets) ** 2) / 2

    for part, slope in zip(evaluator, gradients(evaluator, inputs, targets), strict=True):
        before = loss()
        part.flat[0] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(slope.flat[0], rel=1e-3, abs=1e-5)


def test_fitting_carries_a_result_back_and_forgives_experiments():
    outlooks = np.eye(FEATURE_COUNT, dtype=np.float32)[:2]
    fitter = Fitter(np.random.default_rng(0))
    for _ in range(400):
        fitter.fit([Story(outlooks, [0, 0.25], 0.5)], progress=0)
    assert fitter.evaluator.rate(outlooks) == pytest.approx([0.75, 0.5], abs=0.02)


def test_training_is_repeatable():
    first, again, other = (train_evaluator(MATTEL, 5, seed).hidden_weights for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_training_goes_on_from_the_weights_that_it_is_given_and_leaves_them_alone():
    given = load_evaluators()["house"]
    before = given.hidden_weights.copy()
    trained = train_evaluator(HOUSE, 5, 1, given).hidden_weights
    assert 0 < np.abs(trained - before).max() < 0.01
    assert np.array_equal(given.hidden_weights, before)


@both_rules
def test_a_player_who_drew_is_less_likely_to_match_the_same_card_until_they_have_drawn_again(rules):
    turn, seven = turn_of(rules, "R7 B4", "G9 Y9"), parse_card("R7")
    views = [Shown(), *(Shown(missed=(Miss((seven,), since),)) for since in (0, 2))]
    views += [Shown(next_hand=tuple(parse_cards(hand))) for hand in ("G7 Y1 Y1 B9", "G8 Y1 Y1 B9")]
    takes = foresee(fits_under(rules), [Position(turn, (4,), shown) for shown in views]).takes
    unknown, missed, drew_two, holds, lacks = takes[:, 0, faces_of([seven])[0]]
    assert missed < drew_two < unknown
    assert (holds, lacks) == (1, 0)


def test_trained_weights_can_be_benchmarked(tmp_path, capsys):
    weights = tmp_path / "new" / "coach.npz"
    train_coach(out=weights, rounds=20, start=bundled("models") / "coach.npz", keep=0.5)
    capsys.readouterr()
    benchmark_coach(players=[3], rounds=6, timed_rounds=1, weights=weights, as_json=True)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["rules"], line.get("rounds"), "median_ms" in line) for line in lines] == [
        ("house", 6, False),
        ("house", None, True),
        ("mattel", 6, False),
        ("mattel", None, True),
    ]


@pytest.mark.parametrize("content", [None, b"", b"not weights", b"PK\x03\x04 cut short"])
def test_a_file_without_weights_is_bad_input(tmp_path, content):
    path = tmp_path / "coach.npz"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match="holds no weights"):
        load_evaluators(path)
