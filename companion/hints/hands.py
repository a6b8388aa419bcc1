"""Hands that were shown to the coach. They stay in memory, outside the log, and the referee never sees them."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.live.table import LiveTable
from companion.referee import events
from companion.referee.events import Event
from companion.referee.state import standing
from companion.table.piles import find_piles
from companion.vision import Reading, SeenCard
from companion.vision.geometry import overlap
from companion.vision.three_looks import LIKELY, is_echo

MOST_CARDS = 40
_WAIT_S = 30.0
_LONGEST_SHOWING_S = 120.0
# Without a camera nothing can be followed, and a turn or two goes by in this time.
_UNWATCHED_S = 120.0
_GLANCE_S = 0.25


@dataclass(frozen=True)
class Holder:
    """Whose hand it is. One given on a player's own phone is another than one given at the shared screen."""

    name: str
    on_own_phone: bool


@dataclass(frozen=True)
class Hand:
    """`unsure` are the faces to check. `stale` says why the hand may no longer be what the player holds."""

    cards: tuple[Card, ...] = ()
    unsure: frozenset[Card] = frozenset()
    stale: str | None = None


class Hands:
    """`log` is the table's log, which grows as the game goes on."""

    def __init__(self, table: LiveTable, log: Sequence[Event]) -> None:
        self.showing: Holder | None = None
        self.waiting_for_cards = False
        self._table = table
        self._log = log
        self._shown: dict[Holder, tuple[Hand, int, float]] = {}
        self._lock = threading.Lock()
        self._done = threading.Event()

    def of(self, holder: Holder, seat: int | None) -> Hand:
        hand, since, shown_at = self._shown.get(holder, (Hand(), 0, 0.0))
        hand = follow(hand, seat, self._log[since:]) if hand.cards else hand
        if hand.cards and self._table.frame is None and time.monotonic() - shown_at > _UNWATCHED_S:
            return replace(hand, stale="It is a while since you showed your hand.")
        return hand

    def set(self, holder: Holder, cards: Sequence[Card], unsure: frozenset[Card] = frozenset()) -> None:
        if len(cards) > MOST_CARDS:
            raise InputError(f"The coach takes a hand of up to {MOST_CARDS} cards.")
        self._shown[holder] = (Hand(tuple(cards), unsure), len(self._log), time.monotonic())

    def set_from_photo(self, holder: Holder, reading: Reading) -> None:
        if not (held := held_cards(reading)):
            raise InputError("No cards can be seen. Fan them out so that each one's corner shows, and try again.")
        self._set_seen(holder, held)

    def show_to_camera(self, holder: Holder) -> None:
        """Blank the shared picture and turn the referee away until a hand has been held up and taken down."""
        if self._table.frame is None:
            raise InputError("The camera gives no picture just now. Use a photo, or tap the cards in.")
        with self._lock:
            if self.showing:
                raise InputError("The camera is reading a hand already. Try again in a moment.")
            self.showing, self.waiting_for_cards = holder, True
            self._done.clear()
        self._table.look_away(True)
        threading.Thread(target=self._watch_showing, args=(holder,), name="showing", daemon=True).start()

    def stop_showing(self) -> None:
        self._done.set()

    def _watch_showing(self, holder: Holder) -> None:
        try:
            on_table = [seen for pile in self._table.snapshot().piles for seen in pile.cards]
            if not on_table and (read := self._table.read_now()):
                # The referee knows nothing of this table, so what lies flat and apart is taken for it.
                on_table = [seen for pile in find_piles(read[1]) if len(pile.cards) < 3 for seen in pile.cards]
            if held := self._await_hand(on_table):
                self._set_seen(holder, held)
                self.waiting_for_cards = False
                self._await_lowering(on_table, _faces(held))
        finally:
            self._table.look_away(False)
            self.showing, self.waiting_for_cards = None, False

    def _await_hand(self, on_table: Sequence[SeenCard]) -> list[SeenCard]:
        """A hand counts once it has been read alike twice running."""
        before: list[SeenCard] = []
        for held in self._glances(on_table, _WAIT_S):
            if held and _faces(held) == _faces(before):
                return held
            before = held
        return []

    def _await_lowering(self, on_table: Sequence[SeenCard], faces: Counter[Card | None]) -> None:
        glances_without = 0
        for held in self._glances(on_table, _LONGEST_SHOWING_S):
            # One of its cards may have gone straight on the row.
            in_view = (_faces(held) & faces).total() > (faces.total() > 1)
            glances_without = 0 if in_view else glances_without + 1
            if glances_without == 3:
                return

    def _glances(self, on_table: Sequence[SeenCard], seconds: float) -> Iterator[list[SeenCard]]:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self._done.wait(_GLANCE_S) and (read := self._table.read_now()):
            yield held_cards(read[1], on_table)

    def _set_seen(self, holder: Holder, held: Sequence[SeenCard]) -> None:
        unsure = frozenset(seen.card for seen in held if seen.card and not seen.sure)
        self.set(holder, [seen.card for seen in held if seen.card][:MOST_CARDS], unsure)


def held_cards(reading: Reading, on_table: Sequence[SeenCard] = ()) -> list[SeenCard]:
    """The cards of a hand: those that are new to the table and, if they make a fan, only the fan."""
    new = tuple(
        seen
        for seen in reading.cards
        if seen.card
        and seen.confidence >= LIKELY
        and not is_echo(seen, reading.cards)
        and not any(overlap(old.corners, seen.corners) > 0.6 and _alike(old, seen) for old in on_table)
    )
    biggest = max((pile.cards for pile in find_piles(Reading(cards=new))), key=len, default=())
    return [seen for seen in new if seen in biggest or len(biggest) < 3]


def _faces(cards: Sequence[SeenCard]) -> Counter[Card | None]:
    return Counter(seen.card for seen in cards)


def _alike(old: SeenCard, seen: SeenCard) -> bool:
    return old.card == seen.card or not (old.sure and seen.sure)


def follow(hand: Hand, seat: int | None, since: Sequence[Event]) -> Hand:
    """The hand after what has happened at the table since it was shown."""
    stale = None
    on_piles: dict[int, tuple[Card | None, ...]] = {}
    gone: list[Card | None] = []
    bonus_piles = set()
    for event in standing(since):
        match event:
            case events.RoundStarted():
                return Hand(stale="New cards have been dealt.")
            case events.Played() if event.player == seat:
                on_piles[event.pile] = event.cards
            case events.CardAdded(from_hand=True) if event.player == seat:
                gone.append(event.card)
            case events.Drew() | events.CallMissed() | events.HandSizeSet() if event.player == seat:
                stale = "You seem to have drawn a card since you showed your hand."
            case events.Played(player=None) | events.RowRead() | events.TableSet():
                stale = "The table could not be followed all the time since you showed your hand."
        if isinstance(event, events.Played) and event.player != seat:
            bonus_piles.discard(event.pile)
            if event.bonus is Bonus.DOUBLE:
                bonus_piles.add(event.pile)
    if bonus_piles:
        stale = "A double bonus has made you draw since you showed your hand."
    cards = list(hand.cards)
    for card in [*gone, *(card for played in on_piles.values() for card in played)]:
        if card and card in cards:
            cards.remove(card)
        else:
            stale = "You seem to have played a card that was not in the hand you showed."
    return Hand(tuple(cards), hand.unsure & set(cards), stale)
