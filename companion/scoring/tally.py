"""A round's score while it is being counted. Nothing here is saved until the round is booked."""

import re
import uuid
from collections import Counter
from dataclasses import dataclass, field

from companion.errors import InputError
from companion.game.cards import Card, copies
from companion.game.rules import Rules
from companion.game.sheet import MOST_POINTS
from companion.scoring.counting import Aside, KnownPile, ShownCard, sort_out
from companion.vision import SeenCard
from companion.vision.still_picture import Still


@dataclass(frozen=True, eq=False)
class Showing:
    """One picture of the losers' cards."""

    still: Still
    cards: list[ShownCard]
    from_camera: bool


@dataclass(eq=False, kw_only=True)
class Tally:
    """`hand_sizes` and `draws_owed` are what the referee believed, by player; empty if it followed nothing."""

    winner: int | None = None
    hand_sizes: dict[int, int | None] = field(default_factory=dict)
    draws_owed: dict[int, int] = field(default_factory=dict)
    on_table: tuple[KnownPile, ...] = ()
    interrupted_play: bool = False
    opened_at: int = 0  # the length of the table's log
    round_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    showings: list[Showing] = field(default_factory=list)
    tapped: list[ShownCard] = field(default_factory=list)
    typed_points: int | None = None

    @property
    def cards(self) -> list[ShownCard]:
        return [card for showing in self.showings for card in showing.cards] + self.tapped

    @property
    def counted(self) -> list[Card]:
        """None, once a total has been typed."""
        if self.typed_points is not None:
            return []
        return [shown.card for shown in self.cards if shown.card and not shown.aside]

    @property
    def points(self) -> int:
        return sum(shown.points for shown in self.cards) if self.typed_points is None else self.typed_points

    @property
    def is_empty(self) -> bool:
        return self.typed_points is None and not self.counted

    def show(self, still: Still, from_camera: bool) -> None:
        """Add the cards in a picture. Only the table's own camera sees things where the referee saw them."""
        if not still.reading.cards:
            raise InputError("No face-up cards can be seen. Spread them out so that each one's corner shows.")
        if any(showing.still.jpeg == still.jpeg for showing in self.showings):
            raise InputError("That picture has been counted already.")
        cards = (
            sort_out(still.reading, self.on_table, self._counted_by_camera())
            if from_camera
            else sort_out(still.reading)
        )
        self.showings.append(Showing(still, cards, from_camera))
        self.typed_points = None

    def forget(self, showing: Showing) -> None:
        self.showings = [kept for kept in self.showings if kept is not showing]

    def tap_in(self, card: Card) -> None:
        self.tapped.append(ShownCard(card))
        self.typed_points = None

    def count_as(self, shown: ShownCard, card: Card) -> None:
        shown.card, shown.aside, shown.doubt = card, None, None

    def leave_out(self, shown: ShownCard) -> None:
        shown.aside, shown.doubt = shown.aside or Aside.TOLD, None
        self.tapped = [kept for kept in self.tapped if kept is not shown]

    def choose_winner(self, player: int) -> None:
        self.winner = player

    def type_total(self, text: str | None) -> None:
        """None goes back to counting cards."""
        self.typed_points = None if text is None else parse_points(text)

    def checks(self, rules: Rules, names: dict[int, str]) -> list[str]:
        """What the table should look at before it books the round. None of it stands in the way."""
        notes = []
        owed = [f"{names[player]} draws {n}" for player, n in self.draws_owed.items() if n and player != self.winner]
        if rules.name == "mattel" and owed:
            notes.append(f"Cards are still owed, and they count: {', '.join(owed)}.")
        if self.typed_points is not None or not self.cards:
            return notes
        held = [size for player, size in self.hand_sizes.items() if player != self.winner]
        if self.winner is not None and held and None not in held:
            expected = sum(size or 0 for size in held)
            if expected != len(self.counted):
                notes.append(f"Cards counted: {len(self.counted)}. The losers seemed to be holding {expected}.")
        if any(shown.aside is Aside.TABLE for shown in self.cards):
            notes.append("The cards in line with the stock were taken for the row and the discards. Is that right?")
        spare = 0 if rules.deck_size == 108 else 4
        for card, count in Counter(self.counted).items():
            if count > copies(card) + spare:
                notes.append(f"The {card.name} is counted {count} times, which is more than the deck holds.")
        return notes

    def _counted_by_camera(self) -> list[SeenCard]:
        return [
            seen
            for showing in self.showings
            for seen, shown in zip(showing.still.reading.cards, showing.cards, strict=True)
            if showing.from_camera and not shown.aside
        ]


def parse_points(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()) or int(text) > MOST_POINTS:
        raise InputError(f"Type the points as a whole number from 0 to {MOST_POINTS}.")
    return int(text)
