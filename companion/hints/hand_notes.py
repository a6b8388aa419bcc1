"""What one player has told the coach of their hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.hints.hand import Hand, Noted, follow
from companion.hints.held_cards import HandPhoto, hand_photo, is_named
from companion.hints.shared_table import SharedTable, TableNow
from companion.vision import SeenCard
from companion.vision.pictures import Still
from companion.words import Message

MOST_CARDS = 40
# Earlier notes serve when a play is undone.
_NOTES_KEPT = 30


class HandNotes:
    def __init__(self, table: SharedTable, seat: Callable[[], int | None]) -> None:
        self._table, self._seat = table, seat
        self._notes: list[Noted] = []
        self._followed: tuple[object, Hand] = None, Hand()

    def now(self, table: TableNow | None = None) -> Hand:
        notes, seat, log = self._notes, self._seat(), (table or self._table.snapshot()).log
        key, hand = self._followed
        if key != (notes[-1:], seat, len(log)):
            hand = follow(notes, seat, log)
            self._followed = (notes[-1:], seat, len(log)), hand
        return hand

    def note(self, hand: Hand) -> None:
        if hand.size > MOST_CARDS:
            raise InputError(Message("hint-hand-too-big", most=MOST_CARDS))
        earlier = [replace(noted, hand=replace(noted.hand, photo=None)) for noted in self._notes[-_NOTES_KEPT:]]
        self._notes = [*earlier, Noted(hand, self._seat(), len(self._table.snapshot().log))]

    def take_cards(self, cards: Sequence[Card]) -> None:
        self.note(Hand(tuple(cards)))

    def take_photo(self, still: Still) -> None:
        photo = hand_photo(still)
        if not photo.held:
            raise InputError(Message("hint-no-cards-seen"))
        self.take_seen(photo.held, photo)

    def take_whole_photo(self) -> None:
        """The cards that were taken for the table are the player's too."""
        if photo := self.now().photo:
            hand, more = self.now(), _read(photo.left_out)
            photo = HandPhoto(photo.still, photo.held + photo.left_out, ())
            self.note(
                Hand(hand.cards + more.cards, 0, hand.unread + more.unread, hand.unsure | more.unsure, photo=photo)
            )

    def take_seen(self, held: Sequence[SeenCard], photo: HandPhoto | None = None) -> None:
        self.note(replace(_read(held), photo=photo))

    def expect(self, drawn: int) -> None:
        self.note(replace(self.now(), drawn=drawn))

    def name(self, card: Card | None) -> None:
        """Name a card that was drawn or could not be read. None says that there is no such card."""
        hand = self.now()
        if hand.drawn or hand.unread:
            fewer = replace(hand, drawn=hand.drawn - 1) if hand.drawn else replace(hand, unread=hand.unread - 1)
            self.note(replace(fewer, cards=(*hand.cards, card) if card else hand.cards))

    def change(self, place: int | None, card: Card | None) -> None:
        """With no `place` the card is added, and with no `card` the one there is taken away."""
        hand = self.now()
        place = len(hand.cards) if place is None else place
        cards = (*hand.cards[:place], *([card] if card else []), *hand.cards[place + 1 :])
        unsure = hand.unsure - set(hand.cards[place : place + 1])
        self.note(replace(hand, cards=cards, unsure=unsure, stale=None, went_out=False))


def _read(held: Sequence[SeenCard]) -> Hand:
    named = [(seen.card, seen.sure) for seen in held if seen.card and is_named(seen)]
    unsure = frozenset(card for card, sure in named if not sure)
    return Hand(tuple(card for card, _ in named), unread=len(held) - len(named), unsure=unsure)
