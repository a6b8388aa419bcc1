"""The camera's picture, with what the referee makes of it, or why it makes nothing of it."""

import htpy as h

from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages.table import corrections
from companion.dashboard.pages.table.glance import Glance, status_of
from companion.dashboard.parts.picture import Outline, label_for, live_picture
from companion.dashboard.parts.sources import camera_buttons
from companion.dashboard.view import View
from companion.record.entries import Status
from companion.referee import events
from companion.vision.roles import Role
from companion.words import Message, say


def picture(glance: Glance) -> h.Node:
    view, snapshot = glance.view, glance.snapshot
    without = button(Message("picture-without"), view.tap(view.night.watch, None))
    cover: h.Node = None
    if snapshot.state.paused:
        carry_on = button(Message("picture-carry-on"), glance.telling(events.Resumed()), "main")
        cover = [h.h2[Message("picture-paused")], h.p[Message("picture-camera-off")], buttons(carry_on, without)]
    elif snapshot.trouble and not snapshot.has_picture:
        another = view.at_laptop and button(Message("picture-another"), view.tap(view.go, "camera"))
        cover = [h.h2[Message("picture-none")], h.p[snapshot.trouble], buttons(another, without)]
    return [cover is None and _trouble(glance), live_picture(view, _outlines(glance), cover)]


def _trouble(glance: Glance) -> h.Node:
    view, snapshot = glance.view, glance.snapshot
    if snapshot.trouble:
        words: h.Node = [h.b[Message("picture-lost")], " ", snapshot.trouble]
    elif snapshot.ended:
        words = [h.b[Message("picture-ended")]]
    else:
        return None
    without = button(Message("picture-without"), view.tap(view.night.watch, None), "small")
    return h.div(".trouble")[h.b(".sign", aria_hidden="true")["!"], h.p[words], without]


def _outlines(glance: Glance) -> list[Outline]:
    view, outlines = glance.view, []
    for pile in glance.snapshot.piles:
        in_row = glance.state.row.get(pile.number)
        believed = (in_row.card, *in_row.played) if in_row else ()
        for position, seen in enumerate(pile.cards):
            if position < len(believed):
                card = believed[position]
                sure = seen.sure or card != seen.card
                look = "foul" if in_row and status_of(in_row) is Status.ILLEGAL else "" if sure else "unsure"
                tap = view.tap(view.open, corrections.card, pile.number, position)
                outlines.append(Outline(seen.corners, label_for(card, sure), look, tap))
            elif position == len(pile.cards) - 1 and pile.role is Role.DISCARDS:
                outlines.append(Outline(seen.corners, say(Message("picture-discards")), "dim"))
            elif pile.role is Role.HAND:
                tap = view.tap(view.open, corrections.loose_pile, pile.number)
                if position == 0:  # the row's cards can be reached by keyboard in the strip below
                    tap |= {"tabindex": "0", "role": "button", "aria-label": say(Message("correct-loose"))}
                outlines.append(Outline(seen.corners, "", "dim", tap))  # not named: it may be somebody's hand
    return outlines


def camera_offer(view: View) -> h.Node:
    """Quietly: a game without a camera lacks nothing."""
    return view.at_laptop and h.div(".camera-offer")[camera_buttons(view, "small")]
