from dataclasses import replace

from companion.vision import Reading
from companion.vision.careful_reading import LIKELY, read_carefully
from tests.scenes import names, row_of
from tests.seen_cards import seen


def test_three_looks_agree_on_real_cards_and_outvote_one_that_only_one_look_saw(recogniser):
    class Dazzled:
        looks = 0

        def read(self, picture):
            self.looks += 1
            cards = recogniser.read(picture).cards
            return Reading(cards=(*cards, seen("Y#", -9, -9)) if self.looks == 1 else cards)

    cards = read_carefully(Dazzled(), row_of("R7 B4 W2").picture).cards
    assert names(card for card in cards if card.confidence >= LIKELY) == "R7 B4 W2"
    assert (names(cards[:1]), cards[0].sure) == ("Y#", False)


def test_a_card_that_only_one_look_could_name_is_counted_but_doubted(recogniser):
    class Squinting:
        looks = 0

        def read(self, picture):
            self.looks += 1
            cards = recogniser.read(picture).cards
            return Reading(cards=cards if self.looks == 1 else tuple(replace(card, card=None) for card in cards))

    [card] = read_carefully(Squinting(), row_of("G#").picture).cards
    assert (str(card.card), card.confidence >= LIKELY, card.sure) == ("G#", True, False)


def test_later_looks_at_a_halving_land_on_the_same_cards(recogniser):
    cards = read_carefully(recogniser, row_of("R7 B4", card_px=500, size=(1701, 1003)).picture).cards
    assert (names(cards), all(card.sure for card in cards)) == ("R7 B4", True)
