from dataclasses import replace
from itertools import product
from random import Random

import pytest

from companion.dashboard.demo import demo_photo
from companion.game import HOUSE, parse_card
from companion.lab.render import layouts
from companion.referee.photo import Photo, call_on
from companion.vision import Reading
from companion.vision.roles import Role
from tests.scenes import lay, names
from tests.seen_cards import outline, seen


def pile_of(recogniser, cards, step=(0.1, 0.5)):
    poses = [layouts.pose(step[0] * (n - 1), step[1] * (n - 1), 4 * (n % 2)) for n in range(len(cards.split()))]
    return recogniser.read(lay(cards, poses).picture)


def calls(photo):
    return {names(pile): len(pile) > 1 and call_on(pile, HOUSE).status for pile in photo.row}


def number_of(photo, card):
    return next(one.number for one in photo.cards if str(one.card) == card)


def long_row():
    first = [seen(card, 1.5 * place) for place, card in enumerate(["R8", "B7", "G1", "R3"])]
    fan = [seen(card, 0.35 * place, 4.6, degrees=8 * place) for place, card in enumerate(["G4", "G5", "R1", "B10"])]
    cards = (*first, seen("Y9", 0, 1.8), seen("B6", 1.5, 1.8), *fan)
    return Photo.of(Reading(cards=cards, backs=(outline(-1.9, 0),)))


def test_the_demo_photo_is_ruled_on_pile_by_pile(recogniser):
    photo = Photo.of(recogniser.read(demo_photo()))
    assert calls(photo) == {"R7 R3 R4": "legal", "B9 G5 Y4": "illegal", "Y6": False}
    assert names(photo.kept(Role.HAND)) == "G1 G5 B6 W2 R8 Y#"


@pytest.mark.parametrize("step", [(0.1, 0.5), (0.45, 0), (-0.45, -0.1), (0.42, -0.5), (-0.35, 0.55)])
def test_the_lowest_card_is_the_row_card_whichever_way_the_pile_leans(recogniser, step):
    assert calls(Photo.of(pile_of(recogniser, "B8 G3 G5", step))) == {"B8 G3 G5": "legal"}


def test_a_long_row_lies_on_two_lines():
    photo = long_row()
    assert (names(photo.kept(Role.ROW)), names(photo.kept(Role.HAND))) == ("R8 B7 G1 R3 Y9 B6", "G4 G5 R1 B10")


def test_a_correction_changes_only_the_card_that_it_names():
    photo, wild = long_row(), parse_card("W2")
    for number, role in product(range(len(photo.cards)), Role):
        for later in (photo.moved(number, role), photo.named(number, wild), photo.dropped(number)):
            assert [one for one in later.cards if one.number != number] == [
                one for one in photo.cards if one.number != number
            ]
        moved = photo.moved(number, role)
        assert (moved[number].role, len(moved.pile_of(number))) == (role, 1)
        assert photo.dropped(number).restored(number) == photo
        assert photo.added(wild, role).cards[:-1] == photo.cards


def test_a_card_is_moved_or_added_onto_a_row_card():
    photo = long_row()
    photo = photo.moved(number_of(photo, "G4"), Role.ROW, on=number_of(photo, "B7"))
    assert (calls(photo)["B7 G4"], names(photo.kept(Role.HAND))) == ("illegal", "G5 R1 B10")
    photo = photo.added(parse_card("G3"), Role.ROW, on=number_of(photo, "B7"))
    assert list(calls(photo).items())[:2] == [("R8", False), ("B7 G4 G3", "legal")]
    assert calls(photo.played_on(number_of(photo, "G3")))["G3 B7 G4"] == "illegal"


def test_doubt_makes_a_question_and_a_correction_settles_it(recogniser):
    reading = pile_of(recogniser, "R3 G8")
    cards = tuple(replace(one, confidence=0.6) if str(one.card) == "G8" else one for one in reading.cards)
    unsure = Photo.of(replace(reading, cards=cards))
    assert (calls(Photo.of(reading)), calls(unsure)) == ({"R3 G8": "illegal"}, {"R3 G8": "doubtful"})
    assert calls(unsure.named(number_of(unsure, "G8"), parse_card("G3"))) == {"R3 G3": "legal"}


def test_an_unseen_order_is_asked_about(recogniser):
    photo = Photo.of(replace(pile_of(recogniser, "R3 G8", (-0.3, 0.5)), covers=frozenset()))
    assert list(calls(photo).values()) == ["doubtful"]
    assert calls(photo.played_on(number_of(photo, "R3"))) == {"R3 G8": "illegal"}


def test_four_cards_are_a_foul_only_on_the_tables_word(recogniser):
    photo = Photo.of(pile_of(recogniser, "R9 R1 R3 R5", (0.1, 0.45)))
    assert calls(photo) == {"R9 R1 R3 R5": "doubtful"}
    assert calls(photo.played_on(number_of(photo, "R9"))) == {"R9 R1 R3 R5": "illegal"}


def test_a_fan_is_a_hand_and_gets_no_verdict(recogniser):
    photo = Photo.of(recogniser.read(lay("R1 G8 B9", layouts.fan(Random(0), 3)).picture))
    assert (photo.row, names(photo.kept(Role.HAND))) == ([], "R1 G8 B9")
