"""Everything that a page shows, at one moment. Nothing in it changes afterwards, and pages share it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from companion.game.rules import Rules
from companion.game.sheet import Sheet
from companion.live.camera import CameraState
from companion.record.entries import Played
from companion.record.rounds import Record, Round
from companion.record.table import Table
from companion.referee.notices import Notice
from companion.referee.prompts import Prompt, prompts
from companion.referee.undo import Undoable, undoable
from companion.table.in_view import PileInView
from companion.vision.pictures import Still
from companion.words import Message, Words


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """With no `game_id` the table is only being watched: nobody is named, and nothing is saved."""

    game_id: str | None
    record: Record
    notices: tuple[Notice, ...] = ()  # the oldest first
    camera: CameraState = field(default_factory=CameraState)
    piles: tuple[PileInView, ...] = ()
    following: bool = False  # a camera knows the row
    trouble: Words | None = None  # why there is no picture, or why it cannot be followed; and what to do
    save_trouble: Message | None = None
    # Pictures stay in memory only. `stills` are those that were counted from, by the names that the counts hold.
    stills: Mapping[str, Still] = field(default_factory=dict)
    pictures: Mapping[Hashable, bytes] = field(default_factory=dict)

    @property
    def sheet(self) -> Sheet | None:
        return self.record.sheet if self.game_id else None

    @property
    def rules(self) -> Rules:
        return self.record.sheet.rules

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def prompts(self) -> list[Prompt]:
        """What must happen next, the most pressing first."""
        return prompts(self.record)

    @property
    def undo(self) -> Undoable | None:
        return undoable(self.record)

    def picture_of(self, what: Played | Round, game_id: str | None = None) -> bytes | None:
        """A JPEG of a recent play's pile, or of the hands shown at the end of a round, in this game or another."""
        return self.pictures.get(picture_key(game_id or self.game_id, what))


def picture_key(game_id: str | None, what: Played | Round) -> Hashable:
    return (game_id, what.round, what.pile, what.ruling.cards) if isinstance(what, Played) else (game_id, what.id)
