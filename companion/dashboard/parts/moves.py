"""A move, drawn. Nothing here is tied to the running game, so the review shows the same."""

import htpy as h

from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.verdicts import SIGNS
from companion.review.moves import Move
from companion.review.wording import deed, standing_of
from companion.words import Message


def sentence(move: Move) -> Message:
    return Message("move-sentence", name=move.player or Message("move-somebody"), deed=deed(move))


def standing(move: Move) -> h.Node:
    """How a play stands, as a badge."""
    if move.status is None:
        return None
    look, sign = ("back", "↩") if move.taken_back else (move.status.value, SIGNS[move.status])
    return h.span(class_=["standing", look])[h.b(aria_hidden="true")[sign], h.span[standing_of(move)]]


def row_as_it_lay(move: Move) -> h.Node:
    """The move's own pile stands out."""
    return h.div(".piles.as-it-lay")[
        [
            h.div(class_=["pile", number == move.pile and (move.status or "placed")])[[drawn(card) for card in cards]]
            for number, cards in move.row.items()
        ]
    ]
