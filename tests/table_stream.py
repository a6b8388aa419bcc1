"""A drawn table behind an MJPEG stream on loopback, as a phone's camera app serves one."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import cv2

from companion.artwork.faces import draw_back, draw_card
from companion.game import parse_cards
from companion.lab.render import camera, layouts
from companion.lab.render.rooms import felt
from companion.lab.render.scene import Scene

SIZE = (960, 600)


def table_picture(*piles, shown="", fan=""):
    """The stock and the row's piles, each from the bottom up; in front, cards `shown` side by side or in a `fan`."""
    scene, view = Scene(felt(Random(0), SIZE)), camera.view(SIZE, 104, 0, 15)
    if piles:
        scene.lay(draw_back(), view @ layouts.pose(-3.7, -1.7))
    for place, pile in enumerate(piles):
        for height, card in enumerate(parse_cards(pile)):
            scene.lay(draw_card(card), view @ layouts.pose(-1.0 + 1.7 * place + 0.08 * height, -1.7 + 0.55 * height))
    for place, card in enumerate(parse_cards(shown)):
        scene.lay(draw_card(card), view @ layouts.pose(-3 + 1.3 * place, 1.9))
    held = parse_cards(fan)
    for card, pose in zip(held, layouts.fan(Random(0), len(held)), strict=True):
        scene.lay(draw_card(card), view @ layouts.move(0, 1.5) @ pose)
    return scene.picture


class TableStream:
    """It goes on sending the last picture that it was shown. `viewers` counts open connections."""

    def __init__(self):
        self.viewers = set()
        self._closed = threading.Event()
        self.show(table_picture())
        stream = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                stream.viewers.add(self)
                with suppress(OSError):
                    while not stream._closed.wait(1 / 15):
                        self.wfile.write(stream._part)
                stream.viewers.discard(self)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def show(self, picture):
        """No player is as quick as a test, and cards that come within a moment of each other came together."""
        time.sleep(1.2 if self.viewers else 0)
        jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
        self._part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()
