"""Which piles are the row, the discards and a hand. Places are in card widths."""

import numpy as np
import pytest

from companion.vision import Reading, SeenCard
from companion.vision.piles import find_piles
from companion.vision.roles import Role, arrange
from tests.seen_cards import outline, seen

ROW = [seen("R8", 0), seen("B7", 1.7)]
FLAT_HAND = [seen(card, 1.2 * n - 1.6, 3.2) for n, card in enumerate(["G7", "Y5", "Y3", "W2", "B#"])]
SLANT = np.array([[0.95, 0.2], [-0.1, 0.5]])


def sort_out(cards, backs, view):
    cards = [SeenCard(card=card.card, confidence=1, corners=card.corners @ view.T) for card in cards]
    table = arrange(find_piles(Reading(cards=tuple(cards))), [outline(*back) @ view.T for back in backs])
    return [
        " ".join(str(card.card) for pile, its in table.roles.items() if its is role for card in pile.cards)
        for role in (Role.ROW, Role.DISCARDS)
    ]


@pytest.mark.parametrize("view", [np.eye(2), SLANT], ids=["overhead", "slanted"])
@pytest.mark.parametrize(
    ("cards", "backs", "row", "discards"),
    [
        ([*ROW, seen("Y5", -2.9)], [(-4.2, 0)], "R8 B7", "Y5"),
        ([*ROW, seen("Y5", -2.6, 1.8)], [(-2.6, 0)], "R8 B7", "Y5"),
        ([*ROW, seen("Y5", 3.4)], [(-1.7, 0)], "R8 B7 Y5", ""),
        ([*ROW, seen("G7", 0.2, 3.3), seen("Y5", 0.6, 3.3)], [(-3.2, 0)], "R8 B7", ""),
        ([*ROW, *FLAT_HAND], [(-3.2, 0)], "R8 B7", ""),
        ([*ROW, *FLAT_HAND], [], "R8 B7", ""),
        ([*ROW, *FLAT_HAND], [(-3.2, 0), (5, 6)], "R8 B7", ""),
        ([seen("R8", -1.6), seen("B7", 1.6), seen("G4", 3.2)], [(0, 0)], "R8 B7 G4", ""),
        ([seen("R8", 0), seen("B7", 0, 1.9)], [], "R8 B7", ""),
    ],
    ids=["lone discard", "discard below", "three", "two-card hand", "flat hand", "no stock", "hand face down",
         "stock between", "column"],
)  # fmt: skip
def test_roles(cards, backs, row, discards, view):
    assert sort_out(cards, backs, view) == [row, discards]


def test_a_card_off_the_line_joins_the_row_only_if_it_was_seen_to_be_placed():
    *row, extra = piles = find_piles(Reading(cards=(*ROW, seen("G4", 2, 2.7))))
    known = dict.fromkeys(row, Role.ROW)
    assert arrange(piles, known=known).roles[extra] is Role.HAND
    assert arrange(piles, known=known, placed=[extra]).roles[extra] is Role.ROW
