"""Check my deck: teach the reader this printing, under this lamp."""

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, confirming, note, panel, submit
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.picture import Outline, label_for, live_picture, photo_buttons, still_picture
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.teaching.deck_check import DeckCheck
from companion.vision import SeenCard
from companion.vision.pictures import Still
from companion.vision.teaching import LAYOUTS, Adaptation
from companion.words import Message, Words


def offer(view: View, reason: Words) -> h.Node:
    return h.p(".bar")[
        reason,
        button(Message("deck-title"), view.tap(_take_up, view), "small"),
        button(Message("deck-skip"), view.tap(view.running.deck_offer.close), "small"),
    ]


def _take_up(view: View) -> None:
    view.running.deck_offer.close()
    view.running.watch_last_source()
    view.go("deck")


def show(view: View) -> h.Node:
    check, deck = view.kept(DeckCheck), view.running.deck
    if check.adaptation:
        step = _result(view, check.adaptation)
    elif not check.asked:
        step = _finish(view, check)
    else:
        step = _review(view, check, check.still) if check.still else _ask(view, check)
    return [h.h1[Message("deck-title")], deck.problem and note(deck.problem, "bad"), step, _kept(view)]


def _ask(view: View, check: DeckCheck) -> h.Node:
    camera = view.sees_camera and view.night.frame is not None
    return h.div(".columns")[
        panel(
            Message("deck-step", step=len(check.done) + 1, steps=len(LAYOUTS)),
            h.p[Message("deck-lay-out")],
            spread([drawn(card) for card in check.asked]),
            buttons(
                camera and button(Message("deck-from-camera"), view.tap(_read_camera, view, check), "main"),
                photo_buttons(view.file(_read_upload, view, check), "" if camera else "main"),
                view.night.now.camera.source is None
                and view.at_laptop
                and button(Message("camera-choose"), view.tap(view.go, "devices")),
            ),
        ),
        live_picture(view) if camera else note(Message("deck-why")),
    ]


def _review(view: View, check: DeckCheck, still: Still) -> h.Node:
    settled, suspects, renamed = check.settled, check.suspects, check.renamed
    faces = {seen: settled.get(seen, seen.card) for seen in check.cards}
    taps = {seen: view.tap(view.open, _correction, check, seen) for seen in faces}
    looks = {seen: "unsure" if seen in suspects else "lit" if seen in renamed else "" for seen in faces}
    outlines = [
        Outline(seen.corners, label_for(faces[seen], seen in settled), looks[seen], taps[seen]) for seen in faces
    ]
    return h.div(".columns.wide-left")[
        still_picture(view, still, outlines),
        panel(
            Message("deck-are-they-right"),
            spread([drawn(faces[seen], taps[seen], looks[seen]) for seen in faces]),
            bool(renamed) and note(Message("deck-renamed")),
            check.shows_other_cards and note(Message("deck-other-cards"), "ask"),
            bool(suspects) and note(Message("deck-suspects"), "ask"),
            bool(check.missing) and h.p(".quiet")[Message("deck-missing", cards=check.missing)],
            buttons(
                button(
                    Message("deck-go-on-without") if suspects else Message("deck-go-on"), view.tap(check.accept), "main"
                ),
                button(Message("deck-retake"), view.tap(check.retake)),
            ),
        ),
    ]


def _correction(view: View, check: DeckCheck, seen: SeenCard) -> h.Node:
    return [
        h.h2[Message("deck-which-card", card=seen.card or Message("unknown-card"))],
        spread([drawn(card, view.tap(check.correct, seen, card)) for card in check.missing]),
        bool(check.missing) and h.h3[Message("deck-another")],
        picker(view, check.correct, seen),
        buttons(button(Message("deck-no-card"), view.tap(check.correct, seen, None))),
    ]


def _finish(view: View, check: DeckCheck) -> h.Node:
    consent = Message("deck-consent")
    return h.form(".panel", view.form(_teach, view, check))[
        h.h2[Message("deck-all-shown")],
        h.label(".tick")[h.input(type="checkbox", name="keep"), consent],
        buttons(submit(Message("deck-learn"), "main"), h.span(".quiet")[Message("deck-takes-seconds")]),
    ]


def _result(view: View, adaptation: Adaptation) -> h.Node:
    outcome = Message("deck-helped") if adaptation.helps else Message("deck-no-better")
    return panel(
        Message("deck-checked"),
        h.p(".sum")[
            Message("deck-before-after", before=adaptation.right_before, cards=adaptation.cards),
            " ",
            h.b[adaptation.right_after],
        ],
        h.p(".quiet")[Message("deck-how-tested")],
        bool(adaptation.left_out) and note(Message("deck-left-out", count=adaptation.left_out), "ask"),
        note(outcome, "good" if adaptation.helps else "plain"),
        buttons(
            button(Message("deck-play"), view.tap(_leave, view), "main"),
            button(Message("deck-again"), view.tap(view.forget, DeckCheck)),
        ),
    )


def _kept(view: View) -> h.Node:
    deck, photos = view.running.deck, view.at_laptop and view.running.deck.has_photos
    reset = confirming(view, Message("deck-forget-question"), Message("deck-forget-yes"), _reset, view)
    delete = confirming(view, Message("deck-delete-question"), Message("deck-delete-yes"), deck.delete_photos)
    return buttons(
        button(Message("deck-back"), view.tap(view.go, "devices"), "small"),
        deck.taught and button(Message("deck-forget"), reset, "small"),
        photos and h.a(".button.small", view.download("deck-photos.zip", deck.zipped_photos))[Message("deck-export")],
        photos and button(Message("deck-delete"), delete, "small"),
    )


def _read_camera(view: View, check: DeckCheck) -> None:
    picture = view.night.camera_picture()
    check.show(picture, view.night.read(picture))


def _read_upload(view: View, check: DeckCheck, upload: Upload) -> None:
    picture = upload.picture()
    check.show(picture, view.night.read(picture))


def _teach(view: View, check: DeckCheck, fields: Fields) -> None:
    check.teach(view.running.deck, keep_pictures="keep" in fields)
    view.running.deck_offer.close()


def _reset(view: View) -> None:
    view.running.deck.reset()
    view.forget(DeckCheck)


def _leave(view: View) -> None:
    view.forget(DeckCheck)
    view.running.carry_on()  # the layouts were no part of any game
    view.go("table" if view.night.now.sheet else "new")
