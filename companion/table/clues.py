"""What has to be explained: a card came, a card went, a hand went to the stock. No rule is known here.

A clue has hindsight. For a few seconds it is drawn afresh at every look, with all that has been seen since.
"""

import math
from collections.abc import Collection, Iterator

from msgspec import Struct

from companion.game.cards import Card
from companion.sight.look import Look
from companion.table.lying import Cloth, Lying
from companion.table.reaches import Reaches, Sides
from companion.table.stock import Reached, Stock

HINDSIGHT_S = 3.0
_STILL_EVERY_S = 3.0
# A card that has lain free for half the first is taken to stay. One that has gone counts fully after the second.
_RESTED_S, _LAIN_S = 0.6, 0.9
_FAMILIAR_S, _REMEMBERED_S = 6.0, 40.0  # a spot is familiar if another card showed there between these times ago
_TOGETHER_S, _TOGETHER = 0.7, 1.25  # cards that come within this time and distance are laid down together
_SOON_S = 2.2  # a card that is carried across the table is put down within this
_LEAST_CONFIDENCE = 0.3


class Came(Struct, frozen=True):
    """A card was let go. `weight` is less than 1 if it was barely seen."""

    time: float
    lying: Lying
    card: Card | None
    sure: bool
    weight: float = 1.0
    sides: Sides = ()
    found: bool = False  # it came unseen
    fetched: bool = False  # its arm came from the stock
    source: complex | None = None  # where its hand had just stopped
    flown: bool = False  # it was seen on its way
    twinned: frozenset[Lying] = frozenset()  # cards of its face that still showed while it was on its way
    moved: bool = False  # its face has just gone from somewhere else
    familiar: bool = False  # cards have been coming there for a while, as those of a held hand do
    alone: bool | None = None
    company: int = 0  # the cards that were laid down with it
    on: frozenset[Lying] = frozenset()  # those of them that it lies on
    apart: bool = False  # they are several, and touch no other
    beneath: frozenset[Lying] = frozenset()  # older cards that lie on it
    hidden: frozenset[Lying] = frozenset()  # those that have not been seen since, though they should show
    staying: frozenset[Lying] = frozenset()  # those near it, or of its face, that have
    present: frozenset[Lying] = frozenset()  # all that were there before it and have shown since, if only at once
    others: int = 0

    @property
    def untouched(self) -> bool:
        return not (self.found or self.flown) and all(weight < 0.2 for _, weight in self.sides)


class Went(Struct, frozen=True):
    """A card is missed where nothing hides it."""

    time: float
    lying: Lying
    again: Lying | None = None  # its face came somewhere just then, or still shows there
    sides: Sides = ()
    unseen: bool = False  # it went in a gap
    staying: frozenset[Lying] = frozenset()  # those near it that have been seen since
    glimpsed: tuple[Lying, ...] = ()  # those that were first seen about then, in the air or elsewhere

    @property
    def is_handled(self) -> bool:
        return self.unseen or any(weight > 0.1 for _, weight in self.sides)


class Still(Struct, frozen=True):
    """Every few seconds, the cards that have lain in view all the while: a story that has gone wrong pays again."""

    time: float
    lying: tuple[Lying, ...]
    bare: bool


Clue = Came | Went | Reached | Still


class Clues:
    def __init__(self, next_number: int = 1) -> None:
        self.faces, self._reaches = Cloth(next_number), Reaches()
        self.stock = Stock(self._reaches)
        self._came: list[Lying] = []
        self._spots: list[tuple[float, complex]] = []  # where cards have shown lately
        self._went: list[Lying] = []
        self._stills: list[Still] = []
        self._time, self._still_at, self._cut_at = -math.inf, -math.inf, -math.inf
        self._settled = -math.inf

    def see(self, look: Look) -> None:
        time = look.time
        if look.cut or self._time == -math.inf:
            self._cut_at = self._still_at = time
        self._time = time
        new, missed = self.faces.see(look, look.cards, found_until=self._cut_at + 0.5)
        self._came += new
        self._spots += [(time, card.at) for card in new]
        for card in missed:
            card.gone = max(card.known_at, time - HINDSIGHT_S / 2)
        self._went = [*(card for card in self._went if card.gone is not None and card not in missed), *missed]
        self.stock.see(look, self._reaches.see(look))
        if time - self._still_at >= _STILL_EVERY_S:
            self._still_at = time
            lain = (card for card in self.faces.cards if card.lain_s > HINDSIGHT_S / 2 and card.gone is None)
            in_view = tuple(card for card in lain if card.seen_at == time or not card.buried)
            self._stills.append(Still(time, in_view, all(card.gone or not card.is_plain for card in self.faces.cards)))

    def take(self) -> tuple[list[Clue], list[Clue]]:
        """The clues that are now settled for good, and those that are still open, each in order of time."""
        since = self._settled - 0.01
        went = ((card, card.gone) for card in self._went if card.lain_s or card.buried)
        clues: list[Clue] = [
            *map(self._still_clue, self._stills),
            *(self._went_clue(card, time) for card, time in went if time and time > since),
            *(self._came_clue(card) for card in self._came if card.came > since and self._was_let_go(card)),
            *(clue for card in self._came if card.came > since - _SOON_S for clue in self._twin_clues(card)),
            *self.stock.clues(self._came, self._went),
        ]
        clues = sorted((clue for clue in clues if clue.time > self._settled), key=lambda clue: clue.time)
        self.settle(self._time - HINDSIGHT_S)
        count = sum(clue.time <= self._settled for clue in clues)
        return clues[:count], clues[count:]

    def forget(self, wanted: Collection[Lying]) -> None:
        self.faces.forget(wanted, self._time - HINDSIGHT_S)

    def settle(self, until: float) -> None:
        """What is settled is kept a while longer, as the past of the clues that are open."""
        self._settled, past = max(until, self._settled), self._time - HINDSIGHT_S - _SOON_S
        self.stock.forget(past)
        self._came = [card for card in self._came if card.came > past]
        self._went = [card for card in self._went if card.gone is not None and card.gone > past]
        self._spots = [spot for spot in self._spots if spot[0] > until - _REMEMBERED_S]
        self._stills = [clue for clue in self._stills if clue.time > until]

    def _still_clue(self, still: Still) -> Still:
        stayed = (card for card in still.lying if (card.gone or math.inf) > still.time + 1)
        return Still(still.time, tuple(stayed), still.bare)

    def _was_let_go(self, card: Lying) -> bool:
        """A card may also be covered by the next before the hand has left it."""
        if card.confidence < _LEAST_CONFIDENCE or any(map(card.may_be_a_corner_of, (*self.faces.cards, *self._went))):
            return False
        if card.lain_s > _RESTED_S / 2:
            return True
        is_covered = card.buried and card.gone is None
        return card.rested and (
            self._went_with_pile(card) or (not self._onward(card) and (card.lain_s > 0 or is_covered))
        )

    def _onward(self, card: Lying) -> list[Lying]:
        """Where its face shows next, as a card does that is on its way."""
        return [other for other in self._came if other.card == card.card and 0 < other.came - card.came < _SOON_S]

    def _landing(self, card: Lying) -> Lying | None:
        """A twin that is nudged as the hand passes is less likely to be it."""
        if card.lain_s:
            return None
        landed = (other for other in self._onward(card) if other.lain_s)
        return min(landed, key=lambda other: any(map(other.touches, card.twins)), default=None)

    def _went_with_pile(self, card: Lying) -> bool:
        """Whether a hand held it still on other cards and took them all, as when a pair is finished and cleared."""
        lands_there = (landing := self._landing(card)) and landing.touches(card)
        if card.gone is None or card.held_s + card.free_s < _RESTED_S / 2 or lands_there:
            return False
        older = (one for one in self._went if one.lain_s > _RESTED_S and one.came < card.came - _RESTED_S)
        pile = [one for one in older if abs((one.gone or 0) - card.seen_at) < _RESTED_S]
        is_new = all(one.card != card.card or one.seen_at > card.came + 0.2 for one in pile)
        return is_new and any(map(card.touches, pile))

    def _twin_clues(self, card: Lying) -> Iterator[Came]:
        """A card on its way was last seen as its hand came to its twin. Laid square, it would change nothing there."""
        if card.lain_s > _RESTED_S or card.seen_at > self._time - _RESTED_S or not card.twins:
            return
        if self._onward(card):
            return
        for twin in card.twins:
            since, until = card.seen_at, card.seen_at + _RESTED_S
            hand = self._reaches.nearest(twin.at, since, until)
            if hand and hand.nearness(twin.at) > 0.7 and twin.seen_at > hand.ended + 0.2:
                sides, twins = self._reaches.sides([twin.at], since, until), frozenset([twin])
                yield Came(since + 0.1, twin.double, card.card, card.sure, 0.8, sides, flown=True, twinned=twins)

    def _came_clue(self, card: Lying) -> Came:
        lying = [other for other in {*self.faces.cards, *self._went} if other is not card]
        near, company = [other for other in lying if card.touches(other)], self._company(card)
        # Cards that are laid down together are explained from the lowest up.
        mates = card.beneath.intersection(company)
        above = {upper for other in mates for upper in (other, *other.beneath)}.intersection(company) - {card}
        older = [one for one in lying if one not in company and one.lain_s > 1 and one.seen_at > card.came - 3]
        hand = self._reaches.nearest(card.at, *card.letting_go)
        flights = [one for one in self._came if one.card == card.card and -1.2 < one.came - card.came < 0]
        flown = any(abs(one.at - card.at) > 0.6 and not one.lain_s for one in flights)
        covering = mates if flown else card.beneath  # what was seen on its way cannot have gone under an older card
        return Came(
            time=min(one.came for one in company) + 0.002 * min(len(company), 2) - 0.0002 * min(len(above), 4),
            lying=card,
            card=card.card,
            sure=card.sure,
            weight=self._weight(card, has_hand=hand is not None),
            sides=self._reaches.sides([card.at], *card.letting_go),
            found=card.found and not (flown and hand),
            fetched=self.stock.gave(card, self._came, self._went),
            source=hand.before.at if hand and hand.before else None,
            flown=flown,
            twinned=frozenset(card.twins).union(*(one.twins for one in flights if hand and self._landing(one) is card)),
            moved=any(one.card == card.card and one.lain_s > 1 and one.came < card.came for one in self._went),
            familiar=any(abs(at - card.at) < 1.5 and time < card.came - _FAMILIAR_S for time, at in self._spots),
            alone=card.alone,
            company=len(company) - 1,
            on=frozenset(one for one in company if card in one.beneath and one.is_plain and one.lain_s > _LAIN_S),
            apart=len(company) > 2 and not any(one.touches(mate) for one in older if not one.gone for mate in company),
            beneath=frozenset(one for one in covering if one.came <= card.came and one.card != card.card),
            hidden=frozenset(one for one in near if not one.gone and self._should_show(one, card, near)),
            staying=frozenset(
                one for one in lying
                if (one in near or one.card == card.card) and one.came - _TOGETHER_S < card.came < one.seen_at - 0.4
                and not (one.card == card.card and abs(one.at - card.at) < 0.3 and one not in company)
            ),
            present=frozenset(
                one for one in lying if one.came < card.came + 0.5 and one.seen_at >= min(card.came + 0.01, self._time)
            ),
            others=min(4, self._others(card)),
        )  # fmt: skip

    def _should_show(self, old: Lying, new: Lying, near: list[Lying]) -> bool:
        """Whether a card has not been seen since a new one came, though a numeral of it is not covered."""
        if old.seen_at >= new.came or new.free_s <= _RESTED_S:
            return False
        above = [one for one in (new, *near) if one.came > old.came and one.seen_at >= new.came]
        return not all(any(one.covers(numeral, 0.15) for one in above) for numeral in old.numerals)

    def _weight(self, card: Lying, has_hand: bool) -> float:
        """One that was soon gone, with no hand at it, may be in a hand that does not show."""
        weight = 0.8 if card.lain_s > max(_RESTED_S / 2, card.held_s) or self._went_with_pile(card) else 0.5
        if card.lain_s > (_RESTED_S / 2 if card.gone is None else _LAIN_S):
            weight = 1
        elif card.gone is not None and not has_hand:
            weight /= 2
        return weight if card.is_plain else weight / 2

    def _others(self, card: Lying) -> int:
        """How many cards lay on the table before this one came, or in how many piles if it was found with them."""
        shown = [other for other in self.faces.shown.values() if other.is_plain]
        if not card.found:
            return sum(other.came < card.came - _STILL_EVERY_S for other in shown)
        lowest = (other for other in shown if not any(other in lower.beneath for lower in shown))
        return sum(other is not card and other.came < card.came + 0.3 for other in lowest)

    def _went_clue(self, card: Lying, time: float) -> Went:
        later = [other for other in self._came if -1.2 < other.came - time < _SOON_S and other is not card]
        shown = (other for other in self.faces.shown.values() if abs(other.at - card.at) < _TOGETHER / 2)
        alike = (other for other in (*later, *shown) if other.card == card.card and other.gone is None)
        again = min(alike, key=lambda other: abs(other.at - card.at), default=None)
        # A pile that is picked up goes card by card, as far as the camera can tell.
        seen_until = max(time + 0.3, min(time + 1, self._time))
        lying = (other for other in {*self.faces.cards, *self._went} if other.came < time)
        staying = [other for other in lying if other.seen_at >= seen_until and abs(other.at - card.at) < 2.4]
        sides = self._reaches.sides([card.at], time - 0.3, time + 1.2)
        unseen = -0.5 < self._cut_at - time < HINDSIGHT_S and not sides
        landed = {one for one in later if one.is_plain and one.free_s > one.held_s / 2}
        later = [one for one in later if one in landed or (abs(one.at - card.at) < 2 and one.came < time + 0.8)]
        return Went(time + 0.0005, card, again, sides, unseen, frozenset(staying), tuple(later))

    def _company(self, card: Lying) -> list[Lying]:
        others = [other for other in self._came if abs(other.came - card.came) < _TOGETHER_S and other.free_s > 0.3]
        group = [card]
        for member in group:
            group += [other for other in others if other not in group and abs(other.at - member.at) < _TOGETHER]
        return group
