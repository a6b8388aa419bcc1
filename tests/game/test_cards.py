from collections import Counter
from contextlib import suppress
from itertools import product

import pytest

from companion.errors import InputError
from companion.game import FACES, Card, Colour, NotACardError, parse_card, parse_cards, points
from companion.game.cards import full_deck
from companion.words import LANGUAGES, say
from tests.game.positions import written


def test_the_deck_is_mattels_list():
    expected = {"W2": 12}
    for colour in "RGBY":
        expected |= {f"{colour}{rank}": 3 for rank in (1, 3, 4, 5)}
        expected |= {f"{colour}{rank}": 2 for rank in (6, 7, 8, 9, 10, "#")}
    assert Counter(map(str, full_deck())) == expected
    assert (len(FACES), len(full_deck())) == (41, 108)


@pytest.mark.parametrize(
    ("cards", "worth"), [("R1", 1), ("B10", 10), ("W2", 20), ("G#", 40), ("R3 W2 B#", 63), ("", 0)]
)
def test_points(cards, worth):
    assert points(parse_cards(cards)) == worth


@pytest.mark.parametrize(
    ("colour", "number"), [(Colour.RED, 0), (Colour.RED, 2), (Colour.RED, 11), (None, 5), (None, None)]
)
def test_faces_that_dos_lacks_cannot_be_made(colour, number):
    with pytest.raises(ValueError, match="DOS has no"):
        Card(colour, number)


def test_every_face_is_read_back_from_its_code_and_its_name():
    for card in FACES:
        assert parse_card(str(card)) == parse_card(card.name) == card


@pytest.mark.parametrize("language", LANGUAGES)
def test_cards_are_read_back_from_each_language(language):
    said = [say(card, language) for card in FACES]
    assert parse_cards(", ".join(said)) == parse_cards(" ".join(said)) == list(FACES)


def test_no_word_is_ever_dropped():
    """Without any one of its words, a text is refused or means something else. "Wild" may only name a wild card."""
    for words in product(["R3", "B#", "red", "7", "#", "wild", "dos"], repeat=4):
        with suppress(NotACardError):
            cards = parse_cards(" ".join(words))
            assert words.count("wild") <= sum(card.number in (2, None) for card in cards), words
            for place in (place for place, word in enumerate(words) if word not in ("wild", "dos")):
                with suppress(NotACardError):
                    assert parse_cards(" ".join(words[:place] + words[place + 1 :])) != cards, words


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *((text, "R7") for text in ["r7", "7R", "red 7", "Red-7", "7 red", " RED seven ", "red_7", "Ｒ７"]),
        *((text, "W2") for text in ["dos", "2", "w2", "Wild DOS", "wild 2"]),
        *((text, "B#") for text in ["blue #", "#b", "blue hash", "blue wild #"]),
        *((text, "R7") for text in ["7 rojo", "Roja 7", "siete rojo"]),
        *((text, "W2") for text in ["wild", "W", "comodín", "COMODI\u0301N DOS", "comodin"]),
        *((text, "B#") for text in ["azul #", "comodín # azul", "wild blue #", "almohadilla azul"]),
        ("R3 wild R4", "R3 W2 R4"),
        ("wild wild dos wild 3 red", "W2 W2 W2 R3"),
        ("7 rojo y 3 azul", "R7 B3"),
        ("y 7 and r 3", "Y7 R3"),
        ("r7,b4", "R7 B4"),
        ("red 7 blue 10 dos 3g", "R7 B10 W2 G3"),
        ("2 2, y1,", "W2 W2 Y1"),
    ],
)
def test_cards_are_read_as_people_type_them(text, cards):
    assert written(parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R2", "the only 2 is Wild DOS"),
        ("R0", "the numbers are 1 and 3 to 10"),
        ("R11", "the numbers are 1 and 3 to 10"),
        ("7", "needs both a colour and a number"),
        ("red, 7", "needs both a colour and a number"),
        ("#", "needs both a colour and a number"),
        ("purple 7", "'purple' is not a card"),
        ("red wild 7", "is not a card"),
        ("w7", "is not a card"),
        ("wild B#", "one card or two"),
        ("dos wild", "one card or two"),
        ("red blue 7", "is not a card"),
        ("R" + "7" * 5000, "is not a card"),
        ("", "Expected one card"),
        ("R7 B4", "names 2"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_a_card_gets_one_short_line_naming_the_cause(text, cause):
    with pytest.raises(NotACardError, match=cause) as caught:
        parse_card(text)
    assert isinstance(caught.value, InputError)
    assert "\n" not in str(caught.value)
    assert len(str(caught.value)) < 160
