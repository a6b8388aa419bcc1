"""How well a phone serves as the camera. Chromium stands in for it, and for the computer's own browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from companion.errors import InputError
from companion.game.rules import HOUSE
from companion.lab.benchmarks.file_camera import camera_arguments, write_film
from companion.lab.render.rooms import random_setting
from companion.lab.render.simulation import Simulation
from companion.lab.render.truth import TruePlay
from companion.vision.crops import Picture
from companion.words import Message

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_RATE = 15
_LEAD_IN_S = 4
_BITS, _BIT_PX = 16, 8
# Each frame carries its number in a corner, so the page can tell when the camera gave it.
_NOTE_FRAMES = f"""() => {{
    const video = document.querySelector("video");
    const strip = new OffscreenCanvas({_BITS}, 1).getContext("2d", {{ willReadFrequently: true }});
    strip.imageSmoothingEnabled = false;
    window.filmed = [];
    const note = () => {{
        strip.drawImage(video, 0, 0, {_BITS * _BIT_PX}, {_BIT_PX}, 0, 0, {_BITS}, 1);
        const reds = [...strip.getImageData(0, 0, {_BITS}, 1).data].filter((_, place) => place % 4 === 0);
        filmed.push([reds.reduce((number, red) => 2 * number + (red > 128), 0), Date.now() / 1000]);
        video.requestVideoFrameCallback(note);
    }};
    video.requestVideoFrameCallback(note);
    window.taken = [];
    new PerformanceObserver((calls) => {{
        for (const call of calls.getEntries()) {{
            if (call.name.includes("/frame") && call.responseStatus === 204) taken.push(call.responseEnd / 1000);
        }}
    }}).observe({{ type: "resource" }});
}}"""
_NOTE_VERDICTS = """() => {
    window.verdicts = [];
    new MutationObserver(() => {
        for (const verdict of document.querySelectorAll(".verdict:is(.legal, .illegal)")) {
            const cards = [...verdict.querySelectorAll(".card")].map((card) => card.ariaLabel);
            verdicts.push([Date.now() / 1000, verdict.matches(".legal"), `${cards} ${verdict.textContent}`]);
        }
    }).observe(document.querySelector("#dos"), { subtree: true, childList: true, characterData: true });
}"""


def time_phone(plays: int, seed: int) -> dict[str, float]:
    """A simulated game at 720p, from the camera page over HTTPS on loopback to the verdicts on the Table page."""
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not (chromium and find_spec("playwright")):
        raise InputError(Message("sender-benchmark-needs"))
    from playwright.sync_api import sync_playwright

    rng = Random(seed)
    simulation = Simulation(HOUSE, 3, random_setting(rng, (1280, 720), _RATE), rng, foul_share=0.3, foul_lies_s=3)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        film = Path(folder, "game.y4m")
        length = write_film(film, _numbered(simulation, plays), _RATE)
        with _dashboard(Path(folder)) as address:
            arguments = ["--disable-background-networking", *camera_arguments(film)]
            with playwright.chromium.launch(executable_path=chromium, args=arguments) as browser:
                filmed, taken, verdicts = _watch(browser, address, length / _RATE)
    waits = [wait for play in simulation.truth.plays if (wait := _wait_s(play, filmed, verdicts)) is not None]
    figures = {
        "frames a second, of 15": round((len(taken) - 1) / (taken[-1] - taken[0]), 1),
        "plays": len(simulation.truth.plays),
        "plays with the right verdict shown": len(waits),
    }
    if waits:
        figures["seconds to a verdict, median"] = round(median(waits), 2)
        figures["seconds to a verdict, longest"] = round(max(waits), 2)
    return figures


def _numbered(simulation: Simulation, plays: int) -> Iterator[Picture]:
    """The first frame is held while the page connects."""
    for number, frame in enumerate(simulation.frames(plays)):
        picture = frame.picture.copy()
        for place, bit in enumerate(f"{round(frame.time * _RATE):0{_BITS}b}"):
            picture[:_BIT_PX, place * _BIT_PX : (place + 1) * _BIT_PX] = 255 * int(bit)
        yield from [picture] * (_LEAD_IN_S * _RATE if number == 0 else 1)


@contextmanager
def _dashboard(home: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "companion", "--no-browser", "--port", str(port)]
    ours = {"DOS_COMPANION_HOME": str(home), "DOS_COMPANION_PHONE_ADDRESS": "127.0.0.1"}
    with subprocess.Popen(command, env=os.environ | ours, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as caller:
                    if caller.connect_ex(("127.0.0.1", port)) == 0 and (home / "running-at.txt").exists():
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _watch(browser: "Browser", address: str, seconds: float) -> tuple[Any, Any, Any]:
    laptop, phone = browser.new_page(), browser.new_page(ignore_https_errors=True)
    laptop.goto(f"{address}/?page=devices")
    laptop.get_by_role("button", name="Use a phone as the camera").click()
    phone.goto(laptop.locator(".qr code").text_content() or "")
    laptop.goto(f"{address}/?page=table")
    laptop.wait_for_selector("#page-table")
    laptop.evaluate(_NOTE_VERDICTS)
    phone.get_by_role("link", name="Continue").click()
    phone.wait_for_function("document.querySelector('video')?.videoWidth === 1280")
    phone.evaluate(_NOTE_FRAMES)
    phone.wait_for_timeout(1000 * seconds)
    return phone.evaluate("filmed"), phone.evaluate("taken"), laptop.evaluate("verdicts")


def _wait_s(play: TruePlay, filmed: list[tuple[int, float]], verdicts: list[tuple[float, bool, str]]) -> float | None:
    """From the last frame before the play's last card was let go, until its verdict was on the page."""
    after = next((place for place, (number, _) in enumerate(filmed) if number >= play.last_let_go * _RATE), 0)
    played_at = filmed[after - 1][1]
    names = [card.name for card in (play.target, *play.cards)]
    right = (at for at, legal, words in verdicts if legal == play.legal and all(name in words for name in names))
    return next((at - played_at for at in right if 0 < at - played_at < 10), None)
