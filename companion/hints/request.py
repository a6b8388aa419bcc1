"""One player asking the coach, turn after turn. What they tap goes to the referee like any other tap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Protocol

from companion.coach.advice import Advice, Suggestion, advise
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.turn import MAIN_PILES, Action, Draw, Match, Pass, Place, Turn
from companion.hints.hand import Hand, HandNotes
from companion.hints.onlooker import open_row, opponents_of, shown_to, turn_at
from companion.record import entries
from companion.record.rounds import Record
from companion.record.table import Table
from companion.referee import commands
from companion.referee.commands import Command
from companion.referee.referee import tap
from companion.referee.undo import Undoable, undoable
from companion.words import Message

LONGEST_ROW = 12
# A page asks again each time that it is drawn.
_advise = lru_cache(maxsize=16)(advise)


class GameNow(Protocol):
    @property
    def record(self) -> Record: ...

    @property
    def following(self) -> bool: ...


class Game(Protocol):
    """What hints need of the running game. `live` hands it in."""

    @property
    def now(self) -> GameNow: ...

    def tell(self, *said: Command) -> None: ...


class Phase(StrEnum):
    HAND = "hand"  # no hand has been shown
    NEW_CARD = "new-card"  # a card in the hand has no name yet
    ROW = "row"  # between turns, or with no row known
    REFILL = "refill"  # a card must be turned up for the row
    ADVICE = "advice"
    OUT = "out"


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What the coach can advise now, or what it must ask first. `watched` is whether a camera follows the plays.

    `undo` is offered while this player's own tap is the latest. `ending` says why the turn has just ended by itself.
    """

    phase: Phase
    hand: Hand
    row: tuple[Card, ...]
    # The places in `row` that have a match on them, or came too late for one.
    matched: frozenset[int]
    own_row: bool
    next_row: tuple[Card, ...]
    watched: bool
    on_turn: bool
    opponents: tuple[int | None, ...]
    fewest: int | None
    undo: Undoable | None
    turn: Turn | None
    advice: Advice | None
    ending: Suggestion | None


@dataclass(frozen=True)
class _Said:
    """What the player has said against or beyond the table. It lapses once the table is no longer `about`."""

    about: object = None
    row: tuple[Card, ...] | None = None
    drew: bool = False


class HintRequest:
    """`player` is None when there is no game."""

    def __init__(self, game: Game, player: int | None) -> None:
        self.hand = HandNotes(lambda: game.now.record, player)
        self._game, self._player = game, player
        self._next_row: list[Card] = []
        self._said = _Said()
        self._fewest: tuple[object, int | None] = None, None
        self._own_steps: set[int] = set()
        self._begun_with: int | None = None
        self._ending: tuple[int, Suggestion | None] = 0, None
        # The bonus cards that were chosen with a match. They go down once the row is refilled.
        self._after_refill: tuple[Card, ...] = ()

    def situation(self) -> Situation:
        now = self._game.now
        return self._situation(now.record, now.following)

    def play(self, turn: Turn, actions: Sequence[Action]) -> None:
        """The player did this, in the turn that they were shown."""
        now, player = self._game.now, self._player
        if self.situation().turn != turn:
            raise InputError(Message("hint-moved-on"))
        if not now.following:
            self._tell(self._moves(now.record.table.now, turn, actions))
        elif player is None:
            self._say(drew=Draw() in actions)
            self.hand.expect(drawn=int(Draw() in actions))
        else:
            self._tell([commands.Draw(player) if Draw() in actions else self._passing()])

    def name_refill(self, card: Card) -> None:
        if self.situation().phase is Phase.REFILL:
            record = self._game.now.record
            said: list[Command] = [commands.Clear(number) for number, pile in record.table.row.items() if pile.plays]
            said.append(commands.Refill(card))
            self._tell(said if tap(record, *said).table.refills_due else [*said, *self._placing()])

    def name_card(self, card: Card | None) -> None:
        """One that was drawn or could not be read. None says that there is no such card."""
        self.hand.name(card)
        self._tell([])

    def drew_already(self) -> None:
        """This turn's draw is in the hand that was given."""
        situation = self.situation()
        if not situation.watched:
            self._tell([*self._true_size(situation.hand.size - 1), commands.Draw(self._player)])
        elif self._player is not None and situation.on_turn:
            self._tell([commands.Draw(self._player)])
        else:
            self._say(drew=True)
        self.hand.note(situation.hand)
        self._tell([])

    def end_turn(self) -> None:
        self._after_refill = ()
        self._tell([self._passing()])

    def undo(self, step: int) -> None:
        self._game.tell(commands.Undo(step))

    def tap_row(self, card: Card) -> None:
        """Add to the row with which the next turn will start."""
        self._next_row = _changed(self._next_row, None, card)

    def untap_row(self, place: int) -> None:
        self._next_row = _changed(self._next_row, place, None)

    def start_turn(self) -> None:
        """With the row that was tapped in, or else with the row as it was."""
        row = [commands.SetRow(tuple(self._next_row))] if self._next_row and not self._game.now.following else []
        self._next_row, self._after_refill = [], ()
        self._begun_with = self._game.now.record.last_id + len(row) + 1
        self._tell([*row, commands.GiveTurn(self._player)], may_end=False)

    def change_row(self, place: int | None, card: Card | None) -> None:
        """With no `place` the card is added, and with no `card` the one there is taken away."""
        situation = self.situation()
        row = tuple(_changed(situation.row, place, card))
        if len(row) < (MAIN_PILES if situation.watched and not card else 1):
            raise InputError(Message("hint-row-too-short"))
        if situation.watched:
            self._say(row=row)
        elif situation.matched:
            raise InputError(Message("hint-row-in-play"))
        else:
            self._tell([commands.SetRow(row)], may_end=False)

    def follow_camera(self) -> None:
        self._said = replace(self._said, row=None)

    def tell_fewest(self, cards: int | None) -> None:
        """The smallest hand that another player holds, where the table has not been followed."""
        self._fewest = _this_turn(self._game.now.record), cards

    def _situation(self, record: Record, watched: bool) -> Situation:
        table = Table(rules=record.sheet.rules) if record.round.ended else record.table.now
        said = self._said if self._said.about == _this_row(record, watched) else _Said()
        fewest = self._fewest[1] if self._fewest[0] == _this_turn(record) else None
        hand, on_turn = self.hand.now(record), self._is_on_turn(record, watched)
        if on_turn and not (watched and self._player is None):
            turn = turn_at(table, hand.cards)[0]
        else:
            turn = Turn(rules=table.rules, row=tuple(open_row(table)), hand=hand.cards, drawn=said.drew)
        if said.row is not None:
            turn = replace(turn, row=said.row, matched_piles=frozenset(range(len(said.row))) & turn.matched_piles)
        main_piles = sum(not pile.extra and not pile.plays for pile in table.row.values())
        is_short = len(turn.row) < MAIN_PILES or (
            said.row is None and not turn.matched_piles and main_piles < MAIN_PILES
        )
        phase = _phase(hand, is_short, watched or (on_turn and (bool(turn.row) or turn.matched)))
        opponents, advice = opponents_of(self._player, record.round, watched), None
        if phase is Phase.ADVICE:
            advice = _advise(turn, _with_fewest(opponents, fewest), shown_to(self._player, record.round))
        undo = undoable(record)
        undo = undo if undo and undo.step in self._own_steps else None
        return Situation(
            phase=phase, hand=hand, row=turn.row, matched=turn.matched_piles, own_row=said.row is not None,
            next_row=tuple(self._next_row), watched=watched, on_turn=on_turn, opponents=opponents, fewest=fewest,
            undo=undo, turn=turn if advice else None, advice=advice,
            ending=self._ending[1] if undo and undo.step == self._ending[0] else None,
        )  # fmt: skip

    def _is_on_turn(self, record: Record, watched: bool) -> bool:
        if self._player is not None or watched:
            return self._player in (None, record.table.on_turn) and not record.round.ended
        # With no game there is only this player, whose turn lasts from when they say so until it is over.
        given = [act.id for act in record.round.acts.values() if isinstance(act, entries.TurnGiven)]
        return given[-1:] == [self._begun_with] and not record.table.turn_is_over

    def _moves(self, table: Table, turn: Turn, actions: Sequence[Action]) -> list[Command]:
        player, piles, held = self._player, turn_at(table, turn.hand)[1], len(turn.hand)
        said, spent = self._true_size(held), [number for number, pile in table.row.items() if pile.plays]
        clears = table.so_far.clearing_is_due
        self._after_refill = ()
        for action in actions:
            if isinstance(action, Match):
                said.append(commands.Play(piles[action.pile], action.cards, player))
                spent.append(piles[action.pile])
                held -= len(action.cards)
            elif isinstance(action, Draw):
                said.append(commands.Draw(player))
            elif isinstance(action, Place):
                self._after_refill = action.cards
            elif spent:
                clears = True
            else:
                said.append(self._passing())
        said += [commands.Clear(pile) for pile in spent if clears and held]
        after, goes_out = tap(self._game.now.record, *said).table, held == len(self._after_refill)
        # Whoever goes out is not asked for the refill first.
        said += self._placing() if goes_out or not (after.refills_due and after.matched) else []
        # With no game, nobody else ends the round.
        return [*said, commands.SetRow(()), self._passing()] if goes_out and player is None else said

    def _placing(self) -> list[Command]:
        cards, self._after_refill = self._after_refill, ()
        return [commands.Place(card, self._player) for card in cards]

    def _passing(self) -> Command:
        return commands.GiveTurn(self._game.now.record.table.next_to(self._player))

    def _true_size(self, held: int) -> list[Command]:
        """The table's count is out if plays went untold, and it decides when a turn is over."""
        player, hands = self._player, self._game.now.record.table.hands
        return [commands.SetHand(player, held)] if player is not None and hands.get(player) != held else []

    def _say(self, **changes: object) -> None:
        now = self._game.now
        about = _this_row(now.record, now.following)
        self._said = replace(self._said if self._said.about == about else _Said(about), **changes)  # type: ignore[arg-type]

    def _tell(self, said: Sequence[Command], may_end: bool = True) -> None:
        """As one tap. Where nothing is then left but to stop, nobody would come back to say so."""
        now, ending = self._game.now, None
        after = self._situation(tap(now.record, *said), now.following)
        only_pass = after.turn is not None and after.turn.legal_actions() == [Pass()]
        if may_end and after.advice and only_pass and not (after.watched or after.matched):
            said, ending = [*said, self._passing()], after.advice.best
        if said:
            self._game.tell(*said)
            steps = self._game.now.record.steps
            step = max(number for number, step in enumerate(steps, 1) if step.by_hand)
            self._own_steps.add(step)
            self._ending = step, ending


def _phase(hand: Hand, row_is_short: bool, may_play: bool) -> Phase:
    if not hand.size:
        return Phase.OUT if hand.went_out else Phase.HAND
    if hand.drawn or hand.unread:
        return Phase.NEW_CARD
    return Phase.ROW if not may_play else Phase.REFILL if row_is_short else Phase.ADVICE


def _this_turn(record: Record) -> object:
    table = record.table.now
    given = sum(isinstance(act, entries.TurnGiven) for act in record.round.acts.values())
    return record.round.id, given, table.player, table.turn - table.moved if table.players else 0


def _this_row(record: Record, watched: bool) -> object:
    return _this_turn(record), open_row(record.table), watched


def _with_fewest(opponents: tuple[int | None, ...], fewest: int | None) -> tuple[int | None, ...]:
    """It is taken to be the first player whose hand is not known."""
    sizes = list(opponents or [None])
    if fewest and None in sizes:
        sizes[sizes.index(None)] = fewest
    return tuple(sizes)


def _changed(row: Sequence[Card], place: int | None, card: Card | None) -> list[Card]:
    place = len(row) if place is None else place
    changed = [*row[:place], *([card] if card else []), *row[place + 1 :]]
    if len(changed) > LONGEST_ROW:
        raise InputError(Message("hint-row-too-long", most=LONGEST_ROW))
    return changed
