"""What really happened in a simulated game, by the film's clock, and how much of it the camera could see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.game.cards import Card, points
from companion.game.matching import Bonus
from companion.lab.render.arms import Arm
from companion.lab.render.stage import Prop, Stage

# In card widths: from an arm's middle line to the centre of a card that it leaves wholly bare; to the centre of
# one that can still be named; and between the centres of two cards, for the lower one's index to show.
_WHOLLY_BARE, _LEGIBLE, _INDEX_SHOWS = 1.5, 0.9, 0.33


@dataclass
class TruePlay:
    """`began` is when the arm set out and `ended` when the cards left the table or were dealt over.

    `unseen` says why one of its cards never lay open to the camera: "outage", "hidden", "carried off" or
    "under an arm".
    """

    player: int
    target: Card
    cards: tuple[Card, ...]
    legal: bool
    bonus: Bonus
    began: float
    first_let_go: float = 0.0
    last_let_go: float = 0.0
    ended: float = 0.0
    unseen: str | None = None


@dataclass
class TrueRow:
    """The row for a while. It is in `plain_view` in mid-round, with no arm over it and no match lying on it."""

    start: float
    end: float
    cards: tuple[Card, ...]
    plain_view: bool


@dataclass
class TrueTurn:
    """What the table was like when a turn began."""

    time: float
    player: int
    row: tuple[Card, ...]
    hand_sizes: tuple[int, ...]


@dataclass
class TrueHand:
    """All that a loser must pay for, draws owed included. It is `shown` if each card lay open at some time."""

    player: int
    cards: tuple[Card, ...]
    shown: bool


@dataclass
class TrueRound:
    """The phases begin at `began` (dealing), `dealt_at` (play), `shown_at` and `sweeping_at`.

    A time is None until it has come. A round whose row outgrew the table is swept with no winner.
    """

    dealer: int
    began: float
    dealt_at: float | None = None
    last_move: float | None = None
    shown_at: float | None = None
    sweeping_at: float | None = None
    swept_at: float | None = None
    winner: int | None = None
    hands: list[TrueHand] = field(default_factory=list)
    ways: tuple[str, ...] = ()  # of showing the hands

    @property
    def points(self) -> int:
        return sum(points(hand.cards) for hand in self.hands)

    @property
    def shown(self) -> bool:
        return bool(self.hands) and all(hand.shown for hand in self.hands)


@dataclass
class Truth:
    """It grows as frames are drawn. An outage runs from the last frame before it to the first one after."""

    plays: list[TruePlay] = field(default_factory=list)
    rows: list[TrueRow] = field(default_factory=list)
    draws: list[tuple[float, int]] = field(default_factory=list)  # when, and whose card it is
    placements: list[tuple[float, int, Card]] = field(default_factory=list)  # from a hand to the row
    refills: list[tuple[float, Card]] = field(default_factory=list)  # from the stock to the row, the deal's too
    turns: list[TrueTurn] = field(default_factory=list)
    outages: list[tuple[float, float]] = field(default_factory=list)
    rounds: list[TrueRound] = field(default_factory=list)
    winner: int | None = None  # of the game

    def begin_here(self) -> None:
        """Forget what happened before the camera was rolling, but for the round that is under way."""
        for happenings in (self.plays, self.rows, self.draws, self.placements, self.refills, self.turns, self.outages):
            happenings.clear()


class Witness:
    """Watches every moment on a stage, and keeps the part of the truth that depends on what could be seen."""

    def __init__(self, stage: Stage, truth: Truth) -> None:
        self.in_round = False
        self._stage, self._truth = stage, truth
        self._following: list[tuple[TruePlay, Sequence[Prop], str | None]] = []
        self._seen: set[Prop] = set()
        self._in_outage: set[Prop] = set()
        self._last_frame, self._lost = 0.0, False

    def follow(self, play: TruePlay, pile: Sequence[Prop], hidden_by: str | None) -> None:
        """A play is excused only if one of its cards never showed, and an outage or `hidden_by` is to blame."""
        self._following.append((play, pile, hidden_by))

    def new_round(self) -> None:
        self._seen, self._in_outage, self._following = set(), set(), []

    def see(self, arms: Sequence[Arm]) -> None:
        stage, truth = self._stage, self._truth
        props = [prop for prop in stage.props if prop.role != "other"]
        clearance = [min((arm.distance(prop.spot) for arm in arms), default=math.inf) for prop in props]
        if stage.lost:
            self._in_outage.update(props)
        else:
            if self._lost:
                truth.outages.append((self._last_frame, stage.time))
            for height, prop in enumerate(props):
                covered = any(math.dist(prop.spot, above.spot) < _INDEX_SHOWS for above in props[height + 1 :])
                if clearance[height] > _LEGIBLE and not covered:
                    self._seen.add(prop)
            self._last_frame = stage.time
        self._lost = stage.lost
        for play, pile, hidden_by in self._following:
            if pile[0] in props and any(prop in props for prop in pile[1:]):
                play.ended = stage.time
                unseen = set(pile) - self._seen
                play.unseen = "outage" if unseen & self._in_outage else hidden_by if unseen else None
        row = tuple(prop.card for prop in sorted(props, key=lambda prop: prop.x) if prop.role == "row" and prop.card)
        bare = len(row) == len(props) and min(clearance, default=0) > _WHOLLY_BARE
        self._note_row(row, bare and self.in_round and not stage.lost)

    def _note_row(self, cards: tuple[Card, ...], plain_view: bool) -> None:
        rows, now = self._truth.rows, self._stage.time
        if rows:
            rows[-1].end = now
        if not rows or (rows[-1].cards, rows[-1].plain_view) != (cards, plain_view):
            rows.append(TrueRow(now, now, cards, plain_view))
