"""Show a hand to the coach, and be told what to do with it."""

import time
from dataclasses import dataclass
from typing import Literal

import htpy as h

from companion.coach.advice import Advice, Move
from companion.dashboard.pages.hint_dialogs import change_hand, change_row, tap_hand, tap_row
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.widgets import button, buttons, choice, file_button, name, note, panel
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.game.names import name_key
from companion.hints.hands import Holder
from companion.hints.hint_request import Asking

Level = Literal["nudge", "moves", "best"]
_LEVELS: dict[Level, str] = {"nudge": "A nudge", "moves": "All my moves", "best": "The best turn"}
_REVEALED_S = 60.0


@dataclass(eq=False)
class Hinting:
    """`lit` is the suggestion whose cards are highlighted."""

    asking: Asking | None = None
    level: Level = "best"
    lit: int = 0
    revealed_until: float = 0.0

    def reveal(self) -> None:
        self.revealed_until = time.monotonic() + _REVEALED_S

    def hide(self) -> None:
        self.revealed_until = 0.0

    def ask_for(self, level: Level, lit: int = 0) -> None:
        self.level, self.lit = level, lit
        self.reveal()


def show(view: View) -> h.Node:
    night, hinting = view.night, view.draft(Hinting)
    names = [seat.name for seat in night.sheet.seats] if night.sheet else []
    if view.visitor.seat is not None:
        own = next((known for known in names if name_key(known) == view.visitor.seat), None)
        if own is None:
            return panel("You have no seat in this game", h.p["Ask to be dealt in, or scan your new code."])
        _ask_as(view, hinting, Holder(own, on_own_phone=True))
    elif hinting.asking is None or hinting.asking.holder.name not in (names or [""]):
        state = night.table.snapshot().state
        likeliest = state.players[state.player or 0] if state.players else ""
        _ask_as(view, hinting, Holder(likeliest, on_own_phone=False))
    asking = hinting.asking
    if asking is None:
        return None
    askers = [
        choice(name(known), view.tap(_ask_as, view, hinting, Holder(known, False)), known == asking.holder.name)
        for known in names
    ]
    return [
        bool(names) and not asking.holder.on_own_phone and buttons(h.h2["A hint for"], askers),
        _page(view, hinting, asking),
    ]


def _ask_as(view: View, hinting: Hinting, holder: Holder) -> None:
    if hinting.asking is None or hinting.asking.holder != holder:
        hinting.asking = Asking(holder)
        hinting.hide()


def _page(view: View, hinting: Hinting, asking: Asking) -> h.Node:
    night, holder = view.night, asking.holder
    hand, row = asking.hand(night), asking.row(night)
    hidden = bool(hand.cards) and not holder.on_own_phone and time.monotonic() > hinting.revealed_until
    # A hand that the camera has read in this very moment must not slip past Reveal.
    advice = asking.advice(night) if hand.cards and not hidden else None
    offered = _suggestions(advice, hinting.level) if advice else []
    lit = offered[min(hinting.lit, len(offered) - 1)] if offered else None
    row_cards = [
        drawn(card, view.tap(view.open, change_row, asking, place), _look(place, lit.piles if lit else ()))
        for place, card in enumerate(row)
    ]
    held = [
        drawn(
            card,
            view.tap(view.open, change_hand, asking, place),
            _look(place, lit.cards if lit else (), card in hand.unsure),
        )
        for place, card in enumerate(hand.cards if not hidden else ())
    ]
    follow_table = asking.own_row is not None and night.source is not None
    return h.div(".columns")[
        h.div[
            h.section(".panel", aria_label="The row")[
                h.h2["The row"],
                spread(row_cards),
                buttons(
                    button("Tap in the row", view.tap(view.open, tap_row, asking), "small"),
                    follow_table and button("Take it from the table", view.tap(asking.follow_table), "small"),
                ),
            ],
            h.section(".panel", aria_label="The hand")[
                h.h2[[name(holder.name), "'s hand"] if holder.name else "Your hand"],
                spread([h.span(".card.back") for _ in hand.cards] if hidden else held),
                hand.stale and note(f"{hand.stale} Show your hand again, or correct it.", "ask"),
                bool(hand.unsure)
                and not hidden
                and note("Check the cards with a dashed edge. Tap one to correct it.", "ask"),
                _ways(view, hinting, asking, has_hand=bool(hand.cards) and not hand.stale),
            ],
        ],
        h.section(".panel.advice", aria_label="Advice")[
            [h.h2["Everyone else, look away"], buttons(button("Reveal", view.tap(hinting.reveal), "main"))]
            if hidden
            else _advice(view, hinting, asking, advice, offered, lit)
        ],
    ]


def _look(place: int, lit: tuple[int, ...], unsure: bool = False) -> str:
    return f"{'lit' if place in lit else ''} {'unsure' if unsure else ''}"


def _suggestions(advice: Advice, level: Level) -> list[Move]:
    return {"nudge": [], "moves": list(advice.moves), "best": [advice.best, *advice.alternatives]}[level]


def _ways(view: View, hinting: Hinting, asking: Asking, has_hand: bool) -> h.Node:
    night = view.night
    if night.hands.showing == asking.holder:
        text = (
            "Hold your cards up to the camera, as a fan."
            if night.hands.waiting_for_cards
            else "Got them. Take them down."
        )
        return [note(text, "ask"), buttons(button("Stop looking", view.tap(night.hands.stop_showing), "small"))]
    look = "small" if has_hand else "main"
    return buttons(
        file_button("Photograph my hand", view.file(_read_upload, view, asking), look=look),
        night.table.frame is not None
        and button("Hold it up to the camera", view.tap(night.hands.show_to_camera, asking.holder), look),
        button("Tap in my cards", view.tap(_start_tapping, view, hinting, asking), "small"),
    )


def _advice(
    view: View,
    hinting: Hinting,
    asking: Asking,
    advice: Advice | None,
    offered: list[Move],
    lit: Move | None,
) -> h.Node:
    night = view.night
    if advice is None:
        return [
            h.h2["The coach"],
            h.p["Show your hand." if asking.row(night) else "Tap in the row, then show your hand."],
        ]
    drawn_already, matched = asking.so_far(night)
    suggestions = [
        choice(suggestion.do, view.tap(hinting.ask_for, hinting.level, place), suggestion is lit)
        for place, suggestion in enumerate(offered)
    ]
    others = suggestions[1:] if hinting.level == "best" else []
    levels = [
        choice(label, view.tap(hinting.ask_for, level), level == hinting.level) for level, label in _LEVELS.items()
    ]
    return [
        buttons(levels),
        hinting.level == "nudge" and h.p(".nudge")[advice.nudge],
        h.div(".suggestions")[suggestions[:1] if others else suggestions],
        bool(others) and h.details[h.summary["Or else"], h.div(".suggestions")[others]],
        buttons(
            choice("I have drawn", view.tap(asking.tell_so_far, night, not drawn_already, matched), drawn_already),
            choice("I have matched", view.tap(asking.tell_so_far, night, drawn_already, not matched), matched),
            not asking.holder.on_own_phone and button("Hide my hand", view.tap(hinting.hide)),
        ),
    ]


def _read_upload(view: View, asking: Asking, upload: Upload) -> None:
    view.night.hands.set_from_photo(asking.holder, view.night.read_carefully(upload.picture()).reading)


def _start_tapping(view: View, hinting: Hinting, asking: Asking) -> None:
    hinting.reveal()
    view.open(tap_hand, asking)
