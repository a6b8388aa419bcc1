"""Say what the tracker saw as the referee's commands: who did it, and what may be doubted."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

from companion.record.entries import Cards, Doubt, Status
from companion.record.rounds import Record
from companion.record.table import Table
from companion.referee import commands
from companion.referee.calls import UNSURE_CARDS, call_pile
from companion.referee.commands import Command
from companion.table import happenings as saw
from companion.table.seats import Seats

# When play moves on, half a pair has this long to turn out to have been finished and cleared.
_MOVED_ON_S = 2.5
# For this long after cards were laid out, more on the edge of the row may be the next loser's.
_SHOWING_S = 12.0
# A hand of two cards may have been counted as this many.
_MISCOUNTED_AS = 5
_FIRST_PLAY_TRUST = 1.5


class Narrator:
    def __init__(self, record: Callable[[], Record], say: Callable[[Command], None]) -> None:
        self._record, self._say = record, say
        self._seats = Seats(len(self._table.players))
        self._left_at: dict[int, float] = {}
        self._time, self._shown_at = 0.0, -math.inf
        self._first_play = True

    @property
    def _table(self) -> Table:
        return self._record().table

    def told(self, before: Record, after: Record) -> None:
        if before.table.players != after.table.players:
            self._seats = Seats(len(after.table.players))

    def tell(self, happenings: Sequence[saw.Happening], time: float) -> None:
        self._time = time
        for happening in happenings:
            self._tell(happening)
        for number in [number for number, left in self._left_at.items() if time - left > _MOVED_ON_S]:
            del self._left_at[number]
            if (pile := self._table.row.get(number)) and pile.play and pile.status is Status.WAITING:
                self._say(commands.Play(number, pile.played, doubt=pile.play.ruling.doubt, final=True))

    def _tell(self, seen: saw.Happening) -> None:
        table, say = self._table, self._say
        match seen:
            case saw.RowSeen():
                if seen.dealt and not (table.is_stalled and not self._record().round.ended):
                    say(commands.Deal())
                say(commands.SetRow(tuple(face.card for face in seen.piles.values()), tuple(seen.piles)))
            case saw.Swept() if not table.is_stalled and self._record().round.has_moves:
                say(commands.EndRound(table.player if table.hand_size == 0 else None))
            case _ if self._record().round.ended:
                pass
            case saw.PileChanged() if seen.pile in table.row:
                self._changed(seen)
            case saw.PileGone() if seen.pile in table.row:
                self._gone(seen)
            case saw.PileBack(pile=number):
                cleared = (
                    one for one in self._record().round.history if number in one.before.row.keys() - one.after.row
                )
                for moment in list(cleared)[-1:]:
                    say(commands.Strike(moment.act.id))
            case saw.RowOrdered(piles=piles) if set(piles) == set(table.row) and piles != tuple(table.row):
                say(commands.SetRow(tuple(table.row[pile].card for pile in piles), piles))
            case saw.PileAdded() | saw.CardsShown() if table.hand_size == 0 and not table.refills_due:
                say(commands.EndRound(table.player))
            case saw.CardsShown():
                self._shown_at = self._time
            case saw.PileAdded():
                self._added(seen)
            case saw.PileIsDiscards():
                say(commands.MarkDiscards(seen.pile))
            case saw.StockVisited() if not self._expects_refill and table.player is not None:
                owing = [player for player in table.players if table.owed.get(player)]
                drawer = table.next_to(table.player) if table.so_far.has_begun else table.player
                say(commands.Draw(owing[0], owed=True) if owing else commands.Draw(drawer))

    @property
    def _expects_refill(self) -> bool:
        return sum(not pile.extra and not pile.plays for pile in self._table.row.values()) < 2

    def _changed(self, seen: saw.PileChanged) -> None:
        pile, target = self._table.row[seen.pile], seen.faces[0].card
        cards = tuple(face.card for face in seen.faces[1:])
        if target and target != pile.seen:
            self._say(commands.NameRowCard(seen.pile, target))
        if pile.play and len(cards) < len(pile.played) and not seen.revised:
            if cards and pile.status is Status.LEGAL:
                return  # a good pair is being picked up card by card
            self._say(commands.TakeBack(seen.pile))
        elif not cards:
            self._say(commands.Strike(pile.play.id) if pile.play else commands.TakeBack(seen.pile))
        if cards:
            if not seen.revised:
                self._left_at = {number: self._time for number in self._table.row if number != seen.pile}
            is_new = not self._table.row[seen.pile].plays
            self._say(commands.Play(seen.pile, cards, self._actor(seen) if is_new else None, self._doubt(seen, cards)))

    def _doubt(self, seen: saw.PileChanged, cards: Cards) -> Doubt | None:
        unsure = (doubt for doubt, face in zip(UNSURE_CARDS, seen.faces, strict=False) if not face.sure)
        if len(cards) < 3 and (doubt := next(unsure, None)):
            return doubt
        if self._time - self._shown_at < _SHOWING_S:
            return Doubt.ROUND_OVER
        is_half = call_pile(seen.faces[0].card, cards, self._table.rules).status is Status.WAITING
        return None if not seen.unclear else Doubt.HIDDEN if is_half else Doubt.NOT_PLAYED

    def _gone(self, seen: saw.PileGone) -> None:
        table = self._table
        pile, quiet = table.row[seen.pile], table.is_stalled or seen.after_gap or table.hand_size == 0
        if pile.status in (None, Status.WAITING) and not quiet:
            more = (cards for count in (1, 2) for cards in combinations(seen.glimpsed, count))
            wholes = ((*pile.played, *reversed(cards)) for cards in more)
            if whole := next(
                (one for one in wholes if call_pile(pile.card, one, table.rules).status is Status.LEGAL), None
            ):
                self._say(commands.Play(seen.pile, whole, None if pile.play else self._actor(seen)))
            elif pile.play and seen.as_seen and not pile.play.ruling.doubt:
                self._say(commands.Play(seen.pile, pile.played, final=True))
        self._say(commands.Clear(seen.pile, unseen=not quiet))

    def _added(self, seen: saw.PileAdded) -> None:
        card = seen.face.card
        if self._expects_refill:
            self._say(commands.Refill(card, seen.pile, seen.place))
            return
        player, table = self._actor(seen, placing=True), self._table
        if player is not None and table.rules.places_after_draw and (player != table.player or not table.moved):
            self._say(commands.Draw(player))
        table, size = self._table, None if player is None else self._table.hands[player]
        earned = (size or 0) <= _MISCOUNTED_AS if table.rules.has_two_card_rule else table.so_far.placements_due > 0
        doubted = player is not None and not earned and not seen.after_gap
        self._say(commands.Place(card, player, seen.pile, seen.place, doubted))
        if table.rules.has_two_card_rule and player is not None and earned and size != 2:
            self._say(commands.SetHand(player, 1))

    def _actor(self, seen: saw.Happening, placing: bool = False) -> int | None:
        table = self._table
        if table.player is None:
            return None
        goes_on = (placing and table.so_far.placements_due) or not table.so_far.is_probably_over
        expected = (table.players.index(table.player) + (not goes_on)) % len(table.players)
        side = max(seen.sides, key=lambda side: self._seats.known(side) == expected, default=None)
        seat, self._first_play = self._seats.identify(side, expected, _FIRST_PLAY_TRUST * self._first_play), False
        return table.players[expected if seat is None else seat]
