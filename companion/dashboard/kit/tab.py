"""One browser tab: which page it shows, what it is in the middle of, and what its buttons do."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, TypeVar

from htpy import Node

from companion.errors import InputError
from companion.words import ENGLISH, Message, Words, language_for

Attributes = dict[str, str]
Fields = dict[str, str]
Draft = TypeVar("Draft")
_NEWS_S = 6.0
# Photos are among what a device keeps, so it must not pile up.
_MOST_DEVICES = 24
_FORGOTTEN_S = 3 * 3600
# `board.js` sets it.
_LANGUAGE_COOKIE = "dos_language"


@dataclass(frozen=True)
class _Action:
    gesture: Literal["tap", "form", "file"]
    function: Callable[..., object]
    arguments: tuple[Hashable, ...]


@dataclass(frozen=True)
class _Dialog:
    function: Callable[..., Node]
    arguments: tuple[object, ...]

    def __call__(self) -> Node:
        return self.function(*self.arguments)


@dataclass(frozen=True)
class Toast:
    text: Words
    is_error: bool
    until: float


class Tab:
    """A browser can do only what the page last drawn for it offers, so drawing a button is what permits it."""

    def __init__(self, take_upload: Callable[[str], object], language: str = ENGLISH) -> None:
        self._take_upload = take_upload
        self.page = ""
        self.about = ""
        self.language = language
        # By each load of the page, the number of its last tap that has been answered.
        self.answered: dict[str, int] = {}
        self.failed_pages: set[str] = set()
        self.dialog: Callable[[], Node] | None = None
        self._message: Toast | None = None
        self._drafts: dict[type, Any] = {}
        self._page_drafts: set[type] = set()
        self._offered: dict[_Action, str] = {}
        self._offered_before: dict[_Action, str] = {}
        # Unlike any other tab's, or an earlier start's, so that a stray tap can never mean something else.
        self._names = (f"{prefix}-{number}" for prefix in [secrets.token_hex(4)] for number in count())

    @property
    def message(self) -> Toast | None:
        return self._message if self._message and time.monotonic() < self._message.until else None

    def draft(self, kind: type[Draft]) -> Draft:
        """What this tab has under way on some page. It is kept until `discard`."""
        if kind not in self._drafts:
            self._drafts[kind] = kind()
        kept: Draft = self._drafts[kind]
        return kept

    def page_draft(self, kind: type[Draft]) -> Draft:
        """As `draft`, but dropped when the page is left."""
        self._page_drafts.add(kind)
        return self.draft(kind)

    def discard(self, kind: type) -> None:
        self._drafts.pop(kind, None)

    def go(self, page: str, about: str = "") -> None:
        """`about` is what the page shall show, such as a saved game's id. It is part of the address."""
        while page != self.page and self._page_drafts:
            self.discard(self._page_drafts.pop())
        self.page, self.about, self.dialog = page, about, None

    def speak(self, language: str) -> None:
        self.language = language

    def open(self, dialog: Callable[..., Node], *arguments: object) -> None:
        """Show `dialog(view, *arguments)` over the page until the next tap.

        Opened again with equal arguments, it is still the same question, and quick taps go on answering it.
        """
        self.dialog = _Dialog(dialog, (self, *arguments))

    def say(self, text: Words, is_error: bool = False) -> None:
        self._message = Toast(text, is_error, time.monotonic() + _NEWS_S * (10 if is_error else 1))

    def dismiss(self) -> None:
        """Does nothing: any tap closes the dialog and the message."""

    def tap(self, function: Callable[..., object], *arguments: Hashable) -> Attributes:
        """Attributes for an element that calls `function(*arguments)` when tapped."""
        return self._offer(_Action("tap", function, arguments))

    def form(self, function: Callable[..., object], *arguments: Hashable) -> Attributes:
        """As `tap`, for a form. Its `Fields` are the last argument."""
        return self._offer(_Action("form", function, arguments))

    def file(self, function: Callable[..., object], *arguments: Hashable) -> Attributes:
        """As `tap`, for a file input. The `Upload` is the last argument."""
        return self._offer(_Action("file", function, arguments))

    def begin_drawing(self) -> None:
        self._offered_before, self._offered = self._offered, {}

    def answer(self, name: object, value: Any) -> None:
        """Do what a tap asks for. One on something that has left the page, as in a double tap, is dropped."""
        action = next((action for action, offered in self._offered.items() if offered == name), None)
        if action is None:
            if isinstance(value, dict) and value.keys() & {"ticket", "error"}:  # a file, though, is worth a word
                self.say(Message("upload-lost"), is_error=True)
            return
        dialog, self.dialog, self._message = self.dialog, None, None
        try:
            action.function(*action.arguments, *self._given(action, value))
        except InputError as error:
            self.dialog = dialog
            self.say(error.message, is_error=True)
        except Exception:  # a fault in one button must not take the page away in the middle of a game
            logging.getLogger(__name__).exception("A tap failed")
            self.say(Message("tap-failed"), is_error=True)
        if self.dialog != dialog:  # taps that are still on their way were meant for what has now gone
            self._offered = {action: name for action, name in self._offered.items() if action.gesture != "tap"}

    def _given(self, action: _Action, value: Any) -> list[object]:
        if action.gesture == "form":
            return [{str(name): str(text) for name, text in dict(value).items()}]
        if action.gesture == "file":
            if "error" in value:
                raise InputError(str(value["error"]))
            return [self._take_upload(str(value["ticket"]))]
        return []

    def _offer(self, action: _Action) -> Attributes:
        if action not in self._offered:
            self._offered[action] = self._offered_before.get(action) or next(self._names)
        return {f"data-{action.gesture}": self._offered[action]}


class DeviceDrafts:
    """What each device has under way. A reload starts a new tab, but the device is still the same."""

    def __init__(self) -> None:
        self._devices: dict[str, tuple[float, dict[type, Any]]] = {}
        self._lock = threading.RLock()

    def kept(self, device: str, kind: type[Draft]) -> Draft:
        with self._lock:
            things = self._things(device)
            if kind not in things:
                things[kind] = kind()
            kept: Draft = things[kind]
            return kept

    def forget(self, device: str, kind: type) -> None:
        with self._lock:
            self._things(device).pop(kind, None)

    def _things(self, device: str) -> dict[type, Any]:
        now = time.monotonic()
        recent = {name: held for name, held in self._devices.items() if now - held[0] < _FORGOTTEN_S}
        _, things = recent.pop(device, (now, {}))
        self._devices = dict([*recent.items(), (device, (now, things))][-_MOST_DEVICES:])
        return things


def device_language(cookies: Mapping[str, str], headers: Mapping[str, str], locale: str | None = None) -> str:
    """The one chosen with the device's switch, or else its browser's."""
    return language_for(f"{cookies.get(_LANGUAGE_COOKIE, '')},{locale or ''},{headers.get('accept-language', '')}")
