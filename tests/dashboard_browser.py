"""Use the dashboard in a real browser, as a player would."""

import re
import shutil

import cv2
from playwright.sync_api import expect

from companion.dashboard.site_map import PAGES
from companion.words import Message, say
from tests.dashboard_server import wait_until

LAPTOP = {"viewport": {"width": 1366, "height": 650}}  # what a browser leaves of a 1366x768 screen
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 90_000
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SPY_ON_SOUND = """() => {
    window.heard = { tones: 0, words: [] };
    OscillatorNode.prototype.start = () => heard.tones++;
    OscillatorNode.prototype.stop = () => {};
    speechSynthesis.speak = (said) => heard.words.push(said.text);
}"""

expect.set_options(timeout=PATIENCE_MS)


class Screen:
    """One tab. Each gesture returns once the dashboard has answered it."""

    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)
        self.root = self.page.locator("#dos")
        self.main = self.root.locator("main")
        self.plain = self.page.locator(".st-key-plain")
        self.dialog = self.root.get_by_role("dialog")
        self.settle()

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false")

    def button(self, name, within=None):
        return (within or self.root).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, within=None):
        self.click(self.button(name, within).first)

    def click(self, element):
        element.click()
        self.settle()

    def open(self, name):
        """A tab, or a page under one, by its name in this device's language."""
        menu, language = self.root.locator("#menu"), self.page.locator("html").get_attribute("lang")
        tabs = {say(page.title, language): page.tab for page in PAGES.values() if page.title}
        if name in tabs and not self.button(name, menu).count():
            self.tap(say(Message(f"tab-{tabs[name]}"), language), menu)
            if not self.button(name, menu).count():  # the tab's only page
                return
        self.tap(name, menu)

    def pick(self, *names):
        for name in names:
            self.tap(name, self.root.locator(".picker").last)

    def upload(self, label, name, data):
        self.root.get_by_label(label).set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": data})
        self.settle()

    def upload_picture(self, label, picture):
        self.upload(label, "photo.jpg", cv2.imencode(".jpg", picture)[1].tobytes())

    def sees(self, text, where="#dos"):
        expect(self.page.locator(where).first).to_contain_text(text)

    def cards(self, where):
        return self.root.locator(where).locator(".card").evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def new_game(self, names, rules=None):
        self.open("Home")
        self.tap("New game")
        for seat, name in enumerate(names, 1):
            self.root.get_by_label(f"Name in seat {seat}").fill(name)
        if rules:
            self.click(self.root.get_by_role("button", name=rules))
        self.root.get_by_label("seat 2 deals").check()
        self.tap("Start the game")

    def start_scoring(self, winner):
        """From the Table page, past the last round's result if it is still up."""
        self.tap(re.compile("^(Score the round|Next round|Back to the game)$"))
        if self.root.locator(".page-table").count():
            self.tap("Score the round")
        self.tap(winner, self.main)

    def score_typed(self, winner, points):
        self.start_scoring(winner)
        self.root.get_by_label("Or type the total").fill(str(points))
        self.give(winner, points)

    def give(self, winner, points):
        """Save the count. With more than two players, it is taken for everybody's cards."""
        self.tap(f"Give {winner} {points} points")
        if self.button("These are everybody's cards").count():
            self.tap("These are everybody's cards")

    def key_in(self, *ranks):
        for rank in ranks:
            self.tap(rank, self.root.locator(".keys").last)

    def has_totals(self, *totals):
        expect(self.main.locator(".player .total")).to_have_text([str(total) for total in totals])

    def watch(self, source):
        self.open("Set-up")
        self.tap("Other cameras and videos")
        self.root.get_by_label("Address or path").fill(source)
        self.tap("Watch")
        self.tap("To the table")

    def has_cards(self, where, *names):
        wait_until(lambda: self.cards(where) == list(names), f"{names} in {where}")

    def lit_cards(self):
        return self.root.locator(".card.lit").evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def fits_its_screen(self, vertically=False):
        return self.root.evaluate(
            """(root, vertically) => root.scrollWidth <= root.clientWidth &&
                (!vertically || root.scrollHeight <= root.clientHeight + 1)""",
            vertically,
        )

    def awaits_cards_in_video(self):
        """Until something white, as a card's border is, shows in the front of the live picture."""
        self.page.wait_for_function(
            """() => {
                const canvas = document.querySelector("#live canvas");
                const line = canvas?.getContext("2d").getImageData(0, canvas.height * 0.83, canvas.width, 1).data;
                return line?.some((value, place) => place % 4 === 0 && value > 200);
            }""",
            polling=100,
        )
