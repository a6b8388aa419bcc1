"""Take the manual's pictures from the demo, in a real browser: python -m tests.manual_pictures"""

import io
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.dashboard_browser import CHROMIUM, PHONE, QUIET, Screen
from tests.dashboard_server import ROOT, Dashboard, wait_until

PICTURES = ROOT / "docs/pictures"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
ANIMATION_PX = (800, 450)
SHOT_EVERY_S, SHOWN_MS, HELD_MS = 1.0, 250, 2500
ZOOMING_S, LONGEST_ROUND_S = 1.5, 600


def shot(screen):
    return Image.open(io.BytesIO(screen.page.screenshot(animations="disabled"))).convert("RGB")


def save(picture, name):
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def film_the_first_round(screen):
    """From the foul to the score, with no tap. The two ends are held, and the play between them is hurried."""
    screen.sees("Not a match")
    time.sleep(ZOOMING_S)
    pictures, deadline = [shot(screen)], time.monotonic() + LONGEST_ROUND_S
    while "Round 1 to" not in screen.main.inner_text():
        assert time.monotonic() < deadline, "The demo's first round was not scored."
        began = time.monotonic()
        pictures.append(shot(screen))
        time.sleep(max(0, began + SHOT_EVERY_S - time.monotonic()))
    pictures.append(shot(screen))
    save(pictures[0], "table.png")
    save(pictures[-1], "result.png")
    first, *rest = (picture.resize(ANIMATION_PX, Image.Resampling.LANCZOS) for picture in pictures)
    durations = [HELD_MS, *[SHOWN_MS] * (len(rest) - 1), 2 * HELD_MS]
    first.save(PICTURES / "demo.webp", save_all=True, append_images=rest, duration=durations, loop=0, quality=60)


def ask_for_a_hint(screen):
    screen.tap("Leave the demo")
    screen.new_game(["Ann", "Bo"])
    screen.open("Hint")
    screen.tap("Tap my cards")
    screen.pick("green 3", "green 4", "yellow 9", "blue 10", "red 8")
    screen.tap("Done")
    screen.pick("red 7", "blue 1")
    screen.tap("My turn: show my hint")
    wait_until(screen.root.locator(".hint-card").count, "the hint")
    save(shot(screen), "hint.png")


def main():
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        dashboard = Dashboard(Path(home))
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        try:
            laptop = Screen(browser.new_context(**LAPTOP), dashboard.start().address)
            laptop.tap("Watch the demo")
            film_the_first_round(laptop)
            laptop.page.close()
            ask_for_a_hint(Screen(browser.new_context(**PHONE), dashboard.address))
        finally:
            dashboard.kill()


if __name__ == "__main__":
    main()
