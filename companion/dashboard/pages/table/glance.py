"""What every part of the Table page draws from: one moment of the game, as one visitor may see it."""

from dataclasses import dataclass, field
from typing import Self

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.view import View
from companion.game.sheet import Sheet
from companion.live.table import LiveTable, Snapshot
from companion.record.entries import Status
from companion.referee.referee import Word
from companion.referee.row_pile import RowPile
from companion.referee.state import TableState
from companion.review.moves import Deal, list_deals


@dataclass
class _Folded:
    """The page is drawn twice a second, and the log is folded only when it has grown."""

    table: LiveTable | None = None
    length: int = 0
    deals: list[Deal] = field(default_factory=list)


@dataclass(frozen=True)
class Glance:
    view: View
    snapshot: Snapshot
    sheet: Sheet | None
    deals: list[Deal]

    @classmethod
    def of(cls, view: View) -> Self:
        table, folded = view.night.table, view.draft(_Folded)
        snapshot = table.snapshot()
        if (folded.table, folded.length) != (table, len(snapshot.log)):
            folded.table, folded.length, folded.deals = table, len(snapshot.log), list_deals(snapshot.log)
        return cls(view, snapshot, view.night.sheet, folded.deals)

    @property
    def state(self) -> TableState:
        return self.snapshot.state

    @property
    def is_host(self) -> bool:
        return self.view.visitor.role != "seat"

    @property
    def by_hand(self) -> bool:
        """With no camera, the players tap in as much of the game as they like."""
        return self.view.night.source is None

    @property
    def is_over(self) -> bool:
        return self.sheet is not None and self.sheet.over

    @property
    def on_turn(self) -> int | None:
        """A camera sees a turn pass only when the next player moves. The rules may say so sooner."""
        state = self.state
        if state.player is None or state.between_rounds or self.is_over:
            return None
        is_done = state.so_far.is_over and not state.so_far.uncleared and not state.refills_due
        return (state.player + (is_done and state.hand_size != 0)) % len(state.players)

    @property
    def own_seat(self) -> int | None:
        """Of the player whose phone this is, if they are playing."""
        return self.sheet.seat_of(self.sheet.player_named(self.view.visitor.seat)) if self.sheet else None

    @property
    def may_tap(self) -> bool:
        """A player's phone can tap in the row and that player's own moves. It only watches what a camera follows."""
        playing = not self.is_over and self.view.night.tally is None
        return self.by_hand and playing and (self.is_host or self.own_seat is not None)

    def telling(self, word: Word) -> Attributes:
        return self.view.tap(self.view.night.table.tell, word)


def status_of(pile: RowPile) -> Status | None:
    return None if pile.play is None else Status.LEGAL if pile.allowed else pile.play.status
