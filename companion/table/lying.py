"""Follow single cards from reading to reading: which lie still, what each is, and which were only glimpsed."""

import math
from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from companion.game.cards import Card
from companion.table.border import border_shows
from companion.table.happenings import Face
from companion.table.looking import Readings
from companion.table.motion import Motion
from companion.table.steady import Look
from companion.vision.geometry import Points, overlap, width_of
from companion.vision.piles import SeenPile, overlapping
from companion.vision.reading import SURE, SeenCard

# In card widths. An index is found to within a few hundredths; a centre, judged from one index, less exactly.
_SAME_INDEX_WIDTHS, _SAME_CENTRE_WIDTHS = 0.09, 0.2
# A hand that holds a card does not keep it within this.
_AT_REST_WIDTHS = 0.05
# A half-covered index is found further off, and may read as anything.
_MISREAD_WIDTHS = 0.16
# Below the first confidence a card is not followed, below the second not believed; below the third it is read more.
_WORTH_FOLLOWING, _LEAST_CONFIDENCE, _DOUBTFUL = 0.1, 0.28, 0.55
# Each reading keeps this share of the earlier ones' votes, so that a face can be revised.
_VOTES_KEPT = 0.8
# Until a card has been read surely so often, another face in its very place is a better reading of it.
_SURE_READINGS = 2
_FINGERS_S = 0.5  # that lay a card stay on it for up to this long
_UNREAD_S = 0.25
_PUT_DOWN_S = 0.24
_HIDES = 0.8  # of a card's area, which leaves neither index showing
_GLIMPSES_S = 8.0
_MISSES_TO_FORGET = 2


@dataclass(eq=False)
class LyingCard:
    """`seen` is the card as last read, with its likeliest face. `look` is None if it is only known to be there.

    `misses` counts the latest readings of its place that did not show it, and `found_absent` those that showed
    that it is not there.
    """

    seen: SeenCard
    look: Look | None
    arrived: float
    last_seen: float
    readings: int = 1
    sure_readings: int = 0
    misses: int = 0
    found_absent: int = 0
    open: bool = False  # both its indices show
    clear: bool = False  # and its whole border: nothing at all lies on it
    was_clear: bool = False
    came_clear: bool = False  # nothing lay on it when it was first read, unless another card did
    came_from_nowhere: bool = False
    buried: bool = False  # for good, in a heap
    under: "LyingCard | None" = None  # the card that was laid squarely on it before it had joined a pile
    beneath: set["LyingCard"] = field(default_factory=set)
    _votes: dict[Card | None, float] = field(default_factory=dict)
    _rest: SeenCard | None = None
    _rest_since: float = 0.0

    @property
    def card(self) -> Card | None:
        return self.seen.card

    @property
    def face(self) -> Face:
        return Face(self.seen.card, self.seen.sure)

    @property
    def corners(self) -> Points:
        return self.seen.corners

    @property
    def centre(self) -> Points:
        return np.asarray(self.seen.corners.mean(axis=0))

    @property
    def in_view(self) -> bool:
        return not self.misses

    @property
    def is_there(self) -> bool:
        return self.in_view or bool(self.under and self.under.in_view)

    @property
    def rested_s(self) -> float:
        return self.last_seen - self._rest_since

    @property
    def is_resting(self) -> bool:
        """Whether two readings have shown it in one place; more for one that is hard to make out."""
        needed = 2 if self.card and self.seen.confidence > _DOUBTFUL else 4
        return self.readings >= needed and self.rested_s > 0 and self.seen.confidence > _LEAST_CONFIDENCE

    def stand_in(self, card: Card | None) -> "LyingCard":
        """A card that is believed to lie just here, unseen."""
        seen = SeenCard(card=card, confidence=1.0, corners=self.corners)
        return LyingCard(seen, None, self.arrived, self.last_seen, misses=1, _votes={card: 1.0})

    def see(self, seen: SeenCard, look: Look) -> None:
        self.open = len(seen.keypoints) != 1
        self.clear = self.open and border_shows(seen.corners, look)
        self.came_clear |= self.readings == 1 and (self.clear or not self.open)
        self.was_clear |= self.clear and seen.card == self.card and seen.sure
        if seen.card == self.card or not _is_doubtful(seen) or self.sure_readings < _SURE_READINGS:
            self._votes = {card: votes * _VOTES_KEPT for card, votes in self._votes.items()}
            self._votes[seen.card] = self._votes.get(seen.card, 0.0) + seen.confidence**2
        card = max(self._votes, key=self._votes.__getitem__)
        self.sure_readings = self.sure_readings * (card == self.card) + (
            seen.sure and seen.card == card and (self.clear or self.rested_s > _FINGERS_S)
        )
        if self._rest is None or _gap(self._rest, seen) > _AT_REST_WIDTHS:
            self._rest, self._rest_since = seen, look.time
        if seen.card == card:
            # A half-covered card is measured and read less well than it was when it lay open.
            same = card == self.card
            self.arrived = self.arrived if same else look.time
            stays = len(seen.keypoints) < len(self.seen.keypoints)
            shape = self.seen if same and stays else seen
            self.seen = replace(shape, confidence=max(seen.confidence, self.seen.confidence * same))
        if self._votes[card] < 0.7 * sum(self._votes.values()):
            self.seen = replace(self.seen, confidence=min(self.seen.confidence, SURE - 0.1))
        self.look, self.last_seen, self.misses, self.found_absent = look, look.time, 0, 0


@dataclass(frozen=True)
class Glimpse:
    """A card that was read once where none was known: on its way, as a rule."""

    time: float
    card: Card
    corners: Points


class LyingCards:
    def __init__(self) -> None:
        self.all: list[LyingCard] = []
        self.glimpses: deque[Glimpse] = deque()

    def update(self, readings: Readings, motion: Motion, believed: Collection[LyingCard]) -> None:
        """Cards that are `believed` to be in a pile are kept although they are not seen."""
        look, found = readings.look, self._match(readings.cards, motion)
        for seen in readings.cards:
            if seen in found:
                found[seen].readings += 1
            elif seen.confidence > _WORTH_FOLLOWING and readings.includes(seen.corners):
                found[seen] = LyingCard(seen, look, look.time, look.time)
                found[seen].came_from_nowhere = motion.came_from_nowhere(seen.corners, look.time)
                self.all.append(found[seen])
                if seen.card and seen.confidence > _DOUBTFUL:
                    self.glimpses.append(Glimpse(look.time, seen.card, seen.corners))
        for seen, card in found.items():
            card.see(seen, look)
        for upper, lower in readings.covers:
            if upper in found and lower in found:
                found[upper].beneath.add(found[lower])
                found[lower].beneath.discard(found[upper])
        for card in self.all:
            if card.last_seen < look.time and readings.includes(card.corners):
                # A card is not read while nothing stirs at it, so it was in view until a moment ago.
                card.last_seen = card.last_seen if card.misses else max(card.last_seen, look.time - _UNREAD_S)
                card.misses += 1
        strays = [card for card in self.all if card not in believed]
        for card in strays:
            card.under = None if card.in_view else card.under or _laid_on(card, strays)
        self.forget([card for card in strays if card.misses >= _patience(card) and not card.is_there])
        while self.glimpses and self.glimpses[0].time < look.time - _GLIMPSES_S:
            self.glimpses.popleft()

    def forget(self, cards: Collection[LyingCard]) -> None:
        if cards:
            self.all = [card for card in self.all if card not in cards]
            for card in self.all:
                card.beneath.difference_update(cards)

    def _was_glimpsed(self, face: Card | None, card: LyingCard) -> bool:
        """Whether a card with this face has been seen on its way since the other came."""
        return any(glimpse.card == face and glimpse.time > card.arrived for glimpse in self.glimpses)

    def _match(self, cards: Sequence[SeenCard], motion: Motion) -> dict[SeenCard, LyingCard]:
        places = [(card, card.centre.tolist(), math.dist(*card.corners[:2].tolist())) for card in self.all]
        pairs = [
            (cost, seen, card)
            for seen, at in ((seen, seen.corners.mean(axis=0).tolist()) for seen in cards)
            for card, centre, width in places
            if math.dist(at, centre) < width
            and (cost := _mismatch(seen, card, motion, self._was_glimpsed(seen.card, card))) is not None
        ]
        found: dict[SeenCard, LyingCard] = {}
        for _, seen, card in sorted(pairs, key=lambda pair: pair[0]):
            if seen not in found and card not in found.values():
                found[seen] = card
        return found


def _laid_on(card: LyingCard, others: Iterable[LyingCard]) -> LyingCard | None:
    """The card that hides this one, if this one had been put down and could not have been taken away first."""
    if not (card.seen.sure and len(card.seen.keypoints) != 1 and card.rested_s > _PUT_DOWN_S):
        return None
    return next(
        (
            other
            for other in others
            if other.in_view
            and other.card != card.card
            and abs(other.arrived - card.last_seen) < _FINGERS_S
            and other.arrived > card.arrived + _PUT_DOWN_S
            and overlap(other.corners, card.corners) > _HIDES
        ),
        None,
    )


def _patience(card: LyingCard) -> int:
    """Readings for which a card of no pile may be missing. One that has lain for long is likelier to be hidden."""
    return _MISSES_TO_FORGET * (3 if card.rested_s > 1 else 1)


def indices_of(seen: SeenCard) -> Sequence[Points]:
    """A model that finds whole cards gives no indices, and two corners serve instead."""
    return [points[0] for points in seen.keypoints] or [seen.corners[0], seen.corners[2]]


def _is_doubtful(seen: SeenCard) -> bool:
    """A half-covered index may read as anything."""
    return len(seen.keypoints) == 1 and not (seen.sure and seen.card)


def _gap(old: SeenCard, now: SeenCard) -> float:
    """How far a card is from where it was, in card widths, as if measured at an index."""
    width = width_of(old.corners)
    gap = min(math.dist(one, other) for one in indices_of(old) for other in indices_of(now)) / width
    if gap > 1 or not old.keypoints:  # it may be the other index that shows now
        between = math.dist(old.corners.mean(axis=0), now.corners.mean(axis=0)) / width
        gap = between * _SAME_INDEX_WIDTHS / _SAME_CENTRE_WIDTHS
    return gap


def _mismatch(seen: SeenCard, card: LyingCard, motion: Motion, glimpsed: bool) -> float | None:
    """How badly a reading fits a known card, or None if it is another card, as one just `glimpsed` is."""
    gap = _gap(card.seen, seen)
    if card.buried and (len(seen.keypoints) != 1 or seen.card != card.card):
        return None
    if seen.card == card.card:
        slack = _MISREAD_WIDTHS if len(seen.keypoints) == 1 else _SAME_INDEX_WIDTHS
        return gap - 0.02 * card.in_view if gap < slack else None
    if gap > _MISREAD_WIDTHS or not card.look or card.found_absent:
        return None
    # Light may change how a colour reads, but not a numeral that has lain open.
    if card.was_clear and seen.sure and seen.card and card.card and seen.card.number != card.card.number:
        return None
    touched = not card.in_view or (motion.moved_at[motion.mask_of([card.corners])] > card.last_seen).any()
    # Fingers can spoil a new card's colour or its numeral, but hardly both.
    young = card.sure_readings < _SURE_READINGS and card.last_seen - card.arrived < _FINGERS_S
    untouched = not touched or (young and not glimpsed and _is_alike(seen.card, card.seen))
    # A 10 with a finger on its 0 is a sure 1.
    untouched |= not card.was_clear and not glimpsed and _is_ten_for_one(seen.card, card.card)
    return 1 + gap + card.misses if _is_doubtful(seen) or (untouched and gap < _SAME_INDEX_WIDTHS) else None


def _is_alike(now: Card | None, before: SeenCard) -> bool:
    old = before.card
    return not (now and old and before.sure) or now.colour == old.colour or now.number == old.number


def _is_ten_for_one(now: Card | None, before: Card | None) -> bool:
    return bool(now and before and now.colour == before.colour and (now.number, before.number) == (10, 1))


def stacked(cards: Iterable[LyingCard]) -> list[LyingCard]:
    """From the bottom up. Where no reading showed the order, the card that came first is taken to be lower."""
    left, order = sorted(cards, key=lambda card: (card.arrived, card.open)), []
    while left:
        order.append(min(left, key=lambda card: len(card.beneath.intersection(left))))
        left.remove(order[-1])
    return order


def grouped(cards: Sequence[LyingCard]) -> list[list[LyingCard]]:
    """The cards that lie on one another, each group from the bottom up."""
    groups = overlapping([card.corners for card in cards])
    piles = (stacked(cards[place] for place in sorted(group)) for group in groups)
    return sorted(piles, key=lambda pile: pile[0].centre[0])


def as_seen(cards: Sequence[LyingCard]) -> SeenPile:
    return SeenPile(tuple(card.seen for card in cards), all(cards[0] in card.beneath for card in cards[1:]))


def faces_of(cards: Iterable[LyingCard]) -> Counter[Card | None]:
    return Counter(card.card for card in cards)
