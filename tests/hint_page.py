"""Use the Hint page without a browser: draw it, and tap what it offers."""

import re
from html import unescape

import htpy as h

from companion.dashboard.pages import hint
from companion.dashboard.pages.hint_asker import asker_for
from companion.dashboard.server.links import Visitor
from companion.dashboard.view import View
from companion.game import parse_cards
from companion.game.sheet import name_key

_BUTTON = re.compile(r"<button([^>]*)>(.*?)</button>")


class HintPage:
    """On the phone of the player called `seat`, or else on a shared screen. A new one of a device is a reload."""

    def __init__(self, running, seat=None):
        visitor = Visitor("seat", name_key(seat), seat) if seat else Visitor("laptop", None, "laptop")
        self.view, self.taps = View(running, visitor), 0
        self.view.go("hint")

    @property
    def situation(self):
        return asker_for(self.view).request.situation()

    @property
    def html(self):
        view = self.view
        view.begin_drawing()
        page, dialog = str(h.fragment[hint.show(view)]), view.dialog and view.dialog()
        return f"{page}<dialog>{h.fragment[dialog]}" if dialog else page

    @property
    def text(self):
        return unescape(re.sub(r"<[^>]*>", " ", self.html))

    @property
    def cards_in_view(self):
        """All that are drawn face up, but for those of a picker."""
        html = re.sub(r'<div class="picker".*?</div>', "", self.html)
        return re.findall(r'class="card [^"]*" aria-label="([^"]*)"', html)

    def tap(self, label, within=""):
        """The first button of that name: in the dialog if one is open, and after the text `within`."""
        html = self.html.split("<dialog>")[-1]
        for attributes, content in _BUTTON.findall(html[html.index(within) :]):
            named = re.search(r'aria-label="([^"]*)"', attributes)
            if unescape(named[1] if named else re.sub(r"<[^>]*>", "", content)) == label:
                self.view.answer(re.search(r'data-tap="([^"]*)"', attributes)[1], None)
                self.taps += 1
                assert not (self.view.message and self.view.message.is_error), self.view.message.text
                return
        raise AssertionError(f"No button {label!r} in: {self.text}")

    def pick(self, cards):
        for card in parse_cards(cards) if isinstance(cards, str) else cards:
            self.tap(card.name, 'class="picker"')

    def give_hand(self, cards):
        self.tap("Tap my cards")
        self.pick(cards)
        self.tap("Done")

    def start_turn(self, row=()):
        self.pick(row)
        self.tap("It's my turn" if "It&#39;s my turn" in self.html else "My turn: show my hint")
