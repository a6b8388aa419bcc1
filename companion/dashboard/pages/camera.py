"""Choose where the picture comes from, and set the camera up."""

import time
from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.parts.picture import live_picture
from companion.dashboard.parts.sources import NO_CAMERA, demo_button
from companion.dashboard.parts.widgets import button, buttons, choice, file_button, note, panel, submit
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import Fields, View
from companion.errors import InputError
from companion.vision.sources import VideoFile, find_source

_ADVICE_FRESH_S = 2.0


@dataclass
class _Advice:
    """Looking the picture over takes a moment, so it is not done each time that the page is drawn."""

    lines: list[str] = field(default_factory=list)
    until: float = 0.0


def show(view: View) -> h.Node:
    running, source = view.running, view.night.source
    cameras = [choice(found.name, view.tap(running.watch, found), found == source) for found in running.cameras()]
    return [
        h.h1["Camera"],
        h.div(".columns")[
            h.div[
                panel(
                    "A webcam", buttons(cameras) if cameras else note(f"{NO_CAMERA} Plug one in, and it shows here.")
                ),
                panel(
                    "A phone's stream, or a video",
                    h.p(".quiet")["A camera app on a phone shows an address such as http://192.168.1.20:8080/video"],
                    h.form(".inline", view.form(_watch_typed, view))[
                        h.input(
                            type="text", name="source", aria_label="Address or path", placeholder="Address or path"
                        ),
                        submit("Watch"),
                    ],
                    buttons(file_button("Choose a video file", view.file(_watch_video, view), "video/*")),
                ),
                panel("Something else", buttons(button("Read a photo", view.tap(view.go, "photo")), demo_button(view))),
            ],
            _set_up(view) if source else panel("Setting up", h.p["Choose a camera, and you will see what it sees."]),
        ],
    ]


def _set_up(view: View) -> h.Node:
    table, advice = view.night.table, view.draft(_Advice)
    snapshot = table.snapshot()
    trouble = snapshot.trouble or ("The game is paused, so the camera is off." if snapshot.state.paused else None)
    looking = not trouble and table.frame is not None and not view.night.hands.showing
    if looking and time.monotonic() > advice.until:
        advice.lines = table.setup_advice()
        advice.until = time.monotonic() + _ADVICE_FRESH_S
    return panel(
        snapshot.source_name,
        live_picture(view, cover=h.p[trouble] if trouble else None),
        looking and ([note(line, "ask") for line in advice.lines] or note("The cards can be read well.", "good")),
        buttons(
            button("To the table", view.tap(view.go, "table"), "main"),
            button("Switch off", view.tap(view.running.watch, None)),
        ),
    )


def _watch_typed(view: View, fields: Fields) -> None:
    if not fields.get("source", "").strip():
        raise InputError("Type a stream's address or a video file's path.")
    view.running.watch(find_source(fields["source"]))


def _watch_video(view: View, upload: Upload) -> None:
    view.running.watch(VideoFile(upload.path))
