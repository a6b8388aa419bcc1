"""Which cards were laid on the table after some moment, and from which side: each once, wherever it went since."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from companion.game.cards import Card
from companion.sight.look import Arm, Look, Seen, Spot, Spotted, is_inside
from companion.vision.geometry import overlap
from companion.vision.reading import SURE

_REMEMBERED_S = 240.0
# A card that rests for less is on its way somewhere, or a slip of the reader.
_RESTS_S = 0.7
_UNDER_AN_ARM = 0.3  # where it may still be held, time counts for this much
_PRINTED_SIZE = 0.85  # smaller cards are pictures on the box
# In card widths, between centres: one pose read twice; neighbours in a hand.
_SAME_POSE, _NEIGHBOURS = 0.25, 1.9
# The share of a card that lies on a pile, for it to be part of that pile.
_ON_A_PILE = 0.25
# From a card's leaving one place to its being read in the next; and from a hand's letting go to the first reading.
_MOVE_S, _LETTING_GO_S = 4.0, 1.5
_SAME_SIDE_DEGREES = 30


@dataclass(eq=False)
class Stay:
    """One face in one pose, from its `first` reading to its `last`. `open_s` is how long it lay clear of arms."""

    spotted: Spotted
    first: float
    last: float
    gone_at: float | None = None
    open_s: float = 0.0
    confidences: list[float] = field(default_factory=list)

    @property
    def is_sure(self) -> bool:
        return 2 * sum(confidence >= SURE for confidence in self.confidences) >= len(self.confidences)

    @property
    def until(self) -> float:
        return math.inf if self.gone_at is None else self.gone_at

    def distance(self, other: "Stay") -> float:
        return math.dist(self.spotted.at, other.spotted.at)

    def is_beside(self, other: "Stay") -> bool:
        return other is not self and other.open_s >= _RESTS_S and self.distance(other) < _NEIGHBOURS


@dataclass(eq=False)
class Laid:
    """A card, and the places where it has lain. `side` is where the arm that brought it came from."""

    stays: list[Stay]
    side: float = 0.0
    from_stock: bool = False
    alone: bool = True
    in_row: bool = False

    @property
    def card(self) -> Card | None:
        """None if it was never surely read."""
        return next((stay.spotted.card for stay in self.stays if stay.is_sure), None)

    @property
    def at(self) -> Spot:
        return self.stays[0].spotted.at


class Memory:
    """What has lain where in the last few minutes, and where hands have been."""

    def __init__(self) -> None:
        self.time = 0.0
        self._stays: list[Stay] = []
        self._by_id: dict[int, Stay] = {}
        self._there: set[Stay] = set()
        self._arms: deque[tuple[float, Arm, bool]] = deque()  # and whether the hand was at a face-down card

    def see(self, look: Look) -> None:
        step_s, self.time = min(look.time - self.time, 0.5), look.time
        for arm in look.arms:
            self._arms.append((look.time, arm, any(math.dist(arm.hand, back.at) < 0.9 for back in look.backs)))
        while self._arms and self._arms[0][0] < look.time - _REMEMBERED_S:
            self._arms.popleft()
        cards = [card for card in look.cards if not card.moving]
        there = {self._by_id[card.id] for card in cards if card.id in self._by_id}
        for card in cards:
            stay = self._by_id.get(card.id) or self._find(card, there)
            there.add(stay)
            stay.spotted, stay.gone_at = card, None
            if card.id in look.read or not stay.confidences:
                stay.last = look.time
                stay.confidences = [*stay.confidences[-19:], card.confidence]
            stay.open_s += step_s * (1 if look.seen(card.at) is Seen.PLAINLY else _UNDER_AN_ARM)
        for stay in self._there - there:
            stay.gone_at = look.time
        self._there = there

    def _find(self, card: Spotted, taken: set[Stay]) -> Stay:
        """A card that was long hidden comes back under a new id."""
        self._stays = [stay for stay in self._stays if stay.until > self.time - _REMEMBERED_S]
        self._by_id = {key: stay for key, stay in self._by_id.items() if stay.until > self.time - _REMEMBERED_S}
        for stay in reversed(self._stays):
            if (
                stay.spotted.card == card.card
                and stay not in taken
                and math.dist(stay.spotted.at, card.at) < _SAME_POSE
            ):
                break
        else:
            self._stays.append(stay := Stay(card, self.time, self.time))
        self._by_id[card.id] = stay
        return stay

    def laid_between(self, start: float, end: float) -> list[Laid]:
        """What lay there at the `start` is left out, and so is whatever joins it in a pile or comes out of one."""
        stays = [stay for stay in self._stays if stay.until > start and stay.first < end]
        cards: list[Laid] = []
        for stay in (stay for stay in stays if stay.first <= start or stay.open_s >= _RESTS_S):
            if before := next((card for card in cards if self._is_moved(card.stays[-1], stay, start)), None):
                before.stays.append(stay)
            else:
                cards.append(Laid([stay]))
        new = [card for card in cards if card.stays[0].first > start]
        old = [stay for card in cards if card not in new for stay in card.stays]
        while joined := [card for card in new if any(_is_on(card.stays[0], stay) for stay in old)]:
            new, old = [card for card in new if card not in joined], [stay for card in joined for stay in card.stays]
        new = [card for card in new if card.card or not any(_is_misread(card, other) for other in new)]
        places = [stay for stay in self._stays if stay.first <= start and stay.open_s > 2]
        hands = [hand for hand in _hands(new) if any(card.stays[0].spotted.size >= _PRINTED_SIZE for card in hand)]
        for hand in hands:
            first = hand[0].stays[0]
            arm = self._arm_at([card.at for card in hand], first.first - _LETTING_GO_S, first.first + 0.3)
            side = arm.side if arm else None
            for card in hand:
                card.side = math.degrees(math.atan2(card.at[1], card.at[0])) if side is None else side
                card.alone, card.in_row = len(hand) == 1, any(first.distance(place) < 0.6 for place in places)
                card.from_stock = any(at_back for _, _, at_back in self._arms_between(first.first - 2.5, first.first))
        return [card for hand in hands for card in hand]

    def stirred_at(self, laid: Sequence[Laid]) -> float:
        """When any card last came to rest, or one of these was taken away."""
        rested = (stay.first for stay in self._stays if stay.is_sure and stay.open_s >= _RESTS_S)
        return max([0.0, *rested, *(card.stays[-1].gone_at or 0.0 for card in laid)])

    def _is_moved(self, was: Stay, now: Stay, start: float) -> bool:
        """Whether one card went from one place to the other. A twin is brought by somebody else, or lies there too."""
        if was.gone_at is None or was.last > now.first or now.first <= start:
            return False
        gap_s = now.first - was.gone_at
        if was.spotted.card != now.spotted.card:
            # A card that could not be read is shifted a little, so that it can.
            return was.first > start and not was.is_sure and abs(gap_s) < _MOVE_S and was.distance(now) < 1
        taker = self._arm_at([was.spotted.at], was.gone_at - _LETTING_GO_S, was.gone_at + 0.3)
        layer = self._arm_at([now.spotted.at], now.first - _LETTING_GO_S, now.first + 0.3)
        if gap_s < _LETTING_GO_S or (gap_s > _MOVE_S and was.first <= start):
            return gap_s < _LETTING_GO_S
        went = [one.spotted.card for one in self._stays if abs(one.until - was.gone_at) < 0.7 and was.is_beside(one)]
        came = [one.spotted.card for one in self._stays if abs(one.first - now.first) < 0.7 and now.is_beside(one)]
        if went and came:
            return not set(went).isdisjoint(came)
        if not taker or not layer:
            return gap_s < _MOVE_S
        return degrees_apart(taker.side or 0, layer.side or 0) < _SAME_SIDE_DEGREES

    def _arm_at(self, spots: Sequence[Spot], start: float, end: float) -> Arm | None:
        """The arm that came nearest to these spots, and at best stopped there."""

        def gap(arm: Arm) -> float:
            over = sum(is_inside(arm.outline, spot) for spot in spots) / len(spots)
            return min(math.dist(arm.hand, spot) for spot in spots) + 0.5 * arm.moving - over

        arms = [arm for _, arm, _ in self._arms_between(start, end) if arm.side is not None]
        return min((arm for arm in arms if gap(arm) < 2.5), key=gap, default=None)

    def _arms_between(self, start: float, end: float) -> Iterator[tuple[float, Arm, bool]]:
        first, last = (bisect_left(self._arms, time, key=lambda entry: entry[0]) for time in (start, end))
        return islice(self._arms, first, last)


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def _is_on(stay: Stay, pile: Stay) -> bool:
    together = pile.first < stay.first + _LETTING_GO_S and pile.until > stay.first - 0.3
    return together and stay.distance(pile) < 1.6 and overlap(stay.spotted.corners, pile.spotted.corners) > _ON_A_PILE


def _is_misread(unsure: Laid, other: Laid) -> bool:
    """Whether it is only a poorer reading of the other card."""
    rank = [
        (card.card is not None, sum(stay.open_s for stay in card.stays), -card.stays[0].first)
        for card in (unsure, other)
    ]
    return rank[0] < rank[1] and any(one.distance(two) < _SAME_POSE for one in unsure.stays for two in other.stays)


def _hands(cards: Sequence[Laid]) -> list[list[Laid]]:
    """Cards that came down side by side at one time."""
    hands: list[list[Laid]] = []
    for card in cards:
        stay = card.stays[0]
        near = [
            hand
            for hand in hands
            if any(stay.distance(one.stays[0]) < _NEIGHBOURS and stay.first - one.stays[0].first < 0.5 for one in hand)
        ]
        hands = [*(hand for hand in hands if hand not in near), [*(one for hand in near for one in hand), card]]
    return hands
