"""What one player has told the coach of their hand, followed through the moves of the round."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.hints.held_cards import HandPhoto, hand_photo, is_named
from companion.record import entries
from companion.record.entries import Cards
from companion.record.rounds import Record, Round
from companion.vision import SeenCard
from companion.vision.pictures import Still
from companion.words import Message

MOST_CARDS = 40
# Earlier notes serve when a move is undone.
_NOTES_KEPT = 30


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
class _Traffic:
    """What has left a hand in one round, by move, and how many cards have come. `gaps` may hide more."""

    round: int
    out: Mapping[Hashable, Cards] = field(default_factory=dict)
    came: int = 0
    gaps: int = 0


class HandNotes:
    """`player` is None when there is no game. Only what is tapped in is then theirs."""

    def __init__(self, record: Callable[[], Record], player: int | None) -> None:
        self._record, self._player = record, player
        self._notes: list[tuple[Hand, _Traffic]] = []

    def now(self, record: Record | None = None) -> Hand:
        """From the latest note that no undo has overtaken."""
        played, notes = (record or self._record()).round, self._notes
        if not notes:
            return Hand()
        last, since = notes[-1]
        if since.round < played.id:
            return Hand(stale=Message("hint-stale-dealt") if last.size else None)
        traffic = _traffic(played, self._player) if since.round == played.id else since
        for hand, then in reversed(notes):
            if then.round == traffic.round and then.out.keys() <= traffic.out.keys() and then.came <= traffic.came:
                return _followed(hand, then, traffic)
        return replace(last, stale=Message("hint-stale-undone"))

    def note(self, hand: Hand) -> None:
        if hand.size > MOST_CARDS:
            raise InputError(Message("hint-hand-too-big", most=MOST_CARDS))
        played = self._record().round
        # Hands are dealt before the row that begins their round.
        traffic = _Traffic(played.id + 1) if played.ended else _traffic(played, self._player)
        earlier = [(replace(old, photo=None), then) for old, then in self._notes[-_NOTES_KEPT:]]
        self._notes = [*earlier, (hand, traffic)]

    def take_cards(self, cards: Sequence[Card]) -> None:
        self.note(Hand(tuple(cards)))

    def take_photo(self, still: Still) -> None:
        photo = hand_photo(still)
        if not photo.held:
            raise InputError(Message("hint-no-cards-seen"))
        self.take_seen(photo.held, photo)

    def take_whole_photo(self) -> None:
        """The cards that were taken for the table are the player's too."""
        if photo := self.now().photo:
            hand, more = self.now(), _read(photo.left_out)
            photo = HandPhoto(photo.still, photo.held + photo.left_out, ())
            self.note(
                Hand(hand.cards + more.cards, 0, hand.unread + more.unread, hand.unsure | more.unsure, photo=photo)
            )

    def take_seen(self, held: Sequence[SeenCard], photo: HandPhoto | None = None) -> None:
        self.note(replace(_read(held), photo=photo))

    def expect(self, drawn: int) -> None:
        self.note(replace(self.now(), drawn=drawn))

    def name(self, card: Card | None) -> None:
        """Name a card that was drawn or could not be read. None says that there is no such card."""
        hand = self.now()
        if hand.drawn or hand.unread:
            fewer = replace(hand, drawn=hand.drawn - 1) if hand.drawn else replace(hand, unread=hand.unread - 1)
            self.note(replace(fewer, cards=(*hand.cards, card) if card else hand.cards))

    def change(self, place: int | None, card: Card | None) -> None:
        """With no `place` the card is added, and with no `card` the one there is taken away."""
        hand = self.now()
        place = len(hand.cards) if place is None else place
        cards = (*hand.cards[:place], *([card] if card else []), *hand.cards[place + 1 :])
        unsure = hand.unsure - set(hand.cards[place : place + 1])
        self.note(replace(hand, cards=cards, unsure=unsure, stale=None, went_out=False))


def _read(held: Sequence[SeenCard]) -> Hand:
    named = [(seen.card, seen.sure) for seen in held if seen.card and is_named(seen)]
    unsure = frozenset(card for card, sure in named if not sure)
    return Hand(tuple(card for card, _ in named), unread=len(held) - len(named), unsure=unsure)


def _traffic(played: Round, player: int | None) -> _Traffic:
    """Moves are known by their piles, since the id of one that the camera has only just seen may still change."""
    out: dict[Hashable, Cards] = {}
    came, gaps, plays = 0 if player is None else played.table.owed.get(player, 0), 0, Counter[int]()
    for moment in played.history:
        act, by_hand = moment.act, moment.step.by_hand
        is_own = isinstance(act, entries.Move) and act.player == player and (player is not None or by_hand)
        match act:
            case entries.Played() if is_own:
                plays[act.pile] += 1
                out[act.pile, plays[act.pile]] = () if act.taken_back else act.cards
            case entries.Placed() if is_own:
                out[act.pile] = (moment.after.row[act.pile].card,)
            case entries.Drew() if is_own:
                came += 1
            case entries.Played(player=None):
                gaps += not by_hand
            case entries.RowSet():
                gaps += not by_hand and bool(moment.before.row) and set(act.piles) != set(moment.before.row)
    return _Traffic(played.id, out, came, gaps)


def _followed(hand: Hand, then: _Traffic, now: _Traffic) -> Hand:
    back = [card for move, cards in then.out.items() if not now.out[move] for card in cards if card]
    gone = [card for move, cards in now.out.items() for card in cards[len(then.out.get(move, ())) :]]
    cards, drawn, unread = [*hand.cards, *back], hand.drawn + now.came - then.came, hand.unread
    stale = Message("hint-stale-lost") if now.gaps > then.gaps else hand.stale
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
