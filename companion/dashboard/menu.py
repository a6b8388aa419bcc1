"""The header: five tabs, the pages under the open one, and the language."""

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.site_map import PAGES, TABS, may_open, pages_for
from companion.dashboard.view import View
from companion.words import LANGUAGES, Message, say

# Going from one of these to the other stays with the saved game that is being looked at.
_OF_ONE_GAME = {"scores", "review"}
# Outlines on a grid of 24.
_ICONS = {
    "table": "M3 6h7v12H3zM14 6h7v12h-7z",
    "hint": "M9 17h6M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8",
    "scores": "M5 20v-7M12 20V4M19 20V9",
    "learn": "M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
    "setup": "M4 7h16M4 17h16M9 4v6M15 14v6",
}


def menu(view: View) -> h.Node:
    home = view.tap(view.go, may_open(view, "home"))
    logo = h.button(".logo", home, type="button", aria_label=say(Message("menu-home")))[h.b["DOS"], h.span["Companion"]]
    return h.header(id="menu")[logo, _tabs(view), _pages(view), _languages(view)]


def _tabs(view: View) -> h.Node:
    first = {page.tab: name for name, page in reversed(pages_for(view).items())}
    return h.nav(id="tabs", aria_label=say(Message("menu-tabs")))[
        [
            h.button(view.tap(view.go, first[tab]), type="button", aria_current=tab == PAGES[view.page].tab and "true")[
                h.svg(viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[tab])], Message(f"tab-{tab}")
            ]
            for tab in TABS
            if tab in first
        ]
    ]


def _pages(view: View) -> h.Node:
    def opening(name: str) -> Attributes:
        return view.tap(view.go, name, view.about if {name, view.page} <= _OF_ONE_GAME else "")

    links = [
        h.button(opening(name), type="button", aria_current=name == view.page and "page")[page.title]
        for name, page in pages_for(view).items()
        if page.title and page.tab == PAGES[view.page].tab
    ]
    return h.nav(id="pages", aria_label=say(Message("menu-pages")))[len(links) > 1 and links]


def _languages(view: View) -> h.Node:
    return h.div(id="languages", role="group", aria_label=say(Message("menu-language")))[
        [
            h.button(
                view.tap(view.speak, language),
                type="button",
                lang=language,
                data_language=language,
                aria_label=say(Message("language-name"), language),
                aria_pressed=str(language == view.language).lower(),
            )[language.upper()]
            for language in LANGUAGES
        ]
    ]
