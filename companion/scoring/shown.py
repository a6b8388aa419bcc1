"""The count of the hands that are laid out when a round ends: a sure one, or the one thing that would settle it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.game.cards import Card
from companion.record.count import Missing, Snag
from companion.scoring.laid import Handful, Memory

# With no card laid or moved for so long, a count is complete: if it has as many cards as were believed, and if not.
_AGREED_S, _UNCONFIRMED_S = 8.0, 12.0
# A loser who has laid nothing is asked sooner, while the others' cards still lie there.
_EMPTY_HANDED_S = 5.0
# An arm that has just moved may be bringing a card, unless it has brought none for long.
_REACH_S, _FIDGETING_S = 1.0, 15.0
# The winning card is read within so long of being let go: as a rule, and at the latest.
_READ_S, _LATEST_READ_S = 0.4, 2.0
# Costs of a seating, as negative logarithms: of a hand that is one card off its believed size, and of any arm.
_MISCOUNTED, _ANY_ARM = 1.2, 3.5
_SEATINGS = 40
_PILE = 3  # a row card and a pair
_HAD_A_HAND_IN_IT = 0.15  # a seat's share of the arms at some cards

Hands = Sequence[Sequence[Handful]]


@dataclass(frozen=True, kw_only=True)
class Ending:
    """What is believed of a round whose play is over, by seat. None is unknown.

    `sizes` include the cards that are `owed`. `sides` are where the players' arms come from, in degrees.
    `swept_at` is only a guess, as the row may just be pushed aside. It `is_over` once the next round is dealt.
    """

    last_move_at: float
    mover: int | None
    sizes: Sequence[int | None]
    sides: Sequence[float | None]
    owed: Sequence[int] = ()
    swept_at: float | None = None
    is_over: bool = False


@dataclass(frozen=True)
class Shown:
    """The losers' cards by seat, or under None where it is unclear whose they are. With no `snag` it is sure.

    It `is_final` once the cards have been swept up.
    """

    winner: int | None
    hands: Mapping[int | None, tuple[Card | None, ...]]
    snag: Snag | None = None
    is_final: bool = False

    @property
    def gist(self) -> tuple[object, ...]:
        """Two counts differ only in whose a card seems to be if this is the same."""
        return self.winner, self.snag, sorted(str(card) for hand in self.hands.values() for card in hand)


def count_shown(memory: Memory, ending: Ending) -> Shown | None:
    """None while cards may still be coming."""
    sides = _all_sides(ending.sides)
    laid, is_complete = _laid(memory, sides, ending)
    quiet_s = math.inf if is_complete else memory.time - max(ending.last_move_at, memory.stirred_at())
    is_reaching = memory.time - memory.reached_at < _REACH_S and quiet_s < _FIDGETING_S
    if quiet_s < _EMPTY_HANDED_S or is_reaching:
        return None
    if _size(plain := [handful for handful in laid if handful.plain]) in _totals(ending.sizes, ending.mover):
        laid = plain
    hands = _seated(laid, sides, ending.sizes)
    faces = [tuple(card for handful in hand for card in handful.cards) for hand in hands]
    winner = _winner(hands, ending)
    snag = Snag(Missing.WINNER) if winner is None else _snag(hands, winner, sides, ending)
    if snag:
        wait_s = _EMPTY_HANDED_S if snag.missing is Missing.HAND and any(hands) else _AGREED_S
    else:
        wait_s = _AGREED_S if _size(*hands) in _totals(ending.sizes, winner) else _UNCONFIRMED_S
    if quiet_s < wait_s:
        return None
    if not snag and any(bool(hand) == (seat == winner) for seat, hand in enumerate(hands)):
        return Shown(winner, {None: sum(faces, ())}, None, is_complete)
    return Shown(winner, {seat: hand for seat, hand in enumerate(faces) if hand}, snag, is_complete)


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


def _laid(memory: Memory, sides: Sequence[float], ending: Ending) -> tuple[list[Handful], bool]:
    """What has been shown, and whether it has been swept up. A winner may also bare the table before any is."""
    start = ending.last_move_at + _READ_S
    for sweep in (sweep for sweep in memory.sweeps if sweep.end > start):
        laid = _without_row_cards(memory.laid_between(start, sweep.start), sides, ending)
        if laid or (ending.swept_at or math.inf) < sweep.end > ending.last_move_at + _AGREED_S:
            return laid, True
    # A stray card, or one on the box, may keep the table from ever looking bare.
    if ending.swept_at and (ending.is_over or memory.is_cleared_since(ending.swept_at)):
        laid = _without_row_cards(memory.laid_between(start, ending.swept_at), sides, ending)
        if laid or ending.is_over:
            return laid, True
    return _without_row_cards(memory.laid_between(start, math.inf), sides, ending), ending.is_over


def _without_row_cards(laid: Sequence[Handful], sides: Sequence[float], ending: Ending) -> list[Handful]:
    """The winning card may be read late, and the row cleared and refilled out of habit, mostly before any hand."""
    kept: list[Handful] = []
    for handful in sorted(laid, key=lambda handful: handful.time):
        by_mover = ending.mover is not None and handful.shares(sides)[ending.mover] > 0.5
        at_once = handful.time < ending.last_move_at + _LATEST_READ_S
        signs = by_mover + at_once + handful.from_stock + handful.in_row
        is_pile = len(handful.cards) <= _PILE and by_mover and handful.in_row and not kept
        if not is_pile and (len(handful.cards) > 1 or signs < (3 if kept else 2)):
            kept.append(handful)
    return kept


def _seated(laid: Sequence[Handful], sides: Sequence[float], sizes: Sequence[int | None]) -> Hands:
    """Whose each handful is, by the arms that brought it and, where they leave a choice, by the believed sizes."""

    def misfit(hands: Hands, complete: bool) -> float:
        gaps = (_size(hand) - size for hand, size in zip(hands, sizes, strict=True) if size is not None)
        return _MISCOUNTED * sum(min(3, abs(gap)) for gap in gaps if gap > 0 or complete)

    seatings: list[tuple[float, Hands]] = [(0.0, [[] for _ in sides])]
    for handful in laid:
        costs = [-math.log(share + math.exp(-_ANY_ARM)) for share in handful.shares(sides)]
        seatings = [
            (cost + more, [*hands[:seat], [*hands[seat], handful], *hands[seat + 1 :]])
            for cost, hands in seatings
            for seat, more in enumerate(costs)
        ]
        seatings = sorted(seatings, key=lambda one: one[0] + misfit(one[1], complete=False))[:_SEATINGS]
    return min(seatings, key=lambda one: one[0] + misfit(one[1], complete=True))[1]


def _size(*hands: Sequence[Handful]) -> int:
    return sum(len(handful.cards) for hand in hands for handful in hand)


def _totals(sizes: Sequence[int | None], winner: int | None) -> set[int]:
    """How many cards the losers may hold. What the winner is still believed to hold may have gone to the wrong seat."""
    losers = [size for seat, size in enumerate(sizes) if seat != winner]
    total = sum(size or 0 for size in losers)
    return set() if winner is None or None in losers else {total, total + (sizes[winner] or 0)}


def _winner(hands: Hands, ending: Ending) -> int | None:
    """Who made the last move and shows nothing. Failing that, it takes both the table and the sizes to name one."""
    mover, sizes = ending.mover, ending.sizes
    empty = [seat for seat, hand in enumerate(hands) if not hand]
    if mover in empty and (sizes[mover] == 0 or not any(sizes[seat] == 0 for seat in empty)):
        return mover
    if mover is not None and sizes[mover] == 0 and _size(*hands) in _totals(sizes, mover):
        return mover  # who has spread the others' cards out
    out = [seat for seat in empty if sizes[seat] == 0]
    return out[0] if out == empty and len(out) == 1 else None


def _snag(hands: Hands, winner: int, sides: Sequence[float], ending: Ending) -> Snag | None:
    """A hand may hold more than was believed, since draws are easily missed. Fewer needs an explanation."""
    totals, total = _totals(ending.sizes, winner), _size(*hands)
    short = {seat: max(size or 0, 1) - _size(hands[seat]) for seat, size in enumerate(ending.sizes) if seat != winner}

    def lies_with_others(seat: int) -> bool:
        others = (handful for other, hand in enumerate(hands) if other != seat for handful in hand)
        spreads = [handful.shares(sides) for handful in others if len(handful.cards) > 1]
        had_a_hand = any(max(shares[seat], shares[winner]) > _HAD_A_HAND_IN_IT for shares in spreads)
        # One card too many here and one too few there may well be a missed draw and a card that is kept back.
        unmistakable = short[seat] > 1 or hands[winner] or ending.sizes[winner]
        # Whoever seems to have shown nothing may be the real winner, so only the very total excuses them.
        is_enough = total in totals or (hands[seat] and total >= min(totals, default=math.inf))
        return bool((had_a_hand and is_enough) or (unmistakable and total in totals))

    lacking = [seat for seat in short if short[seat] > 0 and not lies_with_others(seat)]
    if empty := [seat for seat in lacking if not hands[seat]]:
        return Snag(Missing.HAND, empty[0])
    for seat, hand in enumerate(hands):
        if any(None in handful.cards or (not handful.plain and total > max(totals, default=0)) for handful in hand):
            return Snag(Missing.FACE, seat)
        # What no hand was seen to bring can complete a hand, but it cannot be all of one.
        if hand and not any(handful.brought for handful in hand):
            return Snag(Missing.CARDS, seat)
    for seat in sorted(lacking, key=lambda seat: -short[seat]):
        owes = bool(ending.owed) and short[seat] <= ending.owed[seat]
        return Snag(Missing.DRAWS if owes else Missing.CARDS, seat)
    return None
