"""One account of a round: how the table stands, and the moves that led there."""

import math
from enum import Enum, StrEnum, auto

from msgspec import Struct

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.table.lying import Lying
from companion.table.turns import Turn

Cards = tuple[Card | None, ...]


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
    """A play has all the `cards` on its pile, and a row or a deal has the row cards of `piles`.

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
    side: int | None = None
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
    """`cards` run from the row card up, and `faces` are what they were last said to be."""

    number: int
    cards: tuple[Lying, ...]
    faces: Cards
    fit: Fit = Fit.BARE
    player: int | None = None
    bonus: Bonus = Bonus.NONE
    extra: bool = False
    closed: bool = False
    squared: bool = False

    def is_seen(self, time: float) -> bool:
        return any(card.number and card.seen_at == time for card in self.cards)


class Story(Struct, frozen=True):
    """`moves` are those that are not final yet.

    `places` are where row cards have lain, the latest first, and `heap` is where the discards go.
    `carried` are the faces that were cleared at `carried_at`. `habits` has each rare step that this table has taken.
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
    swept_at: float = -math.inf
    habits: tuple[str, ...] = ()

    @property
    def state(self) -> tuple[object, ...]:
        """Of two stories that have come to the same state, only the cheaper matters."""
        heap = self.heap and (round(self.heap.at.real / 2), round(self.heap.at.imag / 2))
        return self.phase, self.piles, self.turn, heap
