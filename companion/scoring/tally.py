"""A round's score while it is being counted: a line for each loser, and one for a heap of everybody's cards."""

import hashlib
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.game.entries import HandScored, RoundScored
from companion.game.sheet import MOST_POINTS, Sheet
from companion.scoring.counting import Aside, Doubt, KnownPile, sort_out
from companion.vision import SeenCard
from companion.vision.geometry import Points
from companion.vision.pictures import Still
from companion.words import Message

# Whose line it is: a player's number, or the heap.
Owner = int | None
HEAP: Owner = None
# Colour never scores, so one card of each rank stands for all.
KEYS = tuple(sorted({card.rank: card for card in FACES}.values(), key=lambda card: card.points))


@dataclass(frozen=True, kw_only=True)
class CountedCard:
    """One that was tapped in is `colourless` and has no `picture`. One that is `replaced` gave way to a typed total."""

    owner: int | None
    card: Card | None
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    colourless: bool = False
    aside: Aside | None = None
    doubt: Doubt | None = None
    replaced: bool = False
    read_as: Card | None = None
    picture: str = ""
    from_camera: bool = False
    outline: tuple[float, ...] = ()

    @property
    def counts(self) -> bool:
        return self.card is not None and not self.aside and not self.replaced

    @property
    def is_left_out(self) -> bool:
        """For good, and not because another picture has counted it."""
        return self.aside not in (None, Aside.COUNTED) and not self.doubt and not self.replaced

    @property
    def points(self) -> int:
        return self.card.points if self.card and self.counts else 0

    @property
    def corners(self) -> Points:
        return np.array(self.outline).reshape(-1, 2)


@dataclass(frozen=True, kw_only=True)
class Held:
    """What the referee believed of a player's hand."""

    player: int
    cards: int | None
    draws_owed: int


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A value: each change gives a new one. The winner's own line never counts.

    All but `stills` and `on_table` is saved with the game, so that a count survives a restart and no picture is kept.
    """

    round_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    winner: int | None = None
    cards: tuple[CountedCard, ...] = ()
    typed: tuple[HandScored, ...] = ()
    held: tuple[Held, ...] = ()
    interrupted_play: bool = False
    opened_at: int = 0  # the length of the table's log
    stills: tuple[Still, ...] = ()
    on_table: tuple[KnownPile, ...] = ()

    @property
    def to_save(self) -> Self:
        return replace(self, stills=(), on_table=())

    @property
    def is_blank(self) -> bool:
        return not self.cards and not self.typed

    @property
    def filled(self) -> list[Owner]:
        """The lines that add to the score."""
        owners = [*(hand.player for hand in self.typed), *(shown.owner for shown in self.cards if shown.counts)]
        return [owner for owner in dict.fromkeys(owners) if not self.is_winner(owner)]

    @property
    def points(self) -> int:
        return sum(self.subtotal(owner) for owner in self.filled)

    @property
    def doubts(self) -> list[CountedCard]:
        return [shown for shown in self.cards if shown.doubt and not shown.replaced and not self.is_winner(shown.owner)]

    def is_winner(self, owner: Owner) -> bool:
        return owner is not HEAP and owner == self.winner

    def lines(self, sheet: Sheet) -> list[Owner]:
        """In seating order. A line with something on it stays, even if its player has left meanwhile."""
        used = [*(hand.player for hand in self.typed), *(shown.owner for shown in self.cards)]
        players = dict.fromkeys([*(seat.player for seat in sheet.playing), *used])
        losers: list[Owner] = [owner for owner in players if owner is not HEAP and not self.is_winner(owner)]
        return [*losers, HEAP] if len(sheet.playing) > 2 or HEAP in used else losers

    def missing(self, sheet: Sheet) -> list[int]:
        """The losers for whom nothing is counted. A heap may hold anybody's cards."""
        done = [self.winner, *self.filled]
        return [] if HEAP in self.filled else [seat.player for seat in sheet.playing if seat.player not in done]

    def cards_of(self, owner: Owner) -> list[CountedCard]:
        return [shown for shown in self.cards if shown.owner == owner]

    def typed_for(self, owner: Owner) -> int | None:
        return next((hand.points for hand in self.typed if hand.player == owner), None)

    def subtotal(self, owner: Owner) -> int:
        return (self.typed_for(owner) or 0) + sum(shown.points for shown in self.cards_of(owner))

    def find(self, key: str) -> CountedCard | None:
        return next((shown for shown in self.cards if shown.key == key), None)

    def still_of(self, shown: CountedCard) -> Still | None:
        """None for a card that was tapped in, and after a restart."""
        return next((still for still in self.stills if picture_name(still) == shown.picture), None)

    def scored(self) -> RoundScored:
        if self.winner is None or not self.filled:
            raise InputError(Message("count-unfinished"))
        counted = [shown for shown in self.cards if shown.counts and shown.owner in self.filled]
        faces = tuple(shown.card for shown in counted if shown.card and not shown.colourless)
        hands = tuple(
            HandScored(
                player=owner,
                points=self.subtotal(owner),
                ranks=tuple(shown.card.rank for shown in counted if shown.card and shown.owner == owner),
            )
            for owner in self.filled
        )
        cards = faces if sum(card.points for card in faces) == self.points else ()
        return RoundScored(round_id=self.round_id, winner=self.winner, points=self.points, cards=cards, hands=hands)

    def choose_winner(self, player: int) -> Self:
        return replace(self, winner=player)

    def show(self, owner: Owner, still: Still, from_camera: bool) -> Self:
        """Add the cards in a picture. Only the table's own camera sees things where the referee saw them."""
        if not still.reading.cards:
            raise InputError(Message("count-no-cards"))
        name = picture_name(still)
        if any(shown.picture == name for shown in self.cards):
            raise InputError(Message("count-picture-again"))
        known = (self.on_table, self._counted_by_camera()) if from_camera else ((), [])
        added = [
            CountedCard(
                owner=owner,
                card=shown.card,
                aside=shown.aside,
                doubt=shown.doubt,
                read_as=shown.card,
                picture=name,
                from_camera=from_camera,
                outline=tuple(round(float(pixel), 1) for pixel in seen.corners.flat),
            )
            for seen, shown in sort_out(still.reading, *known).items()
        ]
        return replace(self, cards=(*self.cards, *added), stills=(*self.stills, still))

    def forget_picture(self, owner: Owner, name: str) -> Self:
        return self._without(lambda shown: (shown.owner, shown.picture) == (owner, name))

    def tap_in(self, owner: Owner, key: Card) -> Self:
        return replace(self, cards=(*self.cards, CountedCard(owner=owner, card=key, colourless=True)))

    def take_back(self, owner: Owner) -> Self:
        """The card that was tapped in last."""
        tapped = [shown for shown in self.cards_of(owner) if not shown.picture and not shown.replaced]
        return self._without(lambda shown: shown in tapped[-1:])

    def count_as(self, key: str, card: Card) -> Self:
        """Only the rank of `card` matters."""

        def corrected(shown: CountedCard) -> CountedCard:
            if shown.card is None or shown.card.rank != card.rank:
                shown = replace(shown, card=card, colourless=True)
            return replace(shown, aside=None, doubt=None, replaced=False)

        return self._changed(lambda shown: shown.key == key, corrected)

    def leave_out(self, key: str) -> Self:
        return self._without(lambda shown: shown.key == key and not shown.picture)._changed(
            lambda shown: shown.key == key, lambda shown: replace(shown, aside=shown.aside or Aside.TOLD, doubt=None)
        )

    def count_left_out(self, owner: Owner) -> Self:
        """One with no name becomes a question."""
        return self._changed(
            lambda shown: shown.owner == owner and shown.is_left_out,
            lambda shown: replace(shown, aside=None, doubt=None if shown.card else Doubt.WHICH),
        )

    def hand_over(self, key: str, owner: Owner) -> Self:
        return self._changed(lambda shown: shown.key == key, lambda shown: replace(shown, owner=owner, replaced=False))

    def into_heap(self) -> Self:
        """What was put on the losers' lines is everybody's cards."""
        losers = [hand for hand in self.typed if not self.is_winner(hand.player)]
        heap = [HandScored(player=HEAP, points=sum(hand.points for hand in losers))] if losers else []
        moved = self._changed(lambda shown: not self.is_winner(shown.owner), lambda shown: replace(shown, owner=HEAP))
        return replace(moved, typed=(*(hand for hand in self.typed if hand not in losers), *heap))

    def type_total(self, owner: Owner, text: str) -> Self:
        """It stands for the cards on the line so far, and later ones add to it. No text brings those cards back."""
        points = parse_points(text) if text.strip() else None
        if points == self.typed_for(owner):
            return self
        own = () if points is None else (HandScored(player=owner, points=points),)
        marked = self._changed(lambda shown: shown.owner == owner, lambda shown: replace(shown, replaced=bool(own)))
        return replace(marked, typed=(*(hand for hand in self.typed if hand.player != owner), *own))

    def _changed(self, chosen: Callable[[CountedCard], bool], change: Callable[[CountedCard], CountedCard]) -> Self:
        return replace(self, cards=tuple(change(shown) if chosen(shown) else shown for shown in self.cards))

    def _without(self, chosen: Callable[[CountedCard], bool]) -> Self:
        cards = tuple(shown for shown in self.cards if not chosen(shown))
        pictures = {shown.picture for shown in cards}
        return replace(self, cards=cards, stills=tuple(one for one in self.stills if picture_name(one) in pictures))

    def _counted_by_camera(self) -> list[SeenCard]:
        """As they were read, since a card that was corrected will be misread again."""
        return [
            SeenCard(card=shown.read_as, confidence=1.0, corners=shown.corners)
            for shown in self.cards
            if shown.from_camera and not shown.aside
        ]


def picture_name(still: Still) -> str:
    return hashlib.sha256(still.jpeg).hexdigest()[:16]


def parse_points(text: str) -> int:
    digits = text.strip()
    if not re.fullmatch(r"\d{1,9}", digits) or int(digits) > MOST_POINTS:
        raise InputError(Message("count-not-a-number", most=MOST_POINTS))
    return int(digits)
