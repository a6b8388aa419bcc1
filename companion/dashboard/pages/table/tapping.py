"""Play with no camera: the row and the moves are tapped in, and go to the same referee. None closes a dialog."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, name, note
from companion.dashboard.pages.table import corrections
from companion.dashboard.parts.cards import card_name, drawn, picker, spread
from companion.dashboard.parts.picture import photo_buttons
from companion.dashboard.server.uploads import Upload
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.matching import find_fault, partners
from companion.game.turn import MAIN_PILES
from companion.game.verdicts import still_needed
from companion.live.snapshot import Snapshot
from companion.record.entries import Status
from companion.referee import commands
from companion.referee.calls import call_of
from companion.referee.photo import Photo
from companion.words import Message, say


@dataclass
class _Entry:
    """What has been tapped in the open dialog. A fresh row is complete at two cards."""

    cards: list[Card] = field(default_factory=list)
    player: int | None = None
    fresh_row: bool = False
    remark: Message | None = None


def may_tap(view: View, now: Snapshot) -> bool:
    """A player's phone can tap in the row and that player's own moves. It only watches what a camera follows."""
    played = now.record.round
    in_play = not (now.record.sheet.over or played.ended or played.count)
    return now.camera.source is None and in_play and (view.is_host or view.player_in(now) in played.players)


def in_turn(view: View, move: Callable[..., None], *arguments: Hashable) -> None:
    """A player's own phone is asked before it moves out of turn."""
    now = view.night.now
    if not view.is_host and now.table.is_out_of_turn(view.player_in(now)):
        view.open(_out_of_turn, move, arguments)
    else:
        move(view, *arguments)


def _out_of_turn(view: View, move: Callable[..., None], arguments: tuple[Hashable, ...]) -> h.Node:
    now = view.night.now
    if not may_tap(view, now) or (player := now.table.on_turn) is None:
        return None
    is_yours = player == view.player_in(now)
    return [
        h.h2[
            Message("table-your-turn") if is_yours else Message("turn-not-yours", name=now.record.sheet.names[player])
        ],
        buttons(
            button(Message("turn-wait"), view.tap(view.dismiss), "main"),
            button(Message("turn-mine"), view.tap(move, view, *arguments)),
        ),
    ]


def draw(view: View) -> None:
    view.night.tell(commands.Draw(view.player_in(view.night.now)))


def _begin(view: View) -> _Entry:
    view.discard(_Entry)
    entry, now = view.draft(_Entry), view.night.now
    entry.player = now.table.on_turn if view.is_host else view.player_in(now)
    return entry


def begin_row(view: View) -> None:
    entry, row = _begin(view), view.night.now.table.row
    entry.cards, entry.fresh_row = [pile.card for pile in row.values() if pile.card], not row
    view.open(_row)


def photograph_row(view: View, upload: Upload) -> None:
    seen = [pile[0] for pile in Photo.of(view.night.read(upload.picture()).reading, view.night.now.rules).row]
    if not seen:
        raise InputError(Message("row-not-in-photo"))
    entry, unknown = _begin(view), sum(card.card is None for card in seen)
    entry.cards = [card.card for card in seen if card.card]
    entry.remark = Message("row-photo-unread", count=unknown) if unknown else Message("row-photo-check")
    view.open(_row)


def _row(view: View) -> h.Node:
    if not may_tap(view, view.night.now):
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
    view.night.tell(commands.SetRow(tuple(view.draft(_Entry).cards)))


def begin_play(view: View, number: int) -> None:
    entry, pile = _begin(view), view.night.now.table.row.get(number)
    if pile and pile.play and pile.status is Status.WAITING:
        entry.cards, entry.player = [card for card in pile.played if card], pile.play.player
    view.open(_play, number)


def _play(view: View, number: int) -> h.Node:
    now, entry = view.night.now, view.draft(_Entry)
    pile = now.table.row.get(number)
    if not may_tap(view, now) or pile is None or pile.status in (Status.LEGAL, Status.ILLEGAL):
        return None
    hint: Message | None = Message("play-which")
    stands_alone = False
    if entry.cards and pile.card:
        stands_alone = find_fault(pile.card, entry.cards, now.rules) is None
        hint = Message("play-maybe-pair") if stands_alone else still_needed(pile.card, entry.cards[0], now.rules)
    chosen = [drawn(card) for card in entry.cards]
    return [
        h.h2[Message("play-title", card=card_name(pile.card))],
        _who(view, now, _play, number),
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
            else button(Message("play-wrong-row-card"), view.tap(view.open, corrections.row_card, number), "small")
        ),
    ]


def _who(view: View, now: Snapshot, *dialog: Hashable) -> h.Node:
    chosen = view.draft(_Entry).player
    choices = [
        choice(name(now.record.sheet.names[player]), view.tap(_by, view, player, *dialog), player == chosen)
        for player in now.table.players
    ]
    return view.is_host and bool(choices) and corrections.who(choices)


def _by(view: View, player: int, dialog: Callable[..., h.Node], *arguments: object) -> None:
    view.draft(_Entry).player = player
    view.open(dialog, *arguments)


def _start_again(view: View, number: int) -> None:
    view.draft(_Entry).cards.clear()
    view.open(_play, number)


def _play_with(view: View, number: int, card: Card) -> None:
    entry, table = view.draft(_Entry), view.night.now.table
    entry.cards.append(card)
    target = table.row[number].card if number in table.row else None
    if len(entry.cards) == 1 and target and partners(target, card, table.rules):
        view.open(_play, number)
    else:
        _finish_play(view, number)


def _finish_play(view: View, number: int) -> None:
    entry = view.draft(_Entry)
    cards, entry.cards = tuple(entry.cards), []
    view.night.tell(commands.Play(number, cards, entry.player))
    table = view.night.now.table
    goes_on = table.so_far.clearing_is_due and table.hand_size != 0
    if goes_on and number in table.row and table.row[number].status is Status.LEGAL:
        begin_clearing(view, number)


def begin_clearing(view: View, number: int) -> None:
    if view.night.now.table.is_replaced(number):
        view.open(_replace, number)
    else:
        view.night.tell(commands.Clear(number))


def _replace(view: View, number: int) -> h.Node:
    now = view.night.now
    if not may_tap(view, now) or (pile := now.table.row.get(number)) is None or pile.play is None:
        return None
    return [
        h.h2[Message("clear-question", card=card_name(pile.card))],
        not pile.play.allowed and note(call_of(pile.play.ruling).line, "good"),
        picker(view, _clear, view, number),
    ]


def _clear(view: View, number: int, card: Card) -> None:
    view.night.tell(commands.Clear(number), commands.Refill(card))


def refill(view: View, due: int = 0) -> h.Node:
    """`due` only tells one gap's question from the next, so that a double tap does not fill both."""
    now = view.night.now
    if not may_tap(view, now) or not now.table.refills_due:
        return None
    return [h.h2[Message("refill-question")], picker(view, _refill, view)]


def _refill(view: View, card: Card) -> None:
    view.night.tell(commands.Refill(card))
    view.open(refill, view.night.now.table.refills_due)


def begin_placing(view: View) -> None:
    _begin(view)
    view.open(_placing)


def _placing(view: View) -> h.Node:
    now = view.night.now
    if not may_tap(view, now):
        return None
    return [h.h2[Message("place-question")], _who(view, now, _placing), picker(view, _place, view)]


def _place(view: View, card: Card) -> None:
    view.night.tell(commands.Place(card, view.draft(_Entry).player))
