"""What the referee knows that helps to score a round. A score never depends on any of it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.referee import events
from companion.referee.events import Event
from companion.referee.log import standing
from companion.referee.state import TableState
from companion.scoring.counting import Aside, KnownPile
from companion.scoring.tally import Held, Tally
from companion.table.sight import PileInView
from companion.vision.roles import Role


def has_begun(log: Sequence[Event]) -> bool:
    """Whether a play has been seen since the last deal."""
    marks = (event for event in reversed(log) if isinstance(event, events.Played | events.RoundStarted))
    return isinstance(next(marks, None), events.Played)


def open_tally(state: TableState, piles: Sequence[PileInView], log: Sequence[Event], players: Sequence[int]) -> Tally:
    """`players` are the score sheet's numbers for the referee's seats."""
    tally = Tally(on_table=known_piles(piles, log), interrupted_play=not state.between_rounds, opened_at=len(log))
    if not has_begun(log):
        return tally
    held = tuple(
        Held(player=player, cards=size, draws_owed=owed)
        for player, size, owed in zip(players, state.hand_sizes, state.draws_owed, strict=True)
    )
    out = [one.player for one in held if one.cards == 0]
    if state.between_rounds and state.winner is not None:
        out = [players[state.winner]]
    return replace(tally, held=held, winner=out[0] if len(out) == 1 else None)


def known_piles(piles: Sequence[PileInView], log: Sequence[Event]) -> tuple[KnownPile, ...]:
    """Losers often lay their cards out before anybody taps Score, and the referee may take those for row cards."""
    state, late = TableState(), dict[int, Aside | None]()
    for event in standing(log):
        match event:
            case events.Played() | events.RoundStarted():
                late = {}
            case events.CardAdded():
                late[event.pile] = Aside.ROW if state.placements_due or not event.from_hand else None
            case events.RowRead() if len(event.piles) > 2:
                late |= {pile: Aside.ROW for pile in event.piles if pile not in state.row}
        state.apply(event)
    usual = {Role.ROW: Aside.ROW, Role.DISCARDS: Aside.DISCARDS}
    return tuple(
        KnownPile(tuple(pile.cards), late.get(pile.number, usual[pile.role]), pile.number in late)
        for pile in piles
        if pile.role in usual
    )
