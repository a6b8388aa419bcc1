"""One line of a count: the ways to fill it, and the cards that are on it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import htpy as h

from companion.dashboard.kit.tab import Attributes, Fields
from companion.dashboard.kit.widgets import button, buttons, name, note
from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.crop import crop
from companion.dashboard.parts.photos import photo_buttons
from companion.dashboard.parts.picture import Outline, label_for, still_picture
from companion.dashboard.parts.ranks import drawn_rank, rank_keys
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.game.sheet import Sheet
from companion.scoring.checks import line_checks
from companion.scoring.tally import CountedCard, Owner, Tally
from companion.vision.pictures import Still
from companion.words import Message, Words, say


def line_name(sheet: Sheet, owner: Owner) -> Words:
    return Message("count-heap") if owner is None else sheet.names[owner]


@dataclass(frozen=True)
class LinePanel:
    view: View
    sheet: Sheet
    tally: Tally
    owner: Owner

    def draw(self, onwards: h.Node = None) -> h.Node:
        """The keys come first, so that they never move under a finger."""
        view, tally, owner = self.view, self.tally, self.owner
        own = view.visitor.role == "seat"
        title = Message("count-your-cards" if own else "count-heap-cards")
        if owner is not None and not own:
            title = Message("count-cards-of", name=self.sheet.names[owner])
        take_back = h.button(
            ".key.back", self.change(Tally.take_back, owner), type="button", aria_label=say(Message("count-take-back"))
        )["⌫"]
        camera = not own and view.night.table.frame is not None
        return h.section(".panel.line-panel", id=f"line-{tally.round_id}-{owner}")[
            h.div(".line-title")[h.h2[title], h.b(".subtotal", role="status")[tally.subtotal(owner)]],
            rank_keys(view, view.night.recount, tally.round_id, Tally.tap_in, owner, last=take_back),
            h.div(".ways")[
                camera and button(Message("count-from-camera"), view.tap(_read_camera, view, tally.round_id, owner)),
                photo_buttons(view.file(_read_upload, view, tally.round_id, owner)),
                self._total_box(),
            ],
            [note(check, "ask") for check in line_checks(tally, owner)],
            self._cards(),
            onwards,
            self._pictures(),
        ]

    def change(self, change: Callable[..., Tally], *arguments: Hashable) -> Attributes:
        return self.view.tap(self.view.night.recount, self.tally.round_id, change, *arguments)

    def _correcting(self, shown: CountedCard) -> Attributes:
        return self.view.tap(self.view.open, _correction, shown.key)

    def _total_box(self) -> h.Node:
        typed = self.tally.typed_for(self.owner)
        box = h.input(
            ".number",
            type="text",
            inputmode="numeric",
            name="total",
            value="" if typed is None else str(typed),
            autocomplete="off",
        )
        sends = self.view.form(_type_total, self.view, self.tally.round_id, self.owner)
        return h.form(".inline", sends, data_as_typed=True)[h.label(".field")[Message("count-type-total"), box]]

    def _cards(self) -> h.Node:
        cards, typed = self.tally.cards_of(self.owner), self.tally.typed_for(self.owner)
        standing = [shown for shown in cards if not shown.replaced]
        left_out = [shown for shown in cards if shown.is_left_out]
        repeats = [shown for shown in standing if shown.aside and not shown.doubt and not shown.is_left_out]
        replaced = sum(shown.replaced and not shown.aside for shown in cards)
        count_all = button(
            Message("count-all-left-out", cards=len(left_out)), self.change(Tally.count_left_out, self.owner), "small"
        )
        return [
            [self._doubt(shown) for shown in standing if shown.doubt],
            h.div(".spread.counted")[
                typed is not None and h.div(".chip")[h.b(".typed")[typed], h.span[Message("count-typed")]],
                [self._chip(shown) for shown in standing if not shown.aside and not shown.doubt],
            ],
            replaced > 0 and h.p(".quiet")[Message("count-replaced", cards=replaced)],
            bool(left_out)
            and [
                buttons(h.h3[Message("count-left-out")], count_all),
                h.div(".spread.left-out")[[self._chip(shown) for shown in left_out]],
            ],
            bool(repeats)
            and h.details[
                h.summary[Message("count-repeats", cards=len(repeats))],
                h.div(".spread.left-out")[[self._chip(shown) for shown in repeats]],
            ],
        ]

    def _chip(self, shown: CountedCard) -> h.Node:
        look = "unsure" if shown.doubt else "dim" if shown.aside else ""
        about = Message("count-aside", why=shown.aside) if shown.aside else f"+{shown.points}"
        return h.div(".chip")[_face(shown, self._correcting(shown), look), h.span[about]]

    def _doubt(self, shown: CountedCard) -> h.Node:
        card = shown.card
        answers = buttons(
            card is not None and button(Message("count-it"), self.change(Tally.count_as, shown.key, card), "small"),
            button(Message("count-another" if card else "count-name-it"), self._correcting(shown), "small"),
            button(Message("count-leave-out"), self.change(Tally.leave_out, shown.key), "small"),
        )
        return h.div(".doubt", id=f"doubt-{shown.key}")[
            _crop(self.view, self.tally, shown),
            self._chip(shown),
            h.div[h.p[Message("count-doubt", about=shown.doubt, card=card)], answers],
        ]

    def _pictures(self) -> h.Node:
        cards = self.tally.cards_of(self.owner)
        firsts = {shown.picture: shown for shown in reversed(cards) if shown.picture}
        return [self._picture(shown, [one for one in cards if one.picture == key]) for key, shown in firsts.items()]

    def _picture(self, first: CountedCard, cards: list[CountedCard]) -> h.Node:
        outlines = [
            Outline(
                shown.corners,
                _label(shown) if shown.counts or shown.doubt else "",
                "unsure" if shown.doubt else "" if shown.counts else "dim",
                self._correcting(shown),
            )
            for shown in cards
        ]
        still = _still_for(self.view, self.tally, first)
        forget = Message("count-forget-picture" if still else "count-forget-cards", cards=len(cards))
        return h.div(".showing", id=f"showing-{first.picture}")[
            still is not None and still_picture(self.view, still, outlines),
            buttons(button(forget, self.change(Tally.forget_picture, self.owner, first.picture), "small")),
        ]


def _face(shown: CountedCard, tap: Attributes | None = None, look: str = "") -> h.Element:
    return drawn_rank(shown.card, tap, look) if shown.card and shown.colourless else drawn(shown.card, tap, look)


def _label(shown: CountedCard) -> str:
    plain = shown.card and shown.colourless and not shown.card.is_wild_dos
    return shown.card.rank if shown.card and plain else label_for(shown.card, not shown.doubt)


def _still_for(view: View, tally: Tally, shown: CountedCard) -> Still | None:
    """A seat's link does not open the table's camera."""
    return None if shown.from_camera and view.visitor.role == "seat" else tally.still_of(shown)


def _crop(view: View, tally: Tally, shown: CountedCard) -> h.Node:
    return crop(view, _still_for(view, tally, shown), shown.corners)


def _correction(view: View, key: str) -> h.Node:
    sheet, tally = view.night.sheet, view.night.tally
    if sheet is None or tally is None or (shown := tally.find(key)) is None:
        return None
    if view.visitor.role == "seat" and shown.owner != sheet.player_named(view.visitor.seat):
        return None
    change = LinePanel(view, sheet, tally, shown.owner).change
    others = [] if view.visitor.role == "seat" else [owner for owner in tally.lines(sheet) if owner != shown.owner]
    return [
        h.h2[Message("count-which-card")],
        h.div(".spread")[_crop(view, tally, shown), _face(shown)],
        rank_keys(view, _correct, view, tally.round_id, shown),
        buttons(
            shown.card is not None
            and (not shown.counts or shown.doubt is not None)
            and button(Message("count-it"), change(Tally.count_as, key, shown.card), "main"),
            button(Message("count-leave-out"), change(Tally.leave_out, key)),
        ),
        bool(others)
        and buttons(
            h.span[Message("count-hand-over")],
            [
                button(name(say(line_name(sheet, owner))), change(Tally.hand_over, key, owner), "small")
                for owner in others
            ],
        ),
    ]


def _correct(view: View, round_id: str, shown: CountedCard, card: Card) -> None:
    view.night.recount(round_id, Tally.count_as, shown.key, card)
    if shown.picture and (shown.card is None or shown.card.rank != card.rank):
        view.running.deck_offer.count_correction()


def _read_camera(view: View, round_id: str, owner: Owner) -> None:
    view.night.recount(round_id, Tally.show, owner, view.night.read_carefully(view.night.camera_picture()), True)


def _read_upload(view: View, round_id: str, owner: Owner, upload: Upload) -> None:
    view.night.recount(round_id, Tally.show, owner, view.night.read_carefully(upload.picture()), False)


def _type_total(view: View, round_id: str, owner: Owner, fields: Fields) -> None:
    view.night.recount(round_id, Tally.type_total, owner, fields.get("total", ""))
