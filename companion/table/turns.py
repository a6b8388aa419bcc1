"""Infer whose turn it is from arms and visits to the stock. Nothing here is certain enough for a foul."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy

from companion.referee import events
from companion.referee.log import Log
from companion.referee.seats import Seats

# How far to trust whose arm it should be. Anybody may turn up the row; a play before any draw is the first player's.
_DEALER_TRUST, _FIRST_PLAY_TRUST = 0.6, 1.5
# Votes for who made a play: the player it was given to, its first arm beside a later one, and one arm or each of two.
_BELIEVED, _FIRST_ARM, _ARM_SHARES = 0.2, 0.7, ((1.0,), (0.6, 0.4))


class Turns:
    """Each method books the draws and changes of turn that something seen implies."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.reseat()

    def reseat(self) -> None:
        self._count = len(self._log.state.players)
        self.seats = Seats(self._count)
        self._last_player: int | None = None
        self._draws_since = self.visits_since_play = 0
        self._first_play = self._log.state.player is not None
        self._before_first_play: Seats | None = None

    def dealer(self, side: float | None) -> int | None:
        """Who has dealt, when nobody has said: the last winner, or else whose arm laid the row."""
        state = self._log.state
        dealer = self.seats.known(side) if state.winner is None else state.winner
        if dealer is None and state.player is not None and not state.between_rounds:
            return (state.player - 1) % self._count
        return dealer

    def dealt(self, dealer: int | None, side: float | None, stock_in_view: bool) -> None:
        self._last_player, self._draws_since, self.visits_since_play = None, 0, 0
        # A dealer who was worked out from the seating tells nothing about the seating.
        deals = [event for event in self._log.standing if isinstance(event, events.RoundStarted)]
        self._first_play = dealer is not None and (len(deals) < 2 or deals[-2].by_hand)
        if dealer is not None and self._first_play:
            self.seats.identify(side, dealer, _DEALER_TRUST)
        self._first_play &= stock_in_view or side is None  # or else draws go unseen

    def actor(self, sides: Sequence[float], placing: bool = False) -> int | None:
        """Who has just played a card from their hand. It becomes their turn."""
        state = self._log.state
        if not self._count:
            return None
        expected = state.player or 0
        if state.player is not None and not (placing and state.placements_due) and state.so_far.is_probably_over:
            expected = self._after(expected)
        # Of two arms, the one that acts is the one whose turn it is.
        due = (expected, state.player, *([None] if self._first_play else []))
        side = max(sides, key=lambda side: self.seats.known(side) in due, default=None)
        self._before_first_play = deepcopy(self.seats) if self._first_play else None
        trust = _FIRST_PLAY_TRUST if self._first_play and not self.visits_since_play else 0.0
        seat = self.seats.identify(side, expected, trust)
        seat, self._first_play = expected if seat is None else seat, False
        if state.player is None:
            self._log.add(events.TurnPassed(player=seat))
        elif seat != state.player or (state.placed and not state.placements_due and not placing):
            self._pass_to(seat)
        self._last_player, self._draws_since, self.visits_since_play = seat, 0, 0
        return seat

    def never_mind(self) -> None:
        """The last card was only thought to be played. Had it been the first, all the seating would rest on it."""
        if self._before_first_play:
            self.seats, self._first_play, self._before_first_play = self._before_first_play, True, None

    def second_thought(self, player: int | None, first: Sequence[float], later: Sequence[float]) -> int | None:
        """Whose play it is, given the arms at its first card and those that finish or clear it."""
        votes = defaultdict[int | None, float](float, {player: _BELIEVED})
        for sides, trust in ((first, _FIRST_ARM), (later, 1.0)):
            for side, share in zip(sides, _ARM_SHARES[len(sides) > 1], strict=False):
                votes[self.seats.known(side)] += trust * share
        seat = max(votes, key=lambda seat: votes[seat] * (seat is not None))
        if seat != player and player == self._log.state.player == self._last_player and not self._draws_since:
            self._log.add(events.TurnPassed(player=seat))
            self._last_player = seat
        return seat

    def is_plain(self, sides: Sequence[float]) -> bool:
        """Whether these arms are all one known player's."""
        seats = {self.seats.known(side) for side in sides}
        return len(seats) == 1 and None not in seats

    def stock_visited(self, side: float | None) -> None:
        """Somebody went to the stock and no card came to the row: a draw, perhaps for a neighbour."""
        state = self._log.state
        self.visits_since_play += 1
        if state.player is None:
            return
        seat = self.seats.known(side)
        if owing := [other for other, draws in enumerate(state.draws_owed) if draws]:
            self._log.add(events.Drew(player=seat if seat in owing else owing[0]))
            return
        if state.so_far.has_begun:
            self._log.add(events.TurnPassed(player=self._after(state.player)))
        self._log.add(events.Drew(player=state.player))
        self._draws_since += 1

    def told(self, believed: int, really: int) -> None:
        """The players have said whose turn it is. Anything but a step to the next player corrects the seating."""
        if believed == self._last_player and not self._draws_since and really != self._after(believed):
            self.seats.rename(believed, really)
        self._last_player = None

    def _pass_to(self, seat: int) -> None:
        state = self._log.state
        assert state.player is not None
        # Where a draw leaves no card in the row, those in between drew, though the camera missed it.
        skipped = [(state.player + step) % self._count for step in range(1, (seat - state.player) % self._count)]
        if not state.so_far.has_begun and seat != state.player:
            skipped.insert(0, state.player)
        one_visit_too_many = self._draws_since > 0 and seat == (state.player - 1) % self._count and self._count > 2
        if not state.rules.places_after_draw and not one_visit_too_many:
            for other in skipped:
                self._log.add(events.Drew(player=other))
        self._log.add(events.TurnPassed(player=seat))

    def _after(self, seat: int) -> int:
        return (seat + 1) % self._count
