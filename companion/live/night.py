"""A game night: the table being watched, the game being scored, and the only writer of its log."""

import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.errors import InputError
from companion.game import entries
from companion.game.cards import Card
from companion.game.matching import Fault, find_fault
from companion.game.rules import HOUSE, PRESETS, Rules
from companion.game.sheet import Sheet
from companion.hints.hands import Hands
from companion.live.logbook import Logbook
from companion.live.seating import Chair, seat
from companion.live.table import LiveTable
from companion.referee import events
from companion.scoring.round_end import has_begun, open_tally
from companion.scoring.tally import Tally
from companion.storage.database import StorageError
from companion.storage.games import SavedGame, SavedGames
from companion.vision import Recogniser
from companion.vision.crops import Picture
from companion.vision.sources import Source
from companion.vision.still_picture import Still
from companion.vision.three_looks import read_carefully


class GameNight:
    """Any thread may call any method. A change to `sheet` is saved before it shows, or raises `InputError`.

    `sheet` is None while no game is open; the table can be watched all the same.
    """

    def __init__(self, recogniser: Recogniser, games: SavedGames) -> None:
        self.recogniser = recogniser
        self.games = games
        self.source: Source | None = None
        self.sheet: Sheet | None = None
        self.tally: Tally | None = None
        self._lock = threading.RLock()
        self._rules_without_game = HOUSE
        self._logbook = Logbook(games, None)
        self.table = LiveTable(recogniser, (), self._logbook.note)
        self.hands = Hands(self.table, self._logbook.events)
        left_open = games.setting("open_game", "")
        if saved := [game for game in games.all() if game.id == left_open] or games.all():
            self._open(saved[0])

    @property
    def rules(self) -> Rules:
        return self.sheet.rules if self.sheet else self._rules_without_game

    @property
    def game_id(self) -> str | None:
        return self._logbook.game_id

    @property
    def save_trouble(self) -> str | None:
        return self._logbook.trouble

    @property
    def round_has_begun(self) -> bool:
        return has_begun(self._logbook.events)

    def close(self) -> None:
        self.table.watch(None)
        self.games.close()

    def watch(self, source: Source | None) -> None:
        with self._lock:
            self.source = source
            self.table.watch(source)

    def camera_picture(self) -> Picture:
        if self.hands.showing:
            raise InputError("The camera is reading somebody's hand. Try again in a moment.")
        frame = self.table.frame
        if frame is None or self.table.snapshot().trouble:
            raise InputError("The camera gives no picture just now. Use a photo, or tap the cards in.")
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

    def reload(self) -> None:
        """Take in whatever an import has added to the open game."""
        with self._lock:
            if self.game_id and (game := self.games.find(self.game_id)).sheet != self.sheet:
                self._open(game)

    def change_table(self, chairs: Sequence[Chair], rules: Rules) -> None:
        with self._lock:
            self.write(seat(chairs, rules, self.sheet))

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
        other = PRESETS["mattel" if rules.name == "house" else "house"]
        if find_fault(target, cards, rules) is Fault.MIXED_PAIR:
            rules = replace(rules, pairs_share_colour=other.pairs_share_colour)
        if find_fault(target, cards, rules) is Fault.HASH_COLOUR:
            rules = replace(rules, hash_needs_colour=other.hash_needs_colour)
        self.change_rules(rules)

    def write(self, entry: entries.Entry) -> None:
        with self._lock:
            self.reload()
            before = self._need_sheet()
            sheet = before.after(entry)
            self._logbook.write(entry)
            self.sheet = sheet
            self._tell_seats()
            reseated = (sheet.dealer, sheet.playing) != (before.dealer, before.playing)
            if reseated and not self.tally and not self.round_has_begun:
                self.deal()

    def deal(self) -> None:
        """A round begins, with seven cards each."""
        self.table.tell(events.RoundStarted(dealer=self.sheet.seat_of(self.sheet.dealer) if self.sheet else None))

    def start_scoring(self) -> None:
        with self._lock:
            sheet = self._need_sheet()
            if self.tally:
                return
            if sheet.over:
                raise InputError("This game is over. Start a rematch, or raise the target to play on.")
            snapshot = self.table.snapshot()
            self.tally = open_tally(snapshot, self._logbook.events, [taken.player for taken in sheet.playing])
            if not snapshot.state.between_rounds:
                self.table.tell(events.RoundEnded(winner=sheet.seat_of(self.tally.winner)))

    def cancel_scoring(self) -> None:
        with self._lock:
            tally, self.tally = self.tally, None
            if tally and tally.interrupted_play:
                self.table.tell(events.RowRead())

    def book(self, round_id: str, winner: int, points: int) -> None:
        """Book the tally, if it is still what the player saw. Booking it again does nothing."""
        with self._lock:
            if self._need_sheet().has_round(round_id):
                return
            tally = self.tally
            if tally is None or (tally.round_id, tally.winner, tally.points) != (round_id, winner, points):
                raise InputError("Somebody has just changed the count. Look at it again, then book it.")
            self.write(entries.RoundScored(round_id=round_id, winner=winner, points=points, cards=tuple(tally.counted)))
            self.tally = None
            # A table that has dealt on while the cards were counted is not interrupted.
            if not any(isinstance(event, events.RoundStarted) for event in self._logbook.events[tally.opened_at :]):
                self._deal_again()

    def abandon_round(self) -> None:
        with self._lock:
            self.write(entries.RoundAbandoned())
            self.tally = None
            self._deal_again()

    def _deal_again(self) -> None:
        if not self.table.snapshot().state.between_rounds:
            self.table.tell(events.RoundEnded(winner=None))
        self.deal()

    def _need_sheet(self) -> Sheet:
        if self.sheet is None:
            raise InputError("Start a game first.")
        return self.sheet

    def _open(self, game: SavedGame | None) -> None:
        logbook = Logbook(self.games, game.id if game else None, self.games.table_events(game.id) if game else ())
        try:
            table = LiveTable(self.recogniser, list(logbook.events), logbook.note)
        except Exception:  # plays that do not add up, as from an edited export, must not cost the scores
            logging.getLogger(__name__).warning("This game's plays could not be replayed. Its scores are kept.")
            logbook.events.clear()
            table = LiveTable(self.recogniser, (), logbook.note)
        self.table.watch(None)
        self._logbook, self.table, self.hands = logbook, table, Hands(table, logbook.events)
        self.sheet, self.tally = game.sheet if game else None, None
        self._tell_seats()
        table.watch(self.source)
        with suppress(StorageError):  # the next start then opens the newest game instead
            self.games.remember("open_game", game.id if game else "")

    def _tell_seats(self) -> None:
        state = self.table.snapshot().state
        players = tuple(taken.name for taken in self.sheet.playing) if self.sheet else ()
        if (state.rules, state.players) != (self.rules, players):
            self.table.tell(events.TableSet(rules=self.rules, players=players))
