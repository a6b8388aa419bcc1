"""One line of a count: the ways to fill it, and the cards that are on it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Self

import htpy as h

from companion.dashboard.kit.tab import Attributes, Fields
from companion.dashboard.kit.widgets import button, buttons, name, note
from companion.dashboard.parts.cards import drawn, drawn_rank, rank_keys
from companion.dashboard.parts.moves import line_name
from companion.dashboard.parts.picture import Outline, crop, label_for, photo_buttons, still_picture
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.game.sheet import Sheet
from companion.live.snapshot import Snapshot
from companion.record.count import Count, CountedCard, Owner
from companion.record.rounds import Record, Round
from companion.referee.commands import Recount
from companion.scoring.checks import line_checks
from companion.scoring.counting import corners_of
from companion.vision.pictures import Still
from companion.words import Message, say


@dataclass(frozen=True)
class Counting:
    """The count that a tab is working on. Its address may name a game and a round, as in `about=1f3a/2`."""

    now: Snapshot
    game_id: str
    record: Record
    played: Round
    count: Count

    @classmethod
    def of(cls, view: View) -> Self | None:
        now = view.night.now
        named = cls.game_named(view)
        round_id = view.about.partition("/")[2] if named else ""
        if not (game_id := named or now.game_id):
            return None
        record = now.record if game_id == now.game_id else view.night.record_of(game_id)
        usual = record.round if record.round.count else record.being_counted
        played = record.round_with(int(round_id)) if round_id.isdecimal() else usual
        return cls(now, game_id, record, played, played.count) if played and played.count else None

    @staticmethod
    def game_named(view: View) -> str | None:
        """A player's own phone reaches only the open game."""
        return (view.about.partition("/")[0] or None) if view.is_host else None

    @property
    def sheet(self) -> Sheet:
        return self.record.sheet

    @property
    def lines(self) -> list[Owner]:
        return self.count.lines(self.played.players)

    @property
    def missing(self) -> list[int]:
        return self.count.missing(self.played.players)

    @property
    def is_on_table(self) -> bool:
        return self.played is self.now.record.round


@dataclass(frozen=True)
class LinePanel:
    view: View
    counting: Counting
    owner: Owner

    def draw(self, onwards: h.Node = None) -> h.Node:
        """The keys come first, so that they never move under a finger."""
        view, counting, owner = self.view, self.counting, self.owner
        count, round_id, own = counting.count, counting.played.id, not view.is_host
        title = Message("count-your-cards" if own else "count-heap-cards")
        if owner is not None and not own:
            title = Message("count-cards-of", name=counting.sheet.names[owner])
        take_back = h.button(
            ".key.back", self.change(Count.take_back, owner), type="button", aria_label=say(Message("count-take-back"))
        )["⌫"]
        camera = not own and counting.is_on_table and counting.now.camera.has_picture
        return h.section(".panel.line-panel", id=f"line-{round_id}-{owner}")[
            h.div(".line-title")[h.h2[title], h.b(".subtotal", role="status")[count.subtotal(owner)]],
            rank_keys(view, _recount, view, counting.game_id, round_id, Count.tap_in, owner, last=take_back),
            h.div(".ways")[
                camera and button(Message("count-from-camera"), view.tap(_read_camera, view, round_id, owner)),
                counting.game_id == counting.now.game_id
                and photo_buttons(view.file(_read_upload, view, round_id, owner)),
                self._total_box(),
            ],
            [note(check, "ask") for check in line_checks(count, counting.played, owner)],
            self._cards(),
            onwards,
            self._pictures(),
        ]

    def change(self, change: Callable[..., Count], *arguments: Hashable) -> Attributes:
        return self.view.tap(_recount, self.view, self.counting.game_id, self.counting.played.id, change, *arguments)

    def _correcting(self, shown: CountedCard) -> Attributes:
        return self.view.tap(self.view.open, _correction, shown.key)

    def _total_box(self) -> h.Node:
        typed = self.counting.count.typed_for(self.owner)
        box = h.input(
            ".number",
            type="text",
            inputmode="numeric",
            name="total",
            value="" if typed is None else str(typed),
            autocomplete="off",
        )
        sends = self.view.form(_type_total, self.view, self.counting.game_id, self.counting.played.id, self.owner)
        return h.form(".inline", sends, data_as_typed=True)[h.label(".field")[Message("count-type-total"), box]]

    def _cards(self) -> h.Node:
        cards, typed = self.counting.count.cards_of(self.owner), self.counting.count.typed_for(self.owner)
        standing = [shown for shown in cards if not shown.replaced]
        left_out = [shown for shown in cards if shown.is_left_out]
        repeats = [shown for shown in standing if shown.aside and not shown.doubt and not shown.is_left_out]
        replaced = sum(shown.replaced and not shown.aside for shown in cards)
        count_all = button(
            Message("count-all-left-out", cards=len(left_out)), self.change(Count.count_left_out, self.owner), "small"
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
            card is not None and button(Message("count-it"), self.change(Count.count_as, shown.key, card), "small"),
            button(Message("count-another" if card else "count-name-it"), self._correcting(shown), "small"),
            button(Message("count-leave-out"), self.change(Count.leave_out, shown.key), "small"),
        )
        return h.div(".doubt", id=f"doubt-{shown.key}")[
            _crop(self.view, self.counting, shown),
            self._chip(shown),
            h.div[h.p[Message("count-doubt", about=shown.doubt, card=card)], answers],
        ]

    def _pictures(self) -> h.Node:
        cards = self.counting.count.cards_of(self.owner)
        firsts = {shown.picture: shown for shown in reversed(cards) if shown.picture}
        return [self._picture(shown, [one for one in cards if one.picture == key]) for key, shown in firsts.items()]

    def _picture(self, first: CountedCard, cards: list[CountedCard]) -> h.Node:
        outlines = [
            Outline(
                corners_of(shown),
                _label(shown) if shown.counts or shown.doubt else "",
                "unsure" if shown.doubt else "" if shown.counts else "dim",
                self._correcting(shown),
            )
            for shown in cards
            if shown.outline
        ]
        still = _still_for(self.view, self.counting, first)
        forget = Message("count-forget-picture" if still else "count-forget-cards", cards=len(cards))
        return h.div(".showing", id=f"showing-{first.picture}")[
            still is not None and still_picture(self.view, still, outlines),
            buttons(button(forget, self.change(Count.forget_picture, self.owner, first.picture), "small")),
        ]


def _face(shown: CountedCard, tap: Attributes | None = None, look: str = "") -> h.Element:
    return drawn_rank(shown.card, tap, look) if shown.card and shown.colourless else drawn(shown.card, tap, look)


def _label(shown: CountedCard) -> str:
    plain = shown.card and shown.colourless and not shown.card.is_wild_dos
    return shown.card.rank if shown.card and plain else label_for(shown.card, not shown.doubt)


def _still_for(view: View, counting: Counting, shown: CountedCard) -> Still | None:
    return None if shown.from_camera and not view.sees_camera else counting.now.stills.get(shown.picture)


def _crop(view: View, counting: Counting, shown: CountedCard) -> h.Node:
    still = _still_for(view, counting, shown)
    return still is not None and crop(view, still, corners_of(shown))


def _correction(view: View, key: str) -> h.Node:
    if (counting := Counting.of(view)) is None or (shown := counting.count.find(key)) is None:
        return None
    if not view.is_host and shown.owner != view.player_in(counting.now):
        return None
    change = LinePanel(view, counting, shown.owner).change
    others = [
        button(name(say(line_name(counting.sheet, owner))), change(Count.hand_over, key, owner), "small")
        for owner in counting.lines
        if view.is_host and owner != shown.owner
    ]
    return [
        h.h2[Message("count-which-card")],
        h.div(".spread")[_crop(view, counting, shown), _face(shown)],
        rank_keys(view, _correct, view, counting.game_id, counting.played.id, shown),
        buttons(
            shown.card is not None
            and (not shown.counts or shown.doubt is not None)
            and button(Message("count-it"), change(Count.count_as, key, shown.card), "main"),
            button(Message("count-leave-out"), change(Count.leave_out, key)),
        ),
        bool(others) and buttons(h.span[Message("count-hand-over")], others),
    ]


def _recount(view: View, game_id: str, round_id: int, change: Callable[..., Count], *arguments: object) -> None:
    view.night.tell(Recount(round_id, change, arguments), game_id=game_id)


def _correct(view: View, game_id: str, round_id: int, shown: CountedCard, card: Card) -> None:
    _recount(view, game_id, round_id, Count.count_as, shown.key, card)
    if shown.picture and (shown.card is None or shown.card.rank != card.rank):
        view.running.deck_offer.count_correction()


def _read_camera(view: View, round_id: int, owner: Owner) -> None:
    view.night.count_picture(round_id, owner, view.night.read_carefully(view.night.camera_picture()), True)


def _read_upload(view: View, round_id: int, owner: Owner, upload: Upload) -> None:
    view.night.count_picture(round_id, owner, view.night.read_carefully(upload.picture()), False)


def _type_total(view: View, game_id: str, round_id: int, owner: Owner, fields: Fields) -> None:
    _recount(view, game_id, round_id, Count.type_total, owner, fields.get("total", ""))
