"""The cards of one photo, as the players have corrected them, and the call on each pile.

Where each card lies is worked out once, when the photo is read. After that a correction changes only what it names.
"""

from dataclasses import dataclass, replace
from typing import Self

from companion.game.cards import Card
from companion.game.rules import HOUSE, Rules
from companion.record.entries import Status
from companion.referee.calls import Call, call_pile
from companion.vision.piles import SeenPile, find_piles
from companion.vision.reading import Reading, SeenCard
from companion.vision.roles import Role, arrange
from companion.words import Message

# A guess here is on show and costs a tap, so a second line is looked for sooner than in a count.
_FULL_LINE = 4


@dataclass(frozen=True, kw_only=True)
class PhotoCard:
    """`number` never changes, and cards with one `pile` lie on each other. One that a player added was not `seen`."""

    number: int
    card: Card | None
    role: Role
    pile: int
    seen: SeenCard | None = None
    told: bool = False
    dropped: bool = False
    # What may be wrong about its place, until a player says where it lies.
    doubt: Message | None = None

    @property
    def sure(self) -> bool:
        return self.card is not None and (self.told or self.seen is None or self.seen.sure)


Pile = tuple[PhotoCard, ...]


@dataclass(frozen=True)
class Photo:
    """A value: each correction gives a new one. Piles run along the row, and each from the bottom up."""

    cards: tuple[PhotoCard, ...] = ()

    @classmethod
    def of(cls, reading: Reading, rules: Rules = HOUSE) -> Self:
        """Its cards are numbered by their places in the reading."""
        piles = find_piles(reading)
        # A match can fall into the shape of a fan, so three cards that make one are taken for one.
        matches = [pile for pile in piles if len(piles) == 1 and pile.is_fan and _is_match(pile, rules)]
        table = arrange(piles, reading.backs, dict.fromkeys(matches, Role.ROW), full_line=_FULL_LINE)
        cards: list[PhotoCard] = []
        for pile, role in table.roles.items():
            numbers = [reading.cards.index(seen) for seen in pile.cards]
            doubt = _doubt(pile, by_stock=pile is table.maybe_discards)
            cards += [
                PhotoCard(number=number, card=seen.card, role=role, pile=numbers[0], seen=seen, doubt=doubt)
                for number, seen in zip(numbers, pile.cards, strict=True)
            ]
        return cls(tuple(cards))

    def __getitem__(self, number: int) -> PhotoCard:
        return next(one for one in self.cards if one.number == number)

    def kept(self, role: Role | None = None) -> list[PhotoCard]:
        """Without what was said to be no card."""
        return [one for one in self.cards if not one.dropped and role in (None, one.role)]

    def pile_of(self, number: int) -> Pile:
        return tuple(one for one in self.kept() if one.pile == self[number].pile)

    @property
    def row(self) -> list[Pile]:
        return list(dict.fromkeys(self.pile_of(one.number) for one in self.kept(Role.ROW)))

    def named(self, number: int, card: Card) -> Self:
        return self._with(replace(self[number], card=card, told=True, dropped=False))

    def dropped(self, number: int) -> Self:
        """There is no such card at all. One that was read can be `restored`."""
        return self._with(replace(self[number], dropped=True))

    def restored(self, number: int) -> Self:
        return self._with(replace(self[number], dropped=False))

    def moved(self, number: int, role: Role, on: int | None = None) -> Self:
        """This card alone: to a place of its own, or to the top of the pile that holds the card `on`."""
        pile = max(one.pile for one in self.cards) + 1 if on is None else self[on].pile
        others = tuple(one for one in self.cards if one.number != number)
        return replace(self, cards=(*others, replace(self[number], role=role, pile=pile, doubt=None)))

    def added(self, card: Card, role: Role, on: int | None = None) -> Self:
        """A card that was missed."""
        new = PhotoCard(number=len(self.cards), card=card, role=role, pile=-1)
        return replace(self, cards=(*self.cards, new)).moved(new.number, role, on)

    def played_on(self, number: int) -> Self:
        """The other cards of this card's pile were played on it."""
        pile = self.pile_of(number)
        ordered = iter(sorted(pile, key=lambda one: one.number != number))
        cards = (replace(next(ordered), role=Role.ROW, doubt=None) if one in pile else one for one in self.cards)
        return replace(self, cards=tuple(cards))

    def _with(self, changed: PhotoCard) -> Self:
        return replace(self, cards=tuple(changed if one.number == changed.number else one for one in self.cards))


def call_on(pile: Pile, rules: Rules) -> Call:
    """For a row card with something on it, as it stands."""
    doubts = [Message("ask-is-it", card=one.card) for one in pile if one.card and not one.sure]
    doubts += [one.doubt for one in pile if one.doubt]
    return call_pile(pile[0].card, [one.card for one in pile[1:]], rules, next(iter(doubts), None), final=True)


def _is_match(pile: SeenPile, rules: Rules) -> bool:
    return call_pile(pile.cards[0].card, [seen.card for seen in pile.cards[1:]], rules).status is Status.LEGAL


def _doubt(pile: SeenPile, by_stock: bool) -> Message | None:
    if by_stock:
        return Message("ask-photo-discards")
    if len(pile.cards) > 3:
        return Message("ask-photo-hand")
    return None if pile.bottom_sure else Message("ask-photo-lowest")
