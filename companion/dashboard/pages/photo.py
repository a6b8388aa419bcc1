"""One photo of a table: its cards, the verdict on each pile, a hand's moves, and the points."""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h

from companion.coach.advice import advise
from companion.dashboard.demo import demo_photo
from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, note, panel
from companion.dashboard.pages import photo_dialogs as dialogs
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.crop import crop
from companion.dashboard.parts.photos import photo_buttons
from companion.dashboard.parts.picture import Outline, label_for, still_picture
from companion.dashboard.parts.verdicts import other_way, verdict
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.game.cards import points
from companion.game.rules import Rules
from companion.game.turn import Turn
from companion.record.entries import Status
from companion.scoring.corrected_photo import CorrectedPile, PhotoCard, RuledPhoto, TablePhoto, faces
from companion.vision.roles import Role
from companion.words import Message, say

# A page asks again each time that it is drawn.
_advice_for = lru_cache(maxsize=16)(advise)


@dataclass(eq=False)
class _Desk:
    """Trying the other rules here changes nothing at the table."""

    photo: TablePhoto | None = None
    by_other_rules: bool = False

    def use_other_rules(self, other: bool) -> None:
        self.by_other_rules = other


def show(view: View) -> h.Node:
    desk, own = view.kept(_Desk), view.night.now.rules
    ways = buttons(
        photo_buttons(view.file(_read_upload, view), "small" if desk.photo else "main"),
        view.night.now.camera.source is not None
        and button(Message("photo-from-camera"), view.tap(_read_camera, view), "small" if desk.photo else ""),
        button(Message("photo-put-away"), view.tap(view.forget, _Desk), "small")
        if desk.photo
        else button(Message("photo-example"), view.tap(_read_example, view)),
    )
    if desk.photo is None:
        return h.div(".photo-start")[
            h.h1[Message("photo-title")],
            h.p(".lead")[Message("photo-lead")],
            ways,
            h.p(".quiet")[Message("photo-how")],
        ]
    rules = own.other if desk.by_other_rules else own
    findings = _Findings(view, desk.photo, desk.photo.ruled(rules), rules)
    sets = [
        choice(named.title, view.tap(desk.use_other_rules, other), other == desk.by_other_rules)
        for named, other in ((own, False), (own.other, True))
    ]
    add = button(Message("photo-add"), view.tap(view.open, dialogs.missed_card, desk.photo, rules), "small")
    return h.div(".photo-read")[
        still_picture(view, desk.photo.still, findings.outlines()),
        h.div(".findings")[findings.draw()],
        h.div(".photo-tools")[
            buttons(add, h.span(".quiet")[Message("photo-tap-to-correct")]),
            h.div(".buttons", role="group", aria_label=say(Message("photo-rules")))[sets],
            ways,
        ],
    ]


@dataclass(frozen=True)
class _Findings:
    view: View
    photo: TablePhoto
    ruled: RuledPhoto
    rules: Rules

    def outlines(self) -> list[Outline]:
        def look(pile: CorrectedPile, one: PhotoCard) -> str:
            foul = pile.call and pile.call.status is Status.ILLEGAL
            return "foul" if foul else "" if one.sure and one.card else "unsure"

        shown = [(one, "", "dim") for one in self.photo.dropped]
        shown += [
            (one, label_for(one.card, one.sure), look(pile, one)) for pile in self.ruled.piles for one in pile.cards
        ]
        return [
            Outline(one.corners, label, style, self._correcting(one))
            for one, label, style in shown
            if one.corners is not None
        ]

    def draw(self) -> h.Node:
        ruled = self.ruled
        unknown = [one for one in ruled.cards() if one.card is None]
        held, discards = ruled.cards(Role.HAND), ruled.cards(Role.DISCARDS)
        total = Message("photo-total", points=points(faces(ruled.cards())), unknown=len(unknown))
        return [
            not ruled.piles and note(Message("photo-no-cards"), "ask"),
            bool(unknown) and self._unknown(unknown),
            [self._verdict(pile) for pile in ruled.row],
            bool(ruled.row) and panel(Message("photo-row"), spread([self._card(pile.cards[0]) for pile in ruled.row])),
            bool(held)
            and panel(
                Message("photo-hand", points=points(faces(held)), unknown=len(held) - len(faces(held))),
                spread([self._card(one) for one in held]),
                self._moves(),
            ),
            bool(discards) and panel(Message("photo-discards"), spread([self._card(one) for one in discards])),
            bool(self.photo.dropped) and self._dropped(),
            bool(ruled.piles) and note(total),
        ]

    def _correcting(self, one: PhotoCard) -> Attributes:
        return self.view.tap(self.view.open, dialogs.correction, self.photo, one.number, self.rules)

    def _card(self, one: PhotoCard) -> h.Node:
        return drawn(one.card, self._correcting(one), "" if one.sure and one.card else "unsure")

    def _unknown(self, cards: list[PhotoCard]) -> h.Node:
        label = say(Message("count-name-it"))
        crops = [
            h.button(self._correcting(one), type="button", aria_label=label)[
                crop(self.view, self.photo.still, one.corners)
            ]
            for one in cards
        ]
        return h.div(".doubt.unread")[h.div[h.p[Message("photo-unknown", cards=len(cards))], spread(crops)]]

    def _dropped(self) -> h.Node:
        return panel(
            Message("photo-dropped"),
            [
                spread(
                    crop(self.view, self.photo.still, one.corners),
                    button(Message("photo-restore"), self.view.tap(self.photo.restore, one.number), "small"),
                )
                for one in self.photo.dropped
            ],
        )

    def _verdict(self, pile: CorrectedPile) -> h.Node:
        if (call := pile.call) is None:
            return None
        target, *played = pile.cards
        cards = h.span(".played-on")[
            [self._card(one) for one in played], h.span[Message("on-card")], self._card(target)
        ]
        offered = call.other_rules_allow and self.rules == self.view.night.now.rules
        switch = offered and buttons(other_way(self.view, target.card, [one.card for one in played]))
        return verdict(call.status, call.line, switch, cards=cards, why=call.why)

    def _moves(self) -> h.Node:
        hand, row = faces(self.ruled.cards(Role.HAND)), self.ruled.free_row
        if not hand or not row:
            return bool(hand) and h.p(".quiet")[Message("photo-no-free-row")]
        advice = _advice_for(Turn(rules=self.rules, row=tuple(row), hand=tuple(hand)))
        return [h.h3[Message("photo-moves")], h.ul[[h.li[move.do] for move in advice.moves]]]


def _read_upload(view: View, upload: Upload) -> None:
    view.kept(_Desk).photo = TablePhoto(view.night.read(upload.picture()))


def _read_camera(view: View) -> None:
    view.kept(_Desk).photo = TablePhoto(view.night.read(view.night.camera_picture()))


def _read_example(view: View) -> None:
    view.kept(_Desk).photo = TablePhoto(view.night.read(demo_photo()))
