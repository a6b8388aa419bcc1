import re

from companion.dashboard.frame import draw
from companion.dashboard.server.links import Visitor
from companion.game import MATTEL
from companion.game.seating import Chair
from tests.dashboard_tab import Tab
from tests.seen_cards import outline, seen, still
from tests.table_stream import table_picture


def main_buttons(tab):
    """Taking a photo and choosing one are the same button, for screens with and without touch."""
    return len(re.findall(r'class="button [^"]*main(?! take-photo)', draw(tab.view, {})))


def showing(running, monkeypatch, *cards, backs=()):
    monkeypatch.setattr(running.night, "read", lambda picture: still(*cards, backs=backs))
    tab = Tab(running, "ask")
    tab.tap("Try an example")
    return tab


def tap_in(tab, *names):
    for name in names:
        picked = next(one for one in tab.look().buttons if one.attributes.get("aria-label") == name)
        tab.view.answer(picked.attributes["data-tap"], None)


def test_a_lone_card_is_first_of_all_no_match(running):
    tab = Tab(running, "ask")
    assert main_buttons(tab) == 1
    tap_in(tab, "red 7", "red 3")
    said = "Not a match as it standsThe red 3 on the red 7 needs a red 4."
    assert (said in tab.text, main_buttons(tab)) == (True, 1)
    tap_in(tab, "blue 4")
    assert "A pair must be one colour." in tab.text
    tab.tap("The sheet in the box")
    assert "Good match3 + 4 makes 7." in tab.text
    tab.tap("blue 4")
    assert "needs a 4." in tab.text


def test_once_a_game_has_rules_they_are_used(running):
    tab = Tab(running, "ask", Visitor("seat", "ann"))
    tap_in(tab, "red 7", "red 3", "blue 4")
    tab.tap("Pairs")
    running.night.new_game([Chair("Ann"), Chair("Bo")], MATTEL)
    assert "Good match" in tab.text
    assert "rules: The sheet in the box" in tab.text


def test_cards_that_could_not_be_read_are_named_and_left_out(running, monkeypatch):
    tab = showing(running, monkeypatch, seen("R7", 0), seen(None, 2))
    assert ("7 points, plus 1 unread card." in tab.text, main_buttons(tab)) == (True, 1)
    tab.tap("Name it")
    tab.tap("Wild DOS")
    assert "All the face-up cards: 27 points." in tab.text


def test_no_draw_is_advised_on_a_row_that_is_not_whole(running, monkeypatch):
    hand = [seen(card, 1.1 * place, 4) for place, card in enumerate(["Y9", "Y10", "G8"])]
    tab = showing(running, monkeypatch, seen("R7", 0), seen("B1", 1.6), *hand, backs=(outline(-2, 0),))
    assert "Draw a card." in tab.text
    tab.tap("blue 1")
    tab.tap("It is not a card")
    assert ("Draw a card." in tab.text, "It has no match to play here" in tab.text) == (False, True)


def test_a_photo_is_read_ruled_on_and_corrected(dashboard, open_screen):
    screen = open_screen(dashboard.start().address)
    screen.open("Ask about cards")
    screen.upload("Choose a photo", "notes <b>.jpg", b"not a picture")
    screen.sees("notes <b>.jpg is not a picture", "[role=alert]")

    screen.upload_picture("Choose a photo", table_picture("R7 G3", "B8", fan="G1 G5 B4 Y8 R10")[:, ::-1])
    assert screen.main.locator(".picture polygon").count() == 8
    screen.sees("Not a match as it stands", ".verdict")
    screen.sees("The hand: 28 points")
    screen.has_cards(".panel .played-on", "yellow 8", "blue 8")

    screen.click(screen.main.locator(".label", has_text="green 3"))
    screen.pick("green 7")
    screen.sees("The green 7 matches the red 7.", ".verdict.legal")
    screen.tap("red 10")
    screen.tap("It is not a card")
    screen.sees("The hand: 18 points")
    screen.tap("Add a missed card")
    screen.pick("blue #")
    screen.page.reload()
    screen.button("A card set aside, in the picture").press("Enter")
    screen.tap("It is a card after all")
    screen.sees("The hand: 68 points")
    screen.tap("green 5")
    screen.tap("In the row")
    screen.sees("The hand: 63 points")

    screen.tap("Ask about other cards")
    screen.tap("Try an example")
    screen.sees("A pair must be one colour.", ".page-ask")
    screen.tap("The sheet in the box")
    screen.sees("5 + 4 makes 9.")
