"""The row, in the order in which it lies on the table."""

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages.table import corrections, tapping
from companion.dashboard.pages.table.glance import Glance, status_of
from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.photos import photo_buttons
from companion.dashboard.parts.verdicts import SIGNS, headline_for
from companion.record.entries import Status
from companion.referee.row_pile import RowPile
from companion.words import Message, say


def row(glance: Glance) -> h.Node:
    view, state = glance.view, glance.state
    if glance.by_hand and (glance.is_over or view.night.tally):
        return None
    piles = [_pile(glance, number, pile) for number, pile in state.row.items()]
    if not glance.may_tap:
        hint = Message("row-correct") if piles else Message("row-lay-two")
        caption = [h.h2[Message("row-title")], glance.is_host and h.p[hint]]
        return (bool(piles) or glance.is_host) and _section(h.div(".caption")[caption], h.div(".piles")[piles])
    if not piles and not state.so_far.has_begun:
        ways = [
            button(Message("row-choose"), view.tap(tapping.begin_row, view), "main"),
            photo_buttons(view.file(tapping.photograph_row, view)),
        ]
        return _section(
            h.div(".row-offer")[h.h2[Message("row-invitation")], h.p[Message("row-optional")], buttons(ways)]
        )
    change = button(Message("row-change"), view.tap(tapping.begin_row, view), "small")
    return _section(h.div(".caption")[h.h2[Message("row-title")], change], h.div(".piles")[piles, _gap(glance)])


def _section(*children: h.Node) -> h.Element:
    return h.section(".row", aria_label=say(Message("row-title")))[children]


def _pile(glance: Glance, number: int, pile: RowPile) -> h.Node:
    view, status = glance.view, status_of(pile)
    faces = (pile.card, *pile.played)
    sign = status and h.b(".sign", role="img", aria_label=say(headline_for(status)))[SIGNS[status]]
    attributes = {"class": f"pile {status or ''}".strip(), "id": f"pile-{number}"}
    if glance.may_tap:
        doing, tap = _next_on(glance, number, status)
        return h.button(attributes, tap, type="button")[[drawn(card) for card in faces], sign, h.small(".do")[doing]]
    taps = [view.tap(view.open, corrections.card, number, at) if glance.is_host else None for at in range(len(faces))]
    return h.div(attributes)[[drawn(card, tap) for card, tap in zip(faces, taps, strict=True)], sign]


def _next_on(glance: Glance, number: int, status: Status | None) -> tuple[Message, Attributes]:
    view = glance.view
    if status is Status.LEGAL:
        return Message("row-clear"), view.tap(tapping.begin_clearing, view, number)
    if status is Status.ILLEGAL:
        return Message("take-back"), view.tap(tapping.take_back, view, number)
    return Message("row-play"), view.tap(tapping.begin_play, view, number)


def _gap(glance: Glance) -> h.Node:
    view, state = glance.view, glance.state
    due = bool(state.refills_due or state.placements_due)
    tap = view.tap(view.open, tapping.refill) if state.refills_due else view.tap(tapping.begin_placing, view)
    return h.button(class_=["pile", "add", due and "due"], type="button", id="pile-new", **tap)[
        h.span(".card.gap", aria_hidden="true")["+"],
        h.small(".do")[Message("row-refill" if state.refills_due else "row-add")],
    ]
