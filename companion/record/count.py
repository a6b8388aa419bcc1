"""A round's score while it is being counted: a line for each loser, and one for a heap of everybody's cards."""

import re
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.game.sheet import MOST_POINTS, HandScore, Score
from companion.words import Message

# Whose line it is: a player's number, or the heap.
Owner = int | None
HEAP: Owner = None
# Colour never scores, so one card of each rank stands for all.
KEYS = tuple(sorted({card.rank: card for card in FACES}.values(), key=lambda card: card.points))
# The `picture` of the cards that the camera counted by itself, over all the time that they lay there.
SHOWN = "shown"


class Aside(StrEnum):
    """Why a card is left out."""

    ROW = "row"
    DISCARDS = "discards"
    TABLE = "table"
    COUNTED = "counted"
    UNLIKELY = "unlikely"
    TOLD = "told"


class CardDoubt(StrEnum):
    """What the table is asked about a card."""

    WHICH = "which"
    THERE = "there"
    FACE = "face"
    ROW_OR_HAND = "row-or-hand"
    PLAYED = "played"
    ROWS_PLACE = "rows-place"
    REPEAT = "repeat"


class Missing(StrEnum):
    """What keeps shown hands from being booked."""

    WINNER = "winner"
    HAND = "hand"  # a loser has shown nothing
    CARDS = "cards"  # or too few
    DRAWS = "draws"  # cards that are owed
    FACE = "face"  # a card is unread or covered


@dataclass(frozen=True)
class Snag:
    """The one thing that would settle the camera's count, and who can do it. None is everybody."""

    missing: Missing
    player: int | None = None


@dataclass(frozen=True, kw_only=True)
class CountedCard:
    """One that was tapped in is `colourless` and has no `picture`. One that is `replaced` gave way to a typed total."""

    owner: int | None
    card: Card | None
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    colourless: bool = False
    aside: Aside | None = None
    doubt: CardDoubt | None = None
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


@dataclass(frozen=True, kw_only=True)
class Count:
    """A value: each change gives a new one. The winner's own line never counts. It holds no picture, only their names.

    It is `shown` if the camera had a part in it, `by_hand` while the players have it open, and `edited` once they
    have changed it.
    """

    winner: int | None = None
    cards: tuple[CountedCard, ...] = ()
    typed: tuple[HandScore, ...] = ()
    snag: Snag | None = None
    shown: bool = False
    by_hand: bool = False
    edited: bool = False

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

    def lines(self, players: Sequence[int]) -> list[Owner]:
        """In seating order. A line with something on it stays, even if its player has left meanwhile."""
        used = [*(hand.player for hand in self.typed), *(shown.owner for shown in self.cards)]
        owners = dict.fromkeys([*players, *used])
        losers: list[Owner] = [owner for owner in owners if owner is not HEAP and not self.is_winner(owner)]
        return [*losers, HEAP] if len(players) > 2 or HEAP in used else losers

    def missing(self, players: Sequence[int]) -> list[int]:
        """The losers for whom nothing is counted. A heap may hold anybody's cards."""
        done = [self.winner, *self.filled]
        return [] if HEAP in self.filled else [player for player in players if player not in done]

    def cards_of(self, owner: Owner) -> list[CountedCard]:
        return [shown for shown in self.cards if shown.owner == owner]

    def typed_for(self, owner: Owner) -> int | None:
        return next((hand.points for hand in self.typed if hand.player == owner), None)

    def subtotal(self, owner: Owner) -> int:
        return (self.typed_for(owner) or 0) + sum(shown.points for shown in self.cards_of(owner))

    def find(self, key: str) -> CountedCard | None:
        return next((shown for shown in self.cards if shown.key == key), None)

    def score(self) -> Score:
        if self.winner is None or not self.filled:
            raise InputError(Message("count-unfinished"))
        return Score(self.winner, self.points, tuple(map(self._hand, self.filled)))

    def choose_winner(self, player: int) -> Self:
        return replace(self, winner=player)

    def add(self, cards: Iterable[CountedCard]) -> Self:
        return replace(self, cards=(*self.cards, *cards))

    def with_shown(self, winner: int | None, hands: Mapping[Owner, Sequence[Card | None]], snag: Snag | None) -> Self:
        """The camera's count. Once the players have changed anything, it fills only the lines that they left empty."""
        own = self if self.edited else replace(self, winner=None, cards=())
        used = {*(hand.player for hand in own.typed), *(shown.owner for shown in own.cards)}
        cards = (
            CountedCard(
                owner=owner, card=card, key=f"{SHOWN}-{owner}-{place}", doubt=None if card else CardDoubt.WHICH,
                read_as=card, picture=SHOWN,
            )
            for owner, hand in hands.items()
            if not used or (owner not in used and HEAP not in (owner, *used))
            for place, card in enumerate(hand)
        )  # fmt: skip
        return replace(own.add(cards), winner=winner if own.winner is None else own.winner, snag=snag, shown=True)

    def with_lines_of(self, other: "Count") -> Self:
        """What the players counted for another round belongs to this one, and wins over what is here."""
        used = {*(hand.player for hand in other.typed), *(shown.owner for shown in other.cards)}
        kept = self._without(lambda shown: shown.owner in used or HEAP in (shown.owner, *used))
        typed = (*(hand for hand in self.typed if hand.player not in used), *other.typed)
        return replace(kept.add(other.cards), typed=typed, winner=other.winner)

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
            lambda shown: replace(shown, aside=None, doubt=None if shown.card else CardDoubt.WHICH),
        )

    def hand_over(self, key: str, owner: Owner) -> Self:
        return self._changed(lambda shown: shown.key == key, lambda shown: replace(shown, owner=owner, replaced=False))

    def into_heap(self) -> Self:
        """What was put on the losers' lines is everybody's cards."""
        losers = [hand for hand in self.typed if not self.is_winner(hand.player)]
        heap = [HandScore(player=HEAP, points=sum(hand.points for hand in losers))] if losers else []
        moved = self._changed(lambda shown: not self.is_winner(shown.owner), lambda shown: replace(shown, owner=HEAP))
        return replace(moved, typed=(*(hand for hand in self.typed if hand not in losers), *heap))

    def type_total(self, owner: Owner, text: str) -> Self:
        """It stands for the cards on the line so far, and later ones add to it. No text brings those cards back."""
        points = parse_points(text) if text.strip() else None
        if points == self.typed_for(owner):
            return self
        own = () if points is None else (HandScore(player=owner, points=points),)
        marked = self._changed(lambda shown: shown.owner == owner, lambda shown: replace(shown, replaced=bool(own)))
        return replace(marked, typed=(*(hand for hand in self.typed if hand.player != owner), *own))

    def _changed(self, chosen: Callable[[CountedCard], bool], change: Callable[[CountedCard], CountedCard]) -> Self:
        return replace(self, cards=tuple(change(shown) if chosen(shown) else shown for shown in self.cards))

    def _without(self, chosen: Callable[[CountedCard], bool]) -> Self:
        return replace(self, cards=tuple(shown for shown in self.cards if not chosen(shown)))

    def _hand(self, owner: Owner) -> HandScore:
        counted = [shown for shown in self.cards_of(owner) if shown.counts]
        ranks = tuple(shown.card.rank for shown in counted if shown.card)
        faces = tuple(shown.card for shown in counted if shown.card and not shown.colourless)
        return HandScore(owner, self.subtotal(owner), ranks, faces if len(faces) == len(ranks) else ())


def parse_points(text: str) -> int:
    digits = text.strip()
    if not re.fullmatch(r"\d{1,9}", digits) or int(digits) > MOST_POINTS:
        raise InputError(Message("count-not-a-number", most=MOST_POINTS))
    return int(digits)
