"""Correct a card of a photo, or add one that was missed."""

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.crop import crop
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.game.rules import Rules
from companion.scoring.corrected_photo import TablePhoto
from companion.vision.roles import Role
from companion.words import Message


def correction(view: View, photo: TablePhoto, number: int, rules: Rules) -> h.Node:
    one = photo.card(number)
    if any(dropped.number == number for dropped in photo.dropped):
        answers = [button(Message("photo-restore"), view.tap(photo.restore, number), "main")]
    else:
        drop = Message("photo-remove" if one.corners is None else "photo-drop")
        answers = [
            button(Message("photo-is-row"), view.tap(photo.make_row_card, number, rules), "small"),
            button(Message("photo-is-hand"), view.tap(photo.give_role, number, Role.HAND, rules), "small"),
            button(Message("photo-is-discard"), view.tap(photo.give_role, number, Role.DISCARDS, rules), "small"),
            button(drop, view.tap(photo.drop, number), "small"),
        ]
    return [
        h.h2[Message("count-which-card")],
        spread(crop(view, photo.still, one.corners), drawn(one.card)),
        picker(view, _correct, view, photo, number),
        buttons(answers),
    ]


def missed_card(view: View, photo: TablePhoto, rules: Rules, role: Role = Role.HAND, on: int | None = None) -> h.Node:
    places = {(Role.HAND, None): Message("photo-add-hand"), (Role.ROW, None): Message("photo-add-row")} | {
        (Role.ROW, pile.cards[0].number): Message("photo-add-on", card=pile.cards[0].card or Message("unknown-card"))
        for pile in photo.ruled(rules).row
    }
    return [
        h.h2[Message("photo-add-question")],
        buttons(
            [
                choice(label, view.tap(view.open, missed_card, photo, rules, *place), place == (role, on))
                for place, label in places.items()
            ]
        ),
        picker(view, photo.add, role, on),
    ]


def _correct(view: View, photo: TablePhoto, number: int, card: Card) -> None:
    before = photo.card(number)
    photo.name(number, card)
    if before.corners is not None and before.card != card:
        view.running.deck_offer.count_correction()
