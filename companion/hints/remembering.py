"""What the log of this round has shown to everybody, as the coach takes it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.coach.position import Misses, Shown
from companion.game.cards import Card
from companion.game.round import HAND_SIZE
from companion.hints.shared_table import TableNow
from companion.referee import events
from companion.referee.events import Event
from companion.referee.log import standing
from companion.referee.state import TableState


class Recollection(NamedTuple):
    """`turns` counts the turns and rounds that have begun, so it changes when a new one does."""

    shown: Shown
    opponents: tuple[int | None, ...]
    turns: int


def recollect(seat: int | None, now: TableNow) -> Recollection:
    turns = sum(isinstance(event, events.TurnPassed | events.RoundStarted) for event in standing(now.log))
    return Recollection(shown_to(seat, now.log), _opponents_of(seat, now.state, now.log, now.following), turns)


def shown_to(seat: int | None, log: Sequence[Event]) -> Shown:
    gone: list[Card] = []
    misses, players = Misses(), 0
    for event, state in _with_states(log):
        players = len(state.players)
        match event:
            case events.RoundStarted():
                gone, misses = [], Misses()
            case events.Cleared(pile=pile) if pile in state.row:
                spent = state.row[pile]
                gone += [card for card in (spent.card, *spent.played) if card]
                if spent.card and spent.play and spent.play.player is not None:
                    misses.matched(spent.play.player, spent.card)
                if _stock_is_spent(state, gone):
                    gone = []
            case events.Drew(player=int(player)):
                if player == state.player and not state.draws_owed[player]:
                    misses.left(player, _passed_over(state))
                misses.drew(player)
            case events.TurnPassed() if state.player is not None and (state.drawn or state.matched):
                # Whoever has to put a card beside the row did not choose that over a match.
                if not (state.placed and state.rules.has_two_card_rule):
                    misses.left(state.player, _passed_over(state))
    return Shown(tuple(gone), misses.of((seat + 1) % players) if seat is not None and players else ())


def _passed_over(state: TableState) -> list[Card]:
    """The row cards that the player on turn has had the chance to match."""
    return [
        pile.card
        for number, pile in state.row.items()
        if pile.card and not pile.play and (state.rules.refills_at_once or number not in state.fresh_piles)
    ]


def _stock_is_spent(state: TableState, gone: Sequence[Card]) -> bool:
    """The discards are then shuffled into a new stock."""
    held = sum(HAND_SIZE if size is None else size for size in state.hand_sizes)
    return len(gone) + held + len(state.row) >= state.rules.deck_size


def _opponents_of(seat: int | None, state: TableState, log: Sequence[Event], watched: bool) -> tuple[int | None, ...]:
    """The others' hand sizes, in playing order. With no camera, only those whose every turn was told are known."""
    if seat is None:
        return ()
    turns = _turns_taken(log)
    others = [(seat + step) % len(state.players) for step in range(1, len(state.players))]
    known = [other for other in others if watched or turns[other] >= max(turns[seat] - 1, 1)]
    # An empty hand in the middle of a round is a miscount.
    return tuple(state.hand_sizes[other] or None if other in known else None for other in others)


def _turns_taken(log: Sequence[Event]) -> Counter[int | None]:
    turns: Counter[int | None] = Counter()
    for event, state in _with_states(log):
        if isinstance(event, events.RoundStarted):
            turns.clear()
        elif isinstance(event, events.TurnPassed) and (state.drawn or state.matched or state.placed):
            turns[state.player] += 1
    return turns


def _with_states(log: Sequence[Event]) -> Iterator[tuple[Event, TableState]]:
    """Each event that stands, with the state before it. That is one object, which changes as the events go by."""
    state = TableState()
    for event in standing(log):
        yield event, state
        state.apply(event)
