from random import Random

import numpy as np
import pytest

from companion.game import parse_card, parse_cards
from companion.lab.benchmarks.teaching import photograph_layout
from companion.teaching.deck import Deck
from companion.teaching.deck_check import DeckCheck
from companion.vision import Reading, Recogniser, SeenCard
from companion.vision.geometry import OUTLINE, overlap
from companion.vision.pictures import Still
from companion.vision.teaching import LAYOUTS
from tests.scenes import names, row_of

ASKED = "W2 R6 G9 B10 Y# R1 G3 B4 Y5 R7 G8"


def checking(text):
    """`B3?` is unsure, `(B4)` is an unknown face that could only be a blue 4, and `()` could be anything."""
    cards = []
    for word in text.split():
        face = parse_card(word.strip("()?")) if word != "()" else None
        card, confidence = None if "(" in word else face, 0.6 if "?" in word else 1
        cards.append(
            SeenCard(card=card, nearest=face, confidence=confidence, corners=OUTLINE, keypoints=(OUTLINE,) * 2)
        )
    check, picture = DeckCheck(), np.zeros((8, 8, 3), np.uint8)
    check.show(picture, Still.of(picture, Reading(cards=tuple(cards))))
    return check


def learnt(check):
    check.accept()
    return names(check.done[-1].cards).replace("unknown", "-")


@pytest.mark.parametrize(
    ("read", "settled"),
    [
        (ASKED, ASKED),
        ("W2 R6 B9 (B10) Y# R1 B3 () Y5 R7 B8?", ASKED),
        ("W2 R6 G9 B10 Y# R1 B3 B4 Y5 R7 G8", "W2 R6 G9 B10 Y# R1 - B4 Y5 R7 G8"),
        ("W2 R6 G9 () Y# R1 G3 () Y5 R7 G8", "W2 R6 G9 - Y# R1 G3 - Y5 R7 G8"),
        ("W2 R6 G9 B10 Y# R7 G3 B4 Y5 R7 G8", "W2 R6 G9 B10 Y# - G3 B4 Y5 - G8"),
    ],
    ids=["right", "odd inks", "another card laid", "two unread", "read twice"],
)
def test_only_what_is_settled_is_learnt(read, settled):
    assert learnt(checking(read)) == settled


@pytest.mark.parametrize("read", ["W2 B6 Y9 R10 G# B1 Y3 R4 G5 B7 Y8", "W2 B6? (B9) Y10 R# G1? () Y4 R5 B7? (B8)"])
def test_another_layout_settles_nothing_even_in_an_odd_deck(read):
    check = checking(read)
    assert (check.shows_other_cards, check.settled) == (True, {})


def test_a_players_word_settles_a_card_and_overrules_a_guess():
    check = checking("W2 R6 B9 B3 R4 R7 R1 Y5")
    assert (names(check.renamed), names(check.suspects)) == ("B9 B3", "R4")
    for place, card in ((2, parse_card("B9")), (4, parse_card("R4")), (5, None)):
        check.correct(check.cards[place], card)
    assert learnt(check) == "W2 R6 B9 G3 R4 R1 Y5"


def test_an_odd_deck_with_no_corrections_teaches_nothing_wrong(tmp_path):
    recogniser, check, rng, misread = Recogniser(), DeckCheck(), Random(5), 0
    for cards in LAYOUTS:
        scene = photograph_layout(cards[:-1], rng)
        check.show(scene.picture, Still.of(scene.picture, recogniser.read(scene.picture)))
        misread += len(check.renamed)
        for seen, card in check.settled.items():
            assert card == max(scene.cards, key=lambda laid: overlap(laid.corners, seen.corners)).face.card
        check.accept()
    check.teach(Deck(recogniser, tmp_path), keep_pictures=False)
    assert misread >= 5
    assert (check.adaptation.cards, check.adaptation.left_out >= 3, check.adaptation.helps) == (33, True, True)
    assert [seen.card for seen in recogniser.read(row_of("G5 B5 B3 R9").picture).cards] == parse_cards("G5 B5 B3 R9")
