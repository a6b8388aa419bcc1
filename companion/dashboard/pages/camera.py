"""Choose where the picture comes from, and set the camera up."""

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, choice, confirming, file_button, note, panel, submit
from companion.dashboard.parts.picture import Outline, live_picture
from companion.dashboard.parts.placing import where_to_put_it
from companion.dashboard.parts.qr_codes import connection_help, qr_code
from companion.dashboard.parts.sources import camera_buttons, demo_button, use_phone
from companion.dashboard.server.camera_app import PREFIX
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.vision.sources import VideoFile, find_source
from companion.words import Message, say


def show(view: View) -> h.Node:
    source, phone = view.night.now.camera.source, view.running.phone_camera
    if source is None:
        now: h.Node = [_no_camera(view), _other_sources(view)]
    elif source is phone:
        now = _phone(view)
    else:
        now = _picture(view)
    return h.div(".columns.wide-left")[
        h.div[now], h.div[where_to_put_it(), source is not None and _other_sources(view)]
    ]


def _no_camera(view: View) -> h.Node:
    return panel(
        Message("camera-choose"),
        h.p[Message("camera-phone-about")],
        buttons(camera_buttons(view, "main")),
        not view.running.cameras() and h.p(".quiet")[Message("camera-no-webcam")],
    )


def _phone(view: View) -> h.Node:
    running = view.running
    listener = running.phones.listener
    if listener is None or running.phones.camera_listener is None:
        again = button(Message("camera-try-again"), view.tap(use_phone, view), "main")
        trouble = running.phones.trouble and note(running.phones.trouble, "bad")
        return panel(Message("camera-phone"), trouble, buttons(again, _off_button(view)))
    renew = confirming(view, Message("phones-renew-why"), Message("phones-renew-yes"), running.links.revoke_camera)
    code = h.div(".scan")[
        qr_code(f"{listener.origin}{PREFIX}{running.links.camera_token()}", Message("camera-code")),
        h.div[
            h.ol[
                h.li[Message("camera-step-scan")], h.li[Message("camera-step-allow")], h.li[Message("camera-step-prop")]
            ],
            h.p(".quiet")[Message("camera-link-can")],
            buttons(button(Message("phones-renew"), renew, "small")),
        ],
    ]
    if running.phone_camera.is_connected:
        return [_picture(view), h.details(".panel")[h.summary[Message("camera-show-code")], code]]
    trouble = running.phones.trouble and note(running.phones.trouble, "bad")
    return [panel(Message("camera-phone"), trouble, code, buttons(_off_button(view))), connection_help(view, listener)]


def _picture(view: View) -> h.Node:
    night = view.night
    snapshot = night.now
    blind = (
        Message("camera-paused")
        if snapshot.camera.paused
        else None
        if snapshot.camera.has_picture
        else snapshot.trouble
    )
    advice = None if blind else view.running.camera_check.advice(night)
    # While there is something to change, the whole picture is needed to aim by.
    cards = [Outline(corners, "") for pile in snapshot.piles for corners in pile.outlines] if advice == [] else []
    if advice is None:
        verdict: h.Node = not blind and note(Message("camera-looking"))
    else:
        verdict = [note(line, "ask") for line in advice] or note(Message("camera-reads-well"), "good")
    return h.section(".panel.camera-view")[
        live_picture(view, cards, cover=h.p[blind] if blind else None),
        h.div(".advice", role="status")[verdict],
        buttons(button(Message("camera-to-table"), view.tap(view.go, "table"), "main"), _off_button(view)),
    ]


def _off_button(view: View) -> h.Node:
    return button(Message("camera-off"), view.tap(view.running.watch, None))


def _other_sources(view: View) -> h.Node:
    running, source = view.running, view.night.now.camera.source
    typed = say(Message("camera-address"))
    return panel(
        Message("camera-others"),
        source is not None
        and buttons(
            choice(Message("camera-a-phone"), view.tap(use_phone, view), source is running.phone_camera),
            [choice(found.name, view.tap(running.watch, found), found == source) for found in running.cameras()],
        ),
        h.form(".inline", view.form(_watch_typed, view))[
            h.input(type="text", name="source", aria_label=typed, placeholder=typed), submit(Message("camera-watch"))
        ],
        buttons(file_button(Message("camera-video"), view.file(_watch_video, view), "video/*"), demo_button(view)),
    )


def _watch_typed(view: View, fields: Fields) -> None:
    if not fields.get("source", "").strip():
        raise InputError(Message("camera-nothing-typed"))
    view.running.watch(find_source(fields["source"]))


def _watch_video(view: View, upload: Upload) -> None:
    view.running.watch(VideoFile(upload.path))
