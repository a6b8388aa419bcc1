"""Every page: who may open it, and under which of the five tabs it lies."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import htpy as h

from companion.dashboard.pages import (
    ask,
    deck,
    devices,
    film,
    hint,
    history,
    home,
    lesson,
    players,
    practice,
    review,
    rules,
    score,
    scores,
    table,
    workbench,
)
from companion.dashboard.view import View
from companion.words import Message

Tab = Literal["table", "hint", "scores", "learn", "setup"]
TABS: tuple[Tab, ...] = ("table", "hint", "scores", "learn", "setup")

LAPTOP = ("laptop",)
HOSTS = ("laptop", "host")
ALL = ("laptop", "host", "seat")


@dataclass(frozen=True)
class Page:
    """A page with a `title` is listed under its tab. A `plain` one calls Streamlit, and the others return HTML.

    One that `follows` the evening gives way to the end of a round.
    """

    show: Callable[[View], h.Node]
    roles: tuple[str, ...]
    tab: Tab | None = None
    title: Message | None = None
    _: KW_ONLY
    plain: bool = False
    follows: bool = False


# A tab opens the first of its pages that the visitor may open.
PAGES = {
    "home": Page(home.show, HOSTS),
    "new": Page(players.show_new, HOSTS),
    "table": Page(table.show, ALL, "table", Message("menu-table"), follows=True),
    "ask": Page(ask.show, ALL, "table", Message("menu-ask")),
    "hint": Page(hint.show, ALL, "hint", follows=True),
    "scores": Page(scores.show, ALL, "scores", Message("menu-scores")),
    "score": Page(score.show, ALL, "scores"),
    "players": Page(players.show_change, HOSTS, "scores"),
    "review": Page(review.show, HOSTS, "scores", Message("history-review"), plain=True),
    "history": Page(history.show, HOSTS, "scores", Message("menu-history"), plain=True),
    "film": Page(film.show, HOSTS, "scores", Message("film-title")),
    "learn": Page(lesson.show, ALL, "learn", Message("lesson-menu")),
    "practice": Page(practice.show, ALL, "learn", Message("practice-title")),
    "rules": Page(rules.show, ALL, "learn", Message("menu-rules")),
    "devices": Page(devices.show, HOSTS, "setup"),
    "deck": Page(deck.show, HOSTS, "setup"),
    "workbench": Page(workbench.show, LAPTOP, "setup", plain=True),
}


def pages_for(view: View) -> dict[str, Page]:
    return {name: page for name, page in PAGES.items() if view.visitor.role in page.roles}


def may_open(view: View, asked: str) -> str:
    """The page asked for, or else the one on which this visitor starts."""
    return next(name for name in (asked, "home", "hint") if name in pages_for(view))
