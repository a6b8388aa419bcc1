"""Make moves at the table on screen, in a real browser."""

from companion.game.turn import Draw, Match, Pass, Place
from companion.words import Message, say


class AtTheFelt:
    """With `by_keyboard`, a control is reached with Tab and pressed with Enter."""

    def __init__(self, screen, language="en", by_keyboard=False):
        self.screen, self.language, self.by_keyboard = screen, language, by_keyboard
        self.felt = screen.main.locator("#felt")

    def press(self, control, wait=True):
        if self.by_keyboard:
            self._tab_to(control)
            self.screen.page.keyboard.press("Enter")
        else:
            control.click()
        if wait:
            self.screen.page.wait_for_function("() => document.querySelector('#dos').ariaBusy === 'false'")

    def _tab_to(self, control):
        ahead = "node => !(node.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING)"
        key = "Tab" if control.evaluate(ahead) else "Shift+Tab"
        for _ in range(40):
            if control.evaluate("node => node === document.activeElement"):
                return
            self.screen.page.keyboard.press(key)
        raise AssertionError(f"The keyboard does not reach {control}")

    def tap(self, code, **parameters):
        self.press(self.screen.button(say(Message(code, **parameters), self.language), self.screen.main))

    def make(self, move):
        """A quick player does not wait for a card to lift."""
        cards = move.cards if isinstance(move, Match | Place) else ()
        for place, card in enumerate(cards):
            copies = self.screen.button(say(card, self.language), self.felt)
            self.press(copies.nth(cards[:place].count(card)), wait=False)
        match move:
            case Match():
                self.press(self.felt.locator(".row-pile").nth(move.pile))
            case Place():
                self.tap("felt-place")
            case Draw():
                self.tap("felt-draw")
            case Pass():
                self.press(self.felt.locator(".felt-moves button:not(.call)"))
            case _:
                self.tap("felt-call")

    def skip_the_computer(self):
        """The button goes by itself once the steps have been shown, so it is looked for and tapped in one go."""
        self.screen.page.evaluate("document.querySelector('[data-skip]')?.click()")
        self.screen.settle()

    def sees(self, words, where):
        self.screen.sees(say(words, self.language), where)

    def shows(self, scene):
        for where, cards in ((".felt-row .dealt", scene.row), (".felt-hand", scene.hands[0])):
            assert sorted(self.screen.cards(where)) == sorted(say(card, self.language) for card in cards)
