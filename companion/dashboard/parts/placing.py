"""Drawings of where to put a phone or a laptop, seen from the side of the table."""

import htpy as h
from markupsafe import Markup

from companion.dashboard.kit.widgets import panel
from companion.words import Message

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


def where_to_put_it() -> h.Node:
    figures = [_figure(_PHONE, Message("camera-place-phone")), _figure(_LAPTOP, Message("camera-place-laptop"))]
    return panel(Message("camera-place"), h.div(".placing")[figures], h.p(".quiet")[Message("camera-place-view")])


def _figure(drawing: str, caption: Message) -> h.Node:
    picture = Markup(f'<svg viewBox="0 6 200 126" aria-hidden="true">{drawing}{_TABLE}</svg>')
    return h.figure[picture, h.figcaption[caption]]
