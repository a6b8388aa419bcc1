"""The count of the hands that are laid out when a round ends: a sure one, or the one thing that would settle it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.game.cards import Card
from companion.record.count import Missing, Snag
from companion.scoring.accounts import Account, Laid, accounts_of, miscounted
from companion.scoring.laid import Handful, Memory
from companion.table.seating import Seating

# With no card laid or moved for so long, a count is complete: if it has as many cards as were believed, and if not.
_AGREED_S, _UNCONFIRMED_S = 8.0, 12.0
# A loser who has laid nothing is asked sooner, while the others' cards still lie there.
_EMPTY_HANDED_S = 5.0
# An arm that has just moved may be bringing a card, unless it has brought none for long.
_REACH_S, _FIDGETING_S = 1.0, 15.0
# The winning card is read within so long of being let go: as a rule, and at the latest.
_READ_S, _LATEST_READ_S = 0.4, 2.0
_STIRRED_S = 2.0  # what comes to light so soon before the end may have been stirred up by the sweep

# A count is booked if any account with another score costs so much more.
_MARGIN = 2.0
_MOST_LEFT_OUT = 3  # with more new cards that are in no hand, play may still be going on
_OTHER_ARM, _UNSEEN_LAST_MOVE, _IN_A_GAP = 5.0, 4.5, 1.0
# The logarithm of the odds that a card which is laid down is out of a hand, and what each doubt takes from that.
_PLAIN = 8.0
_NOT_BROUGHT, _SMALL, _STIRRED = 7.5, 5.0, 8.0
_BY_MOVER, _REFILL, _IN_ROW, _AT_ONCE = 4.0, 4.5, 6.5, 5.0


@dataclass(frozen=True, kw_only=True)
class Ending:
    """What is believed of a round whose play is over, by seat. None is unknown.

    `sizes` include the cards that are `owed`. `refills` are the times at which cards seemed to refill the row.
    `swept_at` is only a guess, as the row may just be pushed aside. It `is_over` once the next round is dealt.
    """

    last_move_at: float
    mover: int | None
    sizes: tuple[int | None, ...]
    seating: Seating
    owed: Sequence[int] = ()
    refills: Sequence[float] = ()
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
    quiet_s = memory.time - max(ending.last_move_at, memory.stirred_at())
    is_reaching = memory.time - memory.reached_at < _REACH_S and quiet_s < _FIDGETING_S
    is_stirring = quiet_s < _EMPTY_HANDED_S or is_reaching
    laid, is_complete = _swept(memory, ending)
    if is_stirring and not is_complete:
        return None
    laid = laid if is_complete else _laid(memory, ending, math.inf)
    shown_at = min((card.time for card in laid if card.odds > 0), default=math.inf)
    after_gap = any(ending.last_move_at + _READ_S < cut < shown_at + _READ_S for cut in memory.cuts)
    best, *rivals = accounts_of(laid, ending.sizes, _going_out(ending, after_gap))
    snag = _snag(laid, best, [one for one in rivals if one.cost < best.cost + _MARGIN], ending)
    held = [(holder, card) for holder, card in zip(best.holders, laid, strict=True) if holder is not None]
    if snag:
        wait_s = _EMPTY_HANDED_S if snag.missing is Missing.HAND and held else _AGREED_S
    else:
        agrees = all(best.holders.count(seat) == size for seat, size in enumerate(ending.sizes) if seat != best.winner)
        wait_s = _AGREED_S if agrees else _UNCONFIRMED_S
    if quiet_s < wait_s and not is_complete:
        return None
    return Shown(None if snag and snag.missing is Missing.WINNER else best.winner, _hands(held), snag, is_complete)


def _hands(held: Sequence[tuple[int, Laid]]) -> dict[int | None, tuple[Card | None, ...]]:
    """Where two players' cards lie in one spread, nobody can tell whose each is."""
    if len({(holder, card.handful) for holder, card in held}) > len({card.handful for _, card in held}):
        return {None: tuple(card.card for _, card in held)}
    seats = sorted({holder for holder, _ in held})
    return {seat: tuple(card.card for holder, card in held if holder == seat) for seat in seats}


def _swept(memory: Memory, ending: Ending) -> tuple[tuple[Laid, ...], bool]:
    """What was shown, if it has been swept up. A winner may also bare the table before any is."""
    for sweep in (sweep for sweep in memory.sweeps if sweep.end > ending.last_move_at + _READ_S):
        laid = _laid(memory, ending, sweep.start)
        is_late = (ending.swept_at or math.inf) < sweep.end > ending.last_move_at + _AGREED_S
        if is_late or any(card.odds > 0 for card in laid):
            return laid, True
    # A stray card, or one on the box, may keep the table from ever looking bare.
    if ending.swept_at and (ending.is_over or memory.is_cleared_since(ending.swept_at)):
        laid = _laid(memory, ending, ending.swept_at)
        return laid, ending.is_over or any(card.odds > 0 for card in laid)
    return (), False


def _laid(memory: Memory, ending: Ending, until: float) -> tuple[Laid, ...]:
    handfuls, laid = memory.laid_between(ending.last_move_at + _READ_S, until), list[Laid]()
    for number, handful in enumerate(sorted(handfuls, key=lambda handful: handful.time)):
        seats = ending.seating.costs(handful.sides, _OTHER_ARM)
        by_mover = ending.mover is not None and seats[ending.mover] == min(seats) < sorted(seats)[1] - 1
        odds = _PLAIN - _BY_MOVER * by_mover - _doubts(handful, ending, until)
        # A winner may spread the others' cards out, but more often whoever shows cards has not won.
        costs = tuple(round(cost * (1.4 if by_mover else 1), 1) for cost in seats)
        laid += [
            Laid(card, number, costs, min(odds, own), handful.time)
            for card, own in zip(handful.cards, handful.odds, strict=True)
        ]
    return tuple(laid)


def _doubts(handful: Handful, ending: Ending, until: float) -> float:
    """The winning card may be read late, and the row cleared and refilled out of habit. A hand is mostly several."""
    of_one = _NOT_BROUGHT * (not handful.brought) + _SMALL * handful.small
    of_one += _REFILL * any(abs(handful.time - time) < _LATEST_READ_S / 2 for time in ending.refills)
    of_one += _IN_ROW * handful.in_row + _AT_ONCE * (handful.time < ending.last_move_at + _LATEST_READ_S)
    return of_one / len(handful.cards) + _STIRRED * (until - handful.time < _STIRRED_S)


def _going_out(ending: Ending, after_gap: bool) -> tuple[float, ...]:
    """For each seat, the cost of being the winner. A last move that was not seen takes a card or two."""
    unseen = _IN_A_GAP if after_gap else _UNSEEN_LAST_MOVE
    return tuple(
        miscounted(0, size) if ending.mover in (seat, None) else unseen + miscounted(min(2, size or 0), size)
        for seat, size in enumerate(ending.sizes)
    )


def _snag(laid: Sequence[Laid], best: Account, rivals: Sequence[Account], ending: Ending) -> Snag | None:
    """What stands between the best account and a score that no close rival disputes."""
    if best.holders.count(None) > _MOST_LEFT_OUT or any(rival.winner != best.winner for rival in rivals):
        return Snag(Missing.WINNER)
    if best.short is not None and best.short not in best.holders:
        return Snag(Missing.HAND, best.short)
    for card, holder in zip(laid, best.holders, strict=True):
        if holder is not None and card.card is None:
            return Snag(Missing.FACE, holder)
    for account in (best, *rivals):
        if (seat := account.short) is not None:
            lacking = (ending.sizes[seat] or 0) - account.holders.count(seat)
            owes = bool(ending.owed) and 0 < lacking <= ending.owed[seat]
            return Snag(Missing.DRAWS if owes else Missing.CARDS if seat in account.holders else Missing.HAND, seat)
        for one, other in zip(best.holders, account.holders, strict=True):
            if (one is None) != (other is None):
                return Snag(Missing.FACE, other if one is None else one)
    return None
