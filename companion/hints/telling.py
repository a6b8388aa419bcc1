"""Tell the table what one player did, so that the shared row and the log keep up where no camera does."""

from collections.abc import Sequence

from companion.game.cards import Card
from companion.game.turn import Action, Draw, Match, Place
from companion.hints.shared_table import SharedTable
from companion.referee import events, taps
from companion.referee.events import Event


class Teller:
    """Each public method is one tap of the player's, and `undo` takes back the whole of it."""

    def __init__(self, table: SharedTable) -> None:
        self._table = table
        # The bonus cards that were chosen with a match. They go down once the row is refilled.
        self._after_refill: tuple[Card, ...] = ()
        self._steps_of_taps: list[int] = []
        self._told_until = 0

    @property
    def can_undo(self) -> bool:
        """Only while nobody else has told the table anything since."""
        return bool(self._steps_of_taps) and self._told_until == len(self._table.snapshot().log)

    def undo(self) -> None:
        if self.can_undo:
            for _ in range(self._steps_of_taps.pop()):
                self._table.tell(events.Undone())
            self._after_refill, self._told_until = (), len(self._table.snapshot().log)

    def begin_turn(self, seat: int | None, row: Sequence[Card] | None) -> None:
        self._after_refill = ()
        self._tell([*([] if row is None else [taps.SetRow(tuple(row))]), events.TurnPassed(player=seat)])

    def set_row(self, row: Sequence[Card]) -> None:
        self._tell([taps.SetRow(tuple(row))])

    def end_turn(self, same_tap: bool = False) -> None:
        self._after_refill = ()
        self._tell([taps.Pass()], same_tap and self.can_undo)

    def draw(self, seat: int | None, held: int) -> None:
        """`held` is the size of the hand before the draw."""
        self._tell([*self._true_size(seat, held), taps.Draw(seat)])

    def play(self, seat: int | None, actions: Sequence[Action], piles: Sequence[int], held: int) -> None:
        """`piles` are the numbers of the row cards that the actions name by their places."""
        state = self._table.snapshot().state
        words = self._true_size(seat, held)
        spent = [number for number, pile in state.row.items() if pile.play]
        self._after_refill = ()
        for action in actions:
            if isinstance(action, Match):
                words.append(taps.Play(piles[action.pile], action.cards, seat))
                spent.append(piles[action.pile])
                held -= len(action.cards)
            elif isinstance(action, Draw):
                words.append(taps.Draw(seat))
            elif isinstance(action, Place):
                self._after_refill = action.cards
            elif spent and not state.rules.refills_at_once:
                words += [taps.Clear(pile) for pile in spent]
            else:
                words.append(taps.Pass())
        if state.rules.refills_at_once and held:
            words += [taps.Clear(pile) for pile in spent]
        self._tell(words)
        self._place(seat, at_once=held == len(self._after_refill))

    def refill(self, seat: int | None, card: Card) -> None:
        spent = [number for number, pile in self._table.snapshot().state.row.items() if pile.play]
        self._tell([*(taps.Clear(pile) for pile in spent), taps.Refill(card)])
        self._place(seat)

    def _place(self, seat: int | None, at_once: bool = False) -> None:
        """Whoever goes out is not asked for the refill first."""
        state = self._table.snapshot().state
        if at_once or not (state.refills_due and state.matched):
            cards, self._after_refill = self._after_refill, ()
            self._tell([taps.Place(card, seat) for card in cards], same_tap=True)

    def _true_size(self, seat: int | None, held: int) -> list[Event | taps.Tap]:
        """The table's count is out if plays went untold, and it decides when a turn is over."""
        wrong = seat is not None and self._table.snapshot().state.hand_sizes[seat] != held
        return [events.HandSizeSet(player=seat, size=held)] if wrong and seat is not None else []

    def _tell(self, words: Sequence[Event | taps.Tap], same_tap: bool = False) -> None:
        if not same_tap:
            self._steps_of_taps = [*(self._steps_of_taps if self.can_undo else ()), 0]
        for word in words:
            self._table.tell(word)
            self._steps_of_taps[-1] += 1
        self._told_until = len(self._table.snapshot().log)
