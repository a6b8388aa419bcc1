"""What phones do to a page: they drop its websocket, reload it, hand it to another browser, and mute it."""

import cv2
from playwright.sync_api import expect

from companion.dashboard.server.links import Links
from companion.storage.games import FILE_NAME, SavedGames
from tests.dashboard_browser import PHONE
from tests.dashboard_server import let_phones_in
from tests.table_stream import table_picture

# Speech and the audio session as WebKit has them on an iPhone, and a handle on the websocket.
IPHONE = """
window.heard = [];
let allowed = false;
speechSynthesis.speak = (said) => {
  allowed ||= ["click", "change"].includes(window.event?.type);
  if (allowed && said.text) heard.push(said.text);
};
navigator.audioSession = { type: "auto" };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
  if (navigator.audioSession.type === "playback") heard.push("chime");
  start.apply(this, when);
};
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    window.socket = this;
  }
};
localStorage.setItem("dos-speech", "on");
"""


def test_a_phone_loses_no_tap_photo_link_or_sound(dashboard, open_screen, phone_address, stream):
    games = SavedGames(dashboard.home / FILE_NAME)
    let_phones_in(games)
    token = Links(games).token(None)
    games.close()
    laptop = open_screen(dashboard.start().address)
    scanner = open_screen(f"http://{phone_address}:{dashboard.port}/join/{token}", PHONE)
    scanner.open("Ask about cards")
    scanner.page.wait_for_url(lambda address: "page=ask" in address)

    # "Open in Safari" hands over the address, and no cookie.
    phone = open_screen(scanner.page.url, PHONE)
    scanner.page.close()
    phone.page.add_init_script(IPHONE)
    phone.page.reload()
    camera = phone.root.get_by_label("Take a photo")
    expect(camera).to_have_attribute("capture", "environment")

    def cut_off():
        phone.page.route("**", lambda route: route.abort())
        phone.page.evaluate("socket.close()")
        phone.page.wait_for_selector('[data-test-connection-state="PINGING_SERVER"]', state="attached")

    cut_off()
    photo = cv2.imencode(".jpg", table_picture("G8", "Y5"))[1].tobytes()
    with phone.page.expect_event("requestfailed", lambda request: "/dos/upload" in request.url):
        camera.set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo})
    phone.page.unroute_all()
    phone.sees("green 8", "main .picture")
    phone.page.reload()
    phone.sees("green 8", "main .picture")

    cut_off()
    phone.button("Live").dispatch_event("click")
    phone.page.unroute_all()
    expect(phone.root.locator("#page-table")).to_be_visible()

    phone.tap("Live")
    stream.show(table_picture("R7", "B4"))
    laptop.watch(stream.address)
    phone.has_cards(".row", "red 7", "blue 4")
    assert not any("live.jpg" in url for url in phone.requests)
    stream.show(table_picture("R7 G9", "B4"))
    phone.page.wait_for_function("heard.includes('chime') && heard.some((words) => words.includes('green 9'))")
