"""Which cards in a picture count towards a round's score, and which lay on the table already."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.turn import MAIN_PILES
from companion.record import entries
from companion.record.count import Aside, CardDoubt, Count, CountedCard, Owner
from companion.record.rounds import Round
from companion.table.in_view import PileInView
from companion.vision import Reading, SeenCard
from companion.vision.careful_reading import LIKELY
from companion.vision.geometry import Points, overlap
from companion.vision.pictures import Still
from companion.vision.piles import find_piles
from companion.vision.roles import Role, arrange
from companion.words import Message

_SAME_SPOT = 0.6
_ON_TOP = 0.3


@dataclass(eq=False)
class ShownCard:
    card: Card | None
    aside: Aside | None = None
    doubt: CardDoubt | None = None


@dataclass(frozen=True, eq=False)
class KnownPile:
    """What the referee saw on the table. One that came `late` may be a loser's card, laid out for scoring."""

    cards: tuple[SeenCard, ...]
    aside: Aside | None
    late: bool = False


def known_piles(piles: Sequence[PileInView], played: Round) -> tuple[KnownPile, ...]:
    """Losers often lay their cards out before anybody taps Score, and the camera may take those for row cards."""
    late: dict[int, Aside | None] = {}
    for moment in played.history:
        match moment.act:
            case entries.Played():
                late = {}
            case entries.Placed(pile=pile):
                late[pile] = Aside.ROW if moment.before.so_far.placements_due else None
            case entries.TurnedUp(pile=pile):
                late[pile] = Aside.ROW
            case entries.RowSet(piles=found) if len(found) > MAIN_PILES:
                late |= {pile: Aside.ROW for pile in found if pile not in moment.before.row}
    usual = {Role.ROW: Aside.ROW, Role.DISCARDS: Aside.DISCARDS}
    return tuple(
        KnownPile(tuple(pile.cards), late.get(pile.number, usual[pile.role]), pile.number in late)
        for pile in piles
        if pile.role in usual
    )


def picture_name(still: Still) -> str:
    return hashlib.sha256(still.jpeg).hexdigest()[:16]


def corners_of(counted: CountedCard) -> Points:
    return np.array(counted.outline).reshape(-1, 2)


def with_picture(
    count: Count, owner: Owner, still: Still, from_camera: bool = False, on_table: Sequence[KnownPile] = ()
) -> Count:
    """Add a picture's cards to a line."""
    if not still.reading.cards:
        raise InputError(Message("count-no-cards"))
    name = picture_name(still)
    if any(counted.picture == name for counted in count.cards):
        raise InputError(Message("count-picture-again"))
    # As they were read, since a card that was corrected will be misread again.
    before = [
        SeenCard(card=counted.read_as, confidence=1.0, corners=corners_of(counted))
        for counted in count.cards
        if from_camera and counted.from_camera and not counted.aside
    ]
    return count.add(
        CountedCard(
            owner=owner, card=shown.card, aside=shown.aside, doubt=shown.doubt, read_as=shown.card, picture=name,
            from_camera=from_camera, outline=tuple(round(float(pixel), 1) for pixel in seen.corners.flat),
        )
        for seen, shown in sort_out(still.reading, on_table, before).items()
    )  # fmt: skip


def sort_out(
    reading: Reading, on_table: Sequence[KnownPile] = (), counted_before: Sequence[SeenCard] = ()
) -> dict[SeenCard, ShownCard]:
    """`on_table` is what the referee last knew, and `counted_before` what the same camera has been shown already.

    Where the round was not followed, the row and the discards are looked for beside the stock.
    """
    shown = {seen: _as_read(seen) for seen in reading.cards}
    known = [pile for pile in on_table if pile.cards]
    in_place = [pile for pile in known if any(_same_card(old, seen) for old in pile.cards for seen in reading.cards)]
    if in_place:
        for seen, card in shown.items():
            _compare_with_table(seen, card, known, in_place)
        _ask_about_gaps(reading, shown)
    else:
        _guess_the_table(reading, shown)
    _leave_out_repeats(shown, counted_before)
    return shown


def _as_read(seen: SeenCard) -> ShownCard:
    if seen.card is None:
        return ShownCard(None, doubt=CardDoubt.WHICH)
    if seen.confidence < LIKELY:
        return ShownCard(seen.card, Aside.UNLIKELY, CardDoubt.THERE)
    return ShownCard(seen.card, doubt=None if seen.sure else CardDoubt.FACE)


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
        card.aside, card.doubt = pile.aside, CardDoubt.ROW_OR_HAND
    elif pile.aside is Aside.DISCARDS:
        card.aside, card.doubt = Aside.DISCARDS, None
    elif any(_same_card(old, seen) for old in pile.cards):
        card.aside, card.doubt = Aside.ROW, None
    elif pile in in_place:
        card.aside, card.doubt = Aside.ROW, CardDoubt.PLAYED
    else:
        card.doubt = CardDoubt.ROWS_PLACE


def _ask_about_gaps(reading: Reading, shown: dict[SeenCard, ShownCard]) -> None:
    """A pile in line with the known row may be one that the referee missed. Nearer to the stock, it probably is."""
    piles, roles = find_piles(reading), {Aside.ROW: Role.ROW, Aside.DISCARDS: Role.DISCARDS}
    known = {pile: roles[why] for pile in piles for seen in pile.cards if (why := shown[seen].aside) in roles}
    table = arrange(piles, reading.backs, known)
    if not table.tidy and list(known.values()).count(Role.ROW) < 2:
        return  # one card makes no line
    from_stock = {
        pile: 0.0 if table.stock is None else np.linalg.norm(pile.centre - table.stock.mean(axis=0)) for pile in piles
    }
    rows_end = max((from_stock[pile] for pile in known), default=0.0)
    for pile in (pile for pile in piles if table.roles[pile] is not Role.HAND):
        for card in (shown[seen] for seen in pile.cards if not shown[seen].aside):
            card.aside, card.doubt = Aside.ROW if from_stock[pile] < rows_end else None, CardDoubt.ROW_OR_HAND


def _guess_the_table(reading: Reading, shown: dict[SeenCard, ShownCard]) -> None:
    """A face-down card need not be the stock. Unless the cards lie as at a game, they count and are asked about."""
    table = arrange(find_piles(reading), reading.backs)
    if table.stock is None:
        return
    for card in (shown[seen] for pile, role in table.roles.items() if role is not Role.HAND for seen in pile.cards):
        if table.tidy:
            card.aside, card.doubt = Aside.TABLE, None
        else:
            card.doubt = card.doubt or CardDoubt.ROW_OR_HAND


def _leave_out_repeats(shown: dict[SeenCard, ShownCard], counted_before: Sequence[SeenCard]) -> None:
    """When the losers show their cards in turn, the first one's may still be lying there."""
    repeats = [seen for seen in shown if any(_same_card(old, seen) for old in counted_before)]
    all_there = len(repeats) >= max(len(counted_before), 2)
    for seen in repeats:
        shown[seen].aside = Aside.COUNTED
        shown[seen].doubt = None if all_there else CardDoubt.REPEAT
