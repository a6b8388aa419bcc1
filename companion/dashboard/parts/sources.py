"""Ways to get a picture of the table."""

import htpy as h

from companion.dashboard.kit.widgets import button
from companion.dashboard.view import View
from companion.vision.sources import Camera, Stream
from companion.words import Message


def camera_buttons(view: View, look: str = "") -> h.Node:
    """One for a phone, one for each webcam, and one for the stream that was last used."""
    if not view.at_laptop:
        return None
    running = view.running
    cameras, last = running.cameras(), running.last_source
    sources: list[Camera | Stream] = [last, *cameras] if isinstance(last, Stream) else [*cameras]
    return [
        button(Message("camera-phone"), view.tap(use_phone, view), look),
        [button(Message("camera-use", name=source.name), view.tap(running.watch, source), look) for source in sources],
    ]


def use_phone(view: View) -> None:
    view.running.watch(view.running.phone_camera)
    view.go("devices")


def demo_button(view: View) -> h.Node:
    return view.at_laptop and button(Message("camera-demo"), view.tap(_start_demo, view))


def _start_demo(view: View) -> None:
    view.running.start_demo()
    view.go("table")
