"""The camera chooser, with a live preview that says when cards read well. It is part of Set-up and of New game."""

import htpy as h
from markupsafe import Markup

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, choice, confirming, file_button, note, submit
from companion.dashboard.parts.picture import Outline, live_picture
from companion.dashboard.parts.qr_codes import connection_help, qr_code
from companion.dashboard.server.camera_app import PREFIX
from companion.dashboard.server.phone_camera import PhoneCamera
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.vision.sources import Camera, Stream, VideoFile, find_source
from companion.words import Message, say

# Where to put a phone or a laptop, seen from the side of the table.
_TABLE = """
<rect x="2" y="122" width="196" height="8" rx="4" fill="#b07a45"/>
<g stroke="#fff" stroke-width="1.5" stroke-linejoin="round">
<path d="M104 121l7-9h17l-7 9z" fill="#d8232a"/><path d="M128 121l7-9h17l-7 9z" fill="#0a8a3a"/>
<path d="M152 121l7-9h17l-7 9z" fill="#1672d0"/></g>
"""
_PHONE = """
<path d="M62 22L88 122H196z" fill="#ffd23f" opacity=".25"/>
<rect x="14" y="106" width="56" height="15" rx="2" fill="#7d95b3"/>
<rect x="18" y="90" width="50" height="15" rx="2" fill="#a7bad1"/>
<rect x="15" y="74" width="54" height="15" rx="2" fill="#7d95b3"/>
<g transform="rotate(30 34 68)"><rect x="29" y="8" width="10" height="60" rx="4" fill="#081320" stroke="#fff"
stroke-width="1.5"/><circle cx="40" cy="16" r="3.5" fill="#ffd23f"/></g>
<path d="M28 51h-4a7 7 0 0 0 0 15h4" fill="none" stroke="#f6f8fb" stroke-width="3"/>
<path d="M27 46h26v22a5 5 0 0 1-5 5H32a5 5 0 0 1-5-5z" fill="#f6f8fb"/>
"""
_LAPTOP = """
<path d="M43 22L92 122H196z" fill="#ffd23f" opacity=".25"/>
<rect x="10" y="82" width="58" height="39" rx="2" fill="#7d95b3"/><path d="M10 92h58" stroke="#1b3756"/>
<path d="M72 78H12L42 18" fill="none" stroke="#f6f8fb" stroke-width="6" stroke-linecap="round" stroke-linejoin="round"/>
<circle cx="43" cy="22" r="3.5" fill="#ffd23f"/>
"""


def step(view: View) -> h.Node:
    """For a page with a main button of its own, and it may stand inside a form. Last time's camera comes on at once."""
    if view.at_laptop:
        view.running.watch_last_source()
    return chooser(view, None)


def chooser(view: View, onwards: h.Node) -> h.Node:
    """`onwards` is the way on once there is a picture. Until then, the likeliest camera takes its place as main."""
    if view.night.now.camera.source is None:
        shown = _ways(view, "main" if onwards else "") if view.at_laptop else h.p[Message("camera-chosen-there")]
    else:
        shown = _phone_code(view) if awaits_phone(view) else _preview(view, onwards)
    return h.div(".camera-chooser")[shown]


def awaits_phone(view: View) -> bool:
    phone = view.running.phone_camera
    return view.at_laptop and view.night.now.camera.source is phone and not phone.is_connected


def missing_note(view: View) -> h.Node:
    """For a game whose camera did not come back after a restart."""
    return h.p(".bar")[
        Message("camera-is-off"),
        view.at_laptop and button(Message("camera-on"), view.tap(_switch_on, view), "small"),
        button(Message("picture-without"), view.tap(view.running.watch, None), "small"),
    ]


def _switch_on(view: View) -> None:
    view.running.watch_last_source()
    if view.night.now.camera.source is None:
        view.go("devices")


def _ways(view: View, look: str) -> h.Node:
    running = view.running
    cameras, last = running.cameras(), running.last_source
    likeliest = last or (cameras[0] if cameras else running.phone_camera)

    def use(source: Camera | Stream | PhoneCamera) -> h.Node:
        label = Message("camera-phone") if source is running.phone_camera else Message("camera-use", name=source.name)
        return button(label, view.tap(running.watch, source), look if source == likeliest else "")

    webcams = [use(camera) for camera in cameras] or h.p(".quiet")[Message("camera-no-webcam")]
    return [
        h.p[Message("camera-about")],
        h.div(".camera-ways")[
            _way(_PHONE, Message("camera-place-phone"), use(running.phone_camera)),
            _way(_LAPTOP, Message("camera-place-laptop"), webcams),
        ],
        h.p(".quiet")[Message("camera-place-view")],
        buttons(
            isinstance(last, Stream) and use(last),
            button(Message("camera-others"), view.tap(view.open, _others), "small"),
        ),
    ]


def _way(drawing: str, caption: Message, choices: h.Node) -> h.Node:
    picture = Markup(f'<svg viewBox="0 6 200 126" aria-hidden="true">{drawing}{_TABLE}</svg>')
    return h.div[picture, h.p[caption], choices]


def _phone_code(view: View) -> h.Node:
    phones = view.running.phones
    again = button(Message("camera-try-again"), view.tap(view.running.watch, view.running.phone_camera))
    return [
        phones.trouble and note(phones.trouble, "bad"),
        _code(view),
        buttons(not phones.camera_listener and again, _changes(view)),
        phones.listener is not None and connection_help(view, phones.listener),
    ]


def _code(view: View) -> h.Node:
    phones, links = view.running.phones, view.running.links
    if not (listener := phones.listener) or not phones.camera_listener:
        return None
    renew = confirming(view, Message("phones-renew-why"), Message("phones-renew-yes"), links.revoke_camera)
    return h.div(".scan")[
        qr_code(f"{listener.origin}{PREFIX}{links.camera_token()}", Message("camera-code")),
        h.div[
            h.ol[[h.li[Message(f"camera-step-{what}")] for what in ("scan", "allow", "prop")]],
            h.p(".quiet")[Message("camera-link-can")],
            buttons(button(Message("phones-renew"), renew, "small")),
        ],
    ]


def _preview(view: View, onwards: h.Node) -> h.Node:
    night = view.night
    now = night.now
    blind = Message("camera-paused") if now.camera.paused else None if now.camera.has_picture else now.trouble
    advice = None if blind else view.running.camera_check.advice(night)
    # While there is something to change, the whole picture is needed to aim by.
    cards = [Outline(corners, "") for pile in now.piles for corners in pile.outlines] if advice == [] else []
    if advice is None:
        verdict: h.Node = not blind and note(Message("camera-looking"))
    else:
        verdict = [note(line, "ask") for line in advice] or note(Message("camera-reads-well"), "good")
    return [
        live_picture(view, cards, cover=h.p[blind] if blind else None) or h.p[Message("camera-stays-there")],
        h.div(".advice", role="status")[verdict],
        buttons(onwards, _changes(view)),
        view.at_laptop
        and night.now.camera.source is view.running.phone_camera
        and h.details[h.summary[Message("camera-show-code")], _code(view)],
    ]


def _changes(view: View) -> h.Node:
    return h.div(".buttons.changes")[
        view.at_laptop and button(Message("camera-others"), view.tap(view.open, _others), "small"),
        button(Message("camera-off"), view.tap(view.running.watch, None), "small"),
    ]


def _others(view: View) -> h.Node:
    running, typed = view.running, say(Message("camera-address"))
    sources: list[Camera | PhoneCamera] = [running.phone_camera, *running.cameras()]
    demo = button(Message("camera-demo"), view.tap(start_demo, view))
    return [
        h.h2[Message("camera-others")],
        buttons(
            [choice(each.name, view.tap(running.watch, each), each == view.night.now.camera.source) for each in sources]
        ),
        h.p(".quiet")[Message("camera-address-about")],
        h.form(".inline", view.form(_watch_typed, view))[
            h.input(type="text", name="source", aria_label=typed, placeholder=typed, autocomplete="off"),
            submit(Message("camera-watch"), "main"),
        ],
        buttons(file_button(Message("camera-video"), view.file(_watch_video, view), "video/*"), demo),
    ]


def _watch_typed(view: View, fields: Fields) -> None:
    if not fields.get("source", "").strip():
        raise InputError(Message("camera-nothing-typed"))
    view.running.watch(find_source(fields["source"]))


def _watch_video(view: View, upload: Upload) -> None:
    view.running.watch(VideoFile(upload.path, called=upload.name))


def start_demo(view: View) -> None:
    view.running.start_demo()
    view.go("table")
