"""A check of the deck under way: the layouts shown so far, and the one being corrected."""

from collections import Counter
from dataclasses import dataclass, field, replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.teaching.deck import Deck
from companion.vision import SeenCard
from companion.vision.crops import Picture
from companion.vision.still_picture import Still
from companion.vision.teaching import LAYOUTS, Layout, Lesson
from companion.words import Message


@dataclass(eq=False)
class DeckCheck:
    """`cards` are those of the layout in view, as read and then corrected."""

    still: Still | None = None
    cards: list[SeenCard] = field(default_factory=list)
    done: list[Layout] = field(default_factory=list)
    lesson: Lesson | None = None
    _picture: Picture | None = None

    @property
    def asked(self) -> tuple[Card, ...]:
        """Empty once every layout has been shown."""
        return LAYOUTS[len(self.done)] if len(self.done) < len(LAYOUTS) else ()

    @property
    def missing(self) -> list[Card]:
        return [card for card in self.asked if all(seen.card != card for seen in self.cards)]

    @property
    def suspects(self) -> list[SeenCard]:
        """Each face was asked for once, so one that was not, or that is read twice, is probably misread."""
        times = Counter(seen.card for seen in self.cards)
        return [seen for seen in self.cards if seen.card not in self.asked or times[seen.card] > 1]

    def show(self, picture: Picture, still: Still) -> None:
        if not still.reading.cards:
            raise InputError(Message("deck-none-seen"))
        self._picture, self.still, self.cards = picture, still, list(still.reading.cards)

    def correct(self, seen: SeenCard, card: Card | None) -> None:
        """None says that it is no card at all."""
        named = [replace(seen, card=card, confidence=1.0)] if card else []
        self.cards = [kept for old in self.cards for kept in (named if old is seen else [old])]

    def retake(self) -> None:
        self._picture, self.still, self.cards = None, None, []

    def accept(self) -> None:
        if self._picture is None or not any(seen.card for seen in self.cards):
            raise InputError(Message("deck-none-named"))
        self.done.append(Layout(self._picture, tuple(self.cards)))
        self.retake()

    def teach(self, deck: Deck, keep_pictures: bool) -> None:
        self.lesson = deck.learn(self.done, keep_pictures)
