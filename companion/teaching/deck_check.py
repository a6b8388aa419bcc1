"""A check of the deck under way: the layouts shown so far, and the one being corrected."""

from dataclasses import dataclass, field, replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.teaching.deck import Deck
from companion.teaching.settling import are_other_cards, settle
from companion.vision import SeenCard
from companion.vision.crops import Picture
from companion.vision.pictures import Still
from companion.vision.teaching import LAYOUTS, Adaptation, Layout
from companion.words import Message


@dataclass(eq=False)
class DeckCheck:
    """`cards` are those of the layout in view, as read. Only the `settled` ones are learnt from."""

    still: Still | None = None
    cards: list[SeenCard] = field(default_factory=list)
    done: list[Layout] = field(default_factory=list)
    adaptation: Adaptation | None = None
    _picture: Picture | None = None
    _told: dict[SeenCard, Card] = field(default_factory=dict)

    @property
    def asked(self) -> tuple[Card, ...]:
        """Empty once every layout has been shown."""
        return LAYOUTS[len(self.done)] if len(self.done) < len(LAYOUTS) else ()

    @property
    def settled(self) -> dict[SeenCard, Card]:
        """What the player has named, and what follows from the cards that were asked for."""
        found = settle(self.cards, self.asked)
        return {seen: card for seen, card in found.items() if card not in self._told.values()} | self._told

    @property
    def renamed(self) -> list[SeenCard]:
        """Misread, and taken for a card that was asked for."""
        return [seen for seen, card in self.settled.items() if seen.card != card and seen not in self._told]

    @property
    def suspects(self) -> list[SeenCard]:
        settled = self.settled
        return [seen for seen in self.cards if seen not in settled]

    @property
    def missing(self) -> list[Card]:
        settled = self.settled.values()
        return [card for card in self.asked if card not in settled]

    @property
    def shows_other_cards(self) -> bool:
        return bool(self.suspects) and are_other_cards(self.cards, self.asked)

    def show(self, picture: Picture, still: Still) -> None:
        if not still.reading.cards:
            raise InputError(Message("deck-none-seen"))
        self._picture, self.still, self.cards, self._told = picture, still, list(still.reading.cards), {}

    def correct(self, seen: SeenCard, card: Card | None) -> None:
        """None says that it is no card at all."""
        self._told.pop(seen, None)
        if card is None:
            self.cards = [kept for kept in self.cards if kept is not seen]
        elif seen in self.cards:
            self._told[seen] = card

    def retake(self) -> None:
        self._picture, self.still, self.cards, self._told = None, None, [], {}

    def accept(self) -> None:
        if self._picture is None or not (settled := self.settled):
            raise InputError(Message("deck-none-named"))
        cards = tuple(replace(seen, card=settled.get(seen)) for seen in self.cards)
        self.done.append(Layout(self._picture, cards, len(self.asked)))
        self.retake()

    def teach(self, deck: Deck, keep_pictures: bool) -> None:
        self.adaptation = deck.learn(self.done, keep_pictures)
