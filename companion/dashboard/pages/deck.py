"""Check my deck: teach the reader this printing, under this lamp."""

import htpy as h

from companion.dashboard.parts.cards import card_name, drawn, picker, spread
from companion.dashboard.parts.picture import Outline, label_for, live_picture, still_picture
from companion.dashboard.parts.widgets import button, buttons, confirming, file_button, note, panel, submit
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import Fields, View
from companion.referee import events
from companion.teaching.deck_check import DeckCheck
from companion.vision import SeenCard
from companion.vision.still_picture import Still
from companion.vision.teaching import LAYOUTS, Lesson
from companion.words import Words


def offer(view: View, reason: Words) -> h.Node:
    return h.p(".bar")[
        reason,
        button("Check my deck", view.tap(_take_up, view), "small"),
        button("Skip", view.tap(view.running.deck_offer.close), "small"),
    ]


def _take_up(view: View) -> None:
    view.running.deck_offer.close()
    view.running.watch_last_source()
    view.go("deck")


def show(view: View) -> h.Node:
    check, deck = view.draft(DeckCheck), view.running.deck
    if check.lesson:
        step = _result(view, check.lesson)
    elif not check.asked:
        step = _finish(view, check)
    else:
        step = _review(view, check, check.still) if check.still else _ask(view, check)
    return [h.h1["Check my deck"], deck.problem and note(deck.problem, "bad"), step, _kept(view)]


def _ask(view: View, check: DeckCheck) -> h.Node:
    camera = view.night.table.frame is not None
    cameras = view.running.cameras() if view.at_laptop and view.night.source is None else []
    return h.div(".columns")[
        panel(
            f"Layout {len(check.done) + 1} of {len(LAYOUTS)}",
            h.p["Lay these cards on your table, under its usual lamp, in any order and not overlapping."],
            spread([drawn(card) for card in check.asked]),
            buttons(
                camera and button("Read them from the camera", view.tap(_read_camera, view, check), "main"),
                [button(f"Use {found.name}", view.tap(view.running.watch, found), "main") for found in cameras],
                file_button("Use a photo", view.file(_read_upload, view, check)),
            ),
        ),
        live_picture(view) if camera else note("Printings differ. Three layouts teach the companion yours."),
    ]


def _review(view: View, check: DeckCheck, still: Still) -> h.Node:
    suspects = check.suspects
    taps = {seen: view.tap(view.open, _correction, check, seen) for seen in check.cards}
    looks = {seen: "unsure" if seen in suspects else "" for seen in check.cards}
    outlines = [
        Outline(seen.corners, label_for(seen.card, seen not in suspects), looks[seen], taps[seen]) for seen in taps
    ]
    return h.div(".columns.wide-left")[
        still_picture(view, still, outlines),
        panel(
            "Is each card named rightly?",
            spread([drawn(seen.card, taps[seen], looks[seen]) for seen in check.cards]),
            bool(suspects) and note("Those with a dashed edge are probably wrong. Tap them in the picture.", "ask"),
            bool(check.missing) and h.p(".quiet")[f"Not found yet: {', '.join(map(card_name, check.missing))}."],
            buttons(
                button("All right, go on", view.tap(check.accept), "main"), button("Try again", view.tap(check.retake))
            ),
        ),
    ]


def _correction(view: View, check: DeckCheck, seen: SeenCard) -> h.Node:
    return [
        h.h2[f"Read as: {card_name(seen.card)}. Which card is it?"],
        spread([drawn(card, view.tap(check.correct, seen, card)) for card in check.missing]),
        bool(check.missing) and h.h3["Or another"],
        picker(view, check.correct, seen),
        buttons(button("It is not a card", view.tap(check.correct, seen, None))),
    ]


def _finish(view: View, check: DeckCheck) -> h.Node:
    consent = "Keep the corrected pictures on this computer, to train a model with later"
    return h.form(".panel", view.form(_teach, view, check))[
        h.h2["That is all three"],
        h.label(".tick")[h.input(type="checkbox", name="keep"), consent],
        buttons(submit("Learn my deck", "main"), h.span(".quiet")["It takes a few seconds."]),
    ]


def _result(view: View, lesson: Lesson) -> h.Node:
    outcome = (
        "From now on your deck is read this way." if lesson.helps else "That is no better, so nothing has changed."
    )
    return panel(
        "Your deck has been checked",
        h.p(".sum")[f"Read surely before: {lesson.right_before} of {lesson.cards}. After: ", h.b[lesson.right_after]],
        h.p(".quiet")["Each layout was tested with what was learnt from the other two."],
        note(outcome, "good" if lesson.helps else "plain"),
        buttons(
            button("Let's play", view.tap(_leave, view), "main"),
            button("Check again", view.tap(view.discard, DeckCheck)),
        ),
    )


def _kept(view: View) -> h.Node:
    deck, photos = view.running.deck, view.at_laptop and view.running.deck.has_photos
    reset = confirming(view, "Forget what was learnt about your deck?", "Forget it", _reset, view)
    delete = confirming(view, "Delete the kept pictures for good?", "Delete them", deck.delete_photos)
    return buttons(
        deck.taught and button("Forget my deck", reset, "small"),
        photos and h.a(".button.small", href="/dos/deck-photos.zip", download=True)["Export the kept pictures"],
        photos and button("Delete the kept pictures", delete, "small"),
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
    view.discard(DeckCheck)


def _leave(view: View) -> None:
    view.discard(DeckCheck)
    view.night.table.tell(events.RowRead())  # the layouts were no part of any game
    view.go("table" if view.night.sheet else "new")
