"""Infer whose turn it is from arms and visits to the stock. Nothing here is certain enough for a foul."""

from collections.abc import Callable

from companion.referee import events
from companion.referee.events import Event
from companion.referee.seats import Seats
from companion.referee.state import TableState


class Turns:
    """Each method books the draws and changes of turn that something seen implies."""

    def __init__(self, players: int, record: Callable[[Event], None]) -> None:
        self._count = players
        self._record = record
        self.seats = Seats(players)
        self._last_player: int | None = None
        self._draws_since = 0

    def actor(self, state: TableState, side: float | None, placing: bool = False) -> int | None:
        """Who has just played a card from their hand. It becomes their turn."""
        if not self._count:
            return None
        expected = state.player or 0
        if state.player is not None and not (placing and state.placements_due) and _is_over(state):
            expected = self._after(expected)
        seat = self.seats.identify(side, expected)
        seat = expected if seat is None else seat
        if state.player is None:
            self._record(events.TurnPassed(player=seat))
        elif seat != state.player or (state.placed and not state.placements_due and not placing):
            self._pass_to(state, seat)
        self._last_player, self._draws_since = seat, 0
        return seat

    def stock_visited(self, state: TableState, side: float | None) -> None:
        """Somebody went to the stock and no card came to the row: a draw, perhaps for a neighbour."""
        if state.player is None:
            return
        seat = self.seats.known(side)
        if owing := [other for other, draws in enumerate(state.draws_owed) if draws]:
            self._record(events.Drew(player=seat if seat in owing else owing[0]))
            return
        if state.drawn or state.matched or state.placed:
            self._record(events.TurnPassed(player=self._after(state.player)))
        self._record(events.Drew(player=state.player))
        self._draws_since += 1

    def told(self, believed: int, really: int) -> None:
        """The players have said whose turn it is. Anything but a step to the next player corrects the seating."""
        if believed == self._last_player and not self._draws_since and really != self._after(believed):
            self.seats.rename(believed, really)
        self._last_player = None

    def _pass_to(self, state: TableState, seat: int) -> None:
        assert state.player is not None
        # Those in between cannot have matched, so they drew, though the camera missed it.
        skipped = [(state.player + step) % self._count for step in range(1, (seat - state.player) % self._count)]
        if not (state.drawn or state.matched or state.placed) and seat != state.player:
            skipped.insert(0, state.player)
        one_visit_too_many = self._draws_since > 0 and seat == (state.player - 1) % self._count and self._count > 2
        if state.rules.name == "house" and not one_visit_too_many:
            for other in skipped:
                self._record(events.Drew(player=other))
        self._record(events.TurnPassed(player=seat))

    def _after(self, seat: int) -> int:
        return (seat + 1) % self._count


def _is_over(state: TableState) -> bool:
    """Whether the next card is more likely to come from the next player."""
    if state.placements_due:
        return False
    if state.rules.name == "house":
        return bool(state.placed or state.drawn or state.matched)
    return bool(state.placed) or (state.matched and not any(pile.play for pile in state.row.values()))
