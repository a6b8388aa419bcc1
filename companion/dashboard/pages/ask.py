"""Ask about cards, tapped or photographed: whether a match is legal, what a hand can play, and what it is worth."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

import htpy as h

from companion.coach.instructions import instruction
from companion.dashboard.demo import demo_photo
from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, note, panel
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.picture import Outline, crop, label_for, photo_buttons, still_picture
from companion.dashboard.parts.verdicts import other_way, played_on, verdict
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import Card, points
from companion.game.rules import PRESETS, Rules
from companion.game.turn import Match, Turn
from companion.game.verdicts import still_needed
from companion.record.entries import Status
from companion.referee.photo import Photo, PhotoCard, Pile, call_on
from companion.vision.crops import Picture
from companion.vision.pictures import Still
from companion.vision.roles import Role
from companion.words import Message, say

# Three cards are never a match, which can be asked too.
_MOST_PLAYED = 3


@dataclass(eq=False)
class _Question:
    """What a device is asking about. With no `still`, the cards were tapped, and are one pile of the row."""

    cards: Photo = field(default_factory=Photo)
    still: Still | None = None
    # Chosen here, for as long as no game has rules.
    rules: Rules | None = None

    def start_again(self) -> None:
        self.cards, self.still = Photo(), None

    def judge_by(self, rules: Rules) -> None:
        self.rules = rules

    def change(self, how: Callable[..., Photo], *arguments: Hashable) -> None:
        self.cards = how(self.cards, *arguments)

    def tap_in(self, card: Card) -> None:
        pile = self.cards.kept()
        if len(pile) > _MOST_PLAYED:
            raise InputError(Message("cards-too-many"))
        self.change(Photo.added, card, Role.ROW, pile[0].number if pile else None)


def show(view: View) -> h.Node:
    question = view.kept(_Question)
    return _photographed(view, question, question.still) if question.still else _tapped(view, question)


def _rules(view: View) -> Rules:
    chosen = view.kept(_Question).rules
    return chosen if chosen and view.night.now.sheet is None else view.night.now.rules


def _rule_sets(view: View, question: _Question) -> h.Node:
    own, rules = view.night.now.rules, _rules(view)
    if view.night.now.sheet is not None:
        return h.p(".quiet.judged-by")[Message("cards-game-rules", rules=own.title)]
    offered = (PRESETS | {own.name: own}).values()
    return h.div(".buttons.judged-by", role="group", aria_label=say(Message("cards-rules")))[
        [choice(each.title, view.tap(question.judge_by, each), each == rules) for each in offered]
    ]


def _verdict(view: View, pile: Pile, cards: h.Node = None) -> h.Node:
    rules, (target, *played) = _rules(view), [one.card for one in pile]
    call = call_on(pile, rules)
    is_lone = call.status is Status.ILLEGAL and len(played) == 1
    if is_lone and target and played[0] and (needs := still_needed(target, played[0], rules)):
        return verdict(Status.WAITING, needs, headline=Message("cards-not-as-it-stands"), cards=cards)
    switch = call.other_rules_allow and view.night.now.sheet is not None and buttons(other_way(view, target, played))
    return verdict(call.status, call.line, switch, cards=cards, why=call.why)


def _tapped(view: View, question: _Question) -> h.Node:
    pile = tuple(question.cards.kept())
    target = [drawn(one.card, view.tap(question.start_again)) for one in pile[:1]]
    played = [drawn(one.card, view.tap(question.change, Photo.dropped, one.number)) for one in pile[1:]]
    gap = h.span(".card.gap")
    return h.div(".ask-tapped")[
        h.header[h.h1[Message("menu-ask")], h.p(".quiet")[Message("cards-lead")]],
        h.section(".panel.ask-picker")[
            h.h2[Message("cards-tap-played" if pile else "cards-tap-row")], picker(view, question.tap_in)
        ],
        h.div(".ask-answer")[
            h.div(".ask-felt")[
                h.div[h.span[Message("cards-row-card")], spread(target or gap)],
                h.div[h.span[Message("cards-played")], spread(played or gap)],
            ],
            h.div(".ask-verdict")[
                len(pile) > 1 and _verdict(view, pile),
                buttons(button(Message("cards-again"), view.tap(question.start_again), "main"))
                if pile
                else _ways_to_show(view),
                _rule_sets(view, question),
            ],
        ],
    ]


def _ways_to_show(view: View) -> h.Node:
    # The table's camera shows the room, and a phone's connection is not encrypted.
    has_camera = view.sees_camera and view.night.now.camera.source is not None
    return panel(
        Message("cards-or-photo"),
        h.p(".quiet")[Message("cards-photo-how")],
        buttons(
            photo_buttons(view.file(_read_upload, view), "main"),
            has_camera and button(Message("cards-from-camera"), view.tap(_read_camera, view)),
            button(Message("cards-example"), view.tap(_read_example, view)),
        ),
    )


def _read(view: View, picture: Picture) -> None:
    question, still = view.kept(_Question), view.night.read(picture)
    question.cards, question.still = Photo.of(still.reading, _rules(view)), still


def _read_upload(view: View, upload: Upload) -> None:
    _read(view, upload.picture())


def _read_camera(view: View) -> None:
    _read(view, view.night.camera_picture())


def _read_example(view: View) -> None:
    _read(view, demo_photo())


def _photographed(view: View, question: _Question, still: Still) -> h.Node:
    photo = question.cards
    unread = [one for one in photo.kept() if one.card is None]
    held, discards = photo.kept(Role.HAND), photo.kept(Role.DISCARDS)

    def match(pile: Pile) -> h.Node:
        target, *played = _cards(view, pile)
        return _verdict(view, pile, h.span(".played-on")[played, h.span[Message("on-card")], target])

    def close_up(one: PhotoCard) -> h.Node:
        label, picture = say(Message("count-name-it")), crop(view, still, one.seen.corners if one.seen else None)
        return h.button(_correcting(view, one), type="button", aria_label=label)[picture]

    return h.div(".ask-photo")[
        still_picture(view, still, _outlines(view, photo)),
        h.div(".ask-findings")[
            not photo.kept() and note(Message("cards-none-seen"), "ask"),
            bool(unread)
            and h.div(".doubt.unread")[
                h.div[h.p[Message("cards-unread", cards=len(unread))], spread(map(close_up, unread))]
            ],
            [match(pile) for pile in photo.row if len(pile) > 1],
            bool(photo.row) and panel(Message("cards-row"), spread(_cards(view, [pile[0] for pile in photo.row]))),
            bool(held) and panel(_worth("cards-hand", held), spread(_cards(view, held)), _moves(photo, _rules(view))),
            bool(discards) and panel(Message("cards-discards"), spread(_cards(view, discards))),
        ],
        h.div(".ask-tools")[
            h.p(".quiet")[bool(photo.kept()) and [_worth("cards-total", photo.kept()), " ", Message("cards-correct")]],
            buttons(
                button(Message("cards-other-cards"), view.tap(question.start_again), "main"),
                button(Message("cards-add"), view.tap(view.open, _missed_card, Role.HAND, None)),
            ),
            _rule_sets(view, question),
        ],
    ]


def _cards(view: View, cards: Sequence[PhotoCard]) -> list[h.Element]:
    return [drawn(one.card, _correcting(view, one), "" if one.sure else "unsure") for one in cards]


def _faces(cards: Sequence[PhotoCard]) -> tuple[Card, ...]:
    return tuple(one.card for one in cards if one.card)


def _worth(code: str, cards: Sequence[PhotoCard]) -> Message:
    return Message(code, points=points(_faces(cards)), unknown=len(cards) - len(_faces(cards)))


def _outlines(view: View, photo: Photo) -> list[Outline]:
    """What was said to be no card stays, dimmed, so that it can be brought back."""
    calls = {pile: call_on(pile, _rules(view)) for pile in photo.row if len(pile) > 1}
    fouls = {one for pile, call in calls.items() if call.status is Status.ILLEGAL for one in pile}
    return [
        Outline(one.seen.corners, "", "dim", _correcting(view, one))
        if one.dropped
        else Outline(
            one.seen.corners,
            label_for(one.card, one.sure),
            "foul" if one in fouls else "" if one.sure else "unsure",
            _correcting(view, one),
        )
        for one in photo.cards
        if one.seen
    ]


def _moves(photo: Photo, rules: Rules) -> h.Node:
    """Whether to draw or place can be told only from a whole row with nothing on it, and a whole hand."""
    held, free = photo.kept(Role.HAND), _faces([pile[0] for pile in photo.row if len(pile) == 1])
    turn = Turn(rules=rules, row=free, hand=_faces(held))
    if not turn.row or not turn.hand:
        return None
    is_whole = len(free) == len(photo.row) and not turn.refills_due() and len(turn.hand) == len(held)
    actions = turn.legal_actions()
    matches = [played_on(free[match.pile], match.cards) for match in actions if isinstance(match, Match)]
    others = [instruction(turn, [action]) for action in actions if is_whole and not isinstance(action, Match)]
    return [
        h.h3[Message("cards-can-play" if matches else "cards-cannot-play")],
        spread(matches),
        [h.p[other] for other in others if not matches],
    ]


def _correcting(view: View, one: PhotoCard) -> Attributes:
    return view.tap(view.open, _correction, one.number)


def _places(photo: Photo) -> dict[tuple[Role, int | None], Message]:
    """Where a card may lie: in a place of its own, or on a row card."""
    on_row = {
        (Role.ROW, pile[0].number): Message("cards-on", card=pile[0].card or Message("unknown-card"))
        for pile in photo.row
    }
    return dict([*(((role, None), Message("cards-place", role=role)) for role in Role), *on_row.items()])


def _correction(view: View, number: int) -> h.Node:
    question = view.kept(_Question)
    photo = question.cards
    if number >= len(photo.cards):  # another tab of this device has started again
        return None
    one, pile = photo[number], photo.pile_of(number)
    shown = spread(crop(view, question.still, one.seen.corners if one.seen else None), drawn(one.card))
    if one.dropped:
        restore = button(Message("cards-restore"), view.tap(question.change, Photo.restored, number), "main")
        return [h.h2[Message("cards-dropped")], shown, buttons(restore)]
    now = (one.role, pile[0].number if one.role is Role.ROW and one != pile[0] else None)
    places = [
        choice(
            label,
            view.tap(view.dismiss) if at == now else view.tap(question.change, Photo.moved, number, *at),
            at == now,
        )
        for at, label in _places(photo).items()
        if at[1] != number
    ]
    return [
        h.h2[Message("count-which-card")],
        shown,
        picker(view, _name, view, number),
        h.h3[Message("cards-where")],
        h.div(".buttons.ask-places")[places],
        buttons(
            len(pile) > 1
            and button(Message("cards-lowest"), view.tap(question.change, Photo.played_on, number), "small"),
            button(Message("cards-drop"), view.tap(question.change, Photo.dropped, number), "small"),
        ),
    ]


def _name(view: View, number: int, card: Card) -> None:
    question = view.kept(_Question)
    if question.cards[number].seen and question.cards[number].card != card:
        view.running.deck_offer.count_correction()
    question.change(Photo.named, number, card)


def _missed_card(view: View, role: Role, on: int | None) -> h.Node:
    places = _places(view.kept(_Question).cards)
    if (role, on) not in places:
        return None
    return [
        h.h2[Message("cards-add-question")],
        h.div(".buttons.ask-places")[
            [choice(label, view.tap(view.open, _missed_card, *at), at == (role, on)) for at, label in places.items()]
        ],
        picker(view, _add, view, role, on),
    ]


def _add(view: View, role: Role, on: int | None, card: Card) -> None:
    view.kept(_Question).change(Photo.added, card, role, on)
