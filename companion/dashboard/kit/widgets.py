"""Buttons, notes and other small things."""

from collections.abc import Callable, Hashable
from typing import Literal

import htpy as h

from companion.dashboard.kit.tab import Attributes, Tab
from companion.words import Message, Words, isolated

Mood = Literal["good", "bad", "ask", "plain"]
_SIGNS = {"good": "✓", "bad": "✕", "ask": "?", "plain": "i"}
PHOTOS = "image/*,.heic,.heif"


def button(label: h.Node, tap: Attributes, look: str = "", disabled: bool = False) -> h.Element:
    """`look` is any of: main, small, danger."""
    return h.button({} if disabled else tap, class_=["button", look], type="button", disabled=disabled)[label]


def choice(label: h.Node, tap: Attributes, chosen: bool) -> h.Element:
    return h.button(".button.choice", tap, type="button", aria_pressed=str(chosen).lower())[label]


def submit(label: Words, look: str = "") -> h.Element:
    return h.button(class_=["button", look], type="submit")[label]


def file_button(label: Words, action: Attributes, accept: str = PHOTOS, look: str = "") -> h.Element:
    """On a phone the picker offers the camera, which a page could not otherwise use without HTTPS."""
    return h.label(class_=["button", "file", look])[label, h.input(action, type="file", accept=accept)]


def buttons(*children: h.Node) -> h.Element:
    return h.div(".buttons")[children]


def note(text: Words, mood: Mood = "plain") -> h.Element:
    return h.p(f".note.{mood}")[h.b(".sign", aria_hidden="true")[_SIGNS[mood]], h.span[text]]


def panel(title: Words | None, *children: h.Node) -> h.Element:
    return h.section(".panel")[title and h.h2[title], children]


def name(text: str) -> h.Element:
    """Set apart, so that a name in a right-to-left script does not reorder its neighbours."""
    return h.bdi[isolated(text)]


def confirming(
    view: Tab, question: Words, yes: Words, function: Callable[..., object], *arguments: Hashable
) -> Attributes:
    """A tap that asks first."""
    return view.tap(view.open, _confirm, question, yes, function, arguments)


def _confirm(
    view: Tab, question: Words, yes: Words, function: Callable[..., object], arguments: tuple[Hashable, ...]
) -> h.Node:
    return [
        h.h2[question],
        buttons(
            button(yes, view.tap(function, *arguments), "danger"), button(Message("cancel"), view.tap(view.dismiss))
        ),
    ]
