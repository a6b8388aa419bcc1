import json
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path
from random import Random

import pytest

from companion.errors import InputError
from companion.game import FACES, HOUSE, MATTEL, Colour, judge, parse_card, parse_cards, points
from companion.game.cards import full_deck
from companion.game.matching import matches_on, partners
from companion.game.rules import PRESETS
from tests.game.positions import written

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text(encoding="utf-8"))


def verdict(rules, cards, on):
    return judge(parse_card(on), parse_cards(cards), rules)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rules']} {case.get('target', 'points')}")
def test_worked_cases(case):
    if "points" in case:
        assert points(parse_card(card) for hand in case["hands"] for card in hand) == case["points"]
        return
    given = verdict(PRESETS[case["rules"]], " ".join(case["cards"]), case["target"])
    assert given.legal == case["legal"]
    if "bonus" in case:
        assert given.bonus == case["bonus"]


def by_naming_the_wilds(target, cards, house):
    """The rules read literally: give every wild each number or colour in turn."""
    numbers = [[card.number] if card.number else range(1, 11) for card in (target, *cards)]
    colourings = list(product(*([card.colour] if card.colour else Colour for card in (target, *cards))))
    if not any(row == sum(played) for row, *played in product(*numbers)):
        return False, "none"
    one_colour = any(len(set(colours)) == 1 for colours in colourings)
    if not house:
        return True, ["none", "single", "double"][len(cards) * one_colour]
    if len(cards) == 2:
        return any(first == second for _, first, second in colourings), "none"
    return one_colour or cards[0].number is not None, "none"


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=PRESETS)
def test_every_possible_play_agrees_with_a_literal_reading(rules):
    for target, cards in product(FACES, [*combinations(FACES, 1), *combinations_with_replacement(FACES, 2)]):
        given = judge(target, cards, rules)
        assert (given.legal, given.bonus) == by_naming_the_wilds(target, cards, rules is HOUSE), (target, cards)


@pytest.mark.parametrize(
    ("rules", "cards", "on", "words"),
    [
        (HOUSE, "G3 B4", "R7", "a pair must be one colour, and these are green and blue"),
        (HOUSE, "G3 B4", "R7", "The sheet in the box would allow it"),
        (HOUSE, "B#", "G9", "must lie on a blue card, and the row card is green"),
        (HOUSE, "B#", "G#", "must lie on a blue card"),
        (HOUSE, "R5", "R7", "one card must be the same number"),
        (MATTEL, "R6 B10", "Y8", "6 + 10 makes 16, but the yellow 8 needs 8"),
        (MATTEL, "R1 R#", "R1", "a # is never 0"),
        (MATTEL, "R6 R5", "R#", "a # in the row stands for 10 at most"),
        (MATTEL, "R1 R3 R3", "R7", "one card or two, never 3"),
    ],
)
def test_a_refusal_says_why(rules, cards, on, words):
    given = verdict(rules, cards, on)
    assert not given.legal
    assert words in given.reason


@pytest.mark.parametrize(
    ("cards", "on", "legal", "ruling"),
    [
        ("B#", "W2", True, "counts as the colour of the #"),
        ("B# B3", "R7", True, "need not be the row card's colour"),
        ("B5", "R#", True, "takes number cards of any colour"),
        ("B6 B5", "R#", False, "stops at 10"),
    ],
)
def test_a_verdict_that_rests_on_a_ruling_says_so(cards, on, legal, ruling):
    given = verdict(HOUSE, cards, on)
    assert given.legal == legal
    assert ruling in given.ruling
    assert given.ruling in given.reason


def test_a_plain_verdict_claims_no_ruling():
    assert verdict(HOUSE, "G3 G4", "R7").ruling is None
    assert not verdict(HOUSE, "R5", "R7").other_rules_allow


@pytest.mark.parametrize(
    ("preset", "option", "cards", "on"),
    [
        (HOUSE, {"pairs_share_colour": False}, "G3 B4", "R7"),
        (HOUSE, {"hash_needs_colour": "never"}, "B#", "G9"),
        (HOUSE, {"hash_needs_colour": "always"}, "B# B3", "R7"),
        (MATTEL, {"pairs_share_colour": True}, "G3 B4", "R7"),
        (MATTEL, {"hash_needs_colour": "alone"}, "B#", "G9"),
        (MATTEL, {"hash_needs_colour": "always"}, "B# R#", "W2"),
    ],
)
def test_an_option_turns_the_verdict(preset, option, cards, on):
    assert verdict(replace(preset, **option), cards, on).legal != verdict(preset, cards, on).legal


@pytest.mark.parametrize(
    "option",
    [{"name": "uno"}, {"target": 0}, {"hash_needs_colour": "often"}, {"stall_circuits": 0}, {"deck_size": 110}],
)
def test_impossible_options_are_bad_input(option):
    with pytest.raises(InputError):
        replace(HOUSE, **option)


def test_no_cards_is_bad_input():
    with pytest.raises(InputError, match="at least one card"):
        verdict(HOUSE, "", "R7")


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=PRESETS)
def test_a_hands_matches_are_listed_once_each(rules):
    rng = Random(1)
    for _ in range(100):
        target, *hand = (parse_card(str(card)) for card in rng.sample(full_deck(), 10))
        tries = [*combinations(hand, 1), *combinations(hand, 2)]
        expected = {written(sorted(cards, key=str)) for cards in tries if judge(target, cards, rules).legal}
        assert sorted(written(sorted(cards, key=str)) for cards in matches_on(target, hand, rules)) == sorted(expected)


def test_the_partners_of_half_a_pair():
    assert written(partners(parse_card("R7"), parse_card("G3"), HOUSE)) == "G4 G#"
    assert partners(parse_card("R7"), parse_card("G7"), MATTEL) == []
