"""The count of the hands that are laid out when a round ends: a sure one, or the one thing that would settle it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import Card
from companion.scoring.laid import Laid, Memory, degrees_apart

# With no card laid or moved for so long, a count is complete: if it has as many cards as were believed, and if not.
_AGREED_S, _UNCONFIRMED_S = 8.0, 12.0
# A loser who has laid nothing is asked sooner, while the others' cards still lie there.
_EMPTY_HANDED_S = 6.0
# The winning card is read within so long of being let go.
_READ_S, _LATEST_READ_S = 0.4, 2.0


class Missing(StrEnum):
    """What keeps shown hands from being booked."""

    WINNER = "winner"
    HAND = "hand"  # a loser has shown nothing
    CARDS = "cards"  # or too few
    DRAWS = "draws"  # cards that are owed
    FACE = "face"  # a card is unread or covered


@dataclass(frozen=True)
class Snag:
    """The one thing that would settle the camera's count, and who can do it. None is everybody."""

    missing: Missing
    player: int | None = None


@dataclass(frozen=True, kw_only=True)
class Ending:
    """What is believed of a round whose play is over, by seat. None is unknown.

    `sizes` include the cards that are `owed`. `sides` are where the players' arms come from, in degrees.
    """

    last_move_at: float
    mover: int | None
    sizes: Sequence[int | None]
    sides: Sequence[float | None]
    owed: Sequence[int] = ()
    swept_at: float | None = None


@dataclass(frozen=True)
class Shown:
    """The losers' cards by seat, or under None where it is unclear whose they are. With no `snag` it is sure."""

    winner: int | None
    hands: Mapping[int | None, tuple[Card | None, ...]]
    snag: Snag | None = None


def count_shown(memory: Memory, ending: Ending) -> Shown | None:
    """None while cards may still be coming."""
    laid = memory.laid_between(ending.last_move_at + _READ_S, ending.swept_at or math.inf)
    sides = _all_sides(ending.sides)
    hands: list[list[Laid]] = [[] for _ in sides]
    for card in laid:
        seat = min(range(len(sides)), key=lambda seat: degrees_apart(sides[seat], card.side))
        if not _is_for_the_row(card, seat, ending):
            hands[seat].append(card)
    winner = _winner(hands, ending)
    agreed = winner is not None and sum(map(len, hands)) in _totals(ending.sizes, winner)
    snag = _snag(hands, winner, agreed, ending)

    quiet_s = memory.time - max(ending.last_move_at, memory.stirred_at(laid))
    wait_s = (
        _EMPTY_HANDED_S
        if any(hands) and snag and snag.missing is Missing.HAND
        else _AGREED_S
        if agreed or snag
        else _UNCONFIRMED_S
    )
    if ending.swept_at is None and quiet_s < wait_s:
        return None
    faces = [tuple(card.card for card in sorted(hand, key=lambda card: card.at)) for hand in hands]
    if not snag and any(bool(hand) == (seat == winner) for seat, hand in enumerate(hands)):
        return Shown(winner, {None: sum(faces, ())})
    return Shown(winner, {seat: hand for seat, hand in enumerate(faces) if hand}, snag)


def _all_sides(sides: Sequence[float | None]) -> list[float]:
    """Those who have not been seen are taken to sit evenly between the others, clockwise."""
    seats = len(sides)
    known = {seat: side for seat, side in enumerate(sides) if side is not None} or {0: 90.0}
    every = dict(known)
    for seat, side in known.items():
        steps = next(step for step in range(1, seats + 1) if (seat + step) % seats in known)
        arc = (known[(seat + steps) % seats] - side) % 360 or 360
        every |= {(seat + step) % seats: side + arc * step / steps for step in range(1, steps)}
    return [every[seat] for seat in range(seats)]


def _is_for_the_row(card: Laid, seat: int, ending: Ending) -> bool:
    """The winning card itself, read late, or one that was turned up in place of the last match."""
    if seat == ending.mover:
        return card.alone and (
            card.in_row or card.from_stock or card.stays[0].first < ending.last_move_at + _LATEST_READ_S
        )
    return card.alone and card.in_row and card.from_stock and not any(ending.owed)


def _winner(hands: Sequence[Sequence[Laid]], ending: Ending) -> int | None:
    """Who made the last move and shows nothing. Failing that, it takes both the table and the sizes to name one."""
    mover, sizes = ending.mover, ending.sizes
    empty = [seat for seat, hand in enumerate(hands) if not hand]
    if mover in empty and (sizes[mover] == 0 or not any(sizes[seat] == 0 for seat in empty)):
        return mover
    if mover is not None and sizes[mover] == 0 and sum(map(len, hands)) in _totals(sizes, mover):
        return mover  # who has spread the others' cards out
    out = [seat for seat in empty if sizes[seat] == 0]
    return out[0] if out == empty and len(out) == 1 else None


def _totals(sizes: Sequence[int | None], winner: int) -> set[int]:
    """How many cards the losers may hold. What the winner is still believed to hold may have gone to the wrong seat."""
    losers = [size for seat, size in enumerate(sizes) if seat != winner]
    total = sum(size or 0 for size in losers)
    return set() if None in losers else {total, total + (sizes[winner] or 0)}


def _snag(hands: Sequence[Sequence[Laid]], winner: int | None, agreed: bool, ending: Ending) -> Snag | None:
    if winner is None:
        return Snag(Missing.WINNER)
    losers = [seat for seat in range(len(hands)) if seat != winner]
    short = {seat: (ending.sizes[seat] or 0) - len(hands[seat]) for seat in losers}
    for seat in losers:
        if not hands[seat] and not agreed:
            return Snag(Missing.HAND, seat)
    for seat, hand in enumerate(hands):
        if any(card.card is None for card in hand):
            return Snag(Missing.FACE, seat)
    seat = max(losers, key=lambda seat: short[seat])
    if short[seat] > 0 and not agreed:
        owes = bool(ending.owed) and short[seat] <= ending.owed[seat]
        return Snag(Missing.DRAWS if owes else Missing.CARDS, seat)
    return None
