"""A photo of a table, with the players' corrections."""

from dataclasses import dataclass, field

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.referee.calls import Call, call_pile
from companion.referee.photo import corrected, rule_on_photo
from companion.vision import Reading
from companion.vision.geometry import Points
from companion.vision.pictures import Still
from companion.vision.roles import Role


@dataclass(frozen=True, eq=False)
class PhotoCard:
    """`number` stays the same through all corrections. A card that a player added has no `corners`."""

    number: int
    card: Card | None
    sure: bool = True
    corners: Points | None = None


@dataclass(frozen=True)
class CorrectedPile:
    """`cards` run from the bottom up. Only a row card with something on it has a `call`."""

    role: Role
    cards: tuple[PhotoCard, ...]
    call: Call | None = None


@dataclass(frozen=True)
class RuledPhoto:
    piles: list[CorrectedPile]

    @property
    def row(self) -> list[CorrectedPile]:
        return [pile for pile in self.piles if pile.role is Role.ROW]

    @property
    def free_row(self) -> list[Card]:
        """The row cards that nothing lies on."""
        return faces([pile.cards[0] for pile in self.row if not pile.call])

    def cards(self, role: Role | None = None) -> list[PhotoCard]:
        return [one for pile in self.piles if role in (None, pile.role) for one in pile.cards]


@dataclass(eq=False)
class TablePhoto:
    """The cards that were read are numbered by their place in the reading, and those that were added follow on."""

    still: Still
    _faces: dict[int, Card] = field(default_factory=dict)
    _roles: dict[int, Role] = field(default_factory=dict)
    _bottoms: set[int] = field(default_factory=set)
    _dropped: set[int] = field(default_factory=set)
    # For each added card, the card that it lies on.
    _added: dict[int, int | None] = field(default_factory=dict)

    @property
    def dropped(self) -> list[PhotoCard]:
        """What was read as a card, and said to be none."""
        return [self.card(number) for number in sorted(self._dropped - self._added.keys())]

    def card(self, number: int) -> PhotoCard:
        if number in self._added:
            return PhotoCard(number, self._faces[number])
        seen = self.still.reading.cards[number]
        return PhotoCard(number, self._faces.get(number, seen.card), seen.sure or number in self._faces, seen.corners)

    def ruled(self, rules: Rules) -> RuledPhoto:
        piles = self._piles_as_read(rules)
        for number, beneath in self._added.items():
            if number in self._dropped:
                continue
            added = self.card(number)
            host = next((pile for pile in piles if any(one.number == beneath for one in pile.cards)), None)
            if host is None:
                piles.append(CorrectedPile(self._roles[number], (added,)))
            else:
                cards = sorted((*host.cards, added), key=lambda one: one.number not in self._bottoms)
                call = call_pile(cards[0].card, [one.card for one in cards[1:]], rules)
                piles[piles.index(host)] = CorrectedPile(
                    host.role, tuple(cards), call if host.role is Role.ROW else None
                )
        return RuledPhoto(piles)

    def name(self, number: int, card: Card) -> None:
        self._faces[number] = card
        self.restore(number)

    def add(self, role: Role, on: int | None, card: Card) -> None:
        """A card that was missed: in a hand, in the row, or played `on` another."""
        number = len(self.still.reading.cards) + len(self._added)
        self._added[number], self._faces[number], self._roles[number] = on, card, role

    def drop(self, number: int) -> None:
        """There is no such card at all."""
        self._dropped.add(number)

    def restore(self, number: int) -> None:
        self._dropped.discard(number)

    def give_role(self, number: int, role: Role, rules: Rules) -> None:
        """To the whole pile that holds this card."""
        self._roles |= dict.fromkeys(self._pile_of(number, rules), role)

    def make_row_card(self, number: int, rules: Rules) -> None:
        self.give_role(number, Role.ROW, rules)
        self._bottoms = self._bottoms - self._pile_of(number, rules) | {number}

    def _piles_as_read(self, rules: Rules) -> list[CorrectedPile]:
        whole = corrected(self.still.reading, self._faces)
        kept = [number for number in range(len(whole.cards)) if number not in self._dropped]
        places = {number: place for place, number in enumerate(kept)}
        reading = Reading(
            cards=tuple(whole.cards[number] for number in kept),
            backs=whole.backs,
            covers=frozenset((places[a], places[b]) for a, b in whole.covers if a in places and b in places),
        )
        roles = {places[number]: role for number, role in self._roles.items() if number in places}
        bottoms = frozenset(places[number] for number in self._bottoms if number in places)
        return [
            CorrectedPile(pile.role, tuple(self.card(whole.cards.index(seen)) for seen in pile.cards), pile.call)
            for pile in rule_on_photo(reading, rules, roles, bottoms)
        ]

    def _pile_of(self, number: int, rules: Rules) -> set[int]:
        piles = ({one.number for one in pile.cards} for pile in self.ruled(rules).piles)
        return next((numbers for numbers in piles if number in numbers), set())


def faces(cards: list[PhotoCard]) -> list[Card]:
    return [one.card for one in cards if one.card]
