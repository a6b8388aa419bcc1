"""One pile of the row as the referee believes it, with the players' corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.game.cards import Card
from companion.referee.events import Played


@dataclass
class RowPile:
    """A row card and the `play` that lies on it. An `extra` pile (`house`) is not replaced once matched.

    `read_as` is the row card before any correction. `corrections` pair played cards as read with what they are.
    """

    card: Card | None
    play: Played | None = None
    extra: bool = False
    allowed: bool = False
    read_as: Card | None = None
    corrections: tuple[tuple[Card | None, Card], ...] = ()
    hidden: tuple[Card, ...] = ()  # cards that the players say lie in it unseen
    placed_by: int | None = None  # from whose hand the row card came

    @property
    def played(self) -> tuple[Card | None, ...]:
        return self.play.cards if self.play else ()

    def corrected(self, cards: Sequence[Card | None]) -> tuple[Card | None, ...]:
        """What lies on the row card, given what was read there."""
        cards = _swapped(cards, self.corrections)
        return (*cards, *(card for card in self.hidden if len(cards) == 1))

    def as_read(self, cards: Sequence[Card | None]) -> tuple[Card | None, ...]:
        """The reverse of `corrected`."""
        shown = cards[: max(1, len(cards) - len(self.hidden))]
        return _swapped(shown, [(right, read) for read, right in self.corrections])

    def correct(self, position: int, card: Card) -> None:
        if position == 0:
            self.card = card
        elif position > len(self.played) - len(self.hidden) > 0:
            self.hidden = (card,)
        elif position <= len(self.played):
            wrong = self.played[position - 1]
            earlier = next((pair for pair in self.corrections if pair[1] == wrong), None)
            others = [pair for pair in self.corrections if pair is not earlier]
            self.corrections = (*others, (earlier[0] if earlier else wrong, card))


def _swapped(cards: Sequence[Card | None], swaps: Iterable[tuple[Card | None, Card | None]]) -> tuple[Card | None, ...]:
    """Each swap is made once, on the topmost card that it fits."""
    swapped, free = list(cards), list(reversed(range(len(cards))))
    for old, new in swaps:
        if (place := next((place for place in free if cards[place] == old), None)) is not None:
            swapped[place] = new
            free.remove(place)
    return tuple(swapped)
