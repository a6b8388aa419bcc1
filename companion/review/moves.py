"""The referee's log as the players would tell it: each play once, however many calls it took."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.referee import events
from companion.referee.calls import Status
from companion.referee.events import Event, Played
from companion.referee.log import standing
from companion.referee.state import TableState

Cards = tuple[Card | None, ...]


class Did(StrEnum):
    PLAY = "play"
    DRAW = "draw"
    PLACE = "place"
    MISSED_CALL = "missed_call"


@dataclass(frozen=True, kw_only=True, eq=False)
class Move:
    """`number` is the place in the log of the event that began it. `seat` counts in `players`, as they then sat.

    `row` holds each pile by its number, from the row card up, and `hand_sizes` each hand, just after the move.
    """

    number: int
    turn: int
    did: Did
    seat: int | None
    players: tuple[str, ...]
    numbers: tuple[int, ...]
    rules: Rules
    in_turn: bool  # not a card that was owed, or a penalty
    row: dict[int, Cards]
    hand_sizes: tuple[int | None, ...]
    cards: Cards = ()
    pile: int | None = None
    target: Card | None = None
    calls: tuple[Played, ...] = ()
    allowed: bool = False
    taken_back: bool = False

    @property
    def player(self) -> str | None:
        return self.players[self.seat] if self.seat is not None and 0 <= self.seat < len(self.players) else None

    @property
    def call(self) -> Played | None:
        """The last word on a play."""
        return self.calls[-1] if self.calls else None

    @property
    def status(self) -> Status | None:
        """A play that the table allowed is as good as a legal one."""
        return None if self.call is None else Status.LEGAL if self.allowed else self.call.status

    @property
    def is_match(self) -> bool:
        return self.status is Status.LEGAL and not self.taken_back

    @property
    def is_foul(self) -> bool:
        return self.status is Status.ILLEGAL

    def lies_on(self, state: TableState) -> bool:
        return self.call is not None and self.pile in state.row and state.row[self.call.pile].play == self.call


@dataclass
class Deal:
    """From one deal to the next. `ended_at` is a place in the log, and `winner` whom the referee took to be out."""

    moves: list[Move] = field(default_factory=list)
    last_row: Cards = ()
    ended_at: int | None = None
    winner: str | None = None


def list_deals(log: Sequence[Event]) -> list[Deal]:
    """The oldest first. What was undone never happened; what was taken back from the table is marked so."""
    places = {id(event): place for place, event in enumerate(log)}
    story = _Story()
    for event in standing(log):
        # An event that does not add up, as in an edited export, costs only itself.
        with suppress(LookupError, ZeroDivisionError):
            story.add(places[id(event)], event)
    for deal in story.deals:
        deal.moves = [renamed(move, story.names) for move in deal.moves]
    return story.deals


def renamed(move: Move, names: Mapping[int, str]) -> Move:
    """With the names that its players have now, which are given by the score sheet's numbers."""
    players = tuple(map(names.get, move.numbers, move.players)) if move.numbers else move.players
    return move if players == move.players else replace(move, players=players)


class _Story:
    def __init__(self) -> None:
        self.deals = [Deal()]
        self.names: dict[int, str] = {}
        self._state = TableState()
        self._lying: dict[int, list[int]] = {}  # by pile, the plays on it, as places in this deal's moves
        self._lost_sight_of: list[list[int]] = []  # as `_lying`, for piles that were there when the row was read again
        self._cleared: dict[int, list[int]] = {}
        self._corrected: set[int] = set()
        self._turn, self._passed = 0, True
        self._turn_of: int | None = None

    @property
    def _moves(self) -> list[Move]:
        return self.deals[-1].moves

    def add(self, number: int, event: Event) -> None:
        state = self._state
        owed = isinstance(event, events.Drew) and event.player is not None and state.draws_owed[event.player] > 0
        sizes = tuple(state.hand_sizes)
        state.apply(event)
        match event:
            case events.RoundStarted():
                self.deals.append(Deal())
                self._lying, self._cleared, self._lost_sight_of, self._turn, self._passed = {}, {}, [], 0, True
                return
            case events.RoundEnded(winner=seat):
                self.deals[-1].ended_at = number
                self.deals[-1].winner = None if seat is None else state.players[seat]
            case events.TableSet(numbers=numbers, players=players):
                self.names |= zip(numbers, players, strict=False)
            case events.TurnPassed():
                self._passed = True
            case Played(pile=pile) if pile in state.row:
                self._play(number, event)
            case events.Drew(player=seat):
                self._moves.append(self._move(number, Did.DRAW, seat, in_turn=not owed))
            case events.CallMissed(player=seat):
                self._moves.append(self._move(number, Did.MISSED_CALL, seat, in_turn=False))
            case events.CardAdded(from_hand=True):
                self._moves.append(
                    replace(self._move(number, Did.PLACE, event.player), cards=(event.card,), pile=event.pile)
                )
            case events.PlayAllowed(pile=pile) if self._lying.get(pile):
                place = self._lying[pile][-1]
                self._moves[place] = replace(self._moves[place], allowed=True)
            case events.CardCorrected():
                self._card_corrected(event)
            case events.Cleared(pile=pile):
                self._cleared[pile] = self._lying.pop(pile, [])
            case events.Restored(pile=pile):
                self._lying[pile] = self._cleared.pop(pile, [])
            case events.MoveCorrected():
                self._move_corrected(event, sizes)
            case events.RowRead():
                bare = [pile for pile in self._lying if pile not in state.row or not state.row[pile].play]
                self._lost_sight_of += filter(None, map(self._lying.pop, bare))
            case events.DiscardsMarked(pile=pile):
                self._forget(pile)
        if not state.between_rounds and state.row:
            self.deals[-1].last_row = tuple(pile.card for pile in state.row.values())

    def _move(self, number: int, did: Did, seat: int | None, in_turn: bool = True) -> Move:
        state, self._lost_sight_of = self._state, []
        if in_turn:
            # With nobody named, each move is all that is known of its turn.
            self._turn += self._passed or seat is None or seat != self._turn_of
            self._turn_of, self._passed = seat, False
        return Move(
            number=number,
            turn=max(self._turn, 1),
            did=did,
            seat=seat,
            players=state.players,
            numbers=state.numbers,
            rules=state.rules,
            in_turn=in_turn,
            row=self._row(),
            hand_sizes=tuple(state.hand_sizes),
        )

    def _row(self) -> dict[int, Cards]:
        return {number: (pile.card, *pile.played) for number, pile in self._state.row.items()}

    def _play(self, number: int, call: Played) -> None:
        moves, target = self._moves, self._state.row[call.pile].card
        for earlier_pile in self._lost_sight_of:
            # The first release logged a match again, for the next player, if it lay there through a pause.
            if (moves[earlier_pile[-1]].target, moves[earlier_pile[-1]].cards) == (target, call.cards):
                self._lost_sight_of.remove(earlier_pile)
                self._lying[call.pile] = earlier_pile
                self._stands(earlier_pile[-1], call)
                return
        lying = self._lying.setdefault(call.pile, [])
        corrected = bool(call.cards) and (call.revised or (call.by_hand and call.pile in self._corrected))
        self._corrected.discard(call.pile)
        while lying and not corrected and _leaves(moves[lying[-1]], call):
            place = lying.pop()
            moves[place] = replace(moves[place], taken_back=True)
            if lying and moves[lying[-1]].cards == call.cards:
                self._stands(lying[-1], call)  # the play underneath
                return
        if not call.cards:
            return
        if lying and (corrected or not _is_another_play(moves[lying[-1]], call)):
            earlier = moves[lying[-1]]
            allowed = earlier.allowed and earlier.cards == call.cards
            move = replace(earlier, seat=call.player, row=self._row(), allowed=allowed)
            move = replace(move, hand_sizes=tuple(self._state.hand_sizes))
        else:
            move = self._move(number, Did.PLAY, call.player)
            lying.append(len(moves))
            moves.append(move)
        moves[lying[-1]] = replace(move, pile=call.pile, target=target, cards=call.cards, calls=(*move.calls, call))

    def _stands(self, place: int, call: Played) -> None:
        self._moves[place] = replace(self._moves[place], calls=(*self._moves[place].calls, call))

    def _move_corrected(self, word: events.MoveCorrected, sizes_before: tuple[int | None, ...]) -> None:
        changes = [(now or 0) - (was or 0) for was, now in zip(sizes_before, self._state.hand_sizes, strict=True)]
        for moves in (deal.moves for deal in self.deals):
            for place, move in enumerate(moves):
                if move.number == word.move:
                    pile = (word.target, *word.cards) if move.call else word.cards
                    moves[place] = move = replace(
                        move, seat=word.seat, target=word.target, cards=word.cards,
                        calls=(*move.calls, word.call) if word.call else move.calls,
                        row=move.row if move.pile is None else move.row | {move.pile: pile},
                    )  # fmt: skip
                if move.number >= word.move and any(changes) and len(move.hand_sizes) == len(changes):
                    sizes = (
                        size if size is None else max(0, size + by)
                        for size, by in zip(move.hand_sizes, changes, strict=True)
                    )
                    moves[place] = replace(move, hand_sizes=tuple(sizes))
        if word.takes_turn:
            self._turn_of = word.seat

    def _card_corrected(self, word: events.CardCorrected) -> None:
        if self._lying.get(word.pile):
            self._corrected.add(word.pile)
        for place, move in enumerate(self._moves):
            if word.position == 0 and word.pile in move.row:
                row = move.row | {word.pile: (word.card, *move.row[word.pile][1:])}
                placed = move.did is Did.PLACE and move.pile == word.pile
                self._moves[place] = replace(move, row=row, cards=(word.card,) if placed else move.cards)

    def _forget(self, pile: int) -> None:
        """It was the discard pile all along, so nobody played on it."""
        kept = [place for place, move in enumerate(self._moves) if move.pile != pile]
        moved = {old: new for new, old in enumerate(kept)}
        self._moves[:], self._lost_sight_of, self._cleared = [self._moves[place] for place in kept], [], {}
        self._lying = {
            other: [moved[place] for place in places] for other, places in self._lying.items() if other != pile
        }


def _leaves(move: Move, call: Played) -> bool:
    """Whether this call shows the move's cards to have gone from the pile, rather than to have been misread."""
    if call.cards[: len(move.cards)] == move.cards:
        return False
    return move.cards[: len(call.cards)] == call.cards or move.is_foul


def _is_another_play(move: Move, call: Played) -> bool:
    """More cards on a finished play. The second card of a pair is the same play."""
    if len(call.cards) <= len(move.cards):
        return False
    return len(move.cards) > 1 or (move.status is Status.LEGAL and call.status is not Status.LEGAL)
