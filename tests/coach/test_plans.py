from dataclasses import replace

import pytest

from companion.coach.advice import advise
from companion.coach.plans import list_plans, play_plan
from companion.game import HOUSE, MATTEL
from companion.game.turn import Draw, Match, Pass, Place
from companion.lab.sparring import greedy
from tests.coach.random_turns import every_table, random_turns, round_at
from tests.game.positions import turn_of, written


def indifferent(plans):
    return [0.0] * len(plans)


def follow(turn, steps):
    """Play advice on the strict engine, which refuses any illegal step."""
    round_ = round_at(turn)
    mattel = turn.rules.name == "mattel"
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        round_.play(step)
        if mattel and isinstance(step, Match) and not isinstance(following, Match) and round_.winner is None:
            round_.play(Pass())
    waits_for_a_card = isinstance(steps[-1], Draw) or (isinstance(steps[-1], Match) and not mattel)
    assert waits_for_a_card or round_.player == 1 or round_.winner == 0
    return round_


@every_table
def test_every_hint_is_legal_and_complete(rules):
    for turn, opponents in random_turns(rules, 300):
        advice = advise(turn, opponents)
        for suggestion in (advice.best, *advice.alternatives):
            follow(turn, suggestion.steps)
        assert [move.steps[0] for move in advice.moves] == turn.legal_actions()


@every_table
def test_hints_are_legal_for_big_hands_on_long_rows(rules):
    for turn, opponents in random_turns(rules, 8, most_held=30, longest_row=12):
        follow(turn, advise(turn, opponents).best.steps)


@every_table
def test_plans_begin_with_each_legal_step(rules):
    def same(turn, step):
        cards = sorted(map(str, step.cards)) if isinstance(step, Match | Place) else []
        return type(step), turn.row[step.pile] if isinstance(step, Match) else None, *cards

    for turn, _ in random_turns(rules, 200, most_held=4, longest_row=3):
        plans = list_plans(turn, indifferent)
        assert {same(turn, plan.steps()[0]) for plan in plans} == {same(turn, step) for step in turn.legal_actions()}
        for plan in plans:
            play_plan(round_at(turn), plan)


def test_a_mattel_turn_is_any_set_of_matches_with_any_bonus_cards():
    plans = list_plans(turn_of(MATTEL, "R7 B4", "R7 G4 Y9 G10"), indifferent)
    assert sorted(" / ".join(written(step.cards) for step in plan.steps()) for plan in plans if not plan.draws) == [
        "G4",
        "R7 / G10",
        "R7 / G4",
        "R7 / G4 / G10",
        "R7 / G4 / Y9",
        "R7 / Y9",
    ]


def test_a_face_on_both_kinds_of_pile_means_the_main_one():
    for hand in ("G7", "G7 Y9 Y9 Y10"):
        advice = advise(turn_of(HOUSE, "B4 R7 R7", hand))
        assert [suggestion.piles for suggestion in (advice.best, *advice.alternatives)] == [(1,)]


def test_advice_can_start_in_the_middle_of_a_mattel_turn():
    turn = turn_of(MATTEL, "R7 B4", "G7 G4 Y9 Y10 B9", matched=True, matched_piles=frozenset({0}))
    advice = advise(turn)
    assert sorted(suggestion.piles for suggestion in (advice.best, *advice.alternatives)) == [(), (1,)]
    placing = replace(turn, matched_piles=frozenset(), bonus_cards_due=2)
    (step,) = advise(placing).best.steps
    assert placing.refusal(step) is None


@pytest.mark.parametrize(
    ("rules", "row", "hand", "moment", "steps"),
    [
        (HOUSE, "R7 B4", "R# G3 G4 Y9", {}, "G3 G4"),
        (HOUSE, "R7 B4", "R# G7 Y9 Y9", {}, "R#"),
        (HOUSE, "R7 B4", "G4 Y9 Y9", {"matched": True}, "G4"),
        (HOUSE, "R7 B4", "W2 Y9", {}, "W2"),
        (MATTEL, "R7 B1", "R7 G7 Y9 W2", {}, "R7 / W2"),
        (MATTEL, "R7 B1", "Y9 G10 Y8", {"drawn": True}, "G10"),
        (MATTEL, "R8 B4", "G4 Y4 Y8 G10 G10", {}, "Y8 / G4"),
        (MATTEL, "R8 B4", "G4 Y4 Y1 G7 G10", {}, "Y1 G7 / G4"),
    ],
)
def test_greedy_sheds_the_most_cards_then_the_most_points(rules, row, hand, moment, steps):
    plan = greedy(turn_of(rules, row, hand, **moment), [5])
    assert " / ".join(written(step.cards) for step in plan.steps()) == steps


@every_table
def test_greedy_matches_whenever_it_can(rules):
    for turn, _ in random_turns(rules, 200):
        plan = greedy(turn, [5])
        assert bool(plan.plays) == any(isinstance(step, Match) for step in turn.legal_actions())
        play_plan(round_at(turn), plan)
