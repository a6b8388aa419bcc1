"""Who is asking for a hint at this screen, how much help they want, and whether their cards may be seen."""

import time
from dataclasses import dataclass
from typing import Literal

from companion.coach.advice import Suggestion
from companion.dashboard.view import View
from companion.hints.hand import Hand
from companion.hints.hands import Holder
from companion.hints.request import HintRequest, Phase, Situation

HelpLevel = Literal["nudge", "best", "moves"]
_REVEALED_S = 60.0


@dataclass(eq=False)
class _Wishes:
    """They last through a reload."""

    game_id: str | None = None
    player: int | None = None
    level: HelpLevel = "best"


@dataclass(eq=False)
class _Reveal:
    """It ends with a reload, or when the page is left, so that whoever comes next finds no hand on it."""

    request: HintRequest | None = None
    until: float = 0.0


@dataclass(frozen=True)
class Asker:
    holder: Holder
    name: str | None
    request: HintRequest
    _wishes: _Wishes
    _reveal: _Reveal

    @property
    def level(self) -> HelpLevel:
        return self._wishes.level

    def hides(self, hand: Hand) -> bool:
        revealed = self._reveal.request is self.request and time.monotonic() < self._reveal.until
        return hand.size > 0 and not self.holder.on_own_phone and not revealed

    def lit(self, situation: Situation) -> Suggestion | None:
        """The suggestion whose cards are highlighted."""
        return (
            situation.advice.best
            if situation.advice and situation.phase is Phase.ADVICE and self.level == "best"
            else None
        )

    def reveal(self) -> None:
        self._reveal.request, self._reveal.until = self.request, time.monotonic() + _REVEALED_S

    def hide(self) -> None:
        self._reveal.request = None

    def ask_for(self, level: HelpLevel) -> None:
        self._wishes.level = level
        self.reveal()


@dataclass(eq=False)
class _Last:
    asker: Asker | None = None


def asker_for(view: View) -> Asker | None:
    """None on the phone of somebody who is not playing."""
    night, wishes = view.night, view.kept(_Wishes)
    now = night.now
    sheet = now.record.sheet
    if view.visitor.seat is not None:
        holder = Holder(now.game_id, sheet.player_named(view.visitor.seat), on_own_phone=True)
        if holder.player not in sheet.players:
            return None
    else:
        if wishes.game_id != now.game_id or wishes.player not in sheet.players:
            choose_player(view, sheet.first_from(now.table.on_turn, sheet.players))
        holder = Holder(now.game_id, wishes.player, on_own_phone=False)
    name = None if holder.player is None else sheet.names[holder.player]
    asker, last = Asker(holder, name, night.hands.of(holder), wishes, view.page_draft(_Reveal)), view.page_draft(_Last)
    # A button stays the same one from drawing to drawing only if it calls a method of the very same object.
    last.asker = last.asker if last.asker == asker else asker
    return last.asker


def choose_player(view: View, player: int | None) -> None:
    wishes = view.kept(_Wishes)
    if (wishes.game_id, wishes.player) != (view.night.now.game_id, player):
        wishes.game_id, wishes.player = view.night.now.game_id, player
        view.page_draft(_Reveal).request = None
