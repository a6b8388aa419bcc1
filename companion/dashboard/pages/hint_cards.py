"""The row and the hand that a hint is about, and the ways to give or correct them."""

from collections.abc import Callable, Sequence

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, note
from companion.dashboard.pages.hint_asker import Asker
from companion.dashboard.pages.hint_dialogs import add_card, add_to_row, change_hand, change_row, start_tapping
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.picture import Outline, label_for, photo_buttons, still_picture
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.hints.held_cards import HandPhoto, is_named
from companion.hints.request import Phase, Situation
from companion.words import Message, say


def row_panel(view: View, asker: Asker, situation: Situation, lit: Sequence[int] = ()) -> h.Node:
    cards = [
        drawn(card, view.tap(view.open, change_row, asker, place), _look(place in lit, dim=place in situation.matched))
        for place, card in enumerate(situation.row)
    ]
    return h.section(".panel", aria_label=say(Message("hint-row")))[
        h.h2[Message("hint-row")],
        spread(
            cards, situation.phase is not Phase.REFILL and _plus(view, Message("hint-add-to-row"), add_to_row, asker)
        ),
        situation.own_row
        and buttons(button(Message("hint-camera-row"), view.tap(asker.request.follow_camera), "small")),
    ]


def hand_panel(view: View, asker: Asker, situation: Situation, hidden: bool, lit: Sequence[int]) -> h.Node:
    hand = situation.hand
    cards = [
        drawn(card, view.tap(view.open, change_hand, asker, place), _look(place in lit, unsure=card in hand.unsure))
        for place, card in enumerate(() if hidden else hand.cards)
    ]
    nameless = [drawn(None) for _ in range(hand.drawn + hand.unread)]
    return h.section(".panel", aria_label=say(Message("hint-hand")))[
        h.h2[hand_title(asker)],
        spread([h.span(".card.back") for _ in range(hand.size)])
        if hidden
        else [
            spread(cards, nameless, _plus(view, Message("hint-add-to-hand"), add_card, asker)),
            bool(hand.unsure) and note(Message("hint-check-dashed"), "ask"),
            hand.photo is not None and _photo(view, asker, hand.photo),
        ],
        ways_to_show(
            view, asker, situation, "small", not asker.holder.on_own_phone and _turn_over(view, asker, hidden)
        ),
    ]


def hand_title(asker: Asker) -> Message:
    return Message("hint-hand") if asker.name is None else Message("hint-hand-of", name=asker.name)


def ways_to_show(view: View, asker: Asker, situation: Situation, look: str, more: h.Node = None) -> h.Node:
    hands = view.night.hands
    if showing := hands.being_shown(asker.holder):
        text = Message("hint-hold-up") if showing.waiting_for_cards else Message("hint-take-down")
        return [note(text, "ask"), buttons(button(Message("hint-stop-looking"), view.tap(hands.stop_showing), "small"))]
    return [
        situation.hand.stale and note(Message("hint-show-again", why=situation.hand.stale), "ask"),
        buttons(
            button(Message("hint-tap-cards"), view.tap(start_tapping, view, asker), look),
            photo_buttons(view.file(_read_upload, view, asker), "small"),
            view.night.frame is not None
            and button(Message("hint-to-camera"), view.tap(_hold_up, view, asker), "small"),
            more,
        ),
    ]


def _turn_over(view: View, asker: Asker, hidden: bool) -> h.Element:
    if hidden:
        return button(Message("hint-unhide"), view.tap(asker.reveal), "small")
    return button(Message("hint-hide"), view.tap(asker.hide), "small")


def _photo(view: View, asker: Asker, photo: HandPhoto) -> h.Node:
    outlines = [Outline(seen.corners, "", "dim") for seen in photo.left_out] + [
        Outline(seen.corners, label_for(seen.card, seen.sure) if is_named(seen) else "?", "" if seen.sure else "unsure")
        for seen in photo.held
    ]
    return [
        still_picture(view, photo.still, outlines),
        bool(photo.left_out)
        and [
            note(Message("hint-left-out", count=len(photo.left_out))),
            buttons(button(Message("hint-all-mine"), view.tap(asker.request.hand.take_whole_photo), "small")),
        ],
    ]


def _plus(view: View, label: Message, dialog: Callable[[View, Asker], h.Node], asker: Asker) -> h.Element:
    return h.button(".plus", view.tap(view.open, dialog, asker), type="button", aria_label=say(label))["+"]


def _look(lit: bool, unsure: bool = False, dim: bool = False) -> str:
    return " ".join(name for name, shown in {"lit": lit, "unsure": unsure, "dim": dim}.items() if shown)


def _hold_up(view: View, asker: Asker) -> None:
    if view.night.frame is None:
        raise InputError(Message("hint-no-picture"))
    asker.hide()
    view.night.hands.show_to_camera(asker.holder)


def _read_upload(view: View, asker: Asker, upload: Upload) -> None:
    asker.request.hand.take_photo(view.night.read_carefully(upload.picture()))
    # Whoever has just taken this photo must see what was read in it.
    asker.reveal()
