"""A game night: the table being watched, the game being scored, and the only writer of its log."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.errors import InputError
from companion.game import entries
from companion.game.cards import Card
from companion.game.matching import Fault, find_fault
from companion.game.rules import HOUSE, Rules
from companion.game.sheet import Sheet
from companion.hints.hands import Hands
from companion.live.logbook import Logbook
from companion.live.open_count import OpenCount
from companion.live.seating import Chair, seat
from companion.live.table import LiveTable
from companion.referee import events
from companion.scoring.round_end import has_begun, open_tally
from companion.scoring.tally import Tally
from companion.storage.database import StorageError
from companion.storage.exchange import Imported, import_json
from companion.storage.games import SavedGame, SavedGames
from companion.vision import Recogniser
from companion.vision.careful_reading import read_carefully
from companion.vision.crops import Picture
from companion.vision.pictures import Still
from companion.vision.sources import Source
from companion.words import Message


class GameNight:
    """Any thread may call any method. A change to `sheet` is saved before it shows, or raises `InputError`.

    `sheet` is None while no game is open; the table can be watched all the same. `on_rename` is given the old
    and new names after a change in which any player was renamed.
    """

    def __init__(self, recogniser: Recogniser, games: SavedGames) -> None:
        self.recogniser = recogniser
        self.games = games
        self.source: Source | None = None
        self.sheet: Sheet | None = None
        self.on_rename: Callable[[dict[str, str]], None] = lambda names: None
        self._count = OpenCount(games, None)
        self._lock = threading.RLock()
        self._rules_without_game = HOUSE
        self._logbook = Logbook(games, None)
        self.table = LiveTable(recogniser, (), self._logbook.note)
        self.hands = Hands(self.table, lambda player: self.sheet.seat_of(player) if self.sheet else None)
        try:
            self._open(games.find(games.setting("open_game", "")))
        except ValueError:  # it is gone, or cannot be read
            if games.all():
                self._open(games.all()[0])

    @property
    def rules(self) -> Rules:
        return self.sheet.rules if self.sheet else self._rules_without_game

    @property
    def game_id(self) -> str | None:
        return self._logbook.game_id

    @property
    def events(self) -> Sequence[events.Event]:
        """What has happened at the table in the open game. It only grows."""
        return self._logbook.events

    @property
    def tally(self) -> Tally | None:
        """The count of the round that is being scored. Once the game is over it waits, in case play goes on."""
        sheet = self.sheet
        return self._count.tally if sheet and not sheet.over else None

    @property
    def save_trouble(self) -> Message | None:
        return self._count.trouble or self._logbook.trouble

    @property
    def round_has_begun(self) -> bool:
        return has_begun(self._logbook.events)

    def close(self) -> None:
        self.table.watch(None)
        self._logbook.close()
        self.games.close()

    def flush(self) -> None:
        """Wait for the table's events to be saved, before reading the open game back from `games`."""
        self._logbook.flush()

    def watch(self, source: Source | None) -> None:
        with self._lock:
            self.source = source
            self.table.watch(source)

    def camera_picture(self) -> Picture:
        if self.hands.showing:
            raise InputError(Message("night-camera-busy"))
        frame = self.table.frame
        if frame is None or not self.table.snapshot().has_picture:
            raise InputError(Message("night-no-picture"))
        return frame.picture

    def read(self, picture: Picture) -> Still:
        """With piles and their order, for verdicts."""
        return Still.of(picture, self.recogniser.read(picture))

    def read_carefully(self, picture: Picture) -> Still:
        """For counting."""
        return Still.of(picture, read_carefully(self.recogniser, picture))

    def new_game(self, chairs: Sequence[Chair], rules: Rules) -> None:
        with self._lock:
            self._open(self.games.start(seat(chairs, rules)))
            self.deal()

    def rematch(self, game_id: str) -> None:
        sheet = self.games.find(game_id).sheet
        self.new_game([Chair(taken.name, playing=taken.playing) for taken in sheet.seats], sheet.rules)

    def resume(self, game_id: str) -> None:
        with self._lock:
            if game_id != self.game_id:
                self._open(self.games.find(game_id))

    def delete(self, game_id: str) -> None:
        with self._lock:
            self.games.delete(game_id)
            if game_id == self.game_id:
                self._open(None)

    def import_games(self, data: bytes, name: str) -> Imported:
        with self._lock:
            self.flush()
            imported = import_json(self.games, data, name)
            self.reload()
            return imported

    def reload(self) -> None:
        """Take in whatever an import has added to the open game's score sheet."""
        with self._lock:
            if self.game_id and (game := self.games.find(self.game_id)).sheet != self.sheet:
                self._open(game)

    def change_rules(self, rules: Rules) -> None:
        with self._lock:
            if self.sheet:
                self.write(entries.Seated(rules=rules, seats=self.sheet.seats))
            else:
                self._rules_without_game = rules
                self._tell_seats()

    def play_the_other_way(self, target: Card, cards: Sequence[Card]) -> None:
        """Take over from the other rule set just those options that stand in this match's way."""
        rules = self.rules
        other = rules.other
        if find_fault(target, cards, rules) is Fault.MIXED_PAIR:
            rules = replace(rules, pairs_share_colour=other.pairs_share_colour)
        if find_fault(target, cards, rules) is Fault.HASH_COLOUR:
            rules = replace(rules, hash_needs_colour=other.hash_needs_colour)
        self.change_rules(rules)

    def write(self, *additions: entries.Entry) -> None:
        """All of them, or none."""
        with self._lock:
            self.reload()
            before = self._need_sheet()
            sheet = before.after(*additions)
            self._logbook.write(*additions)
            self.sheet = sheet
            self._tell_seats()
            if _turn_order(sheet) != _turn_order(before) and not self._count.tally and not self.round_has_begun:
                self.deal()
            kept = [taken for taken in sheet.seats if not before.has_left(taken.player)]
            names = {before.names[taken.player]: taken.name for taken in kept}
            if renamed := {old: new for old, new in names.items() if old != new}:
                self.on_rename(renamed)

    def deal(self) -> None:
        """A round begins, with seven cards each."""
        self.table.tell(events.RoundStarted(dealer=self.sheet.seat_of(self.sheet.dealer) if self.sheet else None))

    def start_scoring(self) -> None:
        with self._lock:
            sheet = self._need_running_game()
            if self.tally:
                return
            snapshot, players = self.table.snapshot(), [taken.player for taken in sheet.playing]
            tally = open_tally(snapshot.state, snapshot.piles, self.events, players)
            if not snapshot.state.between_rounds:
                self.table.tell(events.RoundEnded(winner=sheet.seat_of(tally.winner)))
            self._keep_count(tally)

    def recount(self, round_id: str, change: Callable[..., Tally], *arguments: object) -> None:
        """Apply one of `Tally`'s methods to the count as it is now, whatever other devices have done to it."""
        with self._lock:
            if (tally := self.tally) is None or tally.round_id != round_id:
                raise InputError(Message("night-count-closed"))
            if (changed := change(tally, *arguments)) != tally:
                self._count.keep(changed)

    def cancel_scoring(self, seen: Tally) -> None:
        with self._lock:
            self._check_count(seen)
            if seen.interrupted_play:
                self.table.tell(events.RowRead())
            self._keep_count(None)

    def save_round(self, seen: Tally, as_heap: bool = False) -> None:
        """Put the count on the sheet, if it is still what the player has `seen`. Saving it again does nothing."""
        with self._lock:
            self.reload()
            if self._need_sheet().has_round(seen.round_id):
                return
            self._need_running_game()
            self._check_count(seen)
            self.write((seen.into_heap() if as_heap else seen).scored())
            self._close_count(seen)

    def abandon_round(self) -> None:
        with self._lock:
            self.write(entries.RoundAbandoned())
            self._deal_again()
            self._keep_count(None)

    def _check_count(self, seen: Tally) -> None:
        if self.tally != seen:
            raise InputError(Message("night-count-changed" if self.tally else "night-count-closed"))

    def _keep_count(self, tally: Tally | None) -> None:
        self.flush()  # a saved count must not be ahead of the table's log
        self._count.keep(tally)

    def _close_count(self, tally: Tally) -> None:
        # A table that has dealt on while the cards were counted is not interrupted.
        if not any(isinstance(event, events.RoundStarted) for event in self.events[tally.opened_at :]):
            self._deal_again()
        self._keep_count(None)

    def _deal_again(self) -> None:
        if not self.table.snapshot().state.between_rounds:
            self.table.tell(events.RoundEnded(winner=None))
        self.deal()

    def _need_sheet(self) -> Sheet:
        if self.sheet is None:
            raise InputError(Message("night-needs-game"))
        return self.sheet

    def _need_running_game(self) -> Sheet:
        if (sheet := self._need_sheet()).over:
            raise InputError(Message("night-game-over"))
        return sheet

    def _open(self, game: SavedGame | None) -> None:
        self.flush()
        logbook = Logbook(self.games, game.id if game else None, self.games.table_events(game.id) if game else ())
        try:
            table = LiveTable(self.recogniser, list(logbook.events), logbook.note)
        except Exception:  # plays that do not add up, as from an edited export, must not cost the scores
            logging.getLogger(__name__).warning("This game's plays could not be replayed. Its scores are kept.")
            logbook.events.clear()
            table = LiveTable(self.recogniser, (), logbook.note)
        self.table.watch(None)
        self._logbook.close()
        if logbook.game_id != self.game_id:
            self._count = OpenCount(self.games, logbook.game_id)
        self._logbook, self.table = logbook, table
        self.hands.move_to(table)
        self.sheet = game.sheet if game else None
        self._tell_seats()
        if game and (tally := self._count.tally) and tally.round_id in game.sheet.seated_in:
            self._close_count(tally)  # the program stopped just after the round was saved
        table.watch(self.source)
        with suppress(StorageError):  # the next start then opens the newest game instead
            self.games.remember("open_game", game.id if game else "")

    def _tell_seats(self) -> None:
        state = self.table.snapshot().state
        playing = self.sheet.playing if self.sheet else ()
        players, numbers = tuple(taken.name for taken in playing), tuple(taken.player for taken in playing)
        if (state.rules, state.players, state.numbers) != (self.rules, players, numbers):
            self.table.tell(events.TableSet(rules=self.rules, players=players, numbers=numbers))


def _turn_order(sheet: Sheet) -> tuple[int, list[int]]:
    return sheet.dealer, [taken.player for taken in sheet.playing]
