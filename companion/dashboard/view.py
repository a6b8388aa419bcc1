"""What a page is given: a browser tab, who is looking at it, and the running game."""

from collections.abc import Callable
from typing import Any

import htpy as h

from companion.dashboard.kit.tab import Attributes, Draft, Tab
from companion.dashboard.kit.widgets import button, buttons, panel
from companion.dashboard.server.downloads import Downloads
from companion.dashboard.server.links import Visitor
from companion.dashboard.server.running import Running
from companion.live.night import GameNight
from companion.live.snapshot import Snapshot
from companion.referee.commands import Command
from companion.words import ENGLISH, Message


class View(Tab):
    def __init__(self, running: Running, visitor: Visitor, language: str = ENGLISH) -> None:
        super().__init__(lambda ticket: running.uploads.take(ticket), language)
        self.running = running
        self.visitor = visitor

    @property
    def night(self) -> GameNight:
        return self.running.night

    @property
    def at_laptop(self) -> bool:
        return self.visitor.role == "laptop"

    @property
    def sees_camera(self) -> bool:
        """Whether this visitor may be sent pictures from the table's camera. A phone gets the drawn table instead."""
        return self.visitor.sees_camera

    @property
    def is_host(self) -> bool:
        """Whether this device may run the whole game, as a player's own phone may not."""
        return self.visitor.role != "seat"

    def player_in(self, now: Snapshot) -> int | None:
        """Whose own phone this is."""
        return now.record.sheet.player_named(self.visitor.seat)

    def telling(self, *said: Command, game_id: str | None = None) -> Attributes:
        """A tap that says these commands as one step, in the open game or in the saved one that is named."""
        return self.tap(self._tell, said, game_id)

    def _tell(self, said: tuple[Command, ...], game_id: str | None) -> None:
        self.night.tell(*said, game_id=game_id)

    def picture_address(self, jpeg: bytes) -> str:
        """For a picture that this visitor may see: one from the table's camera only if `sees_camera`."""
        return self.running.pictures.address(jpeg, for_phones=not self.sees_camera)

    def answer(self, name: object, value: Any) -> None:
        self.running.phones.note_tap()
        super().answer(name, value)

    def kept(self, kind: type[Draft]) -> Draft:
        """As `draft`, but for the whole device, so that it survives a reload. It is kept until `forget`."""
        return self.running.device_drafts.kept(self.visitor.device, kind)

    def forget(self, kind: type) -> None:
        self.running.device_drafts.forget(self.visitor.device, kind)

    def download(self, name: str, make: Callable[[], bytes]) -> Attributes:
        """Attributes for a link to a file, which is made when it is fetched, and by this device alone."""
        self.kept(Downloads)[name] = make
        return {"href": f"/dos/file/{name}", "download": name}


def needs_a_game(view: View) -> h.Node:
    start = view.is_host and buttons(button(Message("new-game"), view.tap(view.go, "new"), "main"))
    return panel(Message("no-game-yet"), h.p[Message("no-game-why")], start)
