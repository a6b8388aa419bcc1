"""One photo of a table: its cards, the verdict on each pile, a hand's moves, and the points."""

from dataclasses import dataclass

import htpy as h

from companion.dashboard.parts.cards import card_name, drawn, picker, spread
from companion.dashboard.parts.picture import Outline, label_for, still_picture
from companion.dashboard.parts.standings import RULE_NAMES
from companion.dashboard.parts.verdicts import other_way, verdict
from companion.dashboard.parts.widgets import button, buttons, choice, counted, file_button, note, panel
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.game.cards import Card, points
from companion.game.rules import PRESETS, Rules
from companion.game.turn import Turn
from companion.hints.coaching import advice_for
from companion.referee.calls import Status
from companion.referee.photo import PhotoPile, Role
from companion.render.demo import demo_photo
from companion.scoring.corrected_photo import RuledPhoto, TablePhoto
from companion.vision import SeenCard


@dataclass(eq=False)
class _Desk:
    """`rules` count only while they are another set than the table's own."""

    photo: TablePhoto | None = None
    rules: Rules | None = None

    def judge_by(self, rules: Rules) -> None:
        self.rules = rules


def show(view: View) -> h.Node:
    desk, own = view.draft(_Desk), view.night.rules
    rules = desk.rules if desk.rules and desk.rules.name != own.name else own
    ways = buttons(
        file_button("Choose a photo", view.file(_read_upload, view), look="" if desk.photo else "main"),
        view.night.source is not None and button("Use the camera's picture", view.tap(_read_camera, view)),
        button("Try an example", view.tap(_read_example, view)),
    )
    if desk.photo is None:
        about = "Take it from above, with each card's corner showing. It is read on this computer and is not kept."
        return [h.h1["Read a photo"], panel(None, h.p[about], ways)]
    ruled = desk.photo.ruled(rules)
    sets = [
        choice(RULE_NAMES[name], view.tap(desk.judge_by, preset), rules.name == name)
        for name, preset in PRESETS.items()
    ]
    return h.div(".columns.wide-left")[
        h.div[
            still_picture(view, desk.photo.still, _outlines(view, desk.photo, ruled, rules)),
            h.p(".quiet")["Tap a card to correct it, or to say what its pile is."],
            ways,
            buttons(sets),
        ],
        h.div[_findings(view, desk.photo, ruled, rules)]
        if ruled.piles
        else note("No face-up cards can be seen. Move closer, or find more light.", "ask"),
    ]


def _outlines(view: View, photo: TablePhoto, ruled: RuledPhoto, rules: Rules) -> list[Outline]:
    return [
        Outline(
            seen.corners,
            label_for(seen.card, seen.sure),
            "foul" if pile.call and pile.call.status is Status.ILLEGAL else "" if seen.sure else "unsure",
            view.tap(view.open, _correction, photo, ruled.place_of(seen), rules),
        )
        for pile in ruled.piles
        for seen in pile.cards
    ]


def _findings(view: View, photo: TablePhoto, ruled: RuledPhoto, rules: Rules) -> h.Node:
    def card(seen: SeenCard) -> h.Node:
        tap = view.tap(view.open, _correction, photo, ruled.place_of(seen), rules)
        return drawn(seen.card, tap, "" if seen.sure else "unsure")

    def called(pile: PhotoPile) -> h.Node:
        cards = spread([card(seen) for seen in pile.cards[1:]], h.span["on"], card(pile.cards[0]))
        if pile.call is None:
            return None
        faces = [seen.card for seen in pile.cards]
        offered = pile.call.other_rules_allow and rules == view.night.rules
        return verdict(
            pile.call.status, pile.call.reason, cards, offered and buttons(other_way(view, faces[0], faces[1:]))
        )

    row, held = ruled.with_role(Role.ROW), [seen for pile in ruled.with_role(Role.HAND) for seen in pile.cards]
    return [
        bool(row) and panel("The row", spread([card(pile.cards[0]) for pile in row])),
        [called(pile) for pile in row],
        bool(held)
        and panel(
            f"The hand: {counted(points(ruled.hand), 'point')}",
            spread([card(seen) for seen in held]),
            _moves(ruled, rules),
        ),
        note(f"All the face-up cards together are worth {counted(points(ruled.cards), 'point')}."),
    ]


def _moves(ruled: RuledPhoto, rules: Rules) -> h.Node:
    if not ruled.hand or not ruled.free_row:
        return h.p(".quiet")["No free row card is in the picture, so there are no moves to list."]
    advice = advice_for(Turn(rules=rules, row=tuple(ruled.free_row), hand=tuple(ruled.hand)))
    return [h.h3["Legal moves"], h.ul[[h.li[move.do] for move in advice.moves]]]


def _correction(view: View, photo: TablePhoto, place: int, rules: Rules) -> h.Node:
    return [
        h.h2[f"Read as: {card_name(photo.ruled(rules).reading.cards[place].card)}. Which card is it?"],
        picker(view, _correct, view, photo, place),
        buttons(
            button("It is a row card", view.tap(photo.make_row_card, place, rules), "small"),
            button("It is in a hand", view.tap(photo.give_role, place, Role.HAND, rules), "small"),
            button("It is in the discard pile", view.tap(photo.give_role, place, Role.DISCARDS, rules), "small"),
            button("It is not a card", view.tap(photo.drop, place), "small"),
        ),
    ]


def _correct(view: View, photo: TablePhoto, place: int, card: Card) -> None:
    photo.name(place, card)
    view.running.deck_offer.count_correction()


def _read_upload(view: View, upload: Upload) -> None:
    view.draft(_Desk).photo = TablePhoto(view.night.read(upload.picture()))


def _read_camera(view: View) -> None:
    view.draft(_Desk).photo = TablePhoto(view.night.read(view.night.camera_picture()))


def _read_example(view: View) -> None:
    view.draft(_Desk).photo = TablePhoto(view.night.read(demo_photo()))
