"""Follow each face from look to look: where it lay, for how long, and when it was missed. No rule is known here.

Places are complex numbers, in card widths, so that a distance is `abs(a - b)`.
"""

import cmath
import math
from collections.abc import Collection
from functools import cached_property

from companion.game.cards import Card
from companion.sight.look import Look, Seen, Spotted, View
from companion.vision.geometry import Points
from companion.vision.reading import SURE

NOWHERE = complex(1e3, 1e3)  # the place of a card that the record has, and that has not been found yet
_NUMERAL = complex(0.3, 0.55)  # from a card's centre to one of its corner numerals
_HALF = complex(0.5, 0.77)
# Two readings are of one card within these distances: of the same face, and of two faces if one is unsure.
_SAME_FACE, _SAME_POSE, _SAME_DEGREES = 0.25, 0.16, 14
_HAIR = 0.25  # as a share of the first and the last of those
_FINGERS = 0.9  # a hand this near may still hold the card
_LEANED_S = 3.0  # a card that stays put under a hand for this long has been let go
_MISSED_S = 0.6  # a card that has been missed for this long is another card if it shows again
_BEYOND_DOUBT = 0.95
_LONGEST_LOOK_S, _HANDLED_S = 1.0, 1.5


class Lying:
    """One card in one place. It is `gone` at the last time that it was known to be there.

    It has been seen for `free_s` with no hand at it, and for `held_s` with one. It is `whole` if both its numerals have
    shown, `found` if it came unseen, and `buried` if it went out of sight under another, which may have
    `twinned` it. A `number` of 0 is a card that is only supposed.
    """

    def __init__(
        self, number: int, card: Card | None, at: complex = 0, time: float = 0.0, gone: float | None = None
    ) -> None:
        self.number, self.card, self.at, self.facing = number, card, at, complex(1)
        self.came = self.seen_at = self.known_at = time
        self.gone = gone
        self.free_s = self.held_s = self.missed_s = 0.0
        self.confidence, self.size, self.readings = float(not number), 1.0, 0
        self.whole = self.rested = self.found = self.buried = self.twinned = False
        self.handled_at = -math.inf
        self.beneath: set[Lying] = set()  # the cards that were seen to lie on it
        self.twins: set[Lying] = set()  # the cards of its face that were read elsewhere as it came
        self.alone: bool | None = None  # whether it is plain that it hides no other card
        self._votes: dict[Card | None, float] = {}
        self.id = -1

    def __repr__(self) -> str:
        return f"{self.card}.{self.number}"

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def is_plain(self) -> bool:
        """Whether it is surely a card on the table, and not one that is held up or printed on the box."""
        return self.sure and abs(self.size - 1) < 0.2

    @cached_property
    def double(self) -> "Lying":
        """Another of its face, supposed to lie square on it."""
        double = Lying(0, self.card, self.at, self.came)
        double.facing = self.facing
        return double

    @property
    def numerals(self) -> tuple[complex, complex]:
        return self.at + _NUMERAL * self.facing, self.at - _NUMERAL * self.facing

    @property
    def lain_s(self) -> float:
        return self.free_s + max(0.0, self.held_s - _LEANED_S)

    @property
    def letting_go(self) -> tuple[float, float]:
        """When the hand that brought it was at it."""
        return self.came - 0.8, self.came + 0.4

    def offset(self, spot: complex) -> complex:
        """A spot as from this card's centre: across it, and along it."""
        return (spot - self.at) / self.facing

    def covers(self, spot: complex, margin: float = 0.0) -> bool:
        offset = self.offset(spot)
        return abs(offset.real) < _HALF.real + margin and abs(offset.imag) < _HALF.imag + margin

    def touches(self, other: "Lying") -> bool:
        offset = self.offset(other.at)
        return abs(offset.real) < 0.95 and abs(offset.imag) < 1.45

    @property
    def corners(self) -> Points:
        return Spotted(
            self.card, self.at.real, self.at.imag, round(math.degrees(cmath.phase(self.facing))), size=self.size
        ).corners

    def read(self, spotted: Spotted, time: float) -> None:
        at = complex(spotted.x, spotted.y)
        if not self.whole or (spotted.indices > 1 and (time > self.handled_at or self.free_s <= 0.5)):
            self.at, self.facing, self.size = at, cmath.rect(1, math.radians(spotted.angle)), spotted.size
        self.id, self.readings = spotted.id, self.readings + 1
        self.whole |= spotted.indices > 1
        self.buried &= spotted.indices < 2
        self.rested |= not spotted.moving or self.readings > 1
        self._votes[spotted.card] = self._votes.get(spotted.card, 0) + spotted.confidence**4 * spotted.indices**8
        card = max(self._votes, key=self._votes.__getitem__)
        if card == spotted.card:
            self.confidence = max(spotted.confidence, self.confidence if card == self.card else 0)
        self.card = card

    def may_be_a_corner_of(self, other: "Lying") -> bool:
        """A numeral that is partly covered can pass for another, and a 10 does so surely."""
        if self.whole or not (self.card and other.card and other.whole):
            return False
        lay_there = other.came < self.came - _MISSED_S < other.known_at and abs(self.at - other.at) < 1.5 * _SAME_FACE
        is_alike = self.card.colour == other.card.colour or self.card.rank == other.card.rank
        return lay_there and (_is_part_of(self.card, other.card) or (is_alike and self.confidence < _BEYOND_DOUBT))

    def may_get_a_twin(self, time: float) -> bool:
        """A card that a hand has left a hair from where it was may be another of its face, on top of it."""
        return self.free_s > 0.5 and not self.buried and 0 < time - self.handled_at < _HANDLED_S

    def misfit(self, spotted: Spotted, time: float) -> float:
        """Below 1 if a reading may be of this card."""
        distance = abs(complex(spotted.x, spotted.y) - self.at)
        if distance > 2 * _SAME_FACE or (spotted.confidence < SURE and self.sure and time - self.seen_at > _HANDLED_S):
            return math.inf
        turned = abs((spotted.angle - math.degrees(cmath.phase(self.facing)) + 90) % 180 - 90) / _SAME_DEGREES
        shift = max(distance / _SAME_FACE, turned)
        if spotted.card == self.card:
            slack = 1.5 if not self.whole or spotted.indices < 2 else _HAIR if self.may_get_a_twin(time) else 1
            is_twin = self.buried and self.twinned and spotted.indices > 1  # what lies under its twin stays there
            return 0.2 * (shift / slack + self.buried + 2 * (not self.rested)) if shift < slack and not is_twin else 1
        if self.gone is None and spotted.indices < 2 and shift < 2 * _HAIR and _is_part_of(spotted.card, self.card):
            return 0.5
        is_replaced = self.free_s > 0.5 and self.handled_at > self.seen_at
        if self.gone is not None or (spotted.confidence >= SURE and (self.sure or is_replaced)):
            return 1
        return 0.5 + 0.5 * max(distance / _SAME_POSE, 2 * turned)


class Cloth:
    """The cards that are on the table, as far as looks can tell. `shown` are those in the latest look."""

    def __init__(self, next_number: int = 1) -> None:
        self.cards: list[Lying] = []
        self.shown: dict[int, Lying] = {}
        self.next_number = next_number
        self._time, self._view = -math.inf, View()

    def see(
        self, look: Look, spotted: tuple[Spotted, ...], found_until: float = -math.inf
    ) -> tuple[list[Lying], list[Lying]]:
        """The cards that are new in this look, and those that it is the first to miss.

        Until `found_until` anything may have happened unseen.
        """
        passed_s, self._time = min(look.time - self._time, _LONGEST_LOOK_S), look.time
        before = set(self.shown.values())
        if look.view != self._view:  # places drift as the camera moves and the table's slant is learnt
            for one in (one for one in spotted if one.id in self.shown and one.indices > 1):
                self.shown[one.id].at = complex(*one.at)
        self._view = look.view
        self.shown = {
            one.id: card for one in spotted if (card := self.shown.get(one.id)) and _is_still(card, one, look.time)
        }
        fresh = [one for one in spotted if one.id not in self.shown]
        for hand in (complex(*arm.hand) for arm in look.arms):
            for card in self.cards:
                if abs(hand - card.at) < _FINGERS:
                    card.handled_at = look.time
        new = self._recognise(fresh, look.time, look.time < found_until) if fresh else []
        for one in spotted:
            card = self.shown[one.id]
            wavers = card in before and card.id != one.id and card.free_s <= 1  # in a hand that does not show
            card.alone = None if card.came < found_until else card.alone if one.alone is None else one.alone
            if one.id in look.read or card not in before or card.id != one.id:
                card.read(one, look.time)
                for lower in one.over:
                    if lower in self.shown:
                        self.shown[lower].beneath.add(card)
                        card.beneath.discard(self.shown[lower])
            elif look.unread and look.seen(one.at) is Seen.UNREAD:
                continue
            if card in before or not one.moving:
                if wavers or any(math.dist(arm.hand, one.at) < _FINGERS for arm in look.arms):
                    card.held_s += passed_s
                    card.came = card.came if card.free_s or card.held_s > _LEANED_S else max(card.came, look.time - 0.5)
                else:
                    card.free_s += passed_s
                    card.rested |= card in before
            card.seen_at, card.known_at, card.gone, card.missed_s = look.time, look.time, None, 0.0
        for card in (card for card in new if card.confidence > 0.5):  # a card at a sleeve's edge can be read twice
            alike = (one for one in self.shown.values() if one.card == card.card and one.lain_s > _MISSED_S)
            plain = (one for one in alike if one.id in look.read or _is_plain(look, one.at))
            card.twins = {one for one in plain if abs(one.at - card.at) > _SAME_FACE}
        return new, self._miss(look, passed_s) if len(self.shown) < len(self.cards) else []

    def forget(self, wanted: Collection[Lying], before: float) -> None:
        """Cards that have long been buried in a heap would be taken for the next of their face."""
        self.cards = [card for card in self.cards if card.seen_at > before or card in wanted]

    def _recognise(self, fresh: list[Spotted], time: float, found: bool) -> list[Lying]:
        free = [card for card in self.cards if card not in self.shown.values()]
        pairs = [
            (misfit, n, card) for n, one in enumerate(fresh) for card in free if (misfit := card.misfit(one, time)) < 1
        ]
        for _, n, card in sorted(pairs, key=lambda pair: pair[0]):
            if fresh[n].id not in self.shown and card not in self.shown.values():
                self.shown[fresh[n].id] = card
        new = []
        for one in fresh:
            if one.id not in self.shown:
                self.shown[one.id] = card = Lying(self.next_number, one.card, complex(one.x, one.y), time)
                card.found, self.next_number = found, self.next_number + 1
                new.append(card)
        self.cards += new
        return new

    def _miss(self, look: Look, passed_s: float) -> list[Lying]:
        shown, missed = list(self.shown.values()), []
        for card in self.cards:
            if card in shown:
                continue
            above = [
                other
                for other in shown
                if other in card.beneath or (other.came >= card.came and card not in other.beneath)
            ]
            numerals = card.numerals
            hidden = [any(other.covers(spot, 0.2) for other in above) for spot in numerals]
            shows = any(not covered and _is_plain(look, at) for covered, at in zip(hidden, numerals, strict=True))
            is_covered = any(hidden) and not (shows and look.time > card.handled_at)
            # What was missed before another card came is not under it.
            if card.rested and is_covered and card.missed_s < _MISSED_S / 2:
                card.known_at, card.buried = look.time, True
                card.twinned = any(other.card == card.card and abs(other.at - card.at) < _SAME_FACE for other in above)
            elif any(hidden) or not card.rested or all(_is_plain(look, at) for at in (card.at, *numerals)):
                card.missed_s += passed_s
                if card.gone is None:
                    card.gone = card.known_at
                    missed.append(card)
        self.cards = [card for card in self.cards if card.missed_s < _MISSED_S]
        return missed


def _is_plain(look: Look, at: complex) -> bool:
    return look.seen((at.real, at.imag)) is Seen.PLAINLY


def _is_still(card: Lying, spotted: Spotted, time: float) -> bool:
    """Whether a card that has kept its id is the same."""
    return (card.card == spotted.card and not card.may_get_a_twin(time)) or card.misfit(spotted, time) < 1


def _is_part_of(read: Card | None, card: Card | None) -> bool:
    """A 10 whose 0 is covered reads as a 1, and surely so."""
    return bool(read and card and read.colour == card.colour and (read.rank, card.rank) == ("1", "10"))
