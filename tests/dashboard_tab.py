"""A tab with no browser: draw a page, and tap what it offers. For what the pages decide, not for how they look."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from companion.dashboard.frame import draw
from companion.dashboard.server.links import LAPTOP
from companion.dashboard.view import View


@dataclass
class _Control:
    attributes: dict
    text: str = ""


@dataclass
class _Page(HTMLParser):
    text: str = ""
    buttons: list = field(default_factory=list)
    pictures: int = 0
    form: str = ""
    fields: dict = field(default_factory=dict)

    def __post_init__(self):
        HTMLParser.__init__(self)
        self._button = self._select = None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.pictures += tag in ("img", "image")
        if tag == "button":
            self._button = _Control(attributes)
            self.buttons.append(self._button)
        elif tag == "form":
            self.form, self.fields = attributes["data-form"], {}
        elif tag == "select":
            self._select = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            self.fields[self._select] = attributes["value"]
        elif tag == "input" and (attributes["type"] == "text" or "checked" in attributes):
            self.fields[attributes["name"]] = attributes.get("value", "on")

    def handle_endtag(self, tag):
        self._button = None if tag == "button" else self._button

    def handle_data(self, data):
        self.text += data
        if self._button:
            self._button.text += data


class Tab:
    def __init__(self, running, page, visitor=LAPTOP):
        self.view = View(running, visitor)
        self.view.go(page)

    def look(self):
        page = _Page()
        page.feed(draw(self.view, {}).encode().decode())  # as Markup, its text would be escaped again
        assert not self.view.failed_pages
        return page

    @property
    def text(self):
        return self.look().text

    @property
    def labels(self):
        return [one.attributes.get("aria-label", one.text) for one in self.look().buttons]

    def tap(self, *labels):
        """For each, the last button whose name starts so, which is a dialog's if it has one."""
        for label in labels:
            named = [one for one in self.look().buttons if one.attributes.get("aria-label", one.text).startswith(label)]
            self.view.answer(named[-1].attributes["data-tap"], None)

    def submit(self, times=1, **typed):
        """The last form, with these fields changed. `names` fills the seats in order."""
        page = self.look()
        seats = [name for name in page.fields if name.startswith("name-")]
        fields = page.fields | dict(zip(seats, typed.pop("names", ()), strict=False)) | typed
        for _ in range(times):
            self.view.answer(page.form, fields)
