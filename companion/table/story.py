"""One account of a round: how the table stands, and the moves that led there."""

import math
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.game.cards import Card
from companion.game.matching import Bonus, bonus_for, find_fault, partners
from companion.game.rules import Rules
from companion.game.turn import MAIN_PILES
from companion.table.lying import Lying
from companion.table.reaches import Sides
from companion.table.turns import Turn

Cards = tuple[Card | None, ...]

CARRIED_S = 5.0  # a pile that is cleared shows on the discards within this
HEAP = 1.15  # card widths from one discard to the next
_ONE_PLACE, _PLACES = 0.6, 10


class Phase(StrEnum):
    DEALING = "dealing"
    PLAY = "play"
    SHOWN = "hands shown"
    SWEEPING = "sweeping"


class Fit(Enum):
    """How the cards on a row card stand by the rules."""

    BARE = auto()
    HALF = auto()
    MATCH = auto()
    WRONG = auto()


@lru_cache(maxsize=8192)
def fit_of(faces: Cards, rules: Rules) -> tuple[Fit, Bonus]:
    """`faces` run from the row card up. A card that could not be named may be just what is needed."""
    target, played = faces[0], [card for card in faces[1:] if card]
    if len(faces) == 1:
        return Fit.BARE, Bonus.NONE
    if target is None or None in faces:
        return Fit.HALF if len(faces) < 4 else Fit.WRONG, Bonus.NONE
    if find_fault(target, played, rules) is None:
        return Fit.MATCH, bonus_for(target, played, rules)
    return Fit.HALF if len(played) == 1 and partners(target, played[0], rules) else Fit.WRONG, Bonus.NONE


class Kind(StrEnum):
    DEAL = "deal"
    FOUND = "found"  # the row, in the middle of a round
    ROW = "row"  # it is not as was thought
    REREAD = "reread"  # a row card
    PLAY = "play"
    TAKE_BACK = "take back"
    CLEAR = "clear"
    REFILL = "refill"
    PLACE = "place"
    DRAW = "draw"
    END = "end"
    SWEEP = "sweep"
    PLAY_ON = "play on"


class Move(Struct, frozen=True):
    """A play has all the `cards` on its pile, a taking back those that stay, and a row the row cards of `piles`.

    A play is `closed` once it cannot grow, and a draw may be `owed`. What is `doubted` is for the table to settle.
    """

    kind: Kind
    time: float
    piles: tuple[int, ...] = ()
    cards: Cards = ()
    player: int | None = None
    closed: bool = False
    foul: bool = False
    owed: bool = False
    doubted: bool = False
    sides: Sides = ()
    lying: tuple[Lying, ...] = ()
    place: int | None = None

    @property
    def unsure(self) -> int | None:
        """The position of a card that was not read surely. Three cards are no match whatever their faces."""
        return next((at for at, card in enumerate(self.lying) if not card.sure and len(self.cards) < 3), None)

    @property
    def gist(self) -> tuple[object, ...]:
        """Two stories agree on a move if this is the same."""
        return self.kind, self.piles, self.cards, self.player, self.closed


class Pile(Struct, frozen=True, cache_hash=True):
    """`cards` run from the row card up, and `faces` are what they were last said to be.

    Half a pair is `closed` once play has moved on. A match is `squared` if it was pushed onto its row card.
    A row card that `came_unseen` may really be a match, which hides the true one.
    """

    number: int
    cards: tuple[Lying, ...]
    faces: Cards
    fit: Fit = Fit.BARE
    player: int | None = None
    bonus: Bonus = Bonus.NONE
    extra: bool = False
    closed: bool = False
    squared: bool = False
    came_unseen: bool = False

    @property
    def is_unfinished(self) -> bool:
        return self.fit in (Fit.HALF, Fit.WRONG)

    def is_seen(self, since: float) -> bool:
        return any(card.number and card.seen_at >= since for card in self.cards)

    def is_at(self, spot: complex | None) -> bool:
        return spot is not None and any(card.covers(spot, 0.2) for card in self.cards)

    def is_in_line_with(self, card: Lying) -> bool:
        """Whether a card lies on the row card, or just above or below it."""
        offset = self.cards[0].offset(card.at)
        return abs(offset.real) < 0.7 and abs(offset.imag) < 2.35

    def play(self, time: float, closed: bool = False, **more: Any) -> Move:
        foul = self.fit is Fit.WRONG or (closed and self.fit is Fit.HALF)
        return Move(
            Kind.PLAY, time, (self.number,), self.faces[1:], self.player, closed, foul, lying=self.cards, **more
        )


class Story(Struct, frozen=True):
    """`moves` are those that are not final yet.

    `places` are where row cards have lain, the latest first, and `heap` is the top of the discard pile.
    `carried` are the faces that were cleared at `carried_at`. A card last left a hand at `moved_at`,
    and the row or a hand last changed at `stirred_at`. `habits` has each rare step that this table has taken.
    """

    cost: float = 0.0
    phase: Phase = Phase.DEALING
    piles: tuple[Pile, ...] = ()
    turn: Turn = Turn()
    moves: tuple[Move, ...] = ()
    places: tuple[Lying, ...] = ()
    heap: Lying | None = None
    carried: Cards = ()
    carried_at: float = 0.0
    moved_at: float = 0.0
    stirred_at: float = 0.0
    ended_at: float = -math.inf
    habits: tuple[str, ...] = ()

    @property
    def state(self) -> tuple[object, ...]:
        """Of two stories that have come to the same state, only the cheaper matters."""
        heap = self.heap and (round(self.heap.at.real / 2), round(self.heap.at.imag / 2))
        return self.phase, self.piles, self.turn, heap

    @property
    def has_gap(self) -> bool:
        return sum(not pile.extra for pile in self.piles) < MAIN_PILES

    @property
    def is_short(self) -> bool:
        """Whether the row needs a refill, now or once its matches are cleared."""
        return sum(not pile.extra and pile.fit is not Fit.MATCH for pile in self.piles) < MAIN_PILES

    def paying(self, cost: float, *moves: Move, **changes: Any) -> Self:
        return replace(self, cost=self.cost + cost, moves=self.moves + moves, **changes)

    def by_habit(self, name: str, cost: float) -> Self:
        """What a table has done before, it is likely to do again."""
        times = self.habits.count(name)
        return self.paying(cost / (1 + times), habits=(*self.habits, name) if times < 4 else self.habits)

    def saying_row(self, kind: Kind, time: float, player: int | None = None, sides: Sides = ()) -> Self:
        numbers, faces = tuple(pile.number for pile in self.piles), tuple(pile.faces[0] for pile in self.piles)
        return self.paying(0, Move(kind, time, numbers, faces, player, sides=sides))

    def swapping(self, old: Pile, *new: Pile) -> Self:
        at = [pile.number for pile in self.piles].index(old.number)
        return replace(self, piles=(*self.piles[:at], *new, *self.piles[at + 1 :]))

    def adding(self, new: Pile) -> Self:
        """The row runs from left to right."""
        at = sum(pile.cards[0].at.real < new.cards[0].at.real for pile in self.piles)
        return replace(self, piles=(*self.piles[:at], new, *self.piles[at:]))

    def with_place(self, card: Lying) -> Self:
        others = (place for place in self.places if abs(place.at - card.at) > _ONE_PLACE)
        return replace(self, places=(card, *others)[:_PLACES])

    def has_carried(self, face: Card | None, time: float) -> bool:
        return time - self.carried_at < CARRIED_S and face in self.carried

    def is_on_row(self, card: Lying) -> bool:
        return any(abs(card.at - other.at) < 1.1 for pile in self.piles for other in pile.cards)

    def is_in_line(self, card: Lying) -> bool:
        return any(pile.is_in_line_with(card) for pile in self.piles)

    def is_on_place(self, card: Lying) -> bool:
        return any(abs(card.at - place.at) < _ONE_PLACE for place in self.places)

    def is_off_row(self, card: Lying) -> bool:
        return all(abs(card.at - place.at) > 1 for place in self.places)

    def is_on_heap(self, card: Lying) -> bool:
        """An untidy heap spreads, though not over the row."""
        return self.heap is not None and abs(card.at - self.heap.at) < HEAP * (1.45 if self.is_off_row(card) else 1)
