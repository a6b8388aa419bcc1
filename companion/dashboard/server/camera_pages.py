"""The pages that a phone sees on its way to being the camera. They stand alone, without Streamlit."""

import json
from pathlib import Path

import htpy as h
from markupsafe import Markup

from companion.words import LANGUAGES, Message, current_language, say

_STATIC = Path(__file__).parent.with_name("static") / "sender"


def notice(message: Message) -> str:
    return _document("notice", h.h1[message])


def before_the_warning(address: str) -> str:
    return _document(
        "warning",
        h.h1[Message("sender-title")],
        h.p[Message("sender-warning")],
        h.section[h.h2["iPhone"], _steps(Message("sender-safari-1"), Message("sender-safari-2"))],
        h.section[h.h2["Android"], _steps(Message("sender-chrome-1"), Message("sender-chrome-2"))],
        h.a(".button", href=f"{address}?language={current_language()}")[Message("sender-continue")],
        h.p(".quiet")[Message("sender-other-browser")],
    )


def sender() -> str:
    words = {
        "asking": Message("sender-asking"),
        "refused": Message("sender-refused"),
        "busy": Message("sender-busy"),
        "unable": Message("sender-unable"),
        "offline": Message("sender-offline"),
        "gone": Message("sender-link-gone"),
        "stopped": Message("sender-stopped"),
    }
    return _document(
        "sender",
        h.video(autoplay=True, muted=True, playsinline=True, aria_label=say(Message("camera-live"))),
        h.div(id="advice", role="status", data_words=json.dumps({name: say(said) for name, said in words.items()})),
        h.p(".quiet", id="awake", hidden=True)[Message("sender-keep-awake")],
        h.p(".quiet")[Message("sender-prop-up")],
        h.button(".button", id="start", type="button", hidden=True)[Message("sender-start")],
        h.button(".button.minor", id="stop", type="button")[Message("sender-stop")],
        h.script(type="module")[_static("sender.js")],
    )


def _steps(*steps: Message) -> h.Node:
    return h.ol[[h.li[step] for step in (*steps, Message("sender-allow"))]]


def _document(kind: str, *content: h.Node) -> str:
    others = [
        h.a(href=f"?language={language}", lang=language)[say(Message("language-name"), language)]
        for language in LANGUAGES
        if language != current_language() and kind != "notice"
    ]
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.link(rel="icon", href="data:,"),
        h.title["DOS Companion"],
        h.style[_static("sender.css")],
    ]
    body = h.body(class_=kind)[h.header[h.b["DOS"], h.span["Companion"], others], h.main[content]]
    return str(h.html(lang=current_language())[head, body])


def _static(name: str) -> Markup:
    return Markup((_STATIC / name).read_text(encoding="utf-8"))
