"""Search for a win under `mattel`: at most one match on each pile, which with their bonuses shed the whole hand.

Piles compete for the same few cards, above all the wilds. So each card gets a price, and a match is worth what it
sheds less the prices of its cards. Whatever the prices, no turn sheds more than the best worth of every pile plus the
price of the hand (a Lagrangian bound), and good prices make that tight enough to settle 25 cards on a row of 10.
"""

from collections import Counter
from typing import NamedTuple

from companion.coach.matchbook import Faces, PlannedMatch, holds, without

_PRICING_STEPS = 40
_ROUNDING = 1e-6


class _Offer(NamedTuple):
    worth: float
    play: PlannedMatch


def shed_all(hand: Faces, options: list[list[PlannedMatch]], most_work: int) -> list[PlannedMatch] | None:
    """`options` holds each pile's matches."""
    if sum(max(play.sheds for play in plays) for plays in options if plays) < len(hand):
        return None
    # With every card free the biggest matches are tried first, which finds an easy win soonest.
    quick = _Search(dict.fromkeys(hand, 0.0), most_work // 10)
    plays = quick.start(hand, options)
    if plays or not quick.gave_up:
        return plays
    return _Search(_prices(hand, options), most_work // 2).start(hand, options)


def _offers(plays: list[PlannedMatch], prices: dict[int, float]) -> list[_Offer]:
    return [_Offer(play.sheds - sum([prices[face] for face in play.cards]), play) for play in plays]


def _prices(hand: Faces, options: list[list[PlannedMatch]]) -> dict[int, float]:
    """Raise the price of cards that too many piles want, and lower that of the rest."""
    held = Counter(hand)
    prices = dict.fromkeys(held, 0.0)
    for step in range(_PRICING_STEPS):
        best = [max(_offers(plays, prices)) for plays in options if plays]
        wanted = Counter(face for worth, play in best if worth > 0 for face in play.cards)
        prices = {face: max(price + (wanted[face] - held[face]) / (step + 3), 0) for face, price in prices.items()}
    return prices


class _Search:
    def __init__(self, prices: dict[int, float], most_work: int) -> None:
        self._prices, self._work_left = prices, most_work
        self._tried: set[object] = set()

    @property
    def gave_up(self) -> bool:
        return self._work_left < 0

    def start(self, hand: Faces, options: list[list[PlannedMatch]]) -> list[PlannedMatch] | None:
        return self._shed(hand, len(hand), [sorted(_offers(plays, self._prices), reverse=True) for plays in options])

    def _shed(self, hand: Faces, needed: int, offers: list[list[_Offer]]) -> list[PlannedMatch] | None:
        """Matches that shed `needed` more cards. `offers` holds each remaining pile's, best first."""
        if needed <= 0:
            return []
        self._work_left -= 20 + sum(map(len, offers))
        offers = [still for pile in offers if (still := [offer for offer in pile if holds(hand, offer.play.cards)])]
        position = hand, needed, frozenset(pile[0].play.pile for pile in offers)
        if not offers or self.gave_up or position in self._tried:
            return None
        self._tried.add(position)
        playable = {face for pile in offers for offer in pile for face in offer.play.cards}
        tightest, *others = sorted(offers, key=len)
        elsewhere = sum(max(pile[0].worth, 0) for pile in others)
        least_worth = needed - elsewhere - sum(self._prices[face] for face in hand if face in playable) - _ROUNDING
        for worth, play in tightest:
            if worth < least_worth:
                break
            rest = self._shed(without(hand, play.cards), needed - play.sheds, others)
            if rest is not None:
                return [play, *rest]
        return self._shed(hand, needed, others) if least_worth <= 0 else None
