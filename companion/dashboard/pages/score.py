"""Count the losers' cards and book the round."""

import htpy as h

from companion.dashboard.parts.cards import card_name, drawn, picker
from companion.dashboard.parts.picture import Outline, label_for, live_picture, still_picture
from companion.dashboard.parts.widgets import (
    button,
    buttons,
    choice,
    counted,
    file_button,
    name,
    needs_a_game,
    note,
    panel,
    submit,
)
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import Fields, View
from companion.game.cards import Card
from companion.game.sheet import Sheet
from companion.scoring.counting import ShownCard
from companion.scoring.tally import Showing, Tally


def start_scoring(view: View) -> None:
    view.night.start_scoring()
    view.go("score")


def show(view: View) -> h.Node:
    night = view.night
    sheet, tally = night.sheet, night.tally
    if sheet is None:
        return needs_a_game(view)
    if tally is None:
        again = button("Score the round", view.tap(start_scoring, view), "main", disabled=sheet.over)
        return panel("No round is being scored", buttons(again, button("See the scores", view.tap(view.go, "scores"))))
    winners = [
        choice(name(seat.name), view.tap(tally.choose_winner, seat.player), tally.winner == seat.player)
        for seat in sheet.playing
    ]
    return h.div(".columns")[
        h.div[
            panel(f"Who went out in round {len(sheet.rounds) + 1}?", buttons(winners)),
            panel("Show everyone else's cards", _ways(view, tally)),
        ],
        h.div(".count")[
            _count(view, sheet, tally), [_showing(view, tally, showing) for showing in tally.showings[::-1]]
        ],
    ]


def _ways(view: View, tally: Tally) -> h.Node:
    night = view.night
    camera = night.table.frame is not None
    # On a phone the count lies below the fold, so a tap or a photo would otherwise seem to do nothing.
    so_far = f"{counted(tally.points, 'point')} so far. Check and book below ↓"
    return [
        night.rules.name == "mattel" and h.p(".quiet")["First draw any cards that are owed for a double bonus."],
        camera and live_picture(view),
        buttons(
            camera and button("Count the cards under the camera", view.tap(_read_camera, view, tally), "main"),
            file_button("Use a photo", view.file(_read_upload, view, tally)),
        ),
        h.h3["Or tap them in"],
        picker(view, tally.tap_in),
        h.form(".inline", view.form(_type_total, tally))[
            h.label(".field")["Or type the total", h.input(".number", type="text", inputmode="numeric", name="total")],
            submit("Use this total", "small"),
        ],
        (bool(tally.cards) or not tally.is_empty) and h.p(".running-total")[so_far],
    ]


def _count(view: View, sheet: Sheet, tally: Tally) -> h.Node:
    def chip(shown: ShownCard) -> h.Node:
        look = "unsure" if shown.doubt else "dim" if shown.aside else ""
        tap = view.tap(view.open, _correction, tally, shown)
        return h.div(".chip")[drawn(shown.card, tap, look), h.span[shown.aside.value if shown.aside else shown.points]]

    def doubt(shown: ShownCard) -> h.Node:
        count = shown.card is not None and button("Count it", view.tap(tally.count_as, shown, shown.card), "small")
        other = button("Another card", view.tap(view.open, _correction, tally, shown), "small")
        leave = button("Leave it out", view.tap(tally.leave_out, shown), "small")
        return h.div(".doubt")[chip(shown), h.div[h.p[shown.doubt], buttons(count, other, leave)]]

    cards = tally.cards if tally.typed_points is None else []
    sure = [shown for shown in cards if not shown.doubt]
    left_out = [chip(shown) for shown in sure if shown.aside]
    return h.section(".panel", aria_label="The count")[
        h.p(".sum")[h.b[tally.points], " point" if tally.points == 1 else " points"],
        tally.typed_points is not None
        and buttons(
            h.span["This total was typed."], button("Count cards instead", view.tap(tally.type_total, None), "small")
        ),
        [doubt(shown) for shown in cards if shown.doubt],
        h.div(".spread.counted")[[chip(shown) for shown in sure if not shown.aside]],
        bool(left_out) and [h.h3["Left out. Tap one to count it."], h.div(".spread.left-out")[left_out]],
        [note(check, "ask") for check in tally.checks(sheet.rules, sheet.names)],
        buttons(_book_button(view, sheet, tally), button("Back to the game", view.tap(_cancel, view))),
    ]


def _book_button(view: View, sheet: Sheet, tally: Tally) -> h.Node:
    if tally.winner is None or tally.is_empty:
        return button("Choose who went out" if tally.winner is None else "Show the cards", {}, "main", disabled=True)
    label = f"Book {counted(tally.points, 'point')} for {sheet.names[tally.winner]}"
    return button(label, view.tap(_book, view, tally.round_id, tally.winner, tally.points), "main")


def _showing(view: View, tally: Tally, showing: Showing) -> h.Node:
    outlines = [
        Outline(
            shown.corners,
            "" if shown.aside else label_for(shown.card, not shown.doubt),
            "unsure" if shown.doubt else "dim" if shown.aside else "",
            view.tap(view.open, _correction, tally, shown),
        )
        for shown in showing.cards
        if shown.corners is not None
    ]
    forget = button("Do not count this picture", view.tap(tally.forget, showing), "small")
    return panel(None, still_picture(view, showing.still, outlines), buttons(forget))


def _correction(view: View, tally: Tally, shown: ShownCard) -> h.Node:
    count = shown.card is not None and button(
        f"Count the {shown.card.name}", view.tap(tally.count_as, shown, shown.card), "main"
    )
    return [
        h.h2[f"Taken for: {card_name(shown.card)}. Which card is it?"],
        picker(view, _correct, view, tally, shown),
        buttons(count, button("Leave it out", view.tap(tally.leave_out, shown))),
    ]


def _correct(view: View, tally: Tally, shown: ShownCard, card: Card) -> None:
    if shown.corners is not None and card != shown.card:
        view.running.deck_offer.count_correction()
    tally.count_as(shown, card)


def _read_camera(view: View, tally: Tally) -> None:
    tally.show(view.night.read_carefully(view.night.camera_picture()), from_camera=True)


def _read_upload(view: View, tally: Tally, upload: Upload) -> None:
    tally.show(view.night.read_carefully(upload.picture()), from_camera=False)


def _type_total(tally: Tally, fields: Fields) -> None:
    tally.type_total(fields.get("total", ""))


def _book(view: View, round_id: str, winner: int, points: int) -> None:
    view.night.book(round_id, winner, points)
    view.go("table")
    if (sheet := view.night.sheet) and not sheet.over:
        view.say(f"{sheet.names[winner]} scores {points}, and deals the next round.")


def _cancel(view: View) -> None:
    view.night.cancel_scoring()
    view.go("table")
