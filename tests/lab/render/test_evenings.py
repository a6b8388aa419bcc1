"""Whole evenings and the ends of rounds, mostly acted out with no frame drawn."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from companion.dashboard.demo import DEMO_RULES, demo_simulation
from companion.lab.render.films import film_game, film_round_end
from companion.lab.render.habits import TIDY, parse_habits
from companion.lab.render.showing import Way

SMALL = {"size": (96, 54), "frames_a_second": 4}


def act(simulation, frames):
    """The cards on the table at each moment."""
    stage, witness, tables = simulation.stage, simulation.stage.on_moment, []

    def record(arms):
        witness(arms)
        tables.append((stage.time, {prop: replace(prop) for prop in stage.props}))

    stage.on_moment, stage.wanted = record, lambda time: False
    assert not list(frames)
    return tables


def round_end(*ways, seed=3):
    """A `mattel` round for three: its truth, and the cards that came after the last move, as they last lay."""
    film = film_round_end(seed, TIDY, ways=frozenset(ways), **SMALL)
    tables = act(film.simulation, film.frames)
    [played] = film.truth.rounds
    old = {prop for time, table in tables if time <= played.last_move for prop in table}
    new = {prop: lay for time, table in tables if time <= played.sweeping_at for prop, lay in table.items()}
    return played, [lay for prop, lay in new.items() if prop not in old]


def held(played):
    return Counter(card for hand in played.hands for card in hand.cards)


def test_the_demo_is_a_short_game_to_its_winner_with_an_early_foul():
    simulation = demo_simulation()
    act(simulation, simulation.evening())
    truth, totals = simulation.truth, Counter()
    for played in truth.rounds:
        assert max(totals.values(), default=0) < DEMO_RULES.target
        assert played.shown
        assert played.began < played.dealt_at < played.last_move < played.shown_at < played.sweeping_at
        totals[played.winner] += played.points
    assert totals[truth.winner] >= DEMO_RULES.target
    assert all(after.dealer == before.winner for before, after in pairwise(truth.rounds))
    assert next(play.began for play in truth.plays if not play.legal) < 20
    assert simulation.stage.time < 240


@pytest.mark.parametrize("seed", [2, 3])
def test_the_truth_accounts_for_every_card_in_every_hand(seed):
    film = film_game(seed, TIDY, rounds=1, ways=frozenset({Way.DOUBLE_OUT}), **SMALL)
    act(film.simulation, film.frames)
    truth, sizes = film.truth, Counter(dict.fromkeys(range(3), 7))
    sizes.update(seat for _, seat in truth.draws)
    sizes.subtract(seat for _, seat, _ in truth.placements)
    sizes.subtract(play.player for play in truth.plays if play.legal for _ in play.cards)
    [played] = truth.rounds
    assert dict(sizes) == {played.winner: 0} | {hand.player: len(hand.cards) for hand in played.hands}
    assert truth.turns[0].row == tuple(card for _, card in truth.refills[:2])


@pytest.mark.parametrize(
    "way", sorted(set(Way) - {Way.HELD_BACK, Way.SOME_HELD_BACK, Way.COVERED, Way.ROW_RENEWED, Way.DOUBLE_OUT})
)
def test_every_card_is_laid_where_its_index_shows(way):
    played, laid = round_end(way)
    assert played.shown
    assert Counter(prop.card for prop in laid) == held(played)
    assert way is Way.TAKEN_EARLY or min(math.dist(one.spot, two.spot) for one, two in combinations(laid, 2)) > 0.3


@pytest.mark.parametrize(
    "ways", [[Way.HELD_BACK], [Way.SOME_HELD_BACK], [Way.COVERED], [Way.DOUBLE_OUT, Way.NOT_DRAWN]], ids=str
)
def test_a_card_kept_from_the_camera_is_not_shown_until_that_is_put_right(ways):
    def open_cards(laid):
        covered = [one for one, two in combinations(laid, 2) if math.dist(one.spot, two.spot) < 0.25]
        return Counter(prop.card for prop in laid if prop not in covered)

    played, laid = round_end(*ways)
    assert not played.shown
    assert open_cards(laid) < held(played)
    played, laid = round_end(*ways, Way.PUT_RIGHT)
    assert played.shown
    assert open_cards(laid) == held(played)


def test_every_round_has_its_stock_in_the_same_place():
    simulation = demo_simulation()
    tables = act(simulation, simulation.evening())
    dealt = [next(table for time, table in tables if time >= played.dealt_at) for played in simulation.truth.rounds]
    assert len({prop.spot for table in dealt for prop in table.values() if prop.card is None}) == 1


def test_a_round_end_is_the_end_of_the_whole_round():
    whole, end = film_game(3, TIDY, rounds=1, **SMALL), film_round_end(3, TIDY, **SMALL)
    for film in (whole, end):
        act(film.simulation, film.frames)
    assert end.truth.rounds[0].hands == whole.truth.rounds[0].hands
    assert [turn.hand_sizes for turn in end.truth.turns] == [whole.truth.turns[-1].hand_sizes]
    assert end.simulation.stage.time < whole.simulation.stage.time / 2


def test_leaving_frames_out_changes_no_other():
    def pictures(wanted):
        film = film_game(3, parse_habits("light,clutter"), 1, **SMALL)
        film.simulation.stage.wanted = wanted
        return np.array([frame.picture for frame in film.frames if frame.time % 1 == 0], int)

    assert np.abs(pictures(lambda time: True) - pictures(lambda time: time % 1 == 0)).max() <= 3
