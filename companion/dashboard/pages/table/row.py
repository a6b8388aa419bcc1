"""What lies on the table: the row as it is believed, and the camera's picture of it."""

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages.result import camera_trouble
from companion.dashboard.pages.table import corrections, tapping
from companion.dashboard.pages.table.play_by_play import which_card
from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.picture import Outline, label_for, live_picture, photo_buttons
from companion.dashboard.parts.verdicts import SIGNS, headline_for
from companion.dashboard.view import View
from companion.live.snapshot import Snapshot
from companion.record.entries import Status
from companion.record.table import Pile
from companion.referee.commands import TakeBack
from companion.vision.roles import Role
from companion.words import Message, say


def row(view: View, now: Snapshot) -> h.Node:
    """Only the row cards, each with how its play stands: the verdict shows what was played."""
    played, may_tap = now.record.round, tapping.may_tap(view, now)
    if played.ended or played.count:
        return None
    if may_tap and not played.acts:
        return h.section(".row-offer")[
            h.p[h.b[Message("row-invitation")], " ", Message("row-optional")],
            buttons(
                button(Message("row-choose"), view.tap(tapping.begin_row, view), "small"),
                photo_buttons(view.file(tapping.photograph_row, view), "small"),
            ),
        ]
    piles = [_pile(view, number, pile, may_tap) for number, pile in now.table.row.items()]
    if may_tap:
        piles.append(_gap(view, now))
    change = may_tap and button(Message("row-change"), view.tap(tapping.begin_row, view), "small")
    return (
        bool(piles)
        and h.section(".row", aria_label=say(Message("row-title")))[
            h.div(".caption")[h.h2[Message("row-title")], change],
            h.div(".piles", style=f"--piles: {len(piles)}")[piles],
        ]
    )


def _pile(view: View, number: int, pile: Pile, may_tap: bool) -> h.Node:
    status = pile.status
    sign = status and h.b(".sign", role="img", aria_label=say(headline_for(status)))[SIGNS[status]]
    attributes = {"class": f"pile {status or ''}".strip(), "id": f"pile-{number}"}
    if may_tap:
        doing, tap = _next_on(view, number, status)
        return h.button(attributes, tap, type="button")[drawn(pile.card), sign, h.small(".do")[doing]]
    correct = view.tap(view.open, corrections.row_card, number) if view.is_host else None
    return h.div(attributes)[drawn(pile.card, correct), sign]


def _next_on(view: View, number: int, status: Status | None) -> tuple[Message, Attributes]:
    if status is Status.LEGAL:
        return Message("row-clear"), view.tap(tapping.begin_clearing, view, number)
    if status is Status.ILLEGAL:
        return Message("take-back"), view.telling(TakeBack(number))
    return Message("row-play"), view.tap(tapping.in_turn, view, tapping.begin_play, number)


def _gap(view: View, now: Snapshot) -> h.Node:
    refill = now.table.refills_due > 0
    due = refill or now.table.now.so_far.placements_due > 0
    tap = view.tap(view.open, tapping.refill) if refill else view.tap(tapping.in_turn, view, tapping.begin_placing)
    return h.button(tap, class_=["pile", "add", due and "due"], type="button", id="pile-new")[
        h.span(".card.gap", aria_hidden="true")["+"], h.small(".do")[Message("row-refill" if refill else "row-add")]
    ]


def picture(view: View, now: Snapshot) -> h.Node:
    """With what the referee makes of it, or why it makes nothing of it."""
    without = button(Message("picture-without"), view.tap(view.running.watch, None), "small")
    cover: h.Node = None
    if now.camera.paused:
        carry_on = button(Message("picture-carry-on"), view.tap(view.running.carry_on), "main")
        cover = [h.h2[Message("picture-paused")], h.p[Message("picture-camera-off")], buttons(carry_on, without)]
    elif now.trouble and not now.camera.has_picture:
        another = view.at_laptop and button(Message("picture-another"), view.tap(view.go, "devices"), "small")
        cover = [h.h2[Message("picture-none")], h.p[now.trouble], buttons(another, without)]
    is_covered = cover is not None or view.night.hands.showing is not None
    return h.div(".seen")[not is_covered and camera_trouble(view, now), live_picture(view, _outlines(view, now), cover)]


def _outlines(view: View, now: Snapshot) -> list[Outline]:
    outlines = []
    for pile in now.piles:
        in_row = now.table.row.get(pile.number)
        believed = (in_row.card, *in_row.played) if in_row else ()
        for position, seen in enumerate(pile.cards):
            if in_row and position < len(believed):
                card = believed[position]
                sure = seen.sure or card != seen.card
                look = "foul" if in_row.status is Status.ILLEGAL else "" if sure else "unsure"
                if position and in_row.play:
                    tap = view.tap(view.open, which_card, in_row.play.id, position, None)
                else:
                    tap = view.tap(view.open, corrections.row_card, pile.number)
                outlines.append(Outline(seen.corners, label_for(card, sure), look, tap))
            elif position == len(pile.cards) - 1 and pile.role is Role.DISCARDS:
                outlines.append(Outline(seen.corners, say(Message("picture-discards")), "dim"))
            elif pile.role is Role.HAND:
                tap = view.tap(view.open, corrections.loose_pile, pile.number)
                if position == 0:  # the row's cards can be reached by keyboard in the strip
                    tap |= {"tabindex": "0", "role": "button", "aria-label": say(Message("correct-loose"))}
                outlines.append(Outline(seen.corners, "", "dim", tap))  # not named: it may be somebody's hand
    return outlines
