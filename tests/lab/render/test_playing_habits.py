"""The habits of the players, in games that are too small to be read."""

import json
import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from companion.artwork.faces import draw_back
from companion.errors import InputError
from companion.game.matching import find_fault, partners
from companion.lab.render import tabletop
from companion.lab.render.company import Company
from companion.lab.render.films import film_game, habits_of, write_film
from companion.lab.render.habits import Habit, habit_names, mixed_habits, parse_habits
from companion.vision.sources import VideoFile


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    """Drawing the faces would take most of the time."""
    face = draw_back(width_px=16)
    monkeypatch.setattr(tabletop, "draw_card", lambda card, style: face)
    monkeypatch.setattr(tabletop, "draw_back", lambda style: face)


@dataclass
class Moment:
    time: float
    arms: list
    props: list
    lost: bool

    def with_role(self, role):
        return [prop for prop in self.props if prop.role == role]


@cache
def game(habits, plays=8, asking=False):
    """A `house` game for three: its truth, and every moment of it."""
    film, moments = film_game(2, parse_habits(habits), plays, size=(48, 27), frames_a_second=6), []
    stage, witness = film.simulation.stage, film.simulation.stage.on_moment

    def record(arms):
        witness(arms)
        moments.append(Moment(stage.time, arms, [replace(prop) for prop in stage.props], stage.lost))
        if asking:
            film.simulation.ask()

    stage.on_moment, stage.wanted = record, lambda time: False
    assert not list(film.frames)
    return film.truth, moments


def during(moments, start, end):
    return [moment for moment in moments if start <= moment.time <= end]


def gaps_to_the_row(habits):
    """For each play, how far its first card ends up from the nearest row card."""
    truth, moments = game(habits)
    lasts = [during(moments, play.began, play.ended)[-1] for play in truth.plays]
    return [
        min(math.dist(row.spot, last.with_role("played")[0].spot) for row in last.with_role("row")) for last in lasts
    ]


def bare_plays(habits):
    truth, moments = game(habits)
    return [any(not moment.arms for moment in during(moments, play.last_let_go, play.ended)) for play in truth.plays]


def test_a_tidy_game_lies_open():
    truth, moments = game("tidy")
    assert all(bare_plays("tidy"))
    assert max(gaps_to_the_row("tidy")) < 0.7
    assert max(len(moment.arms) for moment in during(moments, truth.rounds[0].dealt_at, truth.plays[-1].ended)) == 1
    assert not any(play.unseen for play in truth.plays)
    assert not truth.outages


def test_the_row_is_in_plain_view_only_with_nothing_on_it():
    truth, moments = game("tidy")
    plain = [
        (row, moment) for row in truth.rows if row.plain_view for moment in during(moments, row.start, row.end - 0.01)
    ]
    assert len(plain) > 50
    for row, moment in plain:
        assert Counter(row.cards) == Counter(prop.card for prop in moment.with_role("row"))
        assert not moment.with_role("played")
        assert all(arm.distance(prop.spot) > 1.4 for arm in moment.arms for prop in moment.with_role("row"))


def test_a_brisk_hand_does_not_leave_before_it_clears():
    truth, _ = game("brisk")
    assert sum(bare_plays("brisk")) <= len(truth.plays) / 4
    assert np.median([play.ended - play.last_let_go for play in truth.plays]) < 1.5


def test_a_pair_is_carried_off_in_the_visit_that_finishes_it():
    truth, _ = game("one-movement")
    assert any(len(play.cards) == 2 and play.ended - play.last_let_go < 0.5 for play in truth.plays)
    assert not any(play.unseen for play in truth.plays)
    assert "carried off" in [play.unseen for play in game("one-movement,discards-away")[0].plays]


def test_cards_are_laid_clear_of_the_row_card():
    assert 1.55 < np.median(gaps_to_the_row("beside")) < 1.9


def test_the_fresh_card_is_dealt_on_the_old_match():
    _, moments = game("dealt-on-top")
    assert any(
        sum(math.dist(prop.spot, row.spot) < 0.25 for prop in moment.with_role("other")) >= 2
        for moment in moments
        for row in moment.with_role("row")
    )


def test_cards_are_dropped_on_the_middle_of_the_row_card():
    assert np.median(gaps_to_the_row("middle")) < 0.2 < np.median(gaps_to_the_row("tidy"))


def test_pairs_are_laid_together():
    def one_by_one(habits):
        return [play for play in game(habits, 20)[0].plays if play.first_let_go < play.last_let_go]

    assert one_by_one("tidy")
    assert not one_by_one("together")


def test_discards_lie_in_a_heap_or_face_down():
    def discards(habits):
        truth, moments = game(habits)
        return during(moments, truth.plays[-1].began, math.inf)[0].with_role("other")[1:]

    assert len(discards("heap")) > 5 >= len(discards("tidy"))
    assert np.ptp([prop.x for prop in discards("heap")]) > 0.45
    assert {prop.card for prop in discards("face-down")} == {None}


def test_a_card_is_held_over_a_pile_and_withdrawn():
    def withdrawn(habits):
        truth, moments = game(habits, 20)
        held = [one.time for one in moments for arm in one.arms if arm.carried and arm.carried[0].card]
        # At a turn's start, and before the arm sets out for its play.
        return [
            time
            for turn in truth.turns
            for time in held
            if turn.time + 0.5 < time < turn.time + 1 and not any(one.began <= time <= one.ended for one in truth.plays)
        ]

    assert len(withdrawn("withdrawn")) > len(withdrawn("tidy"))


def test_hands_hover_with_a_card_in_them():
    def slow_with_a_card(habits):
        arms = [arm for moment in game(habits)[1] for arm in moment.arms if arm.carried and arm.carried[0].card]
        return sum(
            one.widths_a_second == (0, 0) == two.widths_a_second and one.hand != two.hand for one, two in pairwise(arms)
        )

    assert slow_with_a_card("hovering") > slow_with_a_card("tidy") + 5


def cards_slide(habits, role, *options):
    lying = [moment.with_role(role) for moment in game(habits, *options)[1]]
    return any(
        len(before) == len(after) and one.card == two.card and math.dist(one.spot, two.spot) > 0.02
        for before, after in pairwise(lying)
        for one, two in zip(before, after, strict=False)
    )


@pytest.mark.parametrize(("habit", "role"), [("tossed", "played"), ("nudges", "row")])
def test_cards_slide(habit, role):
    assert cards_slide(habit, role)
    assert not cards_slide("tidy", role)


def test_a_card_lands_nearly_square_on_its_twin():
    plays = zip(game("twin")[0].plays, gaps_to_the_row("twin"), strict=True)
    gaps = [gap for play, gap in plays if play.cards == (play.target,)]
    assert gaps
    assert max(gaps) < 0.36


def test_a_hidden_card_is_spread_only_on_request():
    assert {play.unseen for play in game("hidden", 20)[0].plays} == {None, "hidden"}
    assert not cards_slide("hidden", "played", 20)
    assert cards_slide("hidden", "played", 20, True)


def test_a_wrong_single_is_cleared_like_a_match():
    truth, moments = game("wrong-single", 20)
    rules = film_game(2, frozenset(), size=(48, 27)).rules
    singles = [play for play in truth.plays if not play.legal and len(play.cards) == 1]
    play = next(play for play in singles if partners(play.target, play.cards[0], rules))
    later = during(moments, play.ended, play.ended + 2)[-1]
    assert [prop.card for prop in later.with_role("other")[-2:]] == [play.target, *play.cards]


def test_half_a_pair_that_is_taken_back_is_no_play():
    def strays(habits):
        truth, moments = game(habits)
        laid = [moment.time for moment in moments if moment.with_role("played")]
        return [time for time in laid if not any(play.began <= time <= play.ended for play in truth.plays)]

    assert strays("second-thoughts")
    assert not strays("tidy")


def test_two_arms_move_at_once():
    _, moments = game("two-arms")
    assert any(all(any(arm.widths_a_second) for arm in pair) for one in moments for pair in combinations(one.arms, 2))


def test_play_goes_on_under_an_arm_that_leans_on_the_table():
    truth, moments = game("leaning")
    laid = [during(moments, play.began, play.first_let_go)[-1] for play in truth.plays]
    others = [arm for one in laid if len(one.arms) > 1 for arm in one.arms if not any(arm.widths_a_second)]
    assert any(not arm.carried and abs(arm.hand[1]) < 1.5 for arm in others)


def test_another_player_handles_the_stock():
    def handlers(habits):
        company = Company(film_game(2, parse_habits(habits), size=(48, 27)).simulation.stage, 3, Random(0))
        return sorted(len({company.at_stock(seat) for _ in range(30)}) for seat in range(3))

    assert (handlers("tidy"), handlers("stock-keeper")) == ([1, 1, 1], [1, 2, 2])


@pytest.mark.parametrize(("habit", "clock_jumps"), [("outage", False), ("outage-jump", True)])
def test_an_outage_runs_from_one_match_to_the_next(habit, clock_jumps):
    truth, moments = game(habit, 20)
    start, end = truth.outages[0]
    assert (end - start > 2) == clock_jumps
    first = next(n for n, moment in enumerate(moments) if moment.lost)
    before, after = moments[first - 1], next(moment for moment in moments[first:] if not moment.lost)
    matches = [[prop.card for prop in moment.with_role("played")] for moment in (before, after)]
    assert all(matches)
    assert matches[0] != matches[1]


def test_stalls_lose_a_few_seconds():
    outages = game("stalls", 20)[0].outages
    assert outages
    assert all(1 <= end - start <= 5.5 for start, end in outages)


def test_where_the_stock_and_the_discards_lie():
    def last_table(habits):
        truth, moments = game(habits)
        moment = during(moments, truth.plays[3].began, math.inf)[0]
        others = moment.with_role("other")
        return [prop.x for prop in moment.with_role("row")], others[0].x, others[1:]

    row, stock, discards = last_table("stock-between")
    assert min(row) < stock < max(row)
    assert discards
    assert abs(last_table("stock-away")[1]) > 0.5 / 0.066 + 1
    assert not last_table("one-movement,discards-away")[2]


def test_a_hand_is_laid_down_in_mid_round():
    def laid_down(habits):
        truth, moments = game(habits)
        playing = during(moments, truth.rounds[0].dealt_at, truth.rounds[0].last_move)
        return any(abs(prop.y) > 2.4 for moment in playing for prop in moment.with_role("other"))

    assert laid_down("hand-down")
    assert not laid_down("tidy")


@pytest.mark.parametrize("seed", [0, 1])
def test_all_habits_at_once_make_a_lawful_game(seed):
    film = film_game(seed, frozenset(Habit), 20, size=(48, 27), frames_a_second=4)
    times = [frame.time for frame in film.frames]
    assert times == sorted(set(times))
    for play in film.truth.plays:
        assert play.legal == (find_fault(play.target, play.cards, film.rules) is None)
        assert play.began <= play.first_let_go <= play.last_let_go <= play.ended + 0.3 <= times[-1] + 0.3


def test_mixtures_cover_every_habit_and_can_be_written_down():
    mixtures = [mixed_habits(Random(seed)) for seed in range(60)]
    assert frozenset.union(*mixtures) == set(Habit)
    assert all(parse_habits(habit_names(habits)) == habits for habits in mixtures)
    assert habits_of(3) == habits_of(3) != habits_of(4)
    assert parse_habits(" Brisk, tidy,") == {Habit.BRISK}
    with pytest.raises(InputError, match="brsk"):
        parse_habits("brsk")


def test_a_film_is_saved_with_its_truth_and_keeps_time_through_stalls(tmp_path):
    film = film_game(2, parse_habits("stalls"), 12, size=(48, 28), frames_a_second=4)
    write_film(film, tmp_path / "game.mp4")
    truth = json.loads((tmp_path / "game.json").read_text())
    assert truth["outages"]
    assert [play["cards"] for play in truth["plays"]] == [list(map(str, play.cards)) for play in film.truth.plays]
    *_, last = VideoFile(tmp_path / "game.mp4").frames()
    assert last.time == pytest.approx(truth["rows"][-1]["end"], abs=0.3)
