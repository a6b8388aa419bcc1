"""A photo of a table, with the players' corrections."""

from dataclasses import dataclass, field

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.referee.photo import PhotoPile, Role, corrected, rule_on_photo
from companion.vision import Reading, SeenCard
from companion.vision.still_picture import Still


@dataclass(frozen=True)
class RuledPhoto:
    reading: Reading
    piles: list[PhotoPile]

    def place_of(self, seen: SeenCard) -> int:
        return self.reading.cards.index(seen)

    def with_role(self, role: Role) -> list[PhotoPile]:
        return [pile for pile in self.piles if pile.role is role]

    @property
    def free_row(self) -> list[Card]:
        """The row cards that nothing lies on."""
        return [pile.cards[0].card for pile in self.with_role(Role.ROW) if not pile.call and pile.cards[0].card]

    @property
    def hand(self) -> list[Card]:
        return [seen.card for pile in self.with_role(Role.HAND) for seen in pile.cards if seen.card]

    @property
    def cards(self) -> list[Card]:
        return [seen.card for seen in self.reading.cards if seen.card]


@dataclass(eq=False)
class TablePhoto:
    """Cards are given by their `place` in the reading that `ruled` returns."""

    still: Still
    _faces: dict[int, Card] = field(default_factory=dict)
    _roles: dict[int, Role] = field(default_factory=dict)
    _bottoms: set[int] = field(default_factory=set)
    _dropped: set[int] = field(default_factory=set)

    def ruled(self, rules: Rules) -> RuledPhoto:
        whole = corrected(self.still.reading, self._faces)
        places = {original: place for place, original in enumerate(self._kept)}
        reading = Reading(
            cards=tuple(whole.cards[original] for original in places),
            backs=whole.backs,
            covers=frozenset((places[a], places[b]) for a, b in whole.covers if a in places and b in places),
        )
        roles = {places[original]: role for original, role in self._roles.items() if original in places}
        bottoms = frozenset(places[original] for original in self._bottoms if original in places)
        return RuledPhoto(reading, rule_on_photo(reading, rules, roles, bottoms))

    def name(self, place: int, card: Card) -> None:
        self._faces[self._kept[place]] = card

    def drop(self, place: int) -> None:
        """What was read there is no card at all."""
        self._dropped.add(self._kept[place])

    def give_role(self, place: int, role: Role, rules: Rules) -> None:
        """To the whole pile that holds this card."""
        self._roles |= dict.fromkeys(self._pile_of(place, rules), role)

    def make_row_card(self, place: int, rules: Rules) -> None:
        self.give_role(place, Role.ROW, rules)
        self._bottoms = self._bottoms - self._pile_of(place, rules) | {self._kept[place]}

    @property
    def _kept(self) -> list[int]:
        return [original for original in range(len(self.still.reading.cards)) if original not in self._dropped]

    def _pile_of(self, place: int, rules: Rules) -> set[int]:
        photo = self.ruled(rules)
        pile = next(pile for pile in photo.piles if photo.reading.cards[place] in pile.cards)
        return {self._kept[photo.place_of(seen)] for seen in pile.cards}
