"""A hand that was shown to the coach, followed through what happens at the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game.cards import Card
from companion.hints.held_cards import HandPhoto
from companion.referee import events
from companion.referee.events import Event
from companion.referee.log import standing
from companion.referee.state import TableState
from companion.words import Message


@dataclass(frozen=True)
class Hand:
    """`drawn` and `unread` count cards that are held but have no name yet. `unsure` are the faces to check.

    `stale` says why the hand may no longer be what the player holds. `photo` is what it was just read from.
    """

    cards: tuple[Card, ...] = ()
    drawn: int = 0
    unread: int = 0
    unsure: frozenset[Card] = frozenset()
    stale: Message | None = None
    photo: HandPhoto | None = None
    went_out: bool = False

    @property
    def size(self) -> int:
        return len(self.cards) + self.drawn + self.unread


@dataclass(frozen=True)
class Noted:
    """A hand as it was when the log was `log_length` long, and its holder sat in `seat`."""

    hand: Hand
    seat: int | None
    log_length: int


def follow(notes: Sequence[Noted], seat: int | None, log: Sequence[Event]) -> Hand:
    """The hand now, from the latest note that no undo has overtaken."""
    stands = {id(event) for event in standing(log)}
    for noted in reversed(notes):
        then = standing(log[: noted.log_length])
        if not any(id(event) not in stands and _is_by(event, noted.seat) for event in then):
            hand = _after(noted, log, {id(event) for event in log[noted.log_length :]})
            return replace(hand, stale=Message("hint-stale-seats")) if hand.size and seat != noted.seat else hand
    return replace(notes[-1].hand, stale=Message("hint-stale-undone")) if notes else Hand()


def _after(noted: Noted, log: Sequence[Event], since: set[int]) -> Hand:
    hand, seat = noted.hand, noted.seat
    drawn, stale = hand.drawn, hand.stale
    on_piles: dict[int, tuple[Card | None, ...]] = {}
    placed: list[Card | None] = []
    state = TableState()
    for event in standing(log):
        owed = _owed(state, seat)
        lay_there = state.row[event.pile].play if isinstance(event, events.Played) and event.pile in state.row else None
        piles = set(state.row)
        state.apply(event)
        if id(event) not in since:
            continue
        if isinstance(event, events.RoundStarted):
            return Hand(stale=Message("hint-stale-dealt") if hand.size else None)
        if isinstance(event, events.Played) and _is_by(event, seat):
            # Cards that lay on the pile when the hand was noted had left it already.
            if lay_there and event.pile not in on_piles and _is_by(lay_there, seat):
                hand = replace(hand, cards=hand.cards + tuple(card for card in lay_there.cards if card))
            on_piles[event.pile] = event.cards
        elif isinstance(event, events.CardAdded) and _is_by(event, seat):
            placed.append(event.card)
        elif isinstance(event, events.MoveCorrected):
            if seat in (event.seat, getattr(log[event.move], "player", None)) or _owed(state, seat) != owed:
                stale = Message("hint-stale-corrected")
        elif isinstance(event, events.Drew) and _is_by(event, seat):
            drawn += not owed
        else:
            drawn += 0 if isinstance(event, events.TableSet) else _owed(state, seat) - owed
            if _loses_track(event, piles):
                stale = Message("hint-stale-lost")
    return _without(replace(hand, drawn=max(drawn, 0), stale=stale), [*placed, *sum(on_piles.values(), ())])


def _without(hand: Hand, gone: Sequence[Card | None]) -> Hand:
    cards, drawn, unread, stale = list(hand.cards), hand.drawn, hand.unread, hand.stale
    for card in gone:
        if card and card in cards:
            cards.remove(card)
        elif card and drawn:
            drawn -= 1
        elif card and unread:
            unread -= 1
        else:
            stale = Message("hint-stale-other-card")
    photo, went_out = None if gone or drawn else hand.photo, bool(gone) and not (cards or drawn or unread or stale)
    return Hand(tuple(cards), drawn, unread, hand.unsure & set(cards), stale, photo, went_out)


def _owed(state: TableState, seat: int | None) -> int:
    return state.draws_owed[seat] if seat is not None and seat < len(state.draws_owed) else 0


def _is_by(event: Event, seat: int | None) -> bool:
    """Whether the event moves this player's cards. With no game there are no seats, and only what was told counts."""
    if isinstance(event, events.Played | events.Drew) or (isinstance(event, events.CardAdded) and event.from_hand):
        return event.player == seat and (seat is not None or event.by_hand)
    return False


def _loses_track(event: Event, piles_before: set[int]) -> bool:
    """A play by nobody in particular, or a row that the camera found changed, may have taken cards from this hand."""
    if isinstance(event, events.RowRead):
        return not event.by_hand and bool(piles_before) and set(event.piles) != piles_before
    return isinstance(event, events.Played) and not event.by_hand and event.player is None
