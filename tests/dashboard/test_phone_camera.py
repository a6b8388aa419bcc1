import http.client
import json
import re
import ssl
import time
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from companion.dashboard.server.links import Links
from companion.dashboard.server.phone_camera import MOST_A_SECOND, MOST_BYTES, PhoneCamera
from companion.lab.benchmarks.file_camera import camera_arguments, write_film
from companion.live.night import GameNight
from companion.storage.games import FILE_NAME, SavedGames
from tests.dashboard_browser import CHROMIUM, LAPTOP, PHONE, QUIET, Screen
from tests.dashboard_server import PHONE_ADDRESS, let_phones_in, request, wait_until
from tests.qr_codes import scan
from tests.table_stream import table_picture


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


class Sender:
    """What the camera page does, without a browser. It trusts only the certificate that it met first."""

    def __init__(self, dashboard, token):
        intro = request(dashboard.port, f"/camera/{token}", PHONE_ADDRESS).body.decode()
        self.address = urlsplit(re.search('href="(https://[^"]+)', intro)[1])
        self.trust = ssl.create_default_context(cafile=dashboard.home / "certificates" / f"{PHONE_ADDRESS}.pem")

    def ask(self, path, body=None, headers=None):
        connection = http.client.HTTPSConnection(PHONE_ADDRESS, self.address.port, timeout=60, context=self.trust)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def send(self, body, sender="one", **headers):
        return self.ask(f"{self.address.path}/frame?sender={sender}", body, headers)[0]

    def hears(self, picture, language="en"):
        heard = json.loads(self.ask(f"{self.address.path}/advice?sender=one&language={language}")[1])
        assert (heard["send"], self.send(jpeg(picture))) == (True, 204)
        return heard["lines"]


def test_the_link_only_sends_sound_frames_and_carries_on_after_a_restart(dashboard, phone_address):
    games = SavedGames(dashboard.home / FILE_NAME)
    let_phones_in(games, camera=True)
    games.remember("source", ":phone")
    games.remember("camera_used_at", time.time())
    token, host = Links(games).camera_token(), Links(games).token(None)
    games.close()
    phone, table = Sender(dashboard.start(), token), table_picture("R7", "B4")
    wait_until(lambda: phone.hears(table) == ["Cards read well"], "good advice")

    assert phone.send(jpeg(table)[:-3000]) == 400
    assert phone.send(b"") == phone.send(cv2.imencode(".png", table)[1].tobytes()) == 400
    assert phone.send(jpeg(np.zeros((200, 1921), np.uint8))) == phone.send(jpeg(table[:8, :8])) == 400
    assert phone.send(b"", **{"Content-Length": str(MOST_BYTES + 1)}) == 413
    assert phone.send(jpeg(table), sender="another") == 409
    assert request(dashboard.port, f"/camera/{token}/frame", phone_address, "POST", jpeg(table)).status == 404
    assert phone.ask(f"/camera/{host}/frame", jpeg(table))[0] == 403
    for path in ("/", "/dos/live.jpg", f"/join/{token}", f"/?link={token}"):
        cookie = {"Cookie": f"dos_link={token}"}
        assert request(dashboard.port, path, phone_address, headers=cookie).status == 403
        assert phone.ask(path, headers=cookie)[0] == 404

    dashboard.kill()
    dashboard.start()
    wait_until(lambda: "muy oscura" in phone.hears(table // 8, "es")[0], "advice in Spanish")
    part = request(dashboard.port, "/dos/live.jpg?box=100,50,420,230").body
    assert cv2.imdecode(np.frombuffer(part, np.uint8), cv2.IMREAD_COLOR).shape == (180, 320, 3)


def test_frames_past_the_limit_are_refused_until_a_second_has_passed(monkeypatch):
    camera, now = PhoneCamera(), [100.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    assert [camera.has_room() for _ in range(MOST_A_SECOND + 2)] == [True] * MOST_A_SECOND + [False] * 2
    assert camera.accepts("one")
    now[0] += 1
    assert camera.has_room()
    assert not camera.accepts("another")
    now[0] += 3
    assert camera.accepts("another")


def test_the_row_is_still_followed_when_the_phone_is_turned(recogniser, caplog):
    camera, table, picture = PhoneCamera(), GameNight(recogniser, SavedGames(None)), table_picture("R7", "B4")

    def outlined_in(picture):
        camera.receive(jpeg(picture))
        snapshot = table.now
        centres = [pile.outlines[0].mean(axis=0) for pile in snapshot.piles if pile.number in snapshot.table.row]
        long_axis = np.argmax(picture.shape[1::-1])
        return snapshot.following and len(centres) == 2 and abs(centres[0] - centres[1]).argmax() == long_axis

    table.watch(camera)
    try:
        wait_until(lambda: outlined_in(picture), "the row")
        wait_until(lambda: outlined_in(cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)), "the row, upright")
        assert sorted(str(pile.card) for pile in table.now.table.row.values()) == ["B4", "R7"]
        assert not caplog.records
    finally:
        table.watch(None)


@pytest.fixture
def filming_browser(tmp_path):
    """Its camera shows a green 9 laid on a red 7 and taken back, over and over."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not on the PATH")
    film = tmp_path / "table.y4m"
    write_film(film, [table_picture("R7", "B4")] * 18 + [table_picture("R7 G9", "B4")] * 18, rate=6)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET + camera_arguments(film))
        yield browser
        browser.close()


def test_from_the_qr_code_to_a_foul_and_through_ten_seconds_offline(dashboard, filming_browser, phone_address):
    laptop = Screen(filming_browser.new_context(**LAPTOP), dashboard.start().address)
    laptop.open("Set-up")
    laptop.tap("Use a phone as the camera")
    device = filming_browser.new_context(**PHONE)
    phone, errors = device.new_page(), []
    phone.on("pageerror", lambda error: errors.append(error))
    phone.goto(scan(laptop, "the camera"))
    expect(phone.locator("main")).to_contain_text("Show Details")
    phone.get_by_role("link", name="Continue").click()
    phone.get_by_role("button", name="Advanced").click()  # Chromium's own warning
    phone.get_by_role("link", name="Proceed to").click()
    advice = phone.get_by_role("status")
    expect(advice).to_have_text("Cards read well")
    assert phone.url.startswith(f"https://{phone_address}:")
    laptop.tap("To the table")

    device.set_offline(True)
    back_at = time.monotonic() + 10
    expect(advice).to_contain_text("The computer cannot be reached")
    laptop.sees("No picture comes from the phone")
    wait_until(lambda: time.monotonic() > back_at, "ten seconds to pass")
    device.set_offline(False)

    # The film takes the card back and plays it again, so this foul was seen after the gap.
    foul = laptop.root.locator(".verdict.illegal")
    expect(laptop.root.locator("#live")).to_contain_text("red 7")
    expect(laptop.root.locator("#live")).not_to_contain_text("green 9")
    expect(foul).to_have_count(0)
    expect(foul).to_be_visible()

    # A lock or a call ends the camera's track.
    phone.evaluate("() => (window.ended = document.querySelector('video').srcObject).getTracks()[0].stop()")
    phone.wait_for_function("document.querySelector('video').srcObject?.active")

    # Off means off, for the phone's own camera too.
    laptop.tap("More")
    laptop.tap("Play without the camera")
    expect(advice).to_contain_text("This camera is off")
    for _ in range(3):
        phone.wait_for_event("response", lambda response: "/advice" in response.url)
    assert phone.evaluate("document.querySelector('video').srcObject") is None
    laptop.open("Set-up")
    laptop.tap("Use a phone as the camera")
    phone.wait_for_event("response", lambda response: "/frame" in response.url and response.ok)

    laptop.root.get_by_text("Show the QR code").click()
    laptop.tap("New code", laptop.root.locator(".camera-chooser"))
    laptop.tap("Make a new code")
    expect(advice).to_contain_text("This link does not work any more")
    assert phone.evaluate("document.querySelector('video').srcObject") is None
    assert errors == laptop.errors == []
