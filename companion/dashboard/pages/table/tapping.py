"""Play with no camera: the row and the moves are tapped in, and go to the same referee. None closes a dialog."""

from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, name, note
from companion.dashboard.pages.table import corrections
from companion.dashboard.pages.table.glance import Glance, status_of
from companion.dashboard.parts.cards import card_name, drawn, picker, spread
from companion.dashboard.parts.photos import photo_buttons
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.matching import find_fault, partners
from companion.game.turn import MAIN_PILES
from companion.game.verdicts import still_needed
from companion.referee import taps
from companion.referee.calls import Status
from companion.referee.photo import Photo
from companion.words import Message, say


@dataclass
class _Entry:
    """What has been tapped in the open dialog. A fresh row is complete at two cards."""

    cards: list[Card] = field(default_factory=list)
    seat: int | None = None
    fresh_row: bool = False
    remark: Message | None = None


def _begin(view: View) -> _Entry:
    view.discard(_Entry)
    entry, glance = view.draft(_Entry), Glance.of(view)
    entry.seat = glance.state.player if glance.is_host else glance.own_seat
    return entry


def begin_row(view: View) -> None:
    entry, row = _begin(view), Glance.of(view).state.row
    entry.cards, entry.fresh_row = [pile.card for pile in row.values() if pile.card], not row
    view.open(_row)


def photograph_row(view: View, upload: Upload) -> None:
    seen = [pile[0] for pile in Photo.of(view.night.read(upload.picture()).reading, view.night.rules).row]
    if not seen:
        raise InputError(Message("row-not-in-photo"))
    entry, unknown = _begin(view), sum(card.card is None for card in seen)
    entry.cards = [card.card for card in seen if card.card]
    entry.remark = Message("row-photo-unread", count=unknown) if unknown else Message("row-photo-check")
    view.open(_row)


def _row(view: View) -> h.Node:
    if not Glance.of(view).may_tap:
        return None
    entry = view.draft(_Entry)
    return [
        h.h2[Message("row-question")],
        entry.remark and note(entry.remark, "ask"),
        _so_far(view, entry),
        picker(view, _row_with, view),
        buttons(
            button(Message("done"), view.tap(_set_row, view), "main", disabled=not entry.cards),
            photo_buttons(view.file(photograph_row, view)),
        ),
    ]


def _so_far(view: View, entry: _Entry) -> h.Node:
    cards = [
        drawn(card, view.tap(_row_without, view, place, card) | {"aria-label": say(Message("row-remove", card=card))})
        for place, card in enumerate(entry.cards)
    ]
    hint = Message("row-tap-to-remove") if cards else Message("row-left-to-right")
    return h.div(".entered")[spread(cards or h.span(".card.gap")), h.p(".quiet")[hint]]


def _row_with(view: View, card: Card) -> None:
    entry = view.draft(_Entry)
    entry.cards.append(card)
    if entry.fresh_row and len(entry.cards) == MAIN_PILES:
        _set_row(view)
    else:
        view.open(_row)


def _row_without(view: View, place: int, card: Card) -> None:
    del view.draft(_Entry).cards[place]
    view.open(_row)


def _set_row(view: View) -> None:
    view.night.table.tell(taps.SetRow(tuple(view.draft(_Entry).cards)))


def begin_play(view: View, number: int) -> None:
    entry, pile = _begin(view), Glance.of(view).state.row.get(number)
    if pile and pile.play and status_of(pile) is Status.WAITING:
        entry.cards, entry.seat = [card for card in pile.played if card], pile.play.player
    view.open(_play, number)


def _play(view: View, number: int) -> h.Node:
    glance, entry = Glance.of(view), view.draft(_Entry)
    pile = glance.state.row.get(number)
    if not glance.may_tap or pile is None or status_of(pile) in (Status.LEGAL, Status.ILLEGAL):
        return None
    hint: Message | None = Message("play-which")
    stands_alone = False
    if entry.cards and pile.card:
        stands_alone = find_fault(pile.card, entry.cards, glance.state.rules) is None
        hint = (
            Message("play-maybe-pair") if stands_alone else still_needed(pile.card, entry.cards[0], glance.state.rules)
        )
    chosen = [drawn(card) for card in entry.cards]
    return [
        h.h2[Message("play-title", card=card_name(pile.card))],
        _who(glance, _play, number),
        h.div(".entered")[
            h.span(".played-on")[chosen, h.span(".card.gap"), h.span[Message("on-card")], drawn(pile.card)],
            h.p(role="status")[hint],
        ],
        picker(view, _play_with, view, number),
        buttons(
            [
                button(Message("play-just-this"), view.tap(_finish_play, view, number), "main" * stands_alone),
                button(Message("play-start-again"), view.tap(_start_again, view, number)),
            ]
            if entry.cards
            else button(Message("play-wrong-row-card"), view.tap(view.open, corrections.card, number, 0), "small")
        ),
    ]


def _who(glance: Glance, *dialog: object) -> h.Node:
    view, entry = glance.view, glance.view.draft(_Entry)
    choices = [
        choice(name(player), view.tap(_by, view, seat, *dialog), seat == entry.seat)
        for seat, player in enumerate(glance.state.players)
    ]
    return glance.is_host and bool(choices) and corrections.who(choices)


def _by(view: View, seat: int, dialog: corrections.Dialog, *arguments: object) -> None:
    view.draft(_Entry).seat = seat
    view.open(dialog, *arguments)


def _start_again(view: View, number: int) -> None:
    view.draft(_Entry).cards.clear()
    view.open(_play, number)


def _play_with(view: View, number: int, card: Card) -> None:
    entry, state = view.draft(_Entry), Glance.of(view).state
    entry.cards.append(card)
    target = state.row[number].card if number in state.row else None
    if len(entry.cards) == 1 and target and partners(target, card, state.rules):
        view.open(_play, number)
    else:
        _finish_play(view, number)


def _finish_play(view: View, number: int) -> None:
    entry = view.draft(_Entry)
    cards, entry.cards = tuple(entry.cards), []
    view.night.table.tell(taps.Play(number, cards, entry.seat))
    state = Glance.of(view).state
    goes_on = state.rules.refills_at_once and state.hand_size != 0
    if goes_on and number in state.row and status_of(state.row[number]) is Status.LEGAL:
        begin_clearing(view, number)


def take_back(view: View, number: int) -> None:
    view.night.table.tell(taps.Play(number, (), None))


def begin_clearing(view: View, number: int) -> None:
    row = Glance.of(view).state.row
    if number in row and sum(not pile.extra for other, pile in row.items() if other != number) < MAIN_PILES:
        view.open(_replace, number)
    else:
        view.night.table.tell(taps.Clear(number))


def _replace(view: View, number: int) -> h.Node:
    glance = Glance.of(view)
    if not glance.may_tap or (pile := glance.state.row.get(number)) is None or pile.play is None:
        return None
    return [
        h.h2[Message("clear-question", card=card_name(pile.card))],
        note(pile.play.line or pile.play.reason, "good") if not pile.allowed else None,
        picker(view, _clear, view, number),
    ]


def _clear(view: View, number: int, card: Card) -> None:
    view.night.table.tell(taps.Clear(number, card))


def refill(view: View, due: int = 0) -> h.Node:
    """`due` only tells one gap's question from the next, so that a double tap does not fill both."""
    glance = Glance.of(view)
    if not glance.may_tap or not glance.state.refills_due:
        return None
    return [h.h2[Message("refill-question")], picker(view, _refill, view)]


def _refill(view: View, card: Card) -> None:
    view.night.table.tell(taps.Refill(card))
    view.open(refill, Glance.of(view).state.refills_due)


def begin_placing(view: View) -> None:
    _begin(view)
    view.open(_placing)


def _placing(view: View) -> h.Node:
    glance = Glance.of(view)
    return (
        [h.h2[Message("place-question")], _who(glance, _placing), picker(view, _place, view)]
        if glance.may_tap
        else None
    )


def _place(view: View, card: Card) -> None:
    view.night.table.tell(taps.Place(card, view.draft(_Entry).seat))
