"""Ways to get a picture of the table."""

import htpy as h

from companion.dashboard.parts.widgets import button, buttons
from companion.dashboard.view import View

NO_CAMERA = "No camera was found on this computer."


def source_offer(view: View) -> h.Node:
    """For where the live picture would be."""
    if not view.at_laptop:
        return [h.h2["The camera is off"], h.p["Switch it on at the laptop. Scoring works without it."]]
    cameras, last = view.running.cameras(), view.running.last_source
    sources = [*([last] if last and last not in cameras else []), *cameras]
    return [
        h.h2["Point a camera at the table" if cameras else NO_CAMERA],
        h.p["Or just play: you can score each round from a photo or by tapping its cards."],
        buttons([button(f"Use {source.name}", view.tap(view.running.watch, source), "main") for source in sources]),
        buttons(
            button("Use a phone's stream or a video", view.tap(view.go, "camera")),
            button("Read a photo", view.tap(view.go, "photo")),
            demo_button(view),
        ),
    ]


def demo_button(view: View) -> h.Node:
    return view.at_laptop and button("Watch the demo", view.tap(_start_demo, view))


def _start_demo(view: View) -> None:
    view.running.start_demo()
    view.go("table")
