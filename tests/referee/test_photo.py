from dataclasses import replace
from random import Random

import pytest

from companion.dashboard.demo import demo_photo
from companion.game import HOUSE, MATTEL, parse_card
from companion.lab.render import layouts
from companion.record.entries import Status
from companion.referee.photo import corrected, rule_on_photo
from companion.vision.roles import Role
from tests.scenes import lay, names


def pile_of(recogniser, cards, step=(0.1, 0.5)):
    poses = [layouts.pose(step[0] * (n - 1), step[1] * (n - 1), 4 * (n % 2)) for n in range(len(cards.split()))]
    return recogniser.read(lay(cards, poses).picture)


def test_the_demo_photo_is_ruled_on_pile_by_pile(recogniser):
    piles = rule_on_photo(recogniser.read(demo_photo()), HOUSE)
    assert {names(pile.cards): (pile.role, pile.call and pile.call.status) for pile in piles} == {
        "R7 R3 R4": (Role.ROW, Status.LEGAL),
        "B9 G5 Y4": (Role.ROW, Status.ILLEGAL),
        "Y6": (Role.ROW, None),
        "G1 G5 B6 W2 R8 Y#": (Role.HAND, None),
    }


@pytest.mark.parametrize("step", [(0.1, 0.5), (0.45, 0), (-0.45, -0.1), (0.42, -0.5), (-0.35, 0.55)])
def test_the_lowest_card_is_the_row_card_whichever_way_the_pile_leans(recogniser, step):
    [pile] = rule_on_photo(pile_of(recogniser, "B8 G3 G5", step), HOUSE)
    assert (names(pile.cards), pile.call.status) == ("B8 G3 G5", Status.LEGAL)


def test_half_a_pair_waits_for_its_partner(recogniser):
    reading = pile_of(recogniser, "R7 G3")
    assert str(rule_on_photo(reading, HOUSE)[0].call.reason) == "The green 3 on the red 7 needs a green 4."
    assert str(rule_on_photo(reading, MATTEL)[0].call.reason) == "The green 3 on the red 7 needs a 4."


def test_doubt_makes_a_question_and_a_correction_settles_it(recogniser):
    reading = pile_of(recogniser, "R3 G8")
    top = [str(seen.card) for seen in reading.cards].index("G8")
    unsure = replace(
        reading, cards=tuple(replace(s, confidence=0.6) if n == top else s for n, s in enumerate(reading.cards))
    )
    assert rule_on_photo(reading, HOUSE)[0].call.status is Status.ILLEGAL
    assert rule_on_photo(unsure, HOUSE)[0].call.status is Status.DOUBTFUL
    assert rule_on_photo(corrected(unsure, {top: parse_card("G3")}), HOUSE)[0].call.status is Status.LEGAL


def test_an_unseen_order_is_asked_about(recogniser):
    reading = replace(pile_of(recogniser, "R3 G8", (-0.3, 0.5)), covers=frozenset())
    bottom = [str(seen.card) for seen in reading.cards].index("R3")
    assert rule_on_photo(reading, HOUSE)[0].call.status is not Status.ILLEGAL
    assert rule_on_photo(reading, HOUSE, bottoms=frozenset([bottom]))[0].call.status is Status.ILLEGAL


def test_four_cards_are_a_foul_only_on_the_tables_word(recogniser):
    reading = pile_of(recogniser, "R9 R1 R3 R5", (0.1, 0.45))
    assert rule_on_photo(reading, HOUSE)[0].call.status is Status.DOUBTFUL
    assert rule_on_photo(reading, HOUSE, {0: Role.ROW})[0].call.status is Status.ILLEGAL
    assert rule_on_photo(reading, HOUSE, {0: Role.DISCARDS})[0].call is None


def test_a_fan_is_a_hand_and_gets_no_verdict(recogniser):
    [pile] = rule_on_photo(recogniser.read(lay("R1 G8 B9", layouts.fan(Random(0), 3)).picture), HOUSE)
    assert (pile.role, pile.call) == (Role.HAND, None)
