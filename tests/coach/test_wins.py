from dataclasses import replace
from functools import cache
from random import Random

import pytest

from companion.coach.advice import advise
from companion.coach.matchbook import faces_of, matchbook
from companion.coach.plans import open_piles, play_plan
from companion.coach.wins import MOST_WORK, _prices, _Search, certain_win
from companion.game import FACES, HOUSE, MATTEL, judge
from companion.game.cards import full_deck
from companion.game.matching import matches_on
from companion.game.turn import Match, Place, Turn
from tests.coach.random_turns import every_table, random_turns, round_at
from tests.game.positions import turn_of, written


def minus(hand, cards):
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


@cache
def can_win(turn, bonuses=0):
    """By trying every legal step against every fresh card, with none of the coach's code."""
    if len(turn.hand) <= bonuses:
        return True
    return any(wins_by(turn, step, bonuses) for step in turn.legal_actions())


def wins_by(turn, step, bonuses=0):
    if not isinstance(step, Match):
        return isinstance(step, Place) and len(step.cards) == len(turn.hand)
    after = replace(turn, hand=minus(turn.hand, step.cards), matched=True)
    if turn.rules.name == "mattel":
        bonus = judge(turn.row[step.pile], step.cards, turn.rules).bonus != "none"
        return can_win(replace(after, matched_piles=turn.matched_piles | {step.pile}), bonuses + bonus)
    refills = [(card,) for card in FACES] if step.pile < 2 else [()]
    return all(can_win(replace(after, row=turn.row[: step.pile] + new + turn.row[step.pile + 1 :])) for new in refills)


@every_table
def test_a_certain_win_is_never_missed_and_never_promised_falsely(rules):
    wins = 0
    for turn, opponents in random_turns(rules, 200, most_held=5):
        advice = advise(turn, opponents)
        assert advice.wins == can_win(turn) == (certain_win(turn) is not None), turn
        if advice.wins and rules.name == "house":
            assert wins_by(turn, advice.best.steps[0]), turn
        elif advice.wins:
            assert sum(len(step.cards) for step in advice.best.steps) == len(turn.hand)
        wins += advice.wins
    assert wins >= 20


def planted_win(rules, rng):
    """A row of ten, and a hand made of a match for each card and of the cards to place for the bonuses."""
    row, hand = tuple(rng.sample(full_deck(), 10)), []
    for pile, target in enumerate(row):
        options = list(matches_on(target, FACES * 2, rules))
        cards = rng.choice([cards for cards in options if pile or len(cards) == 1])
        hand += [*cards, *rng.sample(full_deck(), judge(target, cards, rules).bonus != "none")]
    return Turn(rules=rules, row=row, hand=tuple(hand))


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=["house", "mattel"])
def test_a_win_that_takes_ten_matches_is_found_and_carried_through(rules):
    rng = Random(3)
    for _ in range(15):
        round_ = round_at(planted_win(rules, rng))
        assert advise(round_.turn).wins
        while round_.winner is None:
            play_plan(round_, certain_win(round_.turn))
        assert round_.winner == 0


def test_under_house_the_pair_comes_before_the_last_single():
    assert written(advise(turn_of(HOUSE, "R7 B4", "Y4 G3 G4")).best.steps[0].cards) == "G3 G4"


def test_two_pairs_do_not_win_under_house_unless_the_last_pair_may_go_out():
    assert not advise(turn_of(HOUSE, "R7 B4", "G3 G4 Y1 Y3")).wins
    assert advise(turn_of(replace(HOUSE, last_pair_goes_out=True), "R7 B4", "G3 G4 Y1 Y3")).wins


def test_a_win_that_needs_the_fresh_card_but_works_with_any():
    turn = turn_of(HOUSE, "G10 B#", "Y10 R# R1 R5")
    advice = advise(turn)
    assert advice.wins
    assert wins_by(turn, advice.best.steps[0])


def test_of_two_wins_the_one_that_makes_the_others_draw_scores_more():
    (step,) = advise(turn_of(MATTEL, "B7 R7", "R3 R4")).best.steps
    assert step.pile == 1


def test_card_prices_cut_no_win_out_of_the_search():
    wins = 0
    for turn, _ in random_turns(MATTEL, 200, most_held=14, longest_row=7):
        hand = tuple(sorted(faces_of(turn.hand)))
        options = matchbook(MATTEL).plays(hand, open_piles(turn))
        plain, priced = (
            _Search(prices, MOST_WORK).start(hand, options) is not None
            for prices in (dict.fromkeys(hand, 0.0), _prices(hand, options))
        )
        assert plain == priced, turn
        wins += plain
    assert wins >= 40
