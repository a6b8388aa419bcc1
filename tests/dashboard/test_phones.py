import base64
import re

import pytest

from companion.dashboard.server.links import Links
from companion.storage.games import FILE_NAME, SavedGames
from tests.dashboard_browser import PHONE
from tests.dashboard_server import let_phones_in, request, wait_until
from tests.qr_codes import scan
from tests.table_stream import table_picture

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": base64.b64encode(bytes(16)).decode(),
}
# What each answers to a visitor who is welcome. No camera is on, so there is no picture yet.
ROUTES = [
    ("GET", "/", {}, 200),
    ("GET", "/dos/alive", {}, 204),
    ("GET", "/dos/live.jpg", {}, 204),
    ("GET", "/dos/picture/none", {}, 404),
    ("POST", "/dos/upload", {}, 200),
    ("GET", "/_stcore/stream", WEBSOCKET, 101),
]


@pytest.mark.parametrize("dashboard", ["command", "streamlit"], indirect=True)
def test_nothing_is_served_to_another_device_without_a_link(dashboard, phone_address):
    games = SavedGames(dashboard.home / FILE_NAME)
    let_phones_in(games)
    host, seat = Links(games).token(None), Links(games).token("Ann")
    games.close()
    dashboard.start()

    def statuses(at, **headers):
        return [
            request(dashboard.port, path, at, method, headers=own | headers).status for method, path, own, _ in ROUTES
        ]

    welcome, refused = [status for *_, status in ROUTES], [403] * len(ROUTES)
    assert statuses("127.0.0.1") == welcome
    for link in (host, seat):
        assert statuses(phone_address, Cookie=f"dos_link={link}") == [200, 204, 403, 404, 200, 101]
    assert statuses(phone_address) == refused
    assert (
        request(
            dashboard.port, "/dos/file/deck-photos.zip", phone_address, headers={"Cookie": f"dos_link={host}"}
        ).status
        == 404
    )
    assert statuses(phone_address, Cookie=f"dos_link={host[:-1]}") == refused
    assert statuses(phone_address, Host=f"127.0.0.1:{dashboard.port}", **{"x-dos-pass": "this computer"}) == refused
    # A web page in the laptop's own browser, under a name that it has pointed at the laptop, or under its own.
    assert statuses("127.0.0.1", Host=f"rebound.test:{dashboard.port}") == refused
    assert statuses("127.0.0.1", Origin="http://elsewhere.test") == refused
    assert request(dashboard.port, "/join/guess", phone_address).status == 403


def test_phones_score_and_get_private_hints_until_their_links_are_revoked(dashboard, open_screen, phone_address):
    laptop = open_screen(dashboard.start().address)
    laptop.new_game(["Ann", "*Bo*"])
    laptop.open("Set-up")
    laptop.tap("Show the QR codes")
    host, seat = open_screen(scan(laptop, "the host"), PHONE), open_screen(scan(laptop, "*Bo*"), PHONE)
    assert phone_address in host.page.url

    # From a photo of a fan to highlighted advice, on that player's phone alone.
    seat.sees("*Bo*'s hand")
    seat.upload_picture("Choose a photo", table_picture(fan="G3 B10 G4 Y8 R9"))
    seat.pick("red 7", "yellow 1")
    seat.tap("It's my turn")
    seat.has_cards(".hint-card > .hint-move", "green 3", "green 4", "red 7")
    assert sorted(seat.lit_cards()) == ["green 3", "green 4", "red 7"]
    assert seat.fits_its_screen()
    seat.tap("A nudge")
    seat.sees("There is a match on the red 7.")
    assert seat.lit_cards() == []
    host.open("Hint")
    host.tap("*Bo*")
    assert [card for card in host.cards("main") if card] == ["red 7", "yellow 1"]
    assert b'"G3"' not in (dashboard.home / FILE_NAME).read_bytes()

    # The link, the hand and the row survive a new name and a reload. The laptop's pages stay the laptop's.
    host.page.goto(f"http://{phone_address}:{dashboard.port}/?page=players")
    host.root.get_by_label("Name in seat 2").fill("Bob")
    host.tap("Save the changes")
    seat.sees("Bob's hand")
    seat.page.goto(f"http://{phone_address}:{dashboard.port}/?page=devices")
    seat.sees("There is a match on the red 7.")
    assert len(seat.cards("[aria-label='Your hand']")) == 5
    seat.open("Scores")
    assert seat.button("Score the round").count() == 0

    dashboard.kill()
    dashboard.start()
    host.page.reload()
    host.open("Table")
    host.score_typed("Ann", 12)
    seat.has_totals(12, 0)

    laptop.page.reload()
    laptop.tap(re.compile("Bob"), laptop.root.locator(".holders"))
    laptop.tap("New code")
    laptop.tap("Make a new code")
    seat.sees("This link does not work any more", "body")
    host.has_totals(12, 0)
    laptop.tap("Stop using phones")
    laptop.tap("Shut them out")

    def is_shut():
        try:
            request(dashboard.port, "/", phone_address)
        except OSError:
            return True

    wait_until(is_shut, "the port to be shut")
