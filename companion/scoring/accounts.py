"""The accounts that can be given of shown cards: who went out, whose each card is, and who has kept some back.

As in the story of a round, costs are negative logarithms of odds.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.game.cards import Card

_KEPT_BACK, _SHARED_SPREAD = 3.0, 1.5
_SLOW_TOO = 2.0  # so much less, if another has kept cards back as well
# A hand is larger than was believed, since draws are easily missed; it is smaller; and each card of the difference.
_LARGER, _SMALLER, _EACH_CARD = 2.0, 3.0, 0.9
_WIDTH, _DEPTH = 120, 15.0  # how many dealings are kept, and how much more than the best they may cost

Dealing = tuple[float, tuple[int | None, ...]]  # a cost, and a holder for each card so far


class Laid(NamedTuple):
    """One card of a `handful`: what it costs for it to be each seat's, and the logarithm of the odds that it is any."""

    card: Card | None
    handful: int
    seats: tuple[float, ...]
    odds: float
    time: float = 0.0


class Account(NamedTuple):
    """`holders` has a seat for each card, or None for one that is in no hand. `short` has kept cards back."""

    cost: float
    holders: tuple[int | None, ...]
    winner: int
    short: int | None


@lru_cache(maxsize=4)
def accounts_of(laid: tuple[Laid, ...], sizes: tuple[int | None, ...], going_out: tuple[float, ...]) -> list[Account]:
    """The cheapest first. `going_out` is what it costs for each seat to be the winner."""
    accounts: list[Account] = []
    for cost, holders in _dealings(laid, sizes):
        shown = [holders.count(seat) for seat in range(len(sizes))]
        for winner in (seat for seat, count in enumerate(shown) if not count):
            # For each loser: that this is their whole hand, and that it is not.
            hands = {
                seat: (miscounted(count, size) if count else math.inf, _KEPT_BACK + _overflow(count + 1, size))
                for seat, (count, size) in enumerate(zip(shown, sizes, strict=True))
                if seat != winner
            }
            total, short = cost + going_out[winner], min(hands, key=lambda seat: hands[seat][1] - hands[seat][0])
            accounts.append(Account(total + sum(whole for whole, _ in hands.values()), holders, winner, None))
            total += sum(min(whole, kept - _SLOW_TOO) for seat, (whole, kept) in hands.items() if seat != short)
            accounts.append(Account(total + hands[short][1], holders, winner, short))
    return sorted(accounts, key=lambda account: account.cost)


def _dealings(laid: Sequence[Laid], sizes: Sequence[int | None]) -> list[Dealing]:
    """The likely ways to give the cards to the players. An arm is evidence once for all that it brings."""

    def ways(card: Laid, sharing: set[int]) -> Iterator[tuple[float, int | None]]:
        yield max(0, card.odds), None
        paid = max((card.seats[seat] for seat in sharing), default=0)
        for seat, arm in enumerate(card.seats):
            yield max(0, -card.odds) + max(0, arm - paid) + _SHARED_SPREAD * bool(sharing and seat not in sharing), seat

    def promise(dealing: Dealing) -> float:
        return dealing[0] + sum(_overflow(dealing[1].count(seat), size) for seat, size in enumerate(sizes))

    dealings: list[Dealing] = [(0.0, ())]
    for card in laid:
        cheapest: dict[object, Dealing] = {}
        for cost, holders in dealings:
            sharing = {
                seat
                for seat, one in zip(holders, laid, strict=False)
                if seat is not None and one.handful == card.handful
            }
            for more, seat in ways(card, sharing):
                new = (*holders, seat)
                key = tuple(map(new.count, range(len(sizes)))), tuple(holder is None for holder in new), seat
                if key not in cheapest or cost + more < cheapest[key][0]:
                    cheapest[key] = cost + more, new
        dealings = sorted(cheapest.values(), key=promise)[:_WIDTH]
        dealings = [dealing for dealing in dealings if promise(dealing) < promise(dealings[0]) + _DEPTH]
    return [*dealings, (sum(max(0, card.odds) for card in laid), (None,) * len(laid))]


def miscounted(size: int, believed: int | None) -> float:
    if believed is None or size == believed:
        return 0.0
    return (_LARGER if size > believed else _SMALLER) + _EACH_CARD * abs(size - believed)


def _overflow(size: int, believed: int | None) -> float:
    """The cost of a hand that has at least so many cards."""
    return miscounted(max(size, believed or 0), believed)
