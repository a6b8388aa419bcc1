"""Which cards in a picture count towards a round's score, and which lay on the table already."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from companion.game.cards import Card
from companion.table.piles import SeenPile, find_piles
from companion.vision import Reading, SeenCard
from companion.vision.geometry import CENTRE, OUTLINE, Points, overlap, project
from companion.vision.three_looks import LIKELY

_SAME_SPOT = 0.6
_ON_TOP = 0.3
# In card widths from the stock: how far off its line a row card may lie, and the widest gap along that line.
_ROW_DRIFT = 0.9
_ROW_GAP = 2.9


class Aside(StrEnum):
    """Why a card is left out."""

    ROW = "row"
    DISCARDS = "discards"
    TABLE = "table"
    COUNTED = "counted"
    UNLIKELY = "unlikely"
    TOLD = "told"


class Doubt(StrEnum):
    """What the table is asked about a card."""

    WHICH = "which"
    THERE = "there"
    FACE = "face"
    ROW_OR_HAND = "row-or-hand"
    PLAYED = "played"
    ROWS_PLACE = "rows-place"
    REPEAT = "repeat"


@dataclass(eq=False)
class ShownCard:
    card: Card | None
    aside: Aside | None = None
    doubt: Doubt | None = None


@dataclass(frozen=True, eq=False)
class KnownPile:
    """What the referee saw on the table. One that came `late` may be a loser's card, laid out for scoring."""

    cards: tuple[SeenCard, ...]
    aside: Aside | None
    late: bool = False


def sort_out(
    reading: Reading, on_table: Sequence[KnownPile] = (), counted_before: Sequence[SeenCard] = ()
) -> dict[SeenCard, ShownCard]:
    """`on_table` is what the referee last knew, and `counted_before` what the same camera has been shown already.

    Where the round was not followed, whatever lies in line with the stock is taken for the row and the discards.
    """
    shown = {seen: _as_read(seen) for seen in reading.cards}
    known = [pile for pile in on_table if pile.cards]
    in_place = [pile for pile in known if any(_same_card(old, seen) for old in pile.cards for seen in reading.cards)]
    if in_place:
        for seen, card in shown.items():
            _compare_with_table(seen, card, known, in_place)
        _ask_about_gaps(reading, shown)
    else:
        for seen in (seen for line in _lines_from_stock(reading) for pile in line for seen in pile.cards):
            shown[seen].aside, shown[seen].doubt = Aside.TABLE, None
    _leave_out_repeats(shown, counted_before)
    return shown


def _as_read(seen: SeenCard) -> ShownCard:
    if seen.card is None:
        return ShownCard(None, doubt=Doubt.WHICH)
    if seen.confidence < LIKELY:
        return ShownCard(seen.card, Aside.UNLIKELY, Doubt.THERE)
    return ShownCard(seen.card, doubt=None if seen.sure else Doubt.FACE)


def _same_card(old: SeenCard, seen: SeenCard) -> bool:
    return old.card == seen.card and overlap(old.corners, seen.corners) > _SAME_SPOT


def _compare_with_table(
    seen: SeenCard, card: ShownCard, known: Sequence[KnownPile], in_place: Sequence[KnownPile]
) -> None:
    share, pile = max(
        ((max(overlap(old.corners, seen.corners) for old in pile.cards), pile) for pile in known),
        key=lambda entry: entry[0],
    )
    if share < _ON_TOP:
        return
    if pile.late:
        card.aside, card.doubt = pile.aside, Doubt.ROW_OR_HAND
    elif pile.aside is Aside.DISCARDS:
        card.aside, card.doubt = Aside.DISCARDS, None
    elif any(_same_card(old, seen) for old in pile.cards):
        card.aside, card.doubt = Aside.ROW, None
    elif pile in in_place:
        card.aside, card.doubt = Aside.ROW, Doubt.PLAYED
    else:
        card.doubt = Doubt.ROWS_PLACE


def _ask_about_gaps(reading: Reading, shown: dict[SeenCard, ShownCard]) -> None:
    """A pile between the stock and a known row card is probably one that the referee missed."""
    for line in _lines_from_stock(reading):
        known = [place for place, pile in enumerate(line) if any(shown[seen].aside for seen in pile.cards)]
        for place, pile in enumerate(line):
            for card in (shown[seen] for seen in pile.cards if not shown[seen].aside):
                card.aside, card.doubt = Aside.ROW if place < max(known, default=0) else None, Doubt.ROW_OR_HAND


def _lines_from_stock(reading: Reading) -> list[list[SeenPile]]:
    """The piles to each side of the stock, nearest first. Of several backs, the stock has the most beside it."""
    piles, faces = find_piles(reading), [seen.corners for seen in reading.cards if seen.sure]
    stocks = [back for back in reading.backs if all(overlap(back, face) < _SAME_SPOT for face in faces)]
    choices = [[_line_from(stock, side, piles) for side in (-1, 1)] for stock in stocks]
    return max(choices, key=lambda lines: sum(map(len, lines)), default=[])


def _line_from(stock: Points, side: int, piles: Sequence[SeenPile]) -> list[SeenPile]:
    to_table = cv2.getPerspectiveTransform(stock.astype(np.float32), (OUTLINE - CENTRE).astype(np.float32))
    places = [(project(np.asarray(to_table, np.float64), pile.centre), pile) for pile in piles]
    line, last = [], np.zeros(2)
    for at, pile in sorted(places, key=lambda entry: entry[0][0] * side):
        # Each pile is compared with its neighbour, since the stock seldom lies quite square to the row.
        if 0 < (at[0] - last[0]) * side < _ROW_GAP and abs(at[1] - last[1]) < _ROW_DRIFT:
            line.append(pile)
            last = at
    return line


def _leave_out_repeats(shown: dict[SeenCard, ShownCard], counted_before: Sequence[SeenCard]) -> None:
    """When the losers show their cards in turn, the first one's may still be lying there."""
    repeats = [seen for seen in shown if any(_same_card(old, seen) for old in counted_before)]
    all_there = len(repeats) >= max(len(counted_before), 2)
    for seen in repeats:
        shown[seen].aside = Aside.COUNTED
        shown[seen].doubt = None if all_there else Doubt.REPEAT
